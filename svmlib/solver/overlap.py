"""Whether the classes overlap in feature space. That depends on the features' span alone, so it
can be settled in a well-scaled basis, however badly scaled the kernel is."""

import math

import numpy as np
from scipy.linalg import orth
from scipy.optimize import linprog, nnls

from svmlib import features
from svmlib.errors import NotSeparableError
from svmlib.kernels.vectors import RBF, Array, Linear, Polynomial
from svmlib.solver.dual import Dual
from svmlib.solver.sums import is_builtin, parts

MAX_ENTRIES = 5_000_000


def require_feasible(dual: Dual) -> None:
    """Refuse a problem with C = ∞ if no f can meet every target."""
    classifying = np.array_equal(dual.target, dual.side)
    if _contradictions(dual):
        raise NotSeparableError(
            "Two equal points have opposite labels, so they are not separable: use a finite C."
            if classifying
            else "Two equal points have values more than 2ε apart: use a finite C or a larger ε."
        )
    if (basis := _basis(dual)) is not None and _hulls_meet(dual, basis):
        raise NotSeparableError(
            "The classes are not separable with this kernel: use a finite C or another kernel."
            if classifying
            else "No tube of this kernel holds every point: use a finite C or a larger ε."
        )


def least_slack(dual: Dual) -> float:
    """The smallest total slack that any boundary of this kernel has, however large its w."""
    basis = _basis(dual)
    if basis is None or not _hulls_meet(dual, basis):
        return 2.0 * _contradictions(dual)
    # By duality, it is the largest Σα, with each α at most 1, that leaves w = 0.
    signed = orth(basis).T * dual.side
    return -linprog(-np.ones(len(basis)), A_eq=signed, b_eq=0 * signed[:, 0], bounds=(0, 1)).fun


def _contradictions(dual: Dual) -> int:
    """How many pairs of equal points ask for the opposite."""
    if dual.X.ndim == 1:
        return 0
    _, place, counts = np.unique(dual.X, axis=0, return_inverse=True, return_counts=True)
    pairs = 0
    for rows in np.split(place.ravel().argsort(), counts.cumsum()) if counts.max() > 1 else ():
        if len(rows) > 1:
            target, side = dual.target[rows], dual.side[rows]
            floors, ceilings = np.sort(target[side > 0])[::-1], np.sort(target[side < 0])
            pairs += sum(floor > ceiling for floor, ceiling in zip(floors, ceilings, strict=False))
    return pairs


def _basis(dual: Dual) -> Array | None:
    """Columns that span every possible f on the training points, or None if they are unknown."""
    kernel, X, n = dual.kernel, dual.X, len(dual.X)
    if is_builtin(kernel) and any(isinstance(part, RBF) for part in parts(kernel)):
        return None  # it can give distinct points any values at all
    kernel = Polynomial(1, 1) if type(kernel) is Linear else kernel
    if (
        type(kernel) is Polynomial
        and n * math.comb(X.shape[1] + int(kernel.d), int(kernel.d)) < MAX_ENTRIES
    ):
        # With r > 0 the origin makes no difference; with r = 0 only a linear map makes none.
        shiftable = kernel.r > 0 or kernel.d == 1
        X = X - np.median(X, axis=0) if shiftable else X
        X = X / np.maximum(abs(X).max(axis=0), 1e-300)
        X = X if shiftable or not X.any() else orth(X)
        size = abs(X).max(axis=1)
        X = X / (np.median(size[size > 0]) if size.any() else 1)
        return np.column_stack([features.polynomial(X, kernel.d, int(shiftable)), np.ones(n)])
    if dual.gram.whole is None:
        return None
    values, vectors = np.linalg.eigh(dual.gram.whole)
    real, unclear = values > 1e-7 * values[-1], values > 1e-14 * values[-1]
    return np.column_stack([vectors[:, real], np.ones(n)]) if (real == unclear).all() else None


def _hulls_meet(dual: Dual, basis: Array) -> bool:
    """Whether some weights α ≥ 0 give w = 0 and still gain, so that the dual has no maximum."""
    target = (dual.target - dual.target.mean()) / dual.unit
    A = np.column_stack([basis, target]).T * dual.side / np.linalg.norm(basis, axis=1)
    goal = np.eye(1, len(A), len(A) - 1)[0]
    alpha, _ = nnls(A, goal, maxiter=30 * A.shape[1])
    return bool(abs(A @ alpha - goal).max() < 1e-13 * min((abs(A) @ alpha).max(), 1e4))
