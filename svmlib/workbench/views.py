"""Two ways to see a model of many features in two of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlib import Dataset
from svmlib.workbench.study import Study

ROWS_TO_DRAW = 600


class Slice:
    """A model seen along the features at the positions `shown`, with the rest as in `row`."""

    def __init__(self, model: Any, shown: Sequence[int], row: ArrayLike) -> None:
        self.model, self.shown, self.row = model, list(shown), np.asarray(row, dtype=float)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._ask(self.model.predict, X)

    def decision_function(self, X: ArrayLike) -> NDArray[Any]:
        return self._ask(self.model.decision_function, X)

    def _ask(self, method: Any, X: ArrayLike) -> NDArray[Any]:
        X = np.asarray(X)
        answers = []
        # A picture's worth of full rows would not fit in memory when there are many features.
        for part in np.array_split(X, len(X) * len(self.row) // 2_000_000 + 1):
            rows = np.tile(self.row, (len(part), 1))
            rows[:, self.shown] = part
            answers.append(method(rows))
        return np.concatenate(answers)


def view(study: Study, shown: Sequence[int], sliced: bool) -> tuple[Any, Dataset, str]:
    """A model of the `shown` features, training points to draw with it, and what it is."""
    train, shown = study.train, list(shown)
    sample = train.rows(slice(ROWS_TO_DRAW))
    points = sample.with_features(sample.X[:, shown], [train.feature_names[j] for j in shown])
    hidden = len(train.feature_names) - len(shown)
    if hidden and not sliced:
        model = Study(points, progress=False).model
        words = "This is a separate model on the features shown alone, not the one that is tested."
    else:
        model = Slice(study.model, shown, np.median(train.X, axis=0))
        words = "This is the whole model: it has no other features."
        if hidden:
            words = (
                f"This is a slice of the full model, with the features not shown ({hidden:,}) "
                "held at their medians. The points keep their own values of those, so one can "
                "lie in another class's region and still be classified correctly."
            )
    drawn = "the" if len(sample) == len(train) else f"a stratified sample of {len(sample)}"
    stacked = 2 * len(np.unique(points.X, axis=0)) < len(points)
    ending = ", many of them hidden under one another." if stacked else "."
    return model, points, f"{words} The points are {drawn} training rows{ending}"


def telling_features(train: Dataset) -> list[int]:
    """The two features whose class averages lie furthest apart, with yes-or-no features last."""
    sample = train.rows(slice(ROWS_TO_DRAW))
    X = sample.X - sample.X.mean(axis=0)
    between = sum(np.sum(sample.y == k) * X[sample.y == k].mean(axis=0) ** 2 for k in train.classes)
    explained = between / np.maximum(np.sum(X**2, axis=0), np.finfo(float).tiny)
    two_valued = np.all((X.min(axis=0) == X) | (X.max(axis=0) == X), axis=0)
    return np.argsort(two_valued - explained, kind="stable")[:2].tolist()
