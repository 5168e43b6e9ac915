"""Compares some texts, each with each, signal by signal. Every signal is a cosine."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexigraph.services.text.encoder import as_rows
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import (
    Dense,
    Sparse,
    column_counts,
    cosines,
    inverse_frequency,
    inverse_root,
    off_diagonal,
    scale_columns,
    sparse_rows,
)
from lexigraph.services.text.network import Network
from lexigraph.services.text.reasons import Match, Reasons, reasons_of
from lexigraph.services.text.results import Method
from lexigraph.services.text.spelling import letter_runs

_PAIR_WEIGHT = 0.05
_CENTRING = 0.6
_LONE_WEIGHTS = {"terms": 1.2, "spelling": 0.7, "fields": 0.3, "encoder": 7.0}
_DEBATE_WEIGHTS = {"terms": 0.3, "spelling": 0.4, "fields": 0.75, "encoder": 1.1}  # at equal spread


class Comparison:
    """`scores[i, j]` runs from 0 to 1, and `reasons(i, j)` takes it apart.

    With `in_debate`, what all the texts have in common counts for less. Without it, the score of
    two texts does not depend on the others.
    """

    def __init__(
        self, texts: Sequence[Features], network: Network, method: Method, in_debate: bool
    ) -> None:
        self._is_plain, self._adapts = method == "paper", in_debate and method != "paper"
        self.names = sorted({name for text in texts for name in text.terms})
        columns = {name: column for column, name in enumerate(self.names)}
        self.terms = sparse_rows((text.terms for text in texts), columns)
        self._signals: dict[str, Dense] = {}
        if not self._is_plain:
            self._closeness, fields, denied = network.ties(self.names)
            self._fields = scale_columns(fields, self._rarity(self.terms @ fields))
            self._denied = _products_at(self._fields, denied)
            self._letters = sparse_rows(map(letter_runs, self.names), {})
            self._pairs = self._shared_pairs(texts)
        if method == "best":
            rows = as_rows([text.encoding for text in texts]).astype(float)
            rows = _without_common_ground(rows) if in_debate else rows
            self._signals["encoder"] = cosines(rows @ rows.T)
        self.emphasise(np.ones(len(columns)))

    def emphasise(self, emphasis: Dense) -> None:
        """Score again, with each term's weight multiplied by its emphasis."""
        vectors = scale_columns(self.terms, emphasis * self._rarity(self.terms) ** 0.7)
        products = _products(vectors)
        if not self._is_plain:
            products += self._pairs + _products(vectors, self._closeness)
            self._signals["spelling"] = self._spelling(emphasis)
            fields = _products(vectors @ self._fields) - _products(vectors, self._denied)
            self._signals["fields"] = cosines(fields)
        self._vectors, self._signals["terms"] = vectors, cosines(products)
        self._weights = self._signal_weights()
        self.scores: Dense = np.zeros_like(products)
        for name, weight in self._weights.items():
            self.scores += weight * self._signals[name]

    def reasons(self, i: int, j: int) -> Reasons:
        shares = {name: w * float(self._signals[name][i, j]) for name, w in self._weights.items()}
        ours, theirs = self._vectors[[i]], self._vectors[[j]]
        products = np.outer(ours.data, theirs.data)
        same = ours.indices[:, None] == theirs.indices

        def spread(signal: str, strengths: Dense, via: str) -> Iterator[Match]:
            """Share a signal out among the pairs of terms that made it."""
            shared = strengths * shares[signal] / (strengths.sum() or 1)
            for a, b in zip(*shared.nonzero(), strict=True):
                term, other = self.names[ours.indices[a]], self.names[theirs.indices[b]]
                yield Match(term, other, "terms" if term == other else via, float(shared[a, b]))

        if self._is_plain:
            return reasons_of(spread("terms", products * same, "terms"), ["terms"])
        direct = products * same
        direct *= 1 + self._pairs[i, j] / (direct.sum() or 1)  # a shared pair is of shared words
        direct += products * self._closeness[ours.indices][:, theirs.indices].toarray()
        fields, letters = (
            products * (matrix[ours.indices] @ matrix[theirs.indices].T).toarray()
            for matrix in (self._fields, self._letters)
        )
        fields *= self._denied[ours.indices][:, theirs.indices].toarray() == 0
        matches = (
            *spread("terms", direct, "network"),
            *spread("fields", fields, "network"),
            *spread("spelling", letters, "spelling"),
        )
        return reasons_of(matches, encoder=shares.get("encoder"))

    def _rarity(self, matrix: Sparse) -> Dense:
        if not self._adapts:
            return np.ones(matrix.shape[1])
        return inverse_frequency(column_counts(matrix), matrix.shape[0])

    def _shared_pairs(self, texts: Sequence[Features]) -> Dense:
        pairs = sparse_rows((dict.fromkeys(text.pairs, 1.0) for text in texts), {})
        lengths = inverse_root(np.array([len(text.terms) for text in texts]))
        products = _products(scale_columns(pairs, self._rarity(pairs) ** 0.5))
        products *= _PAIR_WEIGHT * np.outer(lengths, lengths)
        return products

    def _spelling(self, emphasis: Dense) -> Dense:
        runs = scale_columns(self.terms, emphasis) @ self._letters
        runs.data = np.log1p(3 * runs.data)
        return cosines(_products(scale_columns(runs, self._rarity(runs))))

    def _signal_weights(self) -> dict[str, float]:
        weights = {name: w for name, w in _LONE_WEIGHTS.items() if name in self._signals}
        if self._adapts and self.terms.shape[0] > 1:
            spread = {name: float(off_diagonal(self._signals[name]).std()) for name in weights}
            weights = {name: _DEBATE_WEIGHTS[name] / (spread[name] + 0.01) for name in weights}
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def common_share(texts: int) -> float:
    """How much of the mean encoding is the debate's subject, and not a few texts' own meaning."""
    return texts / (texts + 10)


def _products(rows: Sparse, kernel: Sparse = None) -> Dense:
    products: Dense = ((rows if kernel is None else rows @ kernel) @ rows.T).toarray()
    return products


def _products_at(rows: Sparse, wanted: Sparse) -> Sparse:
    """The dot products of those pairs of rows alone that `wanted` has an entry for."""
    pairs = wanted.tocoo()
    pairs.data = (rows[pairs.row] * rows[pairs.col]).sum(axis=1)
    return pairs.tocsr()


def _without_common_ground(rows: Dense) -> Dense:
    """Centre the encodings, and damp the few directions that would drown the others."""
    lengths = (rows**2).sum(axis=1, keepdims=True)
    rows = rows * inverse_root(lengths)
    rows = (rows - _CENTRING * common_share(len(rows)) * rows.mean(axis=0)) * (lengths > 0)
    variances, axes = np.linalg.eigh(rows.T @ rows)
    whitened: Dense = rows @ axes / np.sqrt(variances + 0.3 * variances[-1] + 0.5)
    return whitened
