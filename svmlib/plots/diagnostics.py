"""Views of a fitted two-class model that link to the picture of its data.

Given None for the model, each draws its empty axes.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib.datasets import Dataset
from svmlib.plots.data import class_dots
from svmlib.plots.marks import area, line, text, uprights, view
from svmlib.plots.sampling import Array, scores
from svmlib.plots.style import BOUNDARY, EDGE, PURPLE, TEAL, tint

_RANGE = (-2.0, 3.0)
_SMALL = {"markersize": 7, "markeredgewidth": 0.4, "label": None, "clip_on": False}


def alphas(ax: Axes, model: Any, data: Dataset) -> None:
    """Each point's α, as a share of the largest, against its y·f."""
    _agreement_axis(ax, "α / max", 1.12)
    if model is not None:
        shares = model.alpha_ / (model.alpha_.max() or 1)
        class_dots(ax, data, _agreement(model, data), shares, **_SMALL)


def losses(ax: Axes, model: Any, data: Dataset) -> None:
    """Each point on the hinge loss max(0, 1 − y·f)."""
    _agreement_axis(ax, "loss ξ", 3.3)
    line(ax, [_RANGE[0], 1, _RANGE[1]], [1 - _RANGE[0], 0, 0], color=PURPLE, linewidth=1.8)
    if model is not None:
        agreement = _agreement(model, data)
        class_dots(ax, data, agreement, np.maximum(0, 1 - agreement), **_SMALL)


def costs(ax: Axes, model: Any) -> None:
    """The two terms of the objective, ½‖w‖² and C·Σξ, as bars of their share of it."""
    view(ax, (0, 100), (1.55, -0.55))
    ax.set_xlabel("share of the cost (%)")
    if list(getattr(ax.yaxis.get_major_locator(), "locs", ())) != [0, 1]:
        ax.set_yticks([0, 1], ["½‖w‖²", "C·Σξ"])
    if model is None:
        return
    narrowness = model.w_norm_**2 / 2
    slack = model.objective_ - narrowness if model.slack_.any() else 0
    for row, (term, colour) in enumerate([(narrowness, TEAL), (slack, PURPLE)]):
        share, top, bottom = 100 * term / model.objective_, row - 0.42, row + 0.42
        area(ax, [(0, top), (share, top), (share, bottom), (0, bottom)], tint(colour, 0.5))
        text(ax, 2, row, f"{term:,.0f}" if 100 <= term < 1e9 else f"{term:.3g}", ha="left")


def _agreement(model: Any, data: Dataset) -> Array:
    # Points beyond the panel's range wait at its ends, so that none disappears.
    return np.clip(data.y * scores(model, data.X), *_RANGE)


def _agreement_axis(ax: Axes, name: str, top: float) -> None:
    view(ax, _RANGE, (-0.1 * top, top))
    ax.set_xlabel("y·f")
    ax.set_ylabel(name)
    if not hasattr(ax.xaxis.get_major_locator(), "locs"):
        ax.set_xticks(range(-2, 4), ["≤−2", "−1", "0", "1", "2", "≥3"])
    uprights(ax, 0, **BOUNDARY | {"linewidth": 1.2})
    uprights(ax, 1, **EDGE)
