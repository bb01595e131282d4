"""A column of text as numbers or as categories."""

import contextlib
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svmlib.datasets.reader.cells import is_missing, is_missing_number
from svmlib.datasets.reader.numbers import Number, is_number, read_number
from svmlib.datasets.reader.wording import counted, fold, listed, named, quoted, tidy

MAX_CATEGORIES = 50
_COMMON_GAPS = dict.fromkeys(("", "NA", "?", "N/A"), "nan")
_READING = np.dtype([("with_point", float), ("with_comma", float), ("unit", object)])
_NO_NUMBER = Number(np.nan, np.nan, "no number")


@dataclass
class Column:
    """`values` holds numbers, or positions in `categories`; NaN where a cell is missing."""

    name: str
    values: NDArray[np.float64]
    categories: list[str] | None = None
    notes: list[str] = field(default_factory=list)
    unfit: str = ""  # Why it is not a feature unless asked for
    marks: set[str] = field(default_factory=set)  # Decimal marks that some cell proves
    doubt: "Doubt | None" = None

    @property
    def missing(self) -> NDArray[np.bool_]:
        return np.isnan(self.values)


@dataclass
class Doubt:
    """Cells such as 1,234, whose value depends on the decimal mark."""

    cell: str
    row: int
    with_comma: NDArray[np.float64]


def read_column(name: str, cells: list[str], rows: NDArray[np.int64]) -> Column:
    return (
        _plain_numbers(name, cells)
        or _written_numbers(name, cells, rows)
        or _categories(name, cells)
    )


def _plain_numbers(name: str, cells: list[str]) -> Column | None:
    """The quick way, for numbers with one decimal mark that no other reading fits."""
    text = "\0".join(cells)
    marks = {mark for mark in ".," if mark in text}
    if len(marks) == 2 or "_" in text:  # Python would read 2024_01 as a number.
        return None
    if marks:
        other_reading = "with_point" if marks == {","} else "with_comma"
        readings = (read_number(cell) for cell in cells[:1000])
        if not any(each and np.isnan(getattr(each, other_reading)) for each in readings):
            return None
    if marks == {","}:
        cells = text.replace(",", ".").split("\0")
    with contextlib.suppress(ValueError):
        values = np.fromiter(map(float, map(_COMMON_GAPS.get, cells, cells)), float, len(cells))
        if not np.isinf(values).any():
            return Column(name, values, marks=marks)
    return None


def _written_numbers(name: str, cells: list[str], rows: NDArray[np.int64]) -> Column | None:
    """Numbers with thousands marks, a unit or a few stray words; None if the column is text."""
    spread = cells[:: len(cells) // 1000 + 1]
    words = [cell for cell in spread if not is_missing_number(fold(cell))]
    if 4 * sum(map(is_number, words)) < len(words):
        return None
    spellings, codes = _distinct(cells)
    counts = np.bincount(codes)
    readings = np.fromiter((read_number(cell) or _NO_NUMBER for cell in spellings), _READING)
    units, unit_codes = _distinct(readings["unit"].tolist())
    votes = np.bincount(unit_codes, weights=counts * (readings["unit"] != _NO_NUMBER.unit))
    if not votes.any():
        return None
    unit, shares_unit = units[votes.argmax()], unit_codes == votes.argmax()
    with_point = np.where(shares_unit, readings["with_point"], np.nan)
    with_comma = np.where(shares_unit, readings["with_comma"], np.nan)
    values = np.where(np.isnan(with_point), with_comma, with_point)
    stray = np.isnan(values)
    stray[stray] = [not is_missing_number(fold(spellings[i])) for i in np.flatnonzero(stray)]
    strays = np.flatnonzero(stray[codes])
    is_a_scale = len(spellings) <= 12 and not np.any(values % 1 > 0)  # Such as 1, 2, 3, "4 or more"
    has_usual_word = np.any(counts[stray] > max(1, len(cells) / 50))
    if len(strays) >= votes.max() or (is_a_scale and has_usual_word):
        return None

    column = Column(name, values[codes])
    for mark, other_reading in ((".", with_comma), (",", with_point)):
        if np.any(np.isnan(other_reading) & ~np.isnan(values)):
            column.marks.add(mark)
    if (doubtful := abs(with_point - with_comma) > 0).any():
        first = int(np.argmax(doubtful[codes]))
        other = np.where(doubtful, with_comma, values)[codes]
        column.doubt = Doubt(tidy(cells[first]), int(rows[first]), other)
    if unit:
        column.notes.append(f"Read {quoted(name)} as numbers, without the unit {quoted(unit)}.")
    if len(strays):
        where = [f"{quoted(tidy(cells[i]))} in row {rows[i]}" for i in strays]
        column.notes.append(
            f"{quoted(name)} holds numbers, except for {counted(len(strays), 'cell')} "
            f"taken as missing: {listed(where, 5)}."
        )
    return column


def _categories(name: str, cells: list[str]) -> Column:
    spellings, codes = _distinct(cells)
    keys = [fold(cell) for cell in spellings]
    usual: dict[str, str] = {}
    merged = []
    for i in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if is_missing(keys[i]):
            continue
        spelling = tidy(spellings[i])
        if usual.setdefault(keys[i], spelling) != spelling:
            merged.append(spelling)
    positions = {key: position for position, key in enumerate(sorted(usual))}
    values = np.array([positions.get(key, np.nan) for key in keys], dtype=float)[codes]
    column = Column(name, values, [usual[key] for key in positions])
    if merged:
        column.notes.append(
            f"In {quoted(name)}, took {named(merged, 5)} for other spellings of "
            f"{named([usual[fold(spelling)] for spelling in merged[:5]])}."
        )
    return column


def _distinct(cells: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    positions = {cell: position for position, cell in enumerate(dict.fromkeys(cells))}
    return list(positions), np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
