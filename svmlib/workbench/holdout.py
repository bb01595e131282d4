"""Sets a test set aside: the same rows for any choice of features, with no copies in training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.datasets import Dataset, Table
from svmlib.datasets.reader.roles import IDENTIFIER
from svmlib.datasets.reader.source import Source
from svmlib.datasets.reader.table import FOLDS
from svmlib.datasets.reader.wording import counted, listed, quoted, rows_at

_ONE_IN = 5

Rows = NDArray[np.intp]


def load_split(
    source: Source, target: str, features: Sequence[str] | None = None, **options: Any
) -> tuple[Dataset, Dataset]:
    """Read a file as `load_table` does, and return its training rows and its test rows.

    A fifth of each class is for testing. The training rows are shuffled so that the first few
    hundred, or any other number, are a stratified sample.
    """
    return split(Table(source, **options), target, features)


def split(
    table: Table, target: str, features: Sequence[str] | None = None
) -> tuple[Dataset, Dataset]:
    data, usable = table.select(target, features)
    label = table.column(target)

    # The lots are drawn from the whole table, so that other features cannot change them.
    suitable = [name for name, column in table.columns.items() if not column.unfit]
    distinct = _without_copies(table, np.flatnonzero(~label.missing), label.name, suitable)
    shuffled = np.random.RandomState(0).permutation(distinct)
    for_test = shuffled[_rank_in_class(label.values[shuffled]) % _ONE_IN == _ONE_IN // 2]

    chosen = table.feature_columns(target, features)
    rows = _without_copies(table, np.intersect1d(distinct, usable), label.name, chosen)
    notes = list(data.notes)
    if len(rows) < len(usable):
        copies = table.row_numbers[np.setdiff1d(usable, rows)].tolist()
        notes.append(
            f"Dropped {rows_at(copies)} repeating an earlier one: "
            "a model must not be tested on a copy of a row that it was trained on."
        )
    if twins := np.sum(_repeats(table, rows, label.name, chosen)[0]):
        notes.append(
            f"Kept {counted(int(twins), 'row')} equal to an earlier one: "
            "with these features, different individuals can match by chance."
        )
    notes += _group_warnings(table, rows, label.name)
    rows = shuffled[np.isin(shuffled, rows)]
    data = data.rows(np.searchsorted(usable, rows))
    return _without_small_classes(data, np.isin(rows, for_test), notes)


def _without_copies(table: Table, rows: Rows, target: str, names: Sequence[str]) -> Rows:
    """The rows less their repeats, unless coincidence explains those, as in a yes-or-no survey."""
    repeats, by_chance = _repeats(table, rows, target, names)
    return rows[~repeats] if repeats.sum() > 3 * by_chance else rows


def _repeats(
    table: Table, rows: Rows, target: str, names: Sequence[str]
) -> tuple[NDArray[np.bool_], float]:
    """Which rows equal an earlier one, and how many equal pairs independent columns would give."""
    pairs = len(rows) * (len(rows) - 1) / 2
    by_chance, groups, firsts = pairs, np.zeros(len(rows), dtype=np.int64), rows
    for name in dict.fromkeys([target, *names]):
        values = table.columns[name].values[rows]
        _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
        combined = groups * len(counts) + codes
        _, firsts, groups = np.unique(combined, return_index=True, return_inverse=True)
        if len(firsts) == len(rows):
            break
        if name != target:
            by_chance *= np.sum(counts * (counts - 1) / 2) / pairs
    repeats = np.ones(len(rows), dtype=bool)
    repeats[firsts] = False
    return repeats, by_chance


def _group_warnings(table: Table, rows: Rows, target: str) -> list[str]:
    warnings = []
    for name, column in table.columns.items():
        if column.unfit == IDENTIFIER and name != target:
            known = column.values[rows][~column.missing[rows]]
            if repeats := len(known) - len(np.unique(known)):
                warnings.append(
                    f"{quoted(name)} repeats in {counted(repeats, 'row')}. If one individual has "
                    "rows on both sides of the split, the score is too high for new individuals."
                )
    return warnings


def _rank_in_class(labels: NDArray[Any]) -> Rows:
    """For each row, how many earlier rows have its label."""
    order = np.argsort(labels, kind="stable")
    ranks = np.empty(len(labels), dtype=np.intp)
    ranks[order] = np.arange(len(labels)) - np.searchsorted(labels[order], labels[order])
    return ranks


def _without_small_classes(
    data: Dataset, in_test: NDArray[np.bool_], notes: list[str]
) -> tuple[Dataset, Dataset]:
    large, small = [], []
    for label, name in zip(data.classes, data.class_names, strict=True):
        tested = in_test[data.y == label]
        if tested.any() and np.sum(~tested) >= FOLDS:
            large.append(label)
        else:
            small.append(f"{quoted(name)} ({counted(len(tested), 'row')})")
    if small:
        reason = f"Too small for {FOLDS} folds and a test row: {listed(small)}."
        if len(large) < 2:
            raise ValueError(f"{reason} Two classes need at least {FOLDS + 1} usable rows each.")
        notes.append(f"{reason} Left out, so the model will never give that answer.")
    kept = np.isin(data.y, large)
    y, in_test = np.searchsorted(large, data.y[kept]), in_test[kept]
    X, names = data.X[kept], [data.class_name(label) for label in large]
    order = np.flatnonzero(~in_test)[_stratified_order(y[~in_test])]
    train = Dataset(X[order], y[order], data.feature_names, names, notes)
    return train, train.with_points(X[in_test], y[in_test])


def _stratified_order(classes: Rows) -> Rows:
    """Spread each class evenly, after enough of its rows to give one to every fold."""
    ranks = _rank_in_class(classes)
    share = np.where(ranks < FOLDS, 0, ranks / np.bincount(classes)[classes])
    return np.argsort(share, kind="stable")
