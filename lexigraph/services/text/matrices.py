"""Small steps of linear algebra that the measures share."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Dense: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any  # scipy's csr_array


def sparse_rows(rows: Iterable[Mapping[str, float]], columns: dict[str, int]) -> Sparse:
    """One row a mapping. Keys that `columns` lacks are added to it."""
    indices: list[int] = []
    values: list[float] = []
    ends = [0]
    for row in rows:
        indices += [columns.setdefault(key, len(columns)) for key in row]
        values += row.values()
        ends.append(len(indices))
    parts = np.array(values, float), np.array(indices, np.int32), np.array(ends, np.int32)
    return sparse.csr_array(parts, shape=(len(ends) - 1, len(columns)))


def scale_columns(matrix: Sparse, factors: Dense) -> Sparse:
    scaled = matrix.copy()
    scaled.data *= factors[scaled.indices]
    return scaled


def inverse_root(squares: Dense) -> Dense:
    """1 / sqrt, and 0 for 0: an empty text is close to nothing."""
    inverse: Dense = (squares > 1e-12) / np.sqrt(np.maximum(squares, 1e-12))
    return inverse


def unit_rows(matrix: Sparse) -> Sparse:
    scaled = matrix.copy()
    scaled.data *= np.repeat(inverse_root((matrix**2).sum(axis=1)), np.diff(matrix.indptr))
    return scaled


def strongest(matrix: Sparse, count: int) -> Sparse:
    """Each row's `count` largest entries, and those that tie with the last of them."""
    kept = matrix.copy()
    kept.data = kept.data.round(9)  # or the order of a sum would break ties
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[values < np.partition(values, -count)[-count]] = 0
    kept.eliminate_zeros()
    return kept


def cosines(products: Dense) -> Dense:
    """From dot products, kept within 0 and 1."""
    scale = inverse_root(products.diagonal())
    scaled: Dense = (products * np.outer(scale, scale)).clip(0, 1)
    return scaled


def inverse_frequency(counts: Dense, texts: int) -> Dense:
    """The idf of features that `counts` of the texts have."""
    idf: Dense = 1 + np.log((1 + texts) / (1 + counts))
    return idf


def column_counts(matrix: Sparse) -> Dense:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def off_diagonal(square: Dense) -> Dense:
    entries: Dense = square[~np.eye(len(square), dtype=bool)]
    return entries


def largest(scores: Dense, count: int) -> Dense:
    """The columns of each row's `count` largest entries, largest first."""
    chosen = np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    order = np.argsort(-np.take_along_axis(scores, chosen, axis=1), axis=1, kind="stable")
    return np.take_along_axis(chosen, order, axis=1)
