"""Compares some texts, each with each, signal by signal. Every signal is a cosine."""

from collections.abc import Sequence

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
from lexigraph.services.text.reasons import Match, Reasons
from lexigraph.services.text.results import Method
from lexigraph.services.text.spelling import letter_runs

PAIR_WEIGHT = 0.01
_LONE_WEIGHTS = {"terms": 1.0, "spelling": 1.0, "encoder": 6.0}
_DEBATE_WEIGHTS = {"terms": 0.8, "spelling": 0.5, "encoder": 1.0}  # for signals of equal spread


class Comparison:
    """`scores[i, j]` runs from 0 to 1, and `reasons(i, j)` takes it apart.

    With `in_debate`, what all the texts have in common counts for less. Without it, the score of
    two texts does not depend on the others.
    """

    def __init__(
        self, texts: Sequence[Features], network: Network, method: Method, in_debate: bool
    ) -> None:
        self._method, self._adapts = method, in_debate and method != "paper"
        self._names = sorted({name for text in texts for name in text.terms})
        columns = {name: column for column, name in enumerate(self._names)}
        self.terms = sparse_rows((text.terms for text in texts), columns)
        self._signals: dict[str, Dense] = {}
        if method != "paper":
            self._closeness = network.closeness(self._names)
            self._letters = sparse_rows(map(letter_runs, self._names), {})
            pairs = sparse_rows((dict.fromkeys(text.pairs, 1.0) for text in texts), {})
            pairs = scale_columns(pairs, self._rarity(pairs) ** 0.5)
            lengths = inverse_root(np.array([len(text.terms) for text in texts]))
            self._pairs = (pairs @ pairs.T).toarray() * np.outer(lengths, lengths) * PAIR_WEIGHT
        if method == "best":
            rows = as_rows([text.encoding for text in texts]).astype(float)
            rows = _without_common_ground(rows) if in_debate else rows
            self._signals["encoder"] = cosines(rows @ rows.T).clip(0, 1)
        self.emphasise(np.ones(len(columns)))

    def emphasise(self, emphasis: Dense) -> None:
        """Score again, with each term's weight multiplied by its emphasis."""
        self._vectors = scale_columns(self.terms, emphasis * self._rarity(self.terms) ** 0.5)
        products = (self._vectors @ self._vectors.T).toarray()
        if self._method != "paper":
            products += self._pairs + (self._vectors @ self._closeness @ self._vectors.T).toarray()
            self._signals["spelling"] = self._spelling(emphasis)
        self._signals["terms"] = cosines(products).clip(0, 1)
        self._weights = self._signal_weights()
        self.scores: Dense = np.zeros_like(products)
        for name, weight in self._weights.items():
            self.scores += weight * self._signals[name]

    def reasons(self, i: int, j: int) -> Reasons:
        parts = {name: w * float(self._signals[name][i, j]) for name, w in self._weights.items()}
        ours, theirs = self._vectors[[i]], self._vectors[[j]]
        products = np.outer(ours.data, theirs.data)
        same = products * (ours.indices[:, None] == theirs.indices)
        linked = np.zeros_like(products)
        if self._method != "paper":
            linked = products * self._closeness[ours.indices][:, theirs.indices].toarray()
            same *= 1 + self._pairs[i, j] / (same.sum() or 1)  # a shared pair is of shared words
            linked_share = linked.sum() / (same.sum() + linked.sum() or 1)
            parts["network"] = parts["terms"] * float(linked_share)
            parts["terms"] -= parts["network"]
        alike = np.zeros_like(products)
        if self._method != "paper":
            runs = self._letters[ours.indices] @ self._letters[theirs.indices].T
            alike = products * runs.toarray()

        def matches(signal: str, strengths: Dense) -> list[Match]:
            scale = parts.get(signal, 0) / (strengths.sum() or 1)
            return [
                Match(self._names[ours.indices[a]], self._names[theirs.indices[b]], signal, share)
                for a, b in zip(*strengths.nonzero(), strict=True)
                if (share := float(strengths[a, b] * scale)) > 0
            ]

        found = matches("terms", same) + matches("network", linked) + matches("spelling", alike)
        return Reasons(parts, found)

    def _rarity(self, matrix: Sparse) -> Dense:
        if not self._adapts:
            return np.ones(matrix.shape[1])
        return inverse_frequency(column_counts(matrix), matrix.shape[0])

    def _spelling(self, emphasis: Dense) -> Dense:
        runs = scale_columns(self.terms, emphasis) @ self._letters
        runs.data = np.log1p(runs.data * 3)
        runs = scale_columns(runs, self._rarity(runs))
        return cosines((runs @ runs.T).toarray()).clip(0, 1)

    def _signal_weights(self) -> dict[str, float]:
        weights = {name: w for name, w in _LONE_WEIGHTS.items() if name in self._signals}
        if self._adapts and self.terms.shape[0] > 1:
            spread = {name: float(off_diagonal(self._signals[name]).std()) for name in weights}
            weights = {name: _DEBATE_WEIGHTS[name] / (spread[name] + 0.01) for name in weights}
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def common_share(texts: int) -> float:
    """How much of the mean encoding is the debate's subject, and not a few texts' own meaning."""
    return texts / (texts + 10)


def _without_common_ground(rows: Dense) -> Dense:
    """Centre the encodings, and damp the few directions that would drown the others."""
    rows = rows * inverse_root((rows**2).sum(axis=1))[:, None]
    rows -= rows.mean(axis=0) * common_share(len(rows))
    variances, axes = np.linalg.eigh(rows.T @ rows)
    whitened: Dense = rows @ axes / np.sqrt(variances + 0.3 * variances[-1] + 0.5)
    return whitened
