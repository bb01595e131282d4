"""Kernel values in ordinary floats, without ever holding a large Gram matrix."""

from typing import Any

import numpy as np

from svmlib.errors import PrecisionError, SvmError
from svmlib.kernels.base import KernelFunction, Product, Scaled, Sum
from svmlib.kernels.vectors import RBF, Array, Linear, Polynomial

EPS = float(np.finfo(float).eps)
SMALL = 300  # up to here the whole Gram matrix is cheaper than its parts
MAX_CHECKED = 2000  # rows on which an unknown kernel is tested for validity
BLOCK = 2**15  # kernel values per block: they fit the processor's cache


class Gram:
    """The Gram matrix of the training points. Making one checks that the kernel is valid."""

    def __init__(self, kernel: KernelFunction, X: Array) -> None:
        self.kernel, self.X, n = kernel, X, len(X)
        if any(isinstance(part, Polynomial) and part.r < 0 for part in parts(kernel)):
            raise SvmError("With a negative r, (a·b + r)^d is not a valid kernel: use r ≥ 0.")
        known = is_builtin(kernel)
        self.whole = evaluate(kernel, X, X) if n <= (SMALL if known else MAX_CHECKED) else None
        if not known:
            _require_valid(self.block(np.arange(0, n, -(-n // MAX_CHECKED))))
        if self.whole is None:
            blocks = (X[i : i + 32] for i in range(0, n, 32))
            diagonal = np.concatenate([evaluate(kernel, A, A).diagonal() for A in blocks])
        else:
            diagonal = self.whole.diagonal()
        self.length = np.sqrt(abs(diagonal))  # ‖φ(x)‖, so |K(a, b)| ≤ length[a] · length[b]
        if not self.length.max() < 1e100:
            raise PrecisionError("The kernel's values are too large: scale the features.")

    def block(self, rows: Array) -> Array:
        """The Gram matrix of these rows, given in rising order."""
        if self.whole is None:
            return evaluate(self.kernel, self.X[rows], self.X[rows])
        return self.whole if len(rows) == len(self.X) else self.whole[np.ix_(rows, rows)]

    def times(self, beta: Array) -> Array:
        """K @ β."""
        if self.whole is not None:
            return self.whole @ beta
        return kernel_sum(self.kernel, self.X, self.X[beta != 0], beta[beta != 0])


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
    """Σⱼ weights[j] · K(x, vectors[j]) for each x in X."""
    if not len(vectors) or not len(X):
        return np.zeros(len(X))
    if type(kernel) is Linear:
        return X @ (weights @ vectors)
    if type(kernel) is RBF and (axes := _grid_axes(X)):
        # The RBF is a product over features, so on a grid one row and one column of it suffice.
        down, across = (kernel.gram(values[:, None], vectors[:, [j]]) for j, values in axes)
        return ((down * weights) @ across.T).ravel()
    rows = max(16, (BLOCK if is_builtin(kernel) else 64 * BLOCK) // len(vectors))
    blocks = (X[i : i + rows] for i in range(0, len(X), rows))
    return np.concatenate([evaluate(kernel, A, vectors) @ weights for A in blocks])


def _grid_axes(X: Array) -> list[tuple[int, Array]] | None:
    """If X lists a plane's grid line by line: the slow and the fast feature, with their values."""
    if X.shape[1] != 2 or len(X) < 400:
        return None
    slow, fast = (0, 1) if X[0, 0] == X[1, 0] else (1, 0)
    width = int((X[:, slow] != X[0, slow]).argmax())
    if width < 10 or len(X) % width or len(X) // width < 10:
        return None
    down, across = X[:, slow].reshape(-1, width), X[:, fast].reshape(-1, width)
    is_grid = (down == down[:, :1]).all() and (across == across[0]).all()
    return [(slow, down[:, 0]), (fast, across[0])] if is_grid else None


def _require_valid(K: Array) -> None:
    if abs(K - K.T).max() > 1e-8 * abs(K).max():
        raise SvmError("This is not a valid kernel: K(a, b) must equal K(b, a).")
    try:
        np.linalg.cholesky(K + (1e-10 * abs(K).sum(axis=0).max() + 1e-300) * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise SvmError(
            f"This is not a valid kernel: its Gram matrix has the negative eigenvalue "
            f"{np.linalg.eigvalsh(K)[0]:.3g}, so use one that is a dot product of features."
        ) from None
