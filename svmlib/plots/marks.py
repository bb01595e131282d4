"""Lines, areas and words. These skip matplotlib's autoscaling, which costs more than the marks."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from svmlib.plots.style import GREY, INK, PURPLE, literal


def line(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Like `ax.plot`, for axes whose limits are set. A NaN lifts the pen."""
    ax.add_artist(Line2D(np.atleast_1d(x), np.atleast_1d(y), **style))


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, marker: str = "o", **style: Any) -> None:
    """Markers with no line between them."""
    line(ax, x, y, linestyle="none", marker=marker, **{"zorder": 4} | style)


def uprights(ax: Axes, at: ArrayLike, **style: Any) -> None:
    """Vertical lines of full height."""
    x = np.repeat(at, 3)
    line(ax, x, np.resize([0, 1, np.nan], len(x)), transform=ax.get_xaxis_transform(), **style)


def area(ax: Axes, outline: Path | ArrayLike, colour: Any, **style: Any) -> None:
    """A filled shape behind the lines, from its corners or from a path."""
    path = outline if isinstance(outline, Path) else Path(outline)
    ax.add_artist(PathPatch(path, **{"facecolor": colour, "linewidth": 0, "zorder": 0} | style))


def band(ax: Axes, left: float, right: float, colour: Any, **style: Any) -> None:
    """A vertical stripe of full height."""
    corners = [(left, 0), (right, 0), (right, 1), (left, 1)]
    area(ax, corners, colour, transform=ax.get_xaxis_transform(), **style)


def probe(ax: Axes, x: float, y: float | None = None, label: str = "probe") -> None:
    """A diamond to drag. With `x` alone it stands on the number line, on a dotted upright."""
    if y is None:
        uprights(ax, x, color=PURPLE, linewidth=1.5, linestyle=":")
    look = {"markerfacecolor": "white", "markeredgecolor": PURPLE, "markeredgewidth": 2.8}
    dots(ax, x, y or 0, "D", markersize=10, label=label, zorder=7, **look)


def message(ax: Axes, text: str) -> None:
    """Words in place of a boundary, at the top of the panel."""
    letters_per_line = max(18, int(ax.bbox.width / ax.figure.dpi * 10.5))
    wrapped = textwrap.fill(text, letters_per_line, max_lines=8, placeholder=" …")
    box = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": GREY, "alpha": 0.9}
    place = {"transform": ax.transAxes, "ha": "center", "va": "top", "zorder": 9}
    ax.text(0.5, 0.94, literal(wrapped), color=INK, fontsize=11.5, bbox=box, **place)
