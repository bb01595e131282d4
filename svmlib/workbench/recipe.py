"""The lines of scikit-learn that rebuild a study's model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from svmlib.datasets.files import bundled_folder
from svmlib.workbench.study import Study

EXAMPLE = bundled_folder("data") / "penguins.csv"


def recipe(study: Study, file: str | Path, arguments: Mapping[str, Any]) -> str:
    """`arguments` are those of `load_split`. Names enter only through `repr`, and so stay text."""
    bundled = file == EXAMPLE
    path = "bundled_folder('data') / 'penguins.csv'" if bundled else repr(str(file))
    sampled = study.rows_fitted < len(study.train)
    sample = f"train = train.rows(slice({study.rows_fitted}))  # delete this line to fit on all"
    lines = [
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
        "from sklearn.svm import SVC",
        "",
        *(["from svmlib.datasets.files import bundled_folder"] if bundled else []),
        "from svmlib.workbench import load_split",
        "",
        "train, test = load_split(",
        f"    {path},",
        *(f"    {name}={value!r}," for name, value in arguments.items()),
        ")",
        *([sample] if sampled else []),
        f"model = make_pipeline(StandardScaler(), SVC(C={study.C}, gamma={study.gamma}))",
        "model.fit(train.X, train.y)",
        "print(model.score(test.X, test.y))",
    ]
    return "\n".join(lines)
