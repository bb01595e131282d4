"""The length of w in feature space."""

from decimal import Context, localcontext

import numpy as np

from svmlib.kernels.vectors import Linear
from svmlib.solver import decimals, gram
from svmlib.solver.series import to_decimal
from svmlib.solver.sums import KernelSum, is_builtin


def w_norm(f: KernelSum | decimals.PreciseSum) -> float:
    """‖w‖ = √(βᵀKβ), in as many digits as it takes for the result to outlast the cancelling."""
    if not len(f.weights):
        return 0.0
    if type(f.kernel) is Linear:
        return float(np.linalg.norm(f.w))
    is_precise = isinstance(f, decimals.PreciseSum)
    vectors, beta = f.vectors.astype(float) if is_precise else f.vectors, f.weights.astype(float)
    K = gram.Gram(f.kernel, vectors)
    squared, terms, digits = beta @ K.times(beta), (K.length @ abs(beta)) ** 2, 16
    affordable = is_precise or (is_builtin(f.kernel) and len(beta) <= gram.SMALL)
    for more in (50, 150, 300):
        if affordable and squared < terms * 10.0 ** (4 - digits):
            with localcontext(Context(digits := more)):
                A, weights = to_decimal(vectors), f.weights if is_precise else to_decimal(beta)
                squared = float(weights @ decimals.kernel_sum(f.kernel, A, A, weights))
    return float(max(squared, 0) ** 0.5)
