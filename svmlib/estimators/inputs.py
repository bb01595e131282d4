"""Reading X and y. Clean arrays pass in microseconds; anything wrong gets one sentence."""

from numbers import Real
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils.validation import column_or_1d

from svmlib.errors import SvmError
from svmlib.kernels.vectors import Array, as_rows


def looks_numeric(X: Any) -> bool:
    """Whether X is a list or a table of numbers, as opposed to strings, graphs or the like."""
    if isinstance(X, list | tuple) and X and not isinstance(X[0], Real | list | tuple | np.ndarray):
        return False
    try:
        array = np.asarray(X)
    except ValueError:  # rows of different lengths
        return False
    return array.dtype.kind in "biuf" and array.ndim <= 2


def read_points(X: Any, numeric: bool) -> Array:
    """X as a table of floats, or else as a flat array of whatever it holds."""
    if issparse(X):
        raise SvmError("X is a sparse matrix: pass X.toarray() instead.")
    if isinstance(X, str):
        raise SvmError("X must be a list of items, not one string: put it in [brackets].")
    if not numeric:
        return np.fromiter(np.asarray(X) if hasattr(X, "columns") else X, dtype=object)
    rows = as_rows(X)
    if not rows.shape[1]:
        raise SvmError(f"X has 0 feature(s) (shape={rows.shape}) while a minimum of 1 is required.")
    if not np.isfinite(rows).all():
        raise SvmError("X holds NaN or infinity: drop those rows or fill in the values.")
    return rows


def read_targets(y: Any, rows: int) -> Array:
    """y as a flat array, with one entry for each row and none missing."""
    if y is None:
        raise SvmError("Fitting requires y to be passed, but the target y is None.")
    y = np.asarray(y, dtype=object if _mixes_text_and_other(y) else None)
    if y.ndim == 2 and y.shape[1] == 1:
        y = column_or_1d(y, warn=True)
    if y.ndim != 1:
        raise SvmError(f"y must be a flat list with one entry per row, but has shape {y.shape}.")
    if len(y) != rows:
        raise SvmError(f"X has {rows} rows but y has {len(y)} entries: give one for each row.")
    if not rows:
        raise SvmError("There are no rows to learn from: add some points.")
    if (y.dtype.kind == "f" and not np.isfinite(y).all()) or (
        y.dtype == object and any(map(_is_missing, y))
    ):
        raise SvmError("y holds NaN, infinity or a missing value: drop those rows.")
    return y


def read_classes(y: Array) -> tuple[Array, Array]:
    """The classes in sorted order, and each row's place among them."""
    try:
        classes = np.unique(y)
    except TypeError:
        raise SvmError("The labels mix text and numbers: make them all one or the other.") from None
    if len(classes) < 2:
        raise SvmError("All the points are in one class: add a point of another class.")
    if y.dtype.kind == "f" and len(classes) > max(2, len(y) / 2) and (classes % 1).any():
        raise SvmError("y looks continuous, not like class labels: use SVR to predict a number.")
    return classes, classes.searchsorted(y)


def _mixes_text_and_other(y: Any) -> bool:
    # NumPy would quietly turn the others, NaN included, into text.
    return isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) == 2


def _is_missing(label: Any) -> bool:
    return label is None or str(label == label) != "True"  # pandas' NA is neither true nor false
