"""The workbench in a notebook: carries events to a session, and its page back.

Everything travels in messages. JupyterLab can save a widget's state into the notebook, so no part
of the file, not even a column's name, is ever put there.
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from svmlib.datasets.reader.limits import MAX_BYTES
from svmlib.datasets.reader.source import Source
from svmlib.widgets import stills
from svmlib.workbench import page, pictures
from svmlib.workbench.holdout import load_split
from svmlib.workbench.recipe import EXAMPLE
from svmlib.workbench.score import Score
from svmlib.workbench.session import Session
from svmlib.workbench.study import Study

MAX_UPLOAD = 50 * 2**20
_HERE = Path(__file__).parent
_STILL_SIZE = (880, 380)


def workbench(
    source: Source | None = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
    **options: Any,
) -> Session:
    """Show the workbench, on the penguins or on a file given as for `load_table`.

    The session that it returns has the `table`, `train`, `study`, `score` and `code` on show.
    """
    if source is None:
        source, target = EXAMPLE, target or "species"
    panel = Panel()
    panel.attempt(partial(panel.start, source, target, features, **options))
    box = ipywidgets.VBox([panel]).add_class("svm-workbench")
    stills.close_on_rerun(partial(stills.close_all, box))
    png, sentence = _example()
    stills.show(png, _STILL_SIZE[0], sentence, box)
    return panel.session


@cache
def _example() -> tuple[bytes, str]:
    """What the notebook stores in the workbench's place, whatever file is open."""
    train, test = load_split(EXAMPLE, "species")
    study = Study(train, progress=False)
    score = Score(study.model, train, test)
    drawings = partial(pictures.search_map, study=study), partial(pictures.confusion, score=score)
    opening = "The workbench needs a running kernel. With every column of the penguins' file,"
    sentence = f"{opening} {study} {score}"
    return pictures.png(_STILL_SIZE, *drawings), sentence


class Panel(anywidget.AnyWidget):
    _esm = (_HERE / "widget.js").read_text(encoding="utf-8")
    _css = (_HERE / "widget.css").read_text(encoding="utf-8")

    max_upload = traitlets.Int(MAX_UPLOAD).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.session, self.problem = Session(), ""
        self._pieces: list[memoryview] = []
        self.on_msg(lambda _, event, buffers: self.receive(event, buffers))

    def receive(self, event: Mapping[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        """Act on an event from the browser: a control's `name`, `key` and `value`."""
        if event["name"] == "piece":
            self._pieces[event["key"] :] = buffers
            return
        if event["name"] != "ready":
            self.attempt(partial(self._act, event["name"], event.get("key"), event.get("value")))
        self.send({"sections": page.sections(self.session, self.problem)})

    def attempt(self, action: partial[None]) -> None:
        """Show any failure on the page: a traceback could carry the file into the notebook."""
        self.problem = ""
        try:
            action()
        except ValueError as error:
            self.problem = str(error)
        except (Exception, KeyboardInterrupt) as error:
            self.problem = f"That step did not finish ({error!r})."

    def start(
        self, source: Source, target: str | None, features: Sequence[str] | None, **options: Any
    ) -> None:
        self.session.open(source, **options)
        if target is not None:
            self.session.choose(target, features)

    def _act(self, name: str, key: Any, value: Any) -> None:
        session = self.session
        columns = [] if session.table is None else list(session.table.columns)
        target = session.target or ""
        match name:
            case "upload":
                content, self._pieces = b"".join(self._pieces), []
                session.open(content, value)
            case "too_large":
                session.clear()
                raise ValueError(
                    f"This file has {value / 2**20:,.1f} MB, and the browser can upload "
                    f"{self.max_upload / 2**20:g} MB. Type its path in the box instead: "
                    f"that reads up to {MAX_BYTES / 2**20:g} MB."
                )
            case "path":
                session.open(value.strip().strip('"'))  # Windows copies a path with quotes.
            case "option":
                self._read_again(key, value)
            case "target":
                session.choose(columns[int(value)])
            case "usual" | "none":
                session.choose(target, None if name == "usual" else [])
            case "feature":
                ticked = {*session.features} - {columns[int(key)]}
                ticked |= {columns[int(key)]} if value else set()
                session.choose(target, [column for column in columns if column in ticked])
            case "fit_all":
                session.fit_all = value
                session.discard_study()
            case "tune" if session.study is None:
                session.tune(lambda done, total: self.send({"progress": done / total}))
            case "shown":
                session.shown[int(key)] = int(value)
                session.draw(session.shown, session.sliced)
            case "sliced":
                session.draw(session.shown, value == "1")
            case "reveal":
                session.reveal()

    def _read_again(self, option: str, text: str) -> None:
        session = self.session
        if session.source is None:
            raise ValueError("Open a file first.")
        text = text.replace("\\t", "\t") if option == "separator" else text.strip().strip("'\"")
        value = int(text) if option == "header" and text.isdecimal() else text
        options = {
            name: each for name, each in (session.options | {option: value}).items() if each != ""
        }
        target = session.target
        session.open(session.source, str(session.file), **options)
        if session.table is not None and target in session.table.columns:
            session.choose(target)
