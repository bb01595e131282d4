"""`playground`: every control of the course on one set of linked panels."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from svmlib import datasets, plots
from svmlib.datasets import Dataset
from svmlib.estimators import SVC
from svmlib.kernels import RBF, Linear, Polynomial
from svmlib.widgets.controls import KERNEL_PARAMETERS
from svmlib.widgets.figure import LiveFigure

_KERNELS: dict[str, Any] = {"linear": Linear, "polynomial": Polynomial, "RBF": RBF}
_MOST_POINTS = 2000


class Playground(LiveFigure):
    """The figure that `playground` shows. `model` is the classifier in the picture."""

    def __init__(self, **options: Any) -> None:
        self.model = SVC(warm_start=True)
        layout: dict[str, Any] = {"widths": (2.35, 1), "heights": (1, 1, 0.62), "size": (880, 420)}
        super().__init__(self._draw, panels="AB;AC;AD", **layout, **options)

    def _draw(
        self, axes: Sequence[Axes], data: Dataset, kernel: str, C: float, reveal: bool, **rest: Any
    ) -> str:
        main, *linked = axes
        chosen = _KERNELS[kernel](**{name: rest[name] for name in KERNEL_PARAMETERS[kernel]})
        fitted = None
        try:
            if reveal:
                fitted = self.model.set_params(kernel=chosen, C=C).fit(data.X, data.y)
        finally:  # the small panels keep their axes when the fit is refused
            _link(linked, fitted, data)
        if fitted is None:
            plots.points(main, data)
            return "Where will the boundary go? Decide, then reveal the answer."
        return plots.decision(main, fitted, data)


def _link(axes: Sequence[Axes], model: SVC | None, data: Dataset) -> None:
    if len(data.classes) != 2:
        for ax in axes:
            ax.set_visible(False)
        return
    plots.alphas(axes[0], model, data)
    axes[0].set_xlabel("")  # the panel below names this axis
    plots.losses(axes[1], model, data)
    plots.costs(axes[2], model)


def playground(
    data: Dataset | None = None,
    kernel: Any = "RBF",
    C: float = 1,
    d: int = 2,
    r: float = 1,
    gamma: float = 1,
    *,
    reveal: bool = True,
    presets: Mapping[str, Mapping[str, Any]] | None = None,
) -> Playground:
    """Show the explorer, on `data` (one or two features) or on the built-in sets.

    `kernel` is "linear", "polynomial" or "RBF", or such a kernel, as in `Polynomial(d=3, r=1)`.
    """
    menu = {
        "moons": datasets.moons(),
        "rings": datasets.rings(),
        "XOR": datasets.xor(),
        "mice": datasets.mice(outlier=True),
        "doses": datasets.dosage(),
    }
    if data is not None:
        menu = {"this data": _checked(data)} | menu
    name = _kernel_name(kernel)
    starts = {"C": C, "d": d, "r": r, "gamma": gamma}
    if not isinstance(kernel, str):
        starts |= {parameter: getattr(kernel, parameter) for parameter in KERNEL_PARAMETERS[name]}
    figure = Playground(data=menu, kernel=name, **starts, reveal=reveal, presets=presets)
    figure.show()
    return figure


def _checked(data: Dataset) -> Dataset:
    if not isinstance(data, Dataset):
        raise ValueError("The playground takes a Dataset: make one with Dataset(X, y).")
    if len(data) > _MOST_POINTS:
        raise ValueError(
            f"The playground refits as you drag, so it takes up to {_MOST_POINTS:,} points: "
            f"pass a sample, such as data.rows(slice(0, None, {math.ceil(len(data) / 500)}))."
        )
    return data


def _kernel_name(kernel: Any) -> str:
    for name, kind in _KERNELS.items():
        if type(kernel) is kind or str(kernel).lower() == name.lower():
            return name
    raise ValueError(f"The playground's kernels are {', '.join(_KERNELS)}, not {kernel!r}.")
