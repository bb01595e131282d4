"""Kernels, a certified solver and live figures for a course on support vector machines."""

from svmlib import features
from svmlib.datasets import Dataset
from svmlib.errors import NotSeparableError, PrecisionError, SvmError
from svmlib.kernels import RBF, Kernel, Linear, Polynomial

__all__ = [
    "RBF",
    "Dataset",
    "Kernel",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "PrecisionError",
    "SvmError",
    "features",
]
