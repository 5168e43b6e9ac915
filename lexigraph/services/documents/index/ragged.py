"""Rows of different lengths."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from lexigraph.services.text.matrices import Dense, Sparse


@dataclass(frozen=True)
class Ragged:
    values: Dense
    ends: Dense  # starts with 0

    @classmethod
    def of(cls, rows: Sequence[Dense], dtype: DTypeLike) -> "Ragged":
        ends = np.cumsum([0, *map(len, rows)])
        return cls(np.concatenate([np.empty(0, dtype), *rows]), ends)

    def __len__(self) -> int:
        return len(self.ends) - 1

    def __getitem__(self, row: int) -> Dense:
        return self.values[self.ends[row] : self.ends[row + 1]]

    def rows_with(self, values: Sequence[int]) -> Dense:
        places = np.flatnonzero(np.isin(self.values, np.array(values, self.values.dtype)))
        return np.searchsorted(self.ends, places, side="right") - 1


def heaviest(matrix: Sparse, count: int) -> Sparse:
    """Each row's `count` largest entries and no more, so that ties cannot make it dense."""
    lengths = np.diff(matrix.indptr)
    kept = np.repeat(lengths <= count, lengths)
    for row in np.flatnonzero(lengths > count):
        start, end = matrix.indptr[row : row + 2]
        kept[start + np.argpartition(matrix.data[start:end], -count)[-count:]] = True
    ends = np.r_[0, np.minimum(lengths, count).cumsum()].astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], ends), shape=matrix.shape)
