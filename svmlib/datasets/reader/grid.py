"""From a file's rows to named columns of text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from svmlib.datasets.reader import limits
from svmlib.datasets.reader.header import Rows, find_header
from svmlib.datasets.reader.wording import counted, fold, quoted, rows_at, tidy

_Numbered = Iterator[tuple[int, list[str]]]
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average|median)\s*:?")
_BETWEEN = "\0"


class Grid:
    """The cells under the header. `row_numbers` counts as a spreadsheet does, from 1.

    Each column is kept as a few long strings, a tenth of the memory of one string per cell.
    """

    def __init__(self, rows: Iterator[list[str]], header: int | None, notes: list[str]) -> None:
        self._set_aside: defaultdict[str, list[int]] = defaultdict(list)
        numbered = self._not_empty(rows)
        top = _first_rows(numbered, header if isinstance(header, int) else 0)
        if header is None:
            header, start = find_header(top)
        elif header == 0 or header in top:
            start = header + 1
        else:
            raise ValueError(f"header={header!r} must be the number of a row with names, or 0.")
        body = [(number, row) for number, row in top.items() if number >= start]
        if not body:
            raise ValueError("The file has column names but no rows of data under them.")
        names = _header_cells(top[header] if header else [], [row for _, row in body])
        if not header:
            notes.append(
                "Found no column names, so the columns are numbered. "
                "If a row does hold the names, pass its number as header=."
            )
        if titles := [number for number in top if number < (header or start)]:
            notes.append(f"Skipped {rows_at(titles)} above the table. If wrong, pass header=.")
        self._store(self._aligned(chain(body, numbered), names), len(names))
        self._name_columns(names, notes)
        notes += [what.format(rows_at(numbers)) for what, numbers in self._set_aside.items()]

    def cells(self, column: int) -> list[str]:
        return _BETWEEN.join(self._pieces[column]).split(_BETWEEN)

    def _not_empty(self, rows: Iterator[list[str]]) -> _Numbered:
        for number, row in enumerate(rows, 1):
            text = "".join(row)
            if _BETWEEN in text or "\ufeff" in text:
                row = [cell.replace(_BETWEEN, "").replace("\ufeff", "") for cell in row]
                text = "".join(row)
            if text.strip():
                yield number, row
            else:
                self._set_aside["Skipped {} with no content."].append(number)

    def _aligned(self, rows: _Numbered, names: list[str]) -> _Numbered:
        width = len(names)
        for number, row in rows:
            if len(row) != width:
                if "".join(row[width:]).strip():
                    what = "Dropped {} with more cells than the header: is a comma not quoted?"
                    self._set_aside[what].append(number)
                    continue
                if len(row) < width and "".join(names[len(row) :]):
                    what = "Took the last cells as missing in {} shorter than the header."
                    self._set_aside[what].append(number)
                row = row[:width] + [""] * (width - len(row))
            if row == names:
                self._set_aside["Skipped {} repeating the header."].append(number)
            else:
                yield number, row

    def _store(self, rows: _Numbered, width: int) -> None:
        self._pieces: list[list[str]] = [[] for _ in range(width)]
        numbers: list[int] = []
        batch_size = max(50, 20_000 // width)
        batch = list(islice(rows, batch_size))
        while batch:
            following = list(islice(rows, batch_size))
            if len(following) < batch_size:
                batch, following = self._without_summary(batch + following), []
            numbers += [number for number, _ in batch]
            limits.check_shape(len(numbers), width)
            columns = zip(*(row for _, row in batch), strict=True)
            for pieces, cells in zip(self._pieces, columns, strict=True):
                pieces.append(_BETWEEN.join(cells))
            batch = following
        if not numbers:
            raise ValueError("The file has column names but no rows of data under them.")
        self.row_numbers = np.array(numbers)

    def _without_summary(self, rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
        """The last rows of a table, less those such as "Total" that sum up the others."""
        openings = [fold(next(filter(str.strip, row))) for _, row in rows]
        once = {word for word, count in Counter(openings).items() if count == 1}
        first = max(1, len(rows) - 5)
        kept = rows[:first]
        for (number, row), word in zip(rows[first:], openings[first:], strict=True):
            if word in once and _SUMMARY.fullmatch(word):
                self._set_aside["Skipped {} of totals or averages."].append(number)
            else:
                kept.append((number, row))
        return kept

    def _name_columns(self, header: list[str], notes: list[str]) -> None:
        self.names: dict[int, str] = {}
        self.unnamed = {column for column, name in enumerate(header) if not name.strip()}
        seen: Counter[str] = Counter()
        for column, given in enumerate(header):
            if column in self.unnamed and not "".join(self._pieces[column]).strip(_BETWEEN + " "):
                continue
            name = base = tidy(given) or f"column {column + 1}"
            while seen[name]:
                seen[base] += 1
                name = f"{base} ({seen[base]})"
            if name != base:
                notes.append(f"Another column is named {quoted(base)}: it is now {quoted(name)}.")
            seen[name] += 1
            self.names[column] = name
        if empty := len(header) - len(self.names):
            notes.append(f"Skipped {counted(empty, 'column')} with no name and no values.")


def _first_rows(rows: _Numbered, header: int) -> Rows:
    top: Rows = {}
    cells = 0
    for number, row in rows:
        limits.check_shape(1, len(row))
        top[number] = row
        cells += len(row)
        if number > header and len(top) >= (10 if cells > 20_000 else 200):
            break
    if not top:
        raise ValueError("The file is empty.")
    return top


def _header_cells(names: list[str], body: list[list[str]]) -> list[str]:
    """One cell for each column of the body, blank where the header has none."""
    width = Counter(map(len, body)).most_common(1)[0][0]
    if not names:
        return [""] * width
    longer = [row for row in body if "".join(row[len(names) :]).strip()]
    if 2 * len(longer) <= len(body):
        return names
    firsts = [row[0] for row in body]
    if width == len(names) + 1 and len(set(firsts)) == len(firsts):
        return ["", *names]  # R's write.table gives the row names no header cell.
    raise ValueError(
        f"The header has {len(names)} cells but the rows have {width}. If decimal commas split "
        "the numbers, save the file with semicolons; if the header is another row, pass header=."
    )
