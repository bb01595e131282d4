"""The training points' Gram matrix: held whole when it is small, worked out in parts when not."""

import numpy as np

from svmlib.errors import PrecisionError, SvmError
from svmlib.kernels.base import KernelFunction
from svmlib.kernels.vectors import Array, Polynomial
from svmlib.solver.sums import evaluate, is_builtin, kernel_sum, parts

SMALL = 300  # rows up to which the whole matrix is cheaper than its parts
MAX_CHECKED = 2000  # rows on which an unknown kernel is tested for validity


class Gram:
    """K, for a kernel and its training points. Making one checks that the kernel is valid."""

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
