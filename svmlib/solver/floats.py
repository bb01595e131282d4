"""The fast arithmetic: 16 digits."""

import numpy as np
from scipy.linalg.lapack import dposv

from svmlib.errors import PrecisionError
from svmlib.kernels.vectors import Array
from svmlib.solver.dual import Budget, Dual
from svmlib.solver.gram import SMALL
from svmlib.solver.sums import EPS, KernelSum


class Floats:
    """A dual problem in float64."""

    digits, eps = 16, EPS
    batch = SMALL  # points that a working set takes on besides the free ones

    def __init__(self, dual: Dual) -> None:
        self.dual = dual
        self.low, self.high = dual.bounds
        self.beta = self.K_beta = np.zeros(len(dual.target))
        self.mass, n = 0.0, len(dual.target)
        self.max_free = 1000 if n <= 2000 else max(300, n // 50)  # cheap to solve for at once
        self.budget = Budget(5e10 + 300 * n**2)  # five seconds or so, and more for many rows

    def convert(self, values: Array) -> Array:
        return values.astype(float)

    def values(self, beta: Array) -> tuple[Array, Array]:
        """Kβ on the training points, and an estimate of its error."""
        gram = self.dual.gram
        if gram.whole is not None:
            self.beta, self.K_beta, self.mass = 0 * beta, 0 * beta, 0.0
        # Of a large matrix, only the columns whose weights have changed are worked out again.
        change = beta - self.beta
        self.budget.spend(
            len(beta) * int(np.count_nonzero(change)) * (50 if gram.whole is None else 1)
        )
        self.K_beta = self.K_beta + gram.times(change)
        self.mass = max(self.mass, gram.length @ abs(beta))
        self.beta = beta.copy()
        imbalance = abs(beta.sum()) / (abs(beta).sum() or 1)
        return self.K_beta, gram.length * (self.mass * (EPS + imbalance)) + EPS * abs(self.K_beta)

    def subproblem(self, beta: Array, rows: Array) -> tuple[Array, Array]:
        """The Gram matrix of these rows, and their targets less what the other rows supply.

        β is the one last given to `values`, unless the rows are all the rows.
        """
        K = self.dual.gram.block(rows)
        if len(rows) == len(beta):
            return K, self.dual.target
        return K, (self.dual.target - self.K_beta)[rows] + K @ beta[rows]

    def solve(self, H: Array, scale: Array, rhs: Array) -> Array:
        self.budget.spend(len(H) ** 3 / 4 + 100 * len(H) ** 2 + 8e5)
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
