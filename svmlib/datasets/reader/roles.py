"""Which columns can serve as features, and which as the label."""

import re

import numpy as np
from numpy.typing import NDArray

from svmlib.datasets.reader.cells import is_date
from svmlib.datasets.reader.columns import MAX_CATEGORIES, Column
from svmlib.datasets.reader.decimals import require_settled
from svmlib.datasets.reader.wording import fold, quoted

_ID_WORDS = {"id", "uuid", "identifier", "zip", "zipcode", "postcode", "plz", "phone"}
_COUNTER_WORDS = {"no", "nr", "number", "index", "idx", "row", "key", "code", "#", "unnamed"}
_DATE_WORDS = {"date", "datetime", "timestamp", "datum", "fecha", "dob"}
_TIME_WORDS = {"date", "time", "day", "at", "on", "epoch", "created", "updated"}
MAX_CLASSES = 100
IDENTIFIER = "an identifier"
_DATE = "a date or time"


def why_unfit(column: Column, unnamed: bool, others_named: bool) -> str:
    """The reason to leave a column out of the features, or "" if there is none."""
    present = column.values[~column.missing]
    if len(present) == 0:
        return "empty"
    if present.min() == present.max():
        return "the same in every row"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)
    words = re.findall(r"[^\W\d_]+|#", fold(spaced)) or [""]
    if column.categories is not None:
        return _why_not_categories(column.categories, np.bincount(present.astype(int)), words)
    # An index repeats where tables were joined. R names one "X" when it reads it back.
    from_r = column.name == "X" and len(present) >= 20 and np.all(np.diff(present) > 0)
    if (from_r or (unnamed and others_named)) and _all_whole(present):
        return "a row index"
    return _why_not_a_measurement(present, words, unnamed)


def could_be_excel_dates(values: NDArray[np.float64]) -> bool:
    """Whether these could be days from 2000 to 2039, as Excel shows them without a date format."""
    return bool(values.min() >= 36_526 and values.max() <= 51_135)


def _all_whole(values: NDArray[np.float64]) -> bool:
    return np.array_equal(values, np.floor(values))


def _why_not_a_measurement(values: NDArray[np.float64], words: list[str], unnamed: bool) -> str:
    low, high = values.min(), values.max()
    counts_time = low > 1e9 or could_be_excel_dates(values)  # Seconds since 1970, days since 1900
    if words[-1] in _DATE_WORDS or (counts_time and _TIME_WORDS & set(words)):
        return _DATE
    if not _all_whole(values):
        return ""
    if low > 1900_00_00 and high < 2100_00_00:
        month, day = values // 100 % 100, values % 100
        if np.all((abs(month - 6.5) < 6) & (day <= 31)):
            return _DATE
    distinct = len(np.unique(values))
    if _ID_WORDS & {words[0], words[-1]} and distinct > 2:
        return IDENTIFIER
    counts_rows = low in (0, 1) and high - low + 1 == distinct >= 20
    named_so = unnamed or words[-1] in _COUNTER_WORDS or words[-1].endswith("nummer")
    return IDENTIFIER if distinct == len(values) and (counts_rows or named_so) else ""


def _why_not_categories(categories: list[str], counts: NDArray[np.intp], words: list[str]) -> str:
    some = categories[:: len(categories) // 100 + 1]
    if 2 * sum(is_date(fold(value)) for value in some) > len(some):
        return _DATE
    if words[-1] in _ID_WORDS:
        return IDENTIFIER
    cells = counts.sum()
    few = len(categories) <= min(MAX_CATEGORIES, max(5, cells / 2), cells - 1)
    # Comments stay free text even when most people only wrote "no".
    mostly_once = np.sum(counts == 1) > max(5, len(categories) / 2)
    if (mostly_once or not few) and 2 * sum(value.count(" ") > 1 for value in some) > len(some):
        return "free text"
    if few:
        return ""
    return IDENTIFIER if len(categories) > 0.9 * cells else "text with too many values"


def as_label(column: Column) -> Column:
    """The column as categories, or an error that says why it cannot be the label."""
    require_settled(column)
    name, present = quoted(column.name), ~column.missing
    distinct, codes = np.unique(column.values[present], return_inverse=True)
    rarely_repeat = len(distinct) > max(5, len(codes) / 2)
    if column.categories is not None:
        if rarely_repeat or len(distinct) > MAX_CLASSES:
            raise ValueError(
                f"{name} has {len(distinct):,} different values in {len(codes):,} rows, too many "
                "to be classes: choose a column that sorts the rows into a few groups."
            )
        return column
    if rarely_repeat or len(distinct) > (30 if _all_whole(distinct) else 10):
        raise ValueError(
            f"{name} is a continuous quantity, with {len(distinct):,} different values. Predicting "
            "it is regression: see SVR in lesson 12, or choose a column of classes."
        )
    values = column.values.copy()
    values[present] = codes
    return Column(column.name, values, [f"{value + 0:.15g}" for value in distinct], column.notes)
