"""Time `score_map` against `GridSearchCV` on the same grid, and compare their scores.

python -m benchmarks.tuning [--large]
"""

import argparse
import time

import numpy as np
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmlib import datasets
from svmlib.tuning import score_map


def workloads(large):
    """A name, X, y, the number of values of C and of γ, and whether to scale."""
    if large:
        for rows, side in [(2_000, 4), (5_000, 3)]:
            yield "20 features", *make_classification(rows, random_state=0), side, False
        return
    for rows in (100, 500):
        moons = datasets.moons(n=rows)
        yield "moons", moons.X, moons.y, 10, False
    yield "20 features", *make_classification(500, random_state=0), 10, False
    for name, data in [("breast cancer", datasets.breast_cancer()), ("digits", datasets.digits())]:
        yield f"{name}, scaled", data.X[:500], data.y[:500], 10, True


def grid_search(X, y, Cs, gammas, scale, n_jobs=None):
    model = make_pipeline(StandardScaler(), SVC()) if scale else SVC()
    prefix = "svc__" if scale else ""
    grid = {f"{prefix}C": Cs, f"{prefix}gamma": gammas}
    search = GridSearchCV(model, grid, cv=5, refit=False, n_jobs=n_jobs).fit(X, y)
    return search.cv_results_["mean_test_score"].reshape(len(Cs), len(gammas))


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="thousands of rows; takes minutes")
    large = parser.parse_args().large
    grid_search(*make_classification(50), [1, 2], [1, 2], False, n_jobs=2)  # start its workers
    print(
        "| Data | Rows | Grid | score_map | Against GridSearchCV | With n_jobs=2 | Scores differ |"
    )
    print("|---|---|---|---|---|---|---|")
    for name, X, y, side, scale in workloads(large):
        problem = X, y, np.logspace(-2, 3, side), np.logspace(-3, 1, side)
        ours, seconds = timed(score_map, *problem, scale=scale, progress=False)
        theirs, serial = timed(grid_search, *problem, scale)
        _, parallel = timed(grid_search, *problem, scale, n_jobs=2)
        print(
            f"| {name} | {len(y):,} | {side}×{side} | {seconds:.2f} s | {serial / seconds:.1f}× "
            f"| {parallel / seconds:.1f}× | {np.sum(~np.isclose(ours, theirs))} of {ours.size} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
