"""Kernels: `kernel(A, B)` is the Gram matrix, the similarity of each item of A to each of B."""

from svmlib.kernels.base import Kernel
from svmlib.kernels.graphs import Graph, WeisfeilerLehman
from svmlib.kernels.strings import Spectrum
from svmlib.kernels.vectors import RBF, Linear, Polynomial

__all__ = [
    "RBF",
    "Graph",
    "Kernel",
    "Linear",
    "Polynomial",
    "Spectrum",
    "WeisfeilerLehman",
]
