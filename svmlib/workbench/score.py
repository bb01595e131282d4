"""A model's result on the test set, with its uncertainty and something to compare it with."""

import math

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import Pipeline

from svmlib.datasets import Dataset


def wilson_interval(right: int, n: int, z: float = 1.96) -> tuple[float, float]:
    """The true accuracies that lie within z of their own standard errors of right / n."""
    centre = (right + z**2 / 2) / (n + z**2)
    reach = z * math.sqrt(right * (n - right) / n + z**2 / 4) / (n + z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


class Score:
    """The baseline always answers the training set's most common class."""

    def __init__(self, model: Pipeline, train: Dataset, test: Dataset) -> None:
        self.predictions = model.predict(test.X)
        labels, sizes = np.unique(train.y, return_counts=True)
        majority = labels[sizes.argmax()]
        correct, guessed = self.predictions == test.y, test.y == majority
        self.n, self.right, self.baseline_right = len(test), int(correct.sum()), int(guessed.sum())
        self.majority = train.class_name(majority)
        self.class_names = test.class_names
        self.confusion = confusion_matrix(test.y, self.predictions, labels=test.classes)
        # Only rows on which the two disagree tell them apart: could those be tosses of a coin?
        wins, losses = int(np.sum(correct & ~guessed)), int(np.sum(guessed & ~correct))
        self.beats_baseline = wins > losses and binomtest(wins, wins + losses).pvalue < 0.05

    @property
    def accuracy(self) -> float:
        return self.right / self.n

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.right, self.n)

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"{self.right:,} of {self.n:,} test rows are right: {self.accuracy:.1%} (95% interval "
            f"{low:.1%} to {high:.1%}). The baseline gets {self.baseline_right / self.n:.1%}."
        )
