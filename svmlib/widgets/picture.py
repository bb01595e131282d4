"""The widget that carries frames to the browser and pointer events back."""

from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Picture(anywidget.AnyWidget):
    """A JPEG with a sentence under it."""

    _esm = (_HERE / "picture.js").read_text(encoding="utf-8")
    _css = (_HERE / "picture.css").read_text(encoding="utf-8")

    jpeg = traitlets.Bytes().tag(sync=True)
    density = traitlets.Float().tag(sync=True)
    sentence = traitlets.Unicode().tag(sync=True)
    size = traitlets.List(traitlets.Int()).tag(sync=True)
    has_handles = traitlets.Bool().tag(sync=True)
    cursor = traitlets.List(traitlets.Float()).tag(sync=True)
    # The browser sends its next event only when this count rises, so that none queue up.
    answered = traitlets.Int().tag(sync=True)
