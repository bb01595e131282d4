"""The one problem that every estimator comes down to, and its optimality conditions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmlib.errors import PrecisionError
from svmlib.kernels.base import KernelFunction
from svmlib.kernels.vectors import Array
from svmlib.solver.gram import Gram


@dataclass
class Dual:
    """Maximise target·β − ½ βᵀKβ, subject to Σβ = 0 and 0 ≤ side·β ≤ C. Then f = Kβ + b.

    Each point asks for f ≥ target (side +1) or for f ≤ target (side −1). To classify, target and
    side are both y, and β is α·y. To regress, each point comes twice, once per wall of the tube.
    """

    gram: Gram
    target: Array
    side: Array
    C: Array

    @property
    def kernel(self) -> KernelFunction:
        return self.gram.kernel

    @property
    def X(self) -> Array:
        return self.gram.X

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The lowest and the highest value of each β."""
        limit = self.side * self.C
        return np.minimum(limit, 0), np.maximum(limit, 0)

    @cached_property
    def unit(self) -> float:
        """What counts as a large change in f: 1 for a classifier."""
        return float(self.target.max() - self.target.min()) / 2 or 1.0


@dataclass
class Budget:
    """The arithmetic that a fit may still do. Counting it, not time, makes refusals repeatable."""

    operations: float

    def spend(self, operations: float) -> None:
        self.operations -= operations
        if self.operations < 0:
            raise PrecisionError(
                "This problem is too hard to solve reliably at this size: "
                "lower C, scale the features, or fit fewer rows."
            )


def balance(beta: Array, low: Array, high: Array, eps: float) -> Array:
    """Restore Σβ = 0 by shrinking as few weights as possible, the free ones first."""
    excess, beta = beta.sum(), beta.copy()
    if abs(excess) <= 4 * eps * float(abs(beta).sum()):
        return beta
    heavy = np.flatnonzero(beta > 0 if excess > 0 else beta < 0)
    at_bound = (beta[heavy] == low[heavy]) | (beta[heavy] == high[heavy])
    for i in heavy[np.lexsort((-abs(beta[heavy]), at_bound))]:
        cut = min(beta[i], excess, key=abs)
        beta[i] -= cut
        excess -= cut
        if not excess:
            break
    return beta


def intercepts(shortfall: Array, can_rise: Array, can_fall: Array) -> tuple[float, float]:
    """The lowest and the highest b that the KKT conditions allow. They cross unless β is optimal.

    `shortfall` is target − Kβ. A weight that could rise needs f ≥ target, or raising it would
    gain; a weight that could fall needs f ≤ target.
    """
    return shortfall[can_rise].max(initial=-np.inf), shortfall[can_fall].min(initial=np.inf)
