"""Sparse vectors that are small to keep and quick to compare, without loading SciPy."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray


class SparseVector:
    """Of unit length. The values of repeated keys add up."""

    __slots__ = ("keys", "values")

    def __init__(self, keys: ArrayLike, values: ArrayLike) -> None:
        self.keys, places = np.unique(np.asarray(keys, np.int64), return_inverse=True)
        sums = np.bincount(places, np.asarray(values, np.float64), len(self.keys))
        self.values = (sums / (np.linalg.norm(sums) or 1)).astype(np.float32)

    @classmethod
    def centroid(cls, vectors: Iterable[Self]) -> Self:
        keys, values = zip(*((each.keys, each.values) for each in vectors), strict=True)
        return cls(np.concatenate(keys), np.concatenate(values))

    def __len__(self) -> int:
        return len(self.keys)

    def products(self, other: Self) -> NDArray[Any]:
        """One for each key that both have."""
        few, many = (self, other) if len(self) < len(other) else (other, self)
        places = many.keys.searchsorted(few.keys)
        shared = (many.keys.take(places, mode="clip") == few.keys).nonzero()[0]
        products: NDArray[Any] = few.values[shared] * many.values[places[shared]]
        return products

    def cosine(self, other: Self) -> float:
        total = float(self.products(other).sum(dtype=np.float64))
        return min(1.0, round(total, 6))  # the values have no more digits than that
