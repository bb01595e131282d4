"""Invented data, small enough to see every point."""

import numpy as np
from numpy.typing import NDArray

from svmlib.datasets.dataset import Dataset

_INVENTED = ("These data are invented.",)
_MOUSE_CLASSES = ("not obese", "obese")


def _labels(negatives: int, positives: int) -> NDArray[np.int64]:
    return np.repeat([-1, 1], [negatives, positives])


def _generator(seed: int) -> np.random.RandomState:
    # NumPy keeps this generator's stream fixed, so the lessons' numbers hold in later versions.
    return np.random.RandomState(seed)


def _mice(not_obese: list[float], obese: list[float]) -> Dataset:
    y = _labels(len(not_obese), len(obese))
    return Dataset(not_obese + obese, y, ["mass (g)"], _MOUSE_CLASSES, _INVENTED, [(12, 46)])


def mice(outlier: bool = False) -> Dataset:
    """Fourteen mice with a gap from 24 g to 32 g. The outlier weighs 31 g and is not obese."""
    not_obese = [15, 17, 18.5, 20, 21.5, 23, 24] + [31] * outlier
    return _mice(not_obese, [32, 33.5, 35, 37, 38.5, 41, 43])


def overlapping_mice(n: int = 40, seed: int = 0) -> Dataset:
    """A sample from a colony with masses of 24 ± 4 g (not obese) and 33 ± 4 g (obese)."""
    random = _generator(seed)
    not_obese = random.normal(24, 4, n // 2).clip(13, 45).round(1)
    obese = random.normal(33, 4, n - n // 2).clip(13, 45).round(1)
    return _mice(not_obese.tolist(), obese.tolist())


def measured_mice(newcomers: bool = False) -> Dataset:
    """Eighteen mice that mass and height separate. Three newcomers, last, spoil the separation."""
    rows = np.array([
        (16, 25, 12, 104, -1), (19, 24, 30, 112, -1), (18, 31, 20, 101, -1), (21, 28, 38, 109, -1),
        (22, 35, 14, 115, -1), (25, 33, 34, 106, -1), (28, 34, 16, 111, -1), (26, 40, 42, 118, -1),
        (30, 40, 26, 108, -1), (27, 26, 32, 117, 1), (31, 23, 14, 113, 1), (32, 29, 44, 126, 1),
        (36, 26, 22, 121, 1), (36, 33, 18, 114, 1), (36, 38, 36, 119, 1), (40, 30, 40, 130, 1),
        (41, 39, 24, 123, 1), (43, 35, 46, 127, 1),
        *[(28, 29, 28, 116, 1), (24, 27, 24, 110, 1), (35, 35, 30, 120, -1)] * newcomers,
    ])  # fmt: skip
    names = ["mass (g)", "height (mm)", "age (weeks)", "blood pressure (mmHg)"]
    limits = [(12, 46), (19, 45), (8, 50), (96, 134)]
    return Dataset(rows[:, :4], rows[:, 4], names, _MOUSE_CLASSES, _INVENTED, limits)


def dosage() -> Dataset:
    """Sixteen patients. Only the middle doses, 7.5 mg to 12 mg, cure."""
    doses = np.array([0.5, 1.5, 2.5, 4, 5, 7.5, 8.25, 9, 10, 11, 12, 14, 15, 16, 17.5, 19])
    cured = np.where((doses >= 7.5) & (doses <= 12), 1, -1)
    return Dataset(doses, cured, ["dose (mg)"], ("not cured", "cured"), _INVENTED, [(-1, 21)])


def moons(n: int = 100, noise: float = 0.2, seed: int = 0) -> Dataset:
    """Two interlocking half circles, centred on the origin."""
    y = _labels(n // 2, n - n // 2)
    random = _generator(seed)
    angle = random.uniform(0, np.pi, n)
    arcs = -y[:, None] * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    X = arcs + random.normal(0, noise, arcs.shape)
    return Dataset(X, y, ["x₁", "x₂"], ("upper moon", "lower moon"), _INVENTED)


def rings(n: int = 80, noise: float = 0.12, seed: int = 0) -> Dataset:
    """A ring of radius 0.6 inside one of radius 1.5."""
    y = _labels(n // 2, n - n // 2)
    random = _generator(seed)
    angle = random.uniform(0, 2 * np.pi, n)
    radius = np.where(y == 1, 0.6, 1.5) + random.normal(0, noise, n)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return Dataset(X, y, ["x₁", "x₂"], ("outer ring", "inner ring"), _INVENTED)


def xor(n: int = 60, noise: float = 0.35, seed: int = 0) -> Dataset:
    """Four clouds at (±1, ±1), labelled by whether the two signs differ."""
    corners = np.resize([(1, 1), (1, -1), (-1, -1), (-1, 1)], (n, 2))
    X = corners + _generator(seed).normal(0, noise, corners.shape)
    y = -corners.prod(axis=1)
    return Dataset(X, y, ["x₁", "x₂"], ("same signs", "opposite signs"), _INVENTED)
