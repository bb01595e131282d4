"""Kernels: `kernel(A, B)` is the Gram matrix, the similarity of each item of A to each of B."""

from svmlib.kernels.base import Kernel
from svmlib.kernels.vectors import RBF, Linear, Polynomial

__all__ = [
    "RBF",
    "Kernel",
    "Linear",
    "Polynomial",
]
