"""A whole debate at one moment: a core that is modelled in full, and the other texts tied to it."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from lexigraph import progress
from lexigraph.services.debates.model.clusters import affinities, cluster
from lexigraph.services.debates.model.core import Core
from lexigraph.services.debates.model.layout import lay_out
from lexigraph.services.debates.model.table import Queries, Table
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import Dense, largest
from lexigraph.services.text.network import Network
from lexigraph.services.text.results import Method

CORE_SIZE = 2500
_ANCHORS = 8
_BLOCK = 2000


class Survey:
    """Texts are numbered in the order of their digests, so the core is a fair, stable sample."""

    def __init__(self, table: Table, network: Network, method: Method) -> None:
        self._table, self._network, self._method = table, network, method
        self._rows = np.array([row for _, row in sorted(table.rows.items())], int)
        self.texts = [table.texts[row] for row in self._rows]

    @cached_property
    def core(self) -> Core:
        return Core(self.texts[:CORE_SIZE], self._network, self._method)

    def place(self, text: Features) -> int:
        return bisect_left(self.texts, text.digest, key=lambda each: each.digest)

    def groups(self, count: int | None) -> tuple[Dense, Dense]:
        """Each text's theme, and how typical of it the text is."""
        core, (anchors, weights) = self.core, self._anchors
        groups = cluster(core.neighbourhood, core.graph, count)
        affinity = affinities(core.scores, groups)
        typicality = [affinity[np.arange(len(groups)), groups]]
        found = [groups]
        for start in range(len(groups), len(self.texts), _BLOCK):
            near, weight = anchors[start : start + _BLOCK], weights[start : start + _BLOCK]
            votes = (weight[:, None] * (groups[near][:, None] == groups[near][..., None])).sum(
                axis=2
            )
            chosen = groups[near[np.arange(len(near)), votes.argmax(axis=1)]]
            found.append(chosen)
            typicality.append((weight * affinity[near, chosen[:, None]]).sum(axis=1))
        groups, typical = np.concatenate(found), np.concatenate(typicality)
        # More themes than the core has texts: the least typical of the others stand alone.
        lacking = max(min(count or 0, len(groups)) - CORE_SIZE, 0)
        apart = CORE_SIZE + np.argsort(typical[CORE_SIZE:], kind="stable")[:lacking]
        groups[apart] = CORE_SIZE + np.arange(lacking)
        return groups, typical

    @cached_property
    def points(self) -> Dense:
        points = lay_out(self.core.graph, self.core.neighbourhood)
        anchors = self._anchors[0][len(points) :]
        if not len(anchors):
            return points
        return np.vstack(
            [points, 0.7 * points[anchors[:, 0]] + 0.3 * np.median(points[anchors], 1)]
        )

    def closest(self, limit: int) -> list[dict[int, float]]:
        """Each text's closest by the quick score, among the texts that share an anchor with it."""
        found = np.full((len(self.texts), limit), -1)
        best = np.full((len(self.texts), limit), -1.0)
        words = sparse.vstack([queries.words for queries in self._blocks], format="csr")
        for cell in self._cells():
            queries = Queries([self.texts[text] for text in cell], words[cell])
            scores = self._table.scores(queries, self._rows[cell])
            np.fill_diagonal(scores, -1)
            places = np.searchsorted(cell, found[cell]).clip(max=len(cell) - 1)
            text, slot = (cell[places] == found[cell]).nonzero()
            scores[text, places[text, slot]] = -1  # met in an earlier cell
            scores = np.hstack([best[cell], scores])
            others = np.hstack([found[cell], np.broadcast_to(cell, (len(cell), len(cell)))])
            kept = largest(scores, limit)
            best[cell] = np.take_along_axis(scores, kept, axis=1)
            found[cell] = np.where(best[cell] < 0, -1, np.take_along_axis(others, kept, axis=1))
        return [
            {text: score for text, score in zip(texts, scores, strict=True) if text >= 0}
            for texts, scores in zip(found.tolist(), best.tolist(), strict=True)
        ]

    def _cells(self) -> Iterator[Dense]:
        """Bounded sets of texts, in ascending order, that have an anchor in common."""
        anchors = self._anchors[0]
        texts = np.argsort(anchors.ravel(), kind="stable") // anchors.shape[1]
        sizes = np.bincount(anchors.ravel())
        with progress.step("Finding neighbours", len(texts)) as advance:
            for cell in np.split(texts, sizes.cumsum()[:-1]):
                if len(cell) > 1:
                    yield from np.array_split(cell, len(cell) // _BLOCK + 1)
                advance(len(cell))

    @cached_property
    def _blocks(self) -> list[Queries]:
        starts = range(0, len(self.texts), _BLOCK)
        return [self._table.ask(self.texts[start : start + _BLOCK]) for start in starts]

    @cached_property
    def _anchors(self) -> tuple[Dense, Dense]:
        """Each text's closest texts of the core, and their weights. None if the core is all."""
        if len(self.texts) <= CORE_SIZE:
            return np.zeros((0, _ANCHORS), int), np.zeros((0, _ANCHORS))
        anchors, weights = [], []
        with progress.step("Placing contributions", len(self.texts)) as advance:
            for queries in self._blocks:
                scores = self._table.scores(queries, self._rows[:CORE_SIZE])
                anchors.append(largest(scores, _ANCHORS))
                closeness = np.take_along_axis(scores, anchors[-1], axis=1) ** 2 + 1e-9
                weights.append(closeness / closeness.sum(axis=1, keepdims=True))
                advance(len(queries.texts))
        return np.vstack(anchors), np.vstack(weights)
