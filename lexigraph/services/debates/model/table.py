"""The quick score: a table of distinct texts that grows by one in constant time.

It has no step that looks at two stored texts together, so it serves posting, search and debates
of any size. Its scores depend on which texts it holds, and not on the order in which they came.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lexigraph.services.text.comparison import common_share
from lexigraph.services.text.encoder import DIMENSIONS, as_rows
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import (
    Dense,
    Sparse,
    inverse_frequency,
    inverse_root,
    scale_columns,
)
from lexigraph.services.text.network import Network
from lexigraph.services.text.reasons import Match, Reasons, reasons_of
from lexigraph.services.text.results import Method
from lexigraph.services.text.spelling import stem

_STEM = "\t"  # marks a stem's column; no name holds a tab
_SYNONYM_WEIGHT = 0.5
_ENCODER_SHARE = 0.35


class Queries(NamedTuple):
    texts: Sequence[Features]
    words: Sparse


class _Buffer:
    """An array that can be appended to."""

    def __init__(self, dtype: Any, *row_shape: int) -> None:
        self._store, self._size = np.zeros((16, *row_shape), dtype), 0

    @property
    def array(self) -> Dense:
        return self._store[: self._size]

    def extend(self, values: Any) -> None:
        size = self._size + len(values)
        if size > len(self._store):
            grown = np.empty((size * 3 // 2, *self._store.shape[1:]), self._store.dtype)
            grown[: self._size] = self.array
            self._store = grown
        self._store[self._size : size] = values
        self._size = size


class Table:
    def __init__(self, network: Network, method: Method) -> None:
        self._network, self._method = network, method
        self.texts: list[Features] = []  # by row, the removed ones included
        self.rows: dict[bytes, int] = {}  # by digest
        self._columns: dict[str, int] = {}
        self._values, self._squares = _Buffer(float), _Buffer(float)
        self._indices, self._ends = _Buffer(np.int32), _Buffer(np.int32)
        self._ends.extend([0])
        self._counts = _Buffer(int)
        self._encodings, self._lengths = _Buffer(np.float32, DIMENSIONS), _Buffer(float)
        self._sum = np.zeros(DIMENSIONS)
        self._scaled_for: Dense = np.zeros(DIMENSIONS)
        self._scales = _Buffer(float)
        self._derived: tuple[Dense, Dense] | None = None

    def add(self, text: Features) -> None:
        self.rows[text.digest] = len(self.texts)
        self.texts.append(text)
        weights = self._weights(text)
        indices = [self._columns.setdefault(key, len(self._columns)) for key in weights]
        values = np.fromiter(weights.values(), float)
        self._values.extend(values)
        self._squares.extend(values**2)
        self._indices.extend(indices)
        self._ends.extend([len(self._values.array)])
        self._counts.extend([0] * (len(self._columns) - len(self._counts.array)))
        if self._method == "best":
            encoding = as_rows([text.encoding])
            self._encodings.extend(encoding)
            self._lengths.extend((encoding**2).sum(axis=1))
        self._count(len(self.texts) - 1, 1)

    def remove(self, digest: bytes) -> None:
        self._count(self.rows.pop(digest), -1)

    def ask(self, texts: Sequence[Features]) -> Queries:
        """Texts as queries, valid until the table changes."""
        words = scale_columns(self._query_rows(texts), self._statistics()[0])
        return Queries(texts, words)

    def scores(self, queries: Queries, rows: Dense | None = None) -> Dense:
        """From 0 to 1, for each query and each of `rows` (by default all, removed ones too)."""
        chosen = slice(None) if rows is None else rows
        stored = self._matrix(self._values) if rows is None else self._matrix(self._values)[rows]
        if len(queries.texts) == 1:
            products = (stored @ queries.words.toarray()[0])[None]
        else:
            products = (queries.words @ stored.T).toarray()
        words: Dense = np.minimum(products * self._statistics()[1][chosen], 1)
        if self._method != "best":
            return words
        return (1 - _ENCODER_SHARE) * words + _ENCODER_SHARE * self._meaning(queries.texts, chosen)

    def reasons(self, query: Features, row: int) -> Reasons:
        rows = np.array([row])
        encoder = None
        if self._method == "best":
            encoder = _ENCODER_SHARE * float(self._meaning([query], rows)[0, 0])
        words = float(self.scores(self.ask([query]), rows)[0, 0]) - (encoder or 0)
        raw = list(self._matches(query, self.texts[row]))
        scale = words / (sum(match.share for match in raw) or 1)
        matches = (match._replace(share=match.share * scale) for match in raw)
        if self._method == "paper":
            return reasons_of(matches, ["terms"])
        return reasons_of(matches, encoder=encoder)

    def _weights(self, text: Features) -> dict[str, float]:
        weights = dict(text.terms)
        for name, weight in text.terms.items():
            if key := self._stem_key(name):
                weights[key] = weights.get(key, 0) + weight
        return weights

    def _stem_key(self, name: str) -> str | None:
        return None if self._method == "paper" or " " in name else _STEM + stem(name)

    def _synonyms(self, queries: Iterable[Features]) -> dict[str, list[str]]:
        if self._method == "paper":
            return {}
        return self._network.synonyms({name for query in queries for name in query.terms})

    def _count(self, row: int, change: int) -> None:
        start, end = self._ends.array[row : row + 2]
        self._counts.array[self._indices.array[start:end]] += change
        if self._method == "best":
            self._sum += change * self._encodings.array[row]
        self._derived = None

    def _matrix(self, values: _Buffer) -> Sparse:
        parts = values.array, self._indices.array, self._ends.array
        return sparse.csr_array(parts, shape=(len(self.texts), len(self._columns)))

    def _idf(self, counts: Dense) -> Dense:
        if self._method == "paper":
            return np.ones(len(counts))
        return inverse_frequency(counts, len(self.rows))

    def _statistics(self) -> tuple[Dense, Dense]:
        """Each column's idf, and the inverse of each row's length."""
        if self._derived is None:
            idf = self._idf(self._counts.array)
            self._derived = idf, inverse_root(self._matrix(self._squares) @ idf)
        return self._derived

    def _query_rows(self, queries: Sequence[Features]) -> Sparse:
        """Of unit length, before their terms' synonyms are added."""
        synonyms, counts, columns = self._synonyms(queries), self._counts.array, self._columns
        values, indices, ends = [], [], [0]
        for query in queries:
            weights = self._weights(query)
            seen = np.array([counts[columns[key]] if key in columns else 0 for key in weights])
            scale = float(inverse_root(np.fromiter(weights.values(), float) ** 2 @ self._idf(seen)))
            for name, weight in query.terms.items():
                for synonym in synonyms.get(name, ()):
                    weights[synonym] = weights.get(synonym, 0) + _SYNONYM_WEIGHT * weight
            known = [key for key in weights if key in columns]
            values += [weights[key] * scale for key in known]
            indices += [columns[key] for key in known]
            ends.append(len(indices))
        parts = np.array(values, float), np.array(indices, np.int32), np.array(ends, np.int32)
        return sparse.csr_array(parts, shape=(len(queries), len(columns)))

    def _meaning(self, queries: Sequence[Features], chosen: Dense | slice) -> Dense:
        """The cosine of encodings less the debate's mean, without rewriting the stored ones."""
        size = len(self.rows)
        mean = np.rint(self._sum / max(size, 1) * common_share(size)).astype(np.float32)
        asked = as_rows([query.encoding for query in queries]) - mean
        stored = self._encodings.array[chosen]
        products = (asked @ stored.T if len(asked) > 1 else (stored @ asked[0])[None]).astype(float)
        products -= (asked @ mean)[:, None]
        products *= self._centred_scales(mean)[chosen]
        is_encoded = np.array([query.encoding is not None for query in queries])
        products *= (inverse_root((asked.astype(float) ** 2).sum(axis=1)) * is_encoded)[:, None]
        cosines: Dense = products.clip(0, 1)
        return cosines

    def _centred_scales(self, mean: Dense) -> Dense:
        """The inverse length of each encoding less the mean, which a large debate seldom moves."""
        if not np.array_equal(mean, self._scaled_for):
            self._scaled_for, self._scales = mean, _Buffer(float)
        new = slice(len(self._scales.array), None)
        lengths, stored = self._lengths.array[new], self._encodings.array[new]
        self._scales.extend(
            inverse_root(lengths - 2 * (stored @ mean) + mean @ mean) * (lengths > 0)
        )
        return self._scales.array

    def _matches(self, query: Features, other: Features) -> Iterable[Match]:
        """The terms of the dot product of two texts, before it is scaled."""
        idf, synonyms = self._statistics()[0], self._synonyms([query])
        for name, weight in query.terms.items():
            key = self._stem_key(name)
            for theirs, their_weight in other.terms.items():
                product = weight * their_weight * float(idf[self._columns[theirs]])
                if name == theirs:
                    yield Match(name, theirs, "terms", product)
                if theirs in synonyms.get(name, ()):
                    yield Match(name, theirs, "network", product * _SYNONYM_WEIGHT)
                if key and key == self._stem_key(theirs):
                    rarity = float(idf[self._columns[key]])
                    signal = "terms" if name == theirs else "spelling"
                    yield Match(name, theirs, signal, weight * their_weight * rarity)
