"""The fast arithmetic: 16 digits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dposv

from svmlib.errors import PrecisionError
from svmlib.kernels.base import KernelFunction
from svmlib.kernels.vectors import Array
from svmlib.solver.dual import Dual
from svmlib.solver.gram import EPS, SMALL, kernel_sum


@dataclass
class KernelSum:
    """f(x) = Σ βⱼ K(x, xⱼ) + b."""

    kernel: KernelFunction
    vectors: Array
    weights: Array
    b: float

    def __call__(self, X: Array) -> Array:
        return kernel_sum(self.kernel, X, self.vectors, self.weights) + self.b

    @property
    def w(self) -> Array:
        return self.weights @ self.vectors

    @cached_property
    def w_norm(self) -> float:
        values = kernel_sum(self.kernel, self.vectors, self.vectors, self.weights)
        return float(max(self.weights @ values, 0) ** 0.5)


class Floats:
    """A dual problem in float64."""

    digits, eps = 16, EPS
    batch, max_free = SMALL, 1200  # points in a working set: the worst, and the free

    def __init__(self, dual: Dual) -> None:
        self.dual = dual
        self.low, self.high = dual.bounds
        self.beta = self.K_beta = np.zeros(len(dual.target))
        self.mass = 0.0

    def convert(self, values: Array) -> Array:
        return values.astype(float)

    def values(self, beta: Array) -> tuple[Array, Array]:
        """Kβ on the training points, and an estimate of its error."""
        gram = self.dual.gram
        if gram.whole is not None:
            self.beta, self.K_beta, self.mass = 0 * beta, 0 * beta, 0.0
        # Of a large matrix, only the columns whose weights have changed are worked out again.
        self.K_beta = self.K_beta + gram.times(beta - self.beta)
        self.mass = max(self.mass, gram.length @ abs(beta))
        self.beta = beta.copy()
        imbalance = abs(beta.sum()) / (abs(beta).sum() or 1)
        return self.K_beta, gram.length * (self.mass * (EPS + imbalance)) + EPS * abs(self.K_beta)

    def subproblem(self, beta: Array, rows: Array) -> tuple[Array, Array]:
        """The Gram matrix of these rows, and their targets less what the other rows supply."""
        K = self.dual.gram.block(rows)
        if len(rows) == len(beta):
            return K, self.dual.target
        return K, (self.dual.target - self.values(beta)[0])[rows] + K @ beta[rows]

    def solve(self, H: Array, scale: Array, rhs: Array) -> Array:
        for ridge in (4 * EPS, 400 * EPS, 1e-10, 1e-6):
            ridged = H.copy()
            ridged.flat[:: len(H) + 1] += ridge * scale + 1e-150
            _, x, failed = dposv(ridged.T, rhs, lower=True, overwrite_a=True)
            if not failed:
                return x
        raise PrecisionError("The Gram matrix has a negative eigenvalue: use a valid kernel.")

    def function(self, shift: float) -> KernelSum:
        """The function last given to `values`, plus a constant."""
        support = self.beta != 0
        return KernelSum(self.dual.kernel, self.dual.X[support], self.beta[support], shift)
