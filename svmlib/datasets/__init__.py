"""The course's data sets, and a reader for your own."""

from svmlib.datasets.dataset import Dataset
from svmlib.datasets.invented import dosage, mice, moons, overlapping_mice, rings, xor
from svmlib.datasets.real import breast_cancer, digits, penguins, promoters

__all__ = [
    "Dataset",
    "breast_cancer",
    "digits",
    "dosage",
    "mice",
    "moons",
    "overlapping_mice",
    "penguins",
    "promoters",
    "rings",
    "xor",
]
