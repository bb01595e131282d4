"""What has been chosen at the workbench so far, and what follows from it."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from svmlib.datasets import Dataset, Table
from svmlib.datasets.reader.source import Source, read_bytes
from svmlib.workbench import pictures
from svmlib.workbench.holdout import split
from svmlib.workbench.recipe import recipe
from svmlib.workbench.score import Score
from svmlib.workbench.study import ROWS_TO_FIT, Study
from svmlib.workbench.views import telling_features, view

# For each test set, the accuracy of every model tried on it. Running a cell again keeps the count.
_LOOKS: defaultdict[bytes, dict[object, float]] = defaultdict(dict)


class Session:
    """The steps are `open`, `choose`, `tune` and `reveal`. Each discards what came after it."""

    train: Dataset | None
    _test: Dataset | None
    study: Study | None
    score: Score | None

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.file: str | Path = ""
        self.source: Source | None = None
        self.options: dict[str, Any] = {}
        self.table: Table | None = None
        self.target: str | None = None
        self.features: list[str] = []
        self.fit_all = False
        self.discard_split()

    def open(self, source: Source, name: str = "your_file.csv", **options: Any) -> None:
        """Read a file. `name` stands for it when it has no path."""
        self.clear()
        self.file, self.options = name, options
        if isinstance(source, str | os.PathLike):
            self.source = self.file = source if isinstance(source, str) else Path(source)
        else:
            self.source = read_bytes(source)
        self.table = Table(self.source, **options)

    def choose(self, target: str, features: Sequence[str] | None = None) -> None:
        """Set the label and the features, and put the test rows aside."""
        assert self.table is not None
        self.discard_split()
        self.target = self.table.column(target).name
        self.features = self.table.feature_columns(target, features)
        self.train, self._test = split(self.table, target, None if self._usual else self.features)

    def tune(self, progress: Callable[[int, int], object] | bool = False) -> None:
        assert self.train is not None
        self.discard_study()
        study = Study(self.train, len(self.train) if self.fit_all else ROWS_TO_FIT, progress)
        self.map_png = pictures.png((400, 380), lambda ax: pictures.search_map(ax, study))
        self._draw(study, telling_features(self.train), sliced=False)
        self.study = study

    def draw(self, shown: Sequence[int], sliced: bool) -> None:
        """Draw the boundary over the features at these positions."""
        assert self.study is not None
        self._draw(self.study, shown, sliced)

    def reveal(self) -> None:
        """Score the tuned model on the test rows, and count the look."""
        assert self.study is not None and self._test is not None
        self.score = Score(self.study.model, self.study.train, self._test)
        self._looks[frozenset(self.features), self.study.rows_fitted] = self.score.accuracy

    def discard_split(self) -> None:
        self.train = None
        self._test = None
        self.discard_study()

    def discard_study(self) -> None:
        self.study = None
        self.score = None

    @property
    def test_rows(self) -> int:
        return len(self._test or ())

    @property
    def looks(self) -> list[float]:
        """The accuracy of each model that has been tried on this test set, oldest first."""
        return list(self._looks.values())

    @property
    def code(self) -> str:
        """Lines that read the file and rebuild the tuned model in scikit-learn."""
        assert self.study is not None
        features = {} if self._usual and len(self.features) > 30 else {"features": self.features}
        return recipe(self.study, self.file, {"target": self.target, **features, **self.options})

    def __repr__(self) -> str:
        return "<workbench>"  # A notebook saves this, so it says nothing of the file.

    @property
    def _usual(self) -> bool:
        assert self.table is not None and self.target is not None
        return self.features == self.table.feature_columns(self.target)

    @property
    def _looks(self) -> dict[object, float]:
        assert self.table is not None and self.target is not None
        labels = self.table.columns[self.target].values
        return _LOOKS[hashlib.sha256(labels.tobytes()).digest()]

    def _draw(self, study: Study, shown: Sequence[int], sliced: bool) -> None:
        model, points, caption = view(study, list(dict.fromkeys(shown)), sliced)
        self.boundary_png = pictures.png(
            (470, 380), lambda ax: pictures.boundary(ax, model, points)
        )
        self.shown, self.sliced, self.caption = list(shown), sliced, caption
