"""The slow arithmetic: as many digits as it takes, for sums whose terms nearly cancel."""

from dataclasses import dataclass, replace
from decimal import Context, Decimal, getcontext, localcontext
from functools import lru_cache
from typing import Any

import numpy as np

from svmlib.kernels.base import Product, Scaled, Sum
from svmlib.kernels.vectors import RBF, Array, Linear, Polynomial
from svmlib.solver.dual import Budget, Dual
from svmlib.solver.series import Series, expand, to_decimal
from svmlib.solver.sums import EPS, parts


def gram(kernel: Any, A: Array, B: Array) -> Array:
    """The Gram matrix of rows of Decimals."""
    match kernel:
        case Linear():
            return A @ B.T
        case Polynomial(d, r):
            return (A @ B.T + to_decimal(r)) ** int(d)
        case RBF(gamma):
            squared = (A * A).sum(axis=1)[:, None] + (B * B).sum(axis=1) - (2 * A) @ B.T
            return np.frompyfunc(_exp, 2, 1)(-to_decimal(gamma) * squared, getcontext().prec)
        case Sum(left, right):
            return gram(left, A, B) + gram(right, A, B)
        case Product(left, right):
            return gram(left, A, B) * gram(right, A, B)
        case Scaled(factor, inner):
            return to_decimal(factor) * gram(inner, A, B)
    raise TypeError(f"No formula is known for {kernel}.")


@lru_cache(maxsize=2**15)
def _exp(x: Decimal, digits: int) -> Decimal:
    return x.exp(Context(digits))


def kernel_sum(kernel: Any, X: Array, vectors: Array, weights: Array) -> Array:
    """Σⱼ weights[j] · K(x, vectors[j]) for each x in X, in Decimals."""
    if isinstance(kernel, Linear):
        return X @ (weights @ vectors)
    blocks = (X[i : i + 100] for i in range(0, len(X), 100))
    return np.concatenate([gram(kernel, A, vectors) @ weights for A in blocks])


@dataclass
class PreciseSum:
    """f(x) = Σ βⱼ K(x, xⱼ) + b: from a quick series wherever that is accurate, else in Decimals."""

    kernel: Any
    vectors: Array
    weights: Array
    offset: Decimal
    digits: int
    unit: float
    series: Series | None = None
    shift: float = 0.0

    def __call__(self, X: Array) -> Array:
        with localcontext(Context(self.digits)):
            return self._evaluate(X, self.series) + self.shift

    def _evaluate(self, X: Array, series: Series | None) -> Array:
        f, error = series(X) if series else (np.zeros(len(X)), np.full(len(X), np.inf))
        unsure = np.flatnonzero(~(error < 1e-4 * np.maximum(self.unit, abs(f))))
        if len(unsure) > 24:  # a series about a nearer centre cancels less
            widest = np.ptp(X[unsure], axis=0).argmax()
            for half in np.array_split(unsure[X[unsure, widest].argsort()], 2):
                f[half] = self._evaluate(X[half], self.expand_around(X[half]))
        elif len(unsure):
            f[unsure] = self.exactly(to_decimal(X[unsure]))
        return f

    def exactly(self, X: Array) -> Array:
        return kernel_sum(self.kernel, X, self.vectors, self.weights) + self.offset

    def expand_around(self, X: Array) -> Series | None:
        return expand(self.kernel, self.vectors, self.weights, self.offset, X, self.unit)

    @property
    def b(self) -> float:
        return float(self.offset) + self.shift

    @property
    def w(self) -> Array:
        with localcontext(Context(self.digits)):
            return (self.weights @ self.vectors).astype(float)


class Decimals:
    """A dual problem in Decimals. Use it inside a decimal context with that many digits."""

    batch, max_free = 12, 100  # as in Floats, but every point costs far more

    def __init__(self, dual: Dual, digits: int) -> None:
        self.dual, self.digits, self.eps = dual, digits, 10.0 ** (1 - digits)
        self.X, self.target = to_decimal(dual.X), to_decimal(dual.target)
        self.low, self.high = map(to_decimal, dual.bounds)
        self.budget = Budget(2e7)  # multiplications: five seconds or so

    def convert(self, values: Array) -> Array:
        return to_decimal(values)

    def values(self, beta: Array) -> tuple[Array, Array]:
        """Kβ plus a constant on the training points, and an estimate of its error."""
        dual, support = self.dual, beta != 0
        vectors, weights = self.X[support], beta[support]
        # Kβ and b can both be huge, so b must go in before the sum is rounded to a float.
        anchor = ((self.low < beta) & (beta < self.high)).argmax(keepdims=True)
        offset = self.target[anchor] - kernel_sum(dual.kernel, self.X[anchor], vectors, weights)
        self.f = PreciseSum(dual.kernel, vectors, weights, offset[0], self.digits, dual.unit)
        self.f.series = series = self.f.expand_around(dual.X)
        f, error = series(dual.X) if series else (0 * dual.target, np.full(len(beta), np.inf))
        unsure = ~(error < 1e-7 * np.maximum(dual.unit, abs(f - dual.target)))
        self.budget.spend(2 * len(weights) * len(series.coefficients) if series else 0)
        if unsure.any():
            self._spend_on_kernel(unsure.sum() * len(weights))
            f[unsure], error[unsure] = self.f.exactly(self.X[unsure]), 0
        mass = dual.gram.length[support] @ abs(weights.astype(float))
        imbalance = float(abs(weights.sum()) / (abs(weights).sum() or 1))
        return f, error + dual.gram.length * mass * (self.eps + imbalance) + EPS * abs(f)

    def subproblem(self, beta: Array, rows: Array) -> tuple[Array, Array]:
        """The Gram matrix of these rows, and their targets less what the other rows supply."""
        others, X, kernel = beta != 0, self.X[rows], self.dual.kernel
        others[rows] = False
        self._spend_on_kernel(len(rows) * (len(rows) + others.sum() * (kernel != Linear())))
        supplied = kernel_sum(kernel, X, self.X[others], beta[others])
        return gram(kernel, X, X), self.target[rows] - supplied

    def solve(self, H: Array, scale: Array, rhs: Array) -> Array:
        """Gaussian elimination, for a symmetric matrix."""
        n = len(rhs)
        self.budget.spend(n**3 // 6 + 5 * n**2 + 500)
        U = np.column_stack([H, rhs])
        ridge = scale * (n * to_decimal(self.eps)) + Decimal("1e-200")
        for i in range(n):
            U[i, i:] -= (U[:i, i] / U.diagonal()[:i]) @ U[:i, i:]
            U[i, i] = abs(U[i, i]) + ridge[i]
        x = U[:, n]
        for i in reversed(range(n)):
            x[i] = (x[i] - U[i, i + 1 : n] @ x[i + 1 :]) / U[i, i]
        return x

    def function(self, shift: float) -> PreciseSum:
        """The function last given to `values`, plus a constant."""
        return replace(self.f, shift=shift)

    def _spend_on_kernel(self, entries: int) -> None:
        has_exp = any(isinstance(part, RBF) for part in parts(self.dual.kernel))
        self.budget.spend(entries * (self.X.shape[1] + (50 if has_exp else 5)))
