"""Some documents' vectors, filters and wording. A segment is written once and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from lexigraph.services.documents.index.ragged import Ragged
from lexigraph.services.text.matrices import Dense, Sparse


@dataclass(frozen=True)
class Rows:
    """One row for each document, by rising number."""

    numbers: Dense
    words: Sparse
    dense: Dense
    shares: Dense  # of each topic
    topics: Dense  # the main one, or -1
    days: Dense  # the date's ordinal, or 0
    facets: Ragged  # hashes of its id, title and fields
    wording: Ragged  # a code for each word or Chinese character

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, places: Dense) -> "Rows":
        if len(places) == len(self):
            return self
        return Rows(*(_take(getattr(self, field.name), places) for field in fields(Rows)))

    @staticmethod
    def join(parts: Sequence["Rows"]) -> "Rows":
        if len(parts) == 1:
            return parts[0]
        return Rows(*(_join([getattr(p, field.name) for p in parts]) for field in fields(Rows)))


@dataclass(frozen=True)
class Segment:
    rows: Rows
    columns: Dense  # those of `rows.words` that are in use, rising
    postings: Sparse  # for each of them, the weight in each document

    @classmethod
    def of(cls, rows: Rows) -> "Segment":
        is_used = np.zeros(rows.words.shape[1], bool)
        is_used[rows.words.indices] = True
        columns = np.flatnonzero(is_used).astype(np.int32)
        ranks = np.cumsum(is_used, dtype=np.int32) - np.int32(1)
        parts = rows.words.data, ranks[rows.words.indices], rows.words.indptr
        return cls(rows, columns, sparse.csr_array(parts, (len(rows), len(columns))).T.tocsr())

    def scores(self, words: Sparse, dense: Dense | None) -> Dense:
        """The exact score of each query with each document."""
        scores = np.zeros((words.shape[0], len(self.rows)), np.float32)
        if dense is not None and dense.shape[1]:
            scores += dense @ self.rows.dense.T
        if len(self.columns):
            ranks = np.searchsorted(self.columns, words.indices).clip(max=len(self.columns) - 1)
            is_known = self.columns[ranks] == words.indices
            for query, row in enumerate(scores):
                own = np.arange(*words.indptr[query : query + 2])
                own = own[is_known[own]]
                row += words.data[own] @ self.postings[ranks[own]]
        return scores

    def save(self, folder: Path) -> None:
        """Written whole, then renamed."""
        draft = folder.with_suffix(".draft")
        draft.mkdir(parents=True)
        named = vars(self.rows) | {"columns": self.columns, "postings": self.postings}
        for name, value in named.items():
            for part, array in _arrays(value).items():
                np.save(draft / f"{name}.{part}.npy", array, allow_pickle=False)
        draft.rename(folder)

    @classmethod
    def load(cls, folder: Path) -> "Segment":
        """Maps the files: only the pages that a search touches are read."""
        parts: dict[str, dict[str, Dense]] = {}
        for path in folder.iterdir():
            name, _, part = path.stem.partition(".")
            parts.setdefault(name, {})[part] = np.asarray(np.load(path, mmap_mode="r"))
        rows = Rows(*(_value(parts[field.name]) for field in fields(Rows)))
        return cls(rows, _value(parts["columns"]), _value(parts["postings"]))


def _take(value: Any, places: Dense) -> Any:
    if isinstance(value, Ragged):
        return Ragged.of([value[place] for place in places], value.values.dtype)
    return value[places]


def _join(values: Sequence[Any]) -> Any:
    if isinstance(values[0], Ragged):
        lengths = np.concatenate([[0], *(np.diff(value.ends) for value in values)])
        return Ragged(np.concatenate([value.values for value in values]), lengths.cumsum())
    return sparse.vstack(values, "csr") if sparse.issparse(values[0]) else np.concatenate(values)


def _arrays(value: Any) -> dict[str, Dense]:
    if isinstance(value, Ragged):
        return vars(value)
    if not sparse.issparse(value):
        return {"array": value}
    return {
        part: np.asarray(getattr(value, part)) for part in ("data", "indices", "indptr", "shape")
    }


def _value(parts: dict[str, Dense]) -> Any:
    if "array" in parts:
        return parts["array"]
    if "values" in parts:
        return Ragged(parts["values"], parts["ends"])
    arrays = parts["data"], parts["indices"], parts["indptr"]
    return sparse.csr_array(arrays, shape=tuple(parts["shape"].tolist()))
