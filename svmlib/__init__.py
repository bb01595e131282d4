"""Kernels, a certified solver and live figures for a course on support vector machines."""

from svmlib import features
from svmlib.datasets import Dataset
from svmlib.errors import NotSeparableError, PrecisionError, SvmError
from svmlib.estimators import SVC, SVR, NuSVC
from svmlib.kernels import RBF, Graph, Kernel, Linear, Polynomial, Spectrum, WeisfeilerLehman

__all__ = [
    "RBF",
    "SVC",
    "SVR",
    "Dataset",
    "Graph",
    "Kernel",
    "Linear",
    "NotSeparableError",
    "NuSVC",
    "Polynomial",
    "PrecisionError",
    "Spectrum",
    "SvmError",
    "WeisfeilerLehman",
    "features",
]
