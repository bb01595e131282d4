"""Kernels that count the parts of two objects, and take the dot product of the counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array

from svmlib.errors import SvmError
from svmlib.kernels.base import Kernel


class CountingKernel(Kernel):
    """K(a, b) = Σ over parts of (count in a)·(count in b). Two single items give one number.

    With `normalise` that is divided by √(K(a, a)·K(b, b)), so that size alone earns nothing.
    An item that has no parts is 0 with everything, itself included.
    """

    item_type: ClassVar[type]
    normalise: bool

    def parts(self, item: Any) -> Sequence[Hashable]:
        """Every part of the item, repeats included."""
        raise NotImplementedError

    def counts(self, item: Any) -> Counter[Any]:
        """How often each part occurs: the item's feature vector, without its zeros."""
        return Counter(self.parts(self._checked(item)))

    def shared(self, a: Any, b: Any) -> dict[Any, tuple[int, int]]:
        """The parts that both have, with the count in each. The largest product comes first."""
        in_a, in_b = self.counts(a), self.counts(b)
        common = sorted(in_a.keys() & in_b, key=lambda part: (-in_a[part] * in_b[part], part))
        return {part: (in_a[part], in_b[part]) for part in common}

    def __call__(self, A: Any, B: Any) -> Any:
        left, right = self._items(A), self._items(B)
        features = self._features(left if left == right else left + right)
        K = (features[: len(left)] @ features[features.shape[0] - len(right) :].T).toarray()
        if self.normalise:
            lengths = np.sqrt(features.power(2).sum(axis=1)).clip(min=1)
            K /= np.outer(lengths[: len(left)], lengths[len(lengths) - len(right) :])
        single_a, single_b = (isinstance(side, self.item_type) for side in (A, B))
        K = K[0 if single_a else slice(None), 0 if single_b else slice(None)]
        return K if K.ndim else float(K)

    def _features(self, items: list[Any]) -> csr_array:
        """A row of counts per item, with columns only for the parts that occur."""
        column_of: dict[Hashable, int] = defaultdict(count().__next__)
        rows = [[column_of[part] for part in self.parts(item)] for item in items]
        columns = np.fromiter(chain.from_iterable(rows), dtype=np.int64)
        starts = np.cumsum([0, *map(len, rows)])
        features = csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(column_of)))
        features.sum_duplicates()
        return features

    def _items(self, items: Any) -> list[Any]:
        if isinstance(items, self.item_type) or not isinstance(items, Iterable):
            items = [items]
        elif getattr(items, "ndim", 1) == 2:  # iterating over a data frame would give its headers
            raise SvmError(f"{self} needs a flat list of items, not a table: pick one column.")
        return [self._checked(item) for item in items]

    def _checked(self, item: Any) -> Any:
        if not isinstance(item, self.item_type):
            wanted, given = self.item_type.__name__, type(item).__name__
            raise SvmError(f"{self} compares items of type {wanted}, but was given a {given}.")
        return item
