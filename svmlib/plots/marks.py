"""Lines, areas and words. These skip matplotlib's autoscaling, which costs more than the marks."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import ArrayLike

from svmlib.plots.quick import Area, Line, Words
from svmlib.plots.style import INK, PURPLE


def view(ax: Axes, x: Any = None, y: Any = None) -> None:
    """Fix the (low, high) range of either axis, at no cost when it is that already."""
    if x is not None and (ax.get_autoscalex_on() or ax.get_xlim() != tuple(x)):
        ax.set_xlim(*x)
    if y is not None and (ax.get_autoscaley_on() or ax.get_ylim() != tuple(y)):
        ax.set_ylim(*y)


def line(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Like `ax.plot`, for axes whose limits are set. A NaN lifts the pen."""
    mark = Line.styled({"color": INK, "linewidth": 2} | style)
    mark.set_data(np.atleast_1d(x), np.atleast_1d(y))
    ax.add_artist(mark)


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, marker: str = "o", **style: Any) -> None:
    """Markers with no line between them."""
    line(ax, x, y, linestyle="none", marker=marker, **{"zorder": 4} | style)


def uprights(ax: Axes, at: ArrayLike, **style: Any) -> None:
    """Vertical lines of full height."""
    x = np.repeat(at, 3)
    line(ax, x, np.resize([0, 1, np.nan], len(x)), transform=ax.get_xaxis_transform(), **style)


def area(ax: Axes, outline: Path | ArrayLike, colour: Any, **style: Any) -> None:
    """A filled shape behind the lines, from its corners or from a path."""
    mark = Area.styled({"facecolor": colour, "linewidth": 0, "zorder": 0} | style)
    if not isinstance(outline, Path):
        corners = np.reshape(outline, (-1, 2))
        outline = Path(np.vstack([corners, corners[:1]]), closed=True)
    mark.set_path(outline)
    ax.add_artist(mark)


def band(ax: Axes, left: float, right: float, colour: Any, **style: Any) -> None:
    """A vertical stripe of full height."""
    corners = [(left, 0), (right, 0), (right, 1), (left, 1)]
    area(ax, corners, colour, transform=ax.get_xaxis_transform(), **style)


def probe(ax: Axes, x: float, y: float | None = None, label: str = "probe") -> None:
    """A diamond to drag. With `x` alone it stands on the number line, on a dotted upright."""
    if y is None:
        uprights(ax, x, color=PURPLE, linewidth=1.5, linestyle=":")
    look = {"markerfacecolor": "white", "markeredgecolor": PURPLE, "markeredgewidth": 2.8}
    dots(ax, x, y or 0, "D", markersize=10, label=label, zorder=7, clip_on=False, **look)


def text(
    ax: Axes,
    x: float,
    y: float,
    words: str,
    ha: str = "center",
    fontsize: float = 11.5,
    color: Any = INK,
    **style: Any,
) -> None:
    """One line of plain text, centred on the height y."""
    mark = Words((x, y), words, fontsize, {"left": 0, "center": 0.5, "right": 1}[ha], color)
    mark.update({"zorder": 8, "clip_on": False} | style)
    ax.add_artist(mark)


def message(ax: Axes, words: str) -> None:
    """Words in place of a boundary, at the top of the panel."""
    width, height = (72 * side / ax.figure.dpi for side in (ax.bbox.width, ax.bbox.height))
    rows = textwrap.wrap(words, max(18, int(width / 6.9)), max_lines=8, placeholder=" …")
    half, step = min(0.5, (3.3 * max(map(len, rows), default=0) + 8) / width), 15 / height
    top, bottom = 1 - 0.2 * step, 1 - (len(rows) + 0.6) * step
    corners = [(0.5 - half, top), (0.5 + half, top), (0.5 + half, bottom), (0.5 - half, bottom)]
    area(ax, corners, (1, 1, 1, 0.88), transform=ax.transAxes, zorder=9)
    for number, row in enumerate(rows):
        text(ax, 0.5, 1 - (number + 0.9) * step, row, transform=ax.transAxes, zorder=10)
