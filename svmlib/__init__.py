"""Kernels, a certified solver and live figures for a course on support vector machines."""

from svmlib.datasets import Dataset
from svmlib.errors import NotSeparableError, PrecisionError, SvmError

__all__ = ["Dataset", "NotSeparableError", "PrecisionError", "SvmError"]
