"""A learner's table, and the `Dataset` for one choice of label and features."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.datasets.dataset import Dataset
from svmlib.datasets.reader import limits
from svmlib.datasets.reader.columns import Column, read_column
from svmlib.datasets.reader.decimals import require_settled, settle_decimals
from svmlib.datasets.reader.delimited import delimited_rows
from svmlib.datasets.reader.grid import Grid
from svmlib.datasets.reader.roles import as_label, could_be_excel_dates, why_unfit
from svmlib.datasets.reader.source import Source, read_bytes
from svmlib.datasets.reader.spreadsheet import SIGNATURES, spreadsheet_rows
from svmlib.datasets.reader.wording import counted, fold, listed, named, quoted, rows_at

FOLDS = 5
_GAP_CODES = (-999, -9999, -99999)


def load_table(
    source: Source, target: str, features: Sequence[str] | None = None, **options: Any
) -> Dataset:
    """A CSV, TSV or xlsx file as a `Dataset`, with the column `target` as its label.

    `source` is a path, bytes or an open file. The features are the named columns, or else all the
    suitable ones. `notes` on the result lists every decision; `options` are those of `Table`.
    """
    return Table(source, **options).select(target, features)[0]


class Table:
    """The columns of a file, each read as numbers or as categories.

    The options overrule what the reader would find: the `decimal` mark ("." or ","), the number
    of the `header` row (0 for none), the `sheet`'s name, the `separator` and the `encoding`.
    """

    def __init__(
        self,
        source: Source,
        *,
        decimal: str | None = None,
        header: int | None = None,
        sheet: str | None = None,
        separator: str | None = None,
        encoding: str | None = None,
    ) -> None:
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal= must be '.' or ',', not {decimal!r}.")
        content = read_bytes(source)
        if not content or content.isspace():
            raise ValueError("The file is empty.")
        self.notes: list[str] = []
        if content.startswith(SIGNATURES):
            rows, separator = spreadsheet_rows(content, sheet, self.notes), ","
        else:
            rows, separator = delimited_rows(content, encoding, separator, self.notes)
        grid = Grid(rows, header, self.notes)
        del content, rows
        self.row_numbers = grid.row_numbers
        columns = [
            read_column(name, grid.cells(j), grid.row_numbers) for j, name in grid.names.items()
        ]
        settle_decimals(columns, decimal, separator)
        for j, column in zip(grid.names, columns, strict=True):
            column.unfit = why_unfit(column, j in grid.unnamed, grid.has_header)
        self.columns = {column.name: column for column in columns}

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"Table({counted(len(self), 'row')}, {counted(len(self.columns), 'column')})"

    def column(self, name: str) -> Column:
        """The column of this name. Letter case, spaces and underscores need not match."""
        if (name := str(name)) in self.columns:
            return self.columns[name]
        key = fold(name.replace("_", " "))
        found = [each for each in self.columns if fold(each.replace("_", " ")) == key]
        if len(found) > 1:
            raise ValueError(f"{quoted(name)} could be any of {named(found)}: spell it exactly.")
        if not found:
            sheets = "".join(f" {note}" for note in self.notes if "sheet=" in note)
            raise ValueError(
                f"There is no column {quoted(name)}. The columns are {named([*self.columns], 60)}."
                f"{sheets} If the names are in another row, pass its number as header=."
            )
        return self.columns[found[0]]

    def left_out(self, target: str) -> dict[str, str]:
        """The columns that are not features by default, each with the reason."""
        label = self.column(target)
        others = [column for column in self.columns.values() if column is not label]
        reasons = {column.name: column.unfit for column in others if column.unfit}
        labelled = ~label.missing
        gaps = {each.name: each.missing[labelled] for each in others if not each.unfit}
        complete = np.ones(labelled.sum(), dtype=bool)
        for name in sorted(gaps, key=lambda name: (gaps[name].sum(), fold(name))):
            if 2 * np.sum(complete & ~gaps[name]) < len(complete):
                reasons[name] = "empty so often that over half of the rows would be dropped"
            else:
                complete &= ~gaps[name]
        return reasons

    def feature_columns(self, target: str, features: Sequence[str] | None = None) -> list[str]:
        """The exact names of these columns, or else of all that suit this label."""
        if features is None:
            excluded = {self.column(target).name, *self.left_out(target)}
            return [name for name in self.columns if name not in excluded]
        features = [features] if isinstance(features, str) else features
        return list(dict.fromkeys(self.column(name).name for name in features))

    def select(
        self, target: str, features: Sequence[str] | None = None
    ) -> tuple[Dataset, NDArray[np.intp]]:
        """The `Dataset`, and the positions in this table of the rows that it kept."""
        label = as_label(self.column(target))
        notes = [*self.notes, *label.notes]
        chosen = self._features(label.name, features, notes)
        kept = self._complete_rows(label, chosen, notes)
        y, class_names = _classes(label, kept, notes)
        levels = [_levels(column, kept, notes) for column in chosen]
        width = sum(max(1, len(each)) for each in levels)
        limits.check_shape(len(kept), width)
        X = np.empty((len(kept), width))
        names: list[str] = []
        for column, indicated in zip(chosen, levels, strict=True):
            values = column.values[kept]
            notes += _warnings(column, values, y, len(class_names))
            if not indicated:
                X[:, len(names)] = values
                names.append(column.name)
            for level, category in indicated.items():
                X[:, len(names)] = values == level
                names.append(f"{column.name} = {category}")
        return Dataset(X, y, names, class_names, notes), kept

    def _features(self, target: str, asked: Sequence[str] | None, notes: list[str]) -> list[Column]:
        names = self.feature_columns(target, asked)
        if target in names:
            raise ValueError(f"{quoted(target)} is the label, so it cannot also be a feature.")
        by_reason = defaultdict(list)
        for name, reason in self.left_out(target).items() if asked is None else ():
            by_reason[reason].append(name)
        omissions = [
            f"Left out {counted(len(group), 'column')} as {reason}: {named(group, 30)}."
            for reason, group in by_reason.items()
        ]
        if not names and asked is None:
            advice = "No column can serve as a feature. To insist on one, pass features=."
            raise ValueError(" ".join([advice, *omissions]))
        if not names:
            raise ValueError("Choose at least one feature.")
        notes += omissions
        for name in names:
            require_settled(self.columns[name])
            notes += self.columns[name].notes
        return [self.columns[name] for name in names]

    def _complete_rows(
        self, label: Column, features: list[Column], notes: list[str]
    ) -> NDArray[np.intp]:
        complete = ~label.missing
        if not complete.any():
            raise ValueError(f"{quoted(label.name)} is empty, so it cannot be the label.")
        if not complete.all():
            notes.append(f"Dropped {rows_at(self.row_numbers[~complete].tolist())} with no label.")
        gaps = {column.name: column.missing & complete for column in features}
        causes = [f"{gap.sum():,} in {quoted(name)}" for name, gap in gaps.items() if gap.any()]
        if causes:
            incomplete = np.any(list(gaps.values()), axis=0)
            complete &= ~incomplete
            rows = rows_at(self.row_numbers[incomplete].tolist())
            notes.append(f"Dropped {rows} with missing cells: {listed(causes)}.")
        if not complete.any():
            raise ValueError(f"No row has all the features. Missing cells: {listed(causes)}.")
        return np.flatnonzero(complete)


def _classes(
    label: Column, kept: NDArray[np.intp], notes: list[str]
) -> tuple[NDArray[np.intp], list[str]]:
    assert label.categories is not None
    present, y, sizes = np.unique(label.values[kept], return_inverse=True, return_counts=True)
    names = [label.categories[int(code)] for code in present]
    if len(names) < 2:
        raise ValueError(
            f"Every usable row has {quoted(names[0])} as its {quoted(label.name)}, "
            "and a classifier needs two classes."
        )
    if lost := [name for name in label.categories if name not in names]:
        notes.append(f"No usable row is left with the label {named(lost)}.")
    notes += [
        f"The class {quoted(name)} has only {counted(size, 'row')}, too few for {FOLDS} folds."
        for name, size in zip(names, sizes, strict=True)
        if size < FOLDS
    ]
    return y, names


def _levels(column: Column, kept: NDArray[np.intp], notes: list[str]) -> dict[int, str]:
    """The categories that get an indicator column. Of two, the second says it all."""
    if column.categories is None:
        return {}
    present = np.unique(column.values[kept]).astype(int).tolist()
    levels = {level: column.categories[level] for level in present[len(present) == 2 :]}
    notes.append(
        f"{quoted(column.name)} is text and became {counted(len(levels), 'indicator column')}, "
        f"for {named(list(levels.values()))}."
    )
    return levels


def _warnings(
    column: Column, values: NDArray[np.float64], y: NDArray[np.intp], classes: int
) -> list[str]:
    name = quoted(column.name)
    if (low := values.min()) in _GAP_CODES:
        count = counted(int(np.sum(values == low)), "cell")
        return [f"{name} has {low:g} in {count}, read as a number. If it means missing, clear it."]
    if column.categories is None and could_be_excel_dates(values):
        return [f"{name} was read as numbers. If they are Excel's dates, leave it out."]
    value_of_class = np.zeros(classes)
    value_of_class[y] = values
    if np.array_equal(value_of_class[y], values) and len(np.unique(values)) == classes:
        return [f"{name} matches the label in every row. If it is a copy of it, leave it out."]
    return []
