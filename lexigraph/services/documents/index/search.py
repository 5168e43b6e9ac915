"""Exact search: one pass over the dense vectors, and over the postings of the query's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexigraph.services.documents.index.filters import Filter, id_facet
from lexigraph.services.documents.index.segment import Rows, Segment
from lexigraph.services.text.matrices import Dense, Sparse

Ranking = list[tuple[int, float]]  # documents' numbers and scores, best first


@dataclass(frozen=True, eq=False)
class Index:
    segments: Sequence[Segment]  # never empty
    removed: Sequence[int] = ()

    @cached_property
    def numbers(self) -> Dense:
        return np.concatenate([segment.rows.numbers for segment in self.segments])

    @cached_property
    def is_present(self) -> Dense:
        return ~np.isin(self.numbers, self.removed)

    def admitted(self, wanted: Filter) -> Dense:
        parts = [segment.rows for segment in self.segments]
        wanted.check(parts, parts[0].shares.shape[1])
        admitted: Dense = self.is_present & np.concatenate([wanted.admits(p) for p in parts])
        return admitted

    def scores(self, words: Sparse, dense: Dense | None) -> Dense:
        return np.hstack([segment.scores(words, dense) for segment in self.segments])

    def best(self, scores: Dense, admitted: Dense, limit: int) -> Ranking:
        """Equal scores come in the documents' order. Those with nothing in common are left out."""
        places = np.flatnonzero(admitted & (scores > 1e-5))
        found = scores[places].astype(float).round(5)  # or the order of a sum would break ties
        if len(places) > limit:
            is_high = found >= np.partition(found, -limit)[-limit]
            places, found = places[is_high], found[is_high]
        order = np.argsort(-found, kind="stable")[:limit]
        numbers = self.numbers[places[order]]
        return list(zip(numbers.tolist(), found[order].clip(max=1).tolist(), strict=True))

    def numbered(self, ids: Sequence[str]) -> dict[str, int]:
        """The numbers of those of these ids that the collection has."""
        own = np.concatenate([s.rows.facets.values[s.rows.facets.ends[:-1]] for s in self.segments])
        asked = {id_facet(id_): id_ for id_ in ids}
        found = self.is_present & np.isin(own, np.array(list(asked), np.uint64))
        pairs = zip(own[found].tolist(), self.numbers[found].tolist(), strict=True)
        return {asked[facet]: number for facet, number in pairs}

    def rows(self, numbers: Sequence[int] | None = None) -> Rows:
        """Those of these documents, or else of all that are present."""
        wanted = self.numbers[self.is_present] if numbers is None else numbers
        parts = (segment.rows for segment in self.segments)
        return Rows.join([p.take(np.flatnonzero(np.isin(p.numbers, wanted))) for p in parts])
