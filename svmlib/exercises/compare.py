"""When two answers are the same."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


def numbers(value: Any) -> NDArray[np.float64]:
    """Every number in a value, however it is nested, as a flat array. Anything else raises."""
    if isinstance(value, list | tuple | Set):
        return np.concatenate([np.empty(0), *map(numbers, value)])
    return _real_array(value).ravel()


def _real_array(value: Any) -> NDArray[np.float64]:
    array = np.asarray(value)
    if array.dtype.kind == "O":  # fractions pass; None, which astype would turn into NaN, does not
        return np.array([float(item) for item in array.flat]).reshape(array.shape)
    return array.astype(float, casting="same_kind")


def unordered(value: Any) -> NDArray[np.float64]:
    """For `up_to`: the same numbers, or the same rows, in any order."""
    items = value if np.iterable(value) else [value]
    return np.array(sorted(numbers(item).tolist() for item in items))


def rescaled(value: Any) -> NDArray[np.float64]:
    """For `up_to`: any positive multiple of all the numbers together, such as of (w, b)."""
    flat = numbers(value)
    return flat / np.abs(flat).max()


@dataclass(frozen=True)
class Comparison:
    """Equality within a tolerance, after `up_to` has put both sides in a standard form."""

    rtol: float
    atol: float
    up_to: Callable[[Any], Any] | None = None

    def same(self, given: Any, expected: Any) -> bool:
        try:
            with np.errstate(all="ignore"):
                if self.up_to:
                    given, expected = self.up_to(given), self.up_to(expected)
                return self._close(given, expected)
        except Exception:  # whatever cannot be compared is different
            return False

    def _close(self, given: Any, expected: Any) -> bool:
        if expected is None or isinstance(expected, str | Set):
            return bool(given == expected)
        if isinstance(expected, Mapping):
            keys = expected.keys()
            return given.keys() == keys and all(self._close(given[k], expected[k]) for k in keys)
        if isinstance(expected, np.ndarray) and expected.dtype.kind in "OU":
            return self._close(given, expected.tolist())
        if isinstance(expected, list | tuple):
            if isinstance(given, str | Mapping | Set):
                return False
            return all(self._close(*pair) for pair in zip(given, expected, strict=True))
        given, expected = _real_array(given).squeeze(), _real_array(expected).squeeze()
        return given.shape == expected.shape and np.allclose(given, expected, self.rtol, self.atol)
