"""Support vector machines with scikit-learn's manners and a certificate for every fit."""

from svmlib.estimators.classifiers import SVC, NuSVC
from svmlib.estimators.regression import SVR

__all__ = ["SVC", "SVR", "NuSVC"]
