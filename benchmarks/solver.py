"""The solver's speed, as ratios to scikit-learn's SVC in the same run.

python -m benchmarks.solver            about half a minute
python -m benchmarks.solver --large    also 50,000 rows, about a minute more
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from sklearn import svm
from sklearn.datasets import make_classification
from sklearn.preprocessing import scale

from svmlib import RBF, SVC, Dataset, Polynomial, SvmError, datasets

GAMMAS, PRICES = np.logspace(3, -3, 61), np.logspace(-3, 4, 71)


def seconds(work: Callable[..., Any], *args: Any) -> float:
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def report(name: str, ours: float, theirs: float, target: float | None) -> None:
    verdict = f"{target:.2f}, {'met' if ours <= target * theirs else 'MISSED'}" if target else ""
    times = f"{1e3 * ours:.2f} ms | {1e3 * theirs:.2f} ms"
    print(f"| {name} | {times} | {ours / theirs:.2f} | {verdict} |", flush=True)


def warm_refits(name: str, settings: list[tuple[float, float]]) -> None:
    data, ours, theirs = datasets.moons(100), SVC(warm_start=True), svm.SVC()

    def our_step(C: float, gamma: float) -> None:
        ours.set_params(kernel=RBF(gamma), C=C).fit(data.X, data.y)

    def their_step(C: float, gamma: float) -> None:
        theirs.set_params(gamma=gamma, C=C).fit(data.X, data.y)

    steps = settings + settings[::-1]
    medians = [statistics.median(seconds(f, *at) for at in steps) for f in (our_step, their_step)]
    report(f"Warm refit, 100 rows, a step of {name}", medians[0], medians[1], target=1)


def cold_fit(
    name: str, data: Dataset, gamma: float, repeats: int, target: float | None = None
) -> tuple[SVC, svm.SVC]:
    models = SVC(RBF(gamma)), svm.SVC(gamma=gamma)
    fits = [min(seconds(m.fit, data.X, data.y) for _ in range(repeats)) for m in models]
    report(f"Cold fit, {len(data):,} rows, {name}", fits[0], fits[1], target)
    return models


def fit_and_predict(name: str, data: Dataset, gamma: float, repeats: int) -> None:
    models = cold_fit(name, data, gamma, repeats, target=2)
    uses = [min(seconds(m.predict, data.X[:5000]) for _ in range(repeats)) for m in models]
    report(f"Predict 5,000 rows, {name}", uses[0], uses[1], target=1 / 3)


def frames(name: str, data: Dataset, settings: list[dict[str, Any]]) -> None:
    """A warm fit and 8,100 values of f, as in a frame of a live figure."""
    count = round(8100 ** (1 / len(data.limits)))
    axes = np.meshgrid(*(np.linspace(low, high, count) for low, high in data.limits))
    grid, model = np.column_stack([axis.ravel() for axis in axes]), SVC(warm_start=True)

    def frame(params: dict[str, Any]) -> None:
        with suppress(SvmError):
            model.set_params(**params).fit(data.X, data.y).decision_function(grid)

    times = [1e3 * seconds(frame, params) for params in settings + settings[::-1]][1:]
    print(f"| {name} | {statistics.median(times):.1f} ms | {max(times):.1f} ms |", flush=True)


def twenty_features(rows: int) -> Dataset:
    X, y = make_classification(rows, 20, n_informative=8, random_state=0)
    return Dataset(scale(X), y)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also fit 50,000 rows")
    large = parser.parse_args().large

    print("| Work | svmlib | scikit-learn | Ratio | Target |\n|---|---|---|---|---|")
    warm_refits("C", [(C, 1) for C in PRICES])
    warm_refits("γ", [(1, gamma) for gamma in GAMMAS])
    for rows in (20, 200):
        cold_fit("moons", datasets.moons(rows), 1, repeats=5)
    cold_fit("ten digits", datasets.digits(), 0.001, repeats=3)
    for rows in (5_000, 50_000) if large else (5_000,):
        measure = partial(fit_and_predict, repeats=3 if rows == 5_000 else 1)
        measure("moons", datasets.moons(rows, 0.3), 1)
        measure("20 features", twenty_features(rows), 0.05)
    if large and sys.platform == "linux":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"\nPeak memory of the whole run: {peak:.0f} MB (target: under 1,000).")

    print("\n| Slider | Median frame | Slowest frame |\n|---|---|---|")
    for C in (1, 1e4, math.inf):
        degrees = [{"kernel": Polynomial(d, 1), "C": C} for d in range(1, 9)]
        frames(
            f"γ, moons, C = {C:g}", datasets.moons(), [{"kernel": RBF(g), "C": C} for g in GAMMAS]
        )
        frames(f"d, moons, C = {C:g}", datasets.moons(), degrees)
        frames(f"d, raw masses, C = {C:g}", datasets.overlapping_mice(16, seed=3), degrees)


if __name__ == "__main__":
    main()
