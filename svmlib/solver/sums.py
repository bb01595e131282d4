"""Weighted sums of kernel values in floats, worked out block by block."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from svmlib.errors import SvmError
from svmlib.kernels.base import KernelFunction, Product, Scaled, Sum
from svmlib.kernels.vectors import RBF, Array, Linear, Polynomial

EPS = float(np.finfo(float).eps)
BLOCK = 2**15  # kernel values per block: they fit the processor's cache


@dataclass
class KernelSum:
    """f(x) = Σ βⱼ K(x, xⱼ) + b. With a column of weights and a b for each, several at once."""

    kernel: KernelFunction
    vectors: Array
    weights: Array
    b: Any

    def __call__(self, X: Array) -> Array:
        return kernel_sum(self.kernel, X, self.vectors, self.weights) + self.b

    @property
    def w(self) -> Array:
        return self.weights @ self.vectors


def parts(kernel: KernelFunction) -> list[KernelFunction]:
    """The kernels from which a sum, product or multiple is built."""
    if isinstance(kernel, Sum | Product):
        return parts(kernel.left) + parts(kernel.right)
    return parts(kernel.kernel) if isinstance(kernel, Scaled) else [kernel]


def is_builtin(kernel: KernelFunction) -> bool:
    """Whether we know the formula, and so can trust it and work it out to more digits."""
    return all(type(part) in (Linear, Polynomial, RBF) for part in parts(kernel))


def evaluate(kernel: KernelFunction, A: Array, B: Array) -> Array:
    """kernel(A, B). Things that are not rows of numbers reach the kernel as lists."""
    if isinstance(kernel, Linear | Polynomial | RBF) and is_builtin(kernel):
        return kernel.gram(A, B)
    values: Any = kernel(A, B) if A.ndim == 2 else kernel(list(A), list(B))
    K = np.asarray(values, dtype=float)
    if K.shape != (len(A), len(B)):
        raise SvmError(
            f"kernel(A, B) must return a row for each item of A and a column for each of B, "
            f"here {len(A)} × {len(B)}, but its shape was {K.shape}."
        )
    if not np.isfinite(K).all():
        raise SvmError("The kernel returned NaN or infinity: check its formula, or scale the data.")
    return K


def kernel_sum(kernel: KernelFunction, X: Array, vectors: Array, weights: Array) -> Array:
    """kernel(X, vectors) @ weights, without holding the whole matrix."""
    if not len(vectors) or not len(X):
        return np.zeros((len(X), *weights.shape[1:]))
    if type(kernel) is Linear:
        return X @ (vectors.T @ weights)
    if type(kernel) is RBF:
        return _rbf_sum(kernel, X, vectors, weights)
    size = BLOCK if is_builtin(kernel) else 64 * BLOCK  # spare other kernels many small calls
    blocks = _blocks(X, vectors, size)
    return np.concatenate([evaluate(kernel, A, vectors) @ weights for A in blocks])


def _rbf_sum(kernel: RBF, X: Array, vectors: Array, weights: Array) -> Array:
    centre, root = vectors.mean(axis=0), kernel.gamma**0.5
    V = root * (vectors - centre)
    squared = (V * V).sum(axis=1)
    # −‖u − v‖² = 2u·v − ‖u‖² − ‖v‖² is one matrix product, but it cancels if u and v are long.
    is_short = squared.max() < 30
    if is_short:
        U = root * (X - centre)
        X = np.column_stack([2 * U, -(U * U).sum(axis=1), np.ones(len(U))])
        V = np.vstack([V.T, np.ones(len(V)), -squared])
    sums = []
    for A in _blocks(X, vectors, BLOCK):
        exponent = A @ V if is_short else -kernel.gamma * cdist(A, vectors, "sqeuclidean")
        if not is_short:
            np.maximum(exponent, -500, out=exponent)  # underflow is slow, and e⁻⁵⁰⁰ adds nothing
        sums.append(np.exp(exponent, out=exponent) @ weights)
    return np.concatenate(sums)


def _blocks(X: Array, vectors: Array, size: int) -> list[Array]:
    rows = max(16, size // len(vectors))
    return [X[i : i + rows] for i in range(0, len(X), rows)]
