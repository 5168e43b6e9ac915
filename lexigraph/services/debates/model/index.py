"""A debate in memory. Copies of a text are one text here, so that they cannot sway the rest."""

from bisect import insort
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest

import numpy as np

from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.debates.model import survey
from lexigraph.services.debates.model.names import name_themes
from lexigraph.services.debates.model.results import Neighbour, Theme
from lexigraph.services.debates.model.survey import Survey
from lexigraph.services.debates.model.table import Table
from lexigraph.services.text.explanations import DECIMALS, explain
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import Dense
from lexigraph.services.text.network import Network
from lexigraph.services.text.results import Explanation, Method, Surroundings
from lexigraph.services.text.service import Texts

__all__ = ["DebateIndex", "Neighbour", "Theme"]

_BELOW_A_COPY = 1 - 10**-DECIMALS


class DebateIndex:
    """Holds to the version of the graph at which it is first used. The caller locks it."""

    def __init__(self, texts: Texts, lang: str, method: Method) -> None:
        self._texts, self._lang, self._method = texts, lang, method
        self._features: dict[str, Features] = {}
        self._copies: dict[bytes, list[str]] = {}  # the sorted ids of each distinct text
        self._latest: Survey | None = None
        self._themes: dict[int | None, list[Theme]] = {}

    def __len__(self) -> int:
        return len(self._features)

    def put(self, ids: Sequence[str], features: Sequence[Features]) -> None:
        """Add contributions, or replace those that have these ids."""
        for id, text in zip(ids, features, strict=True):
            self.remove([id])
            if text.digest not in self._copies:
                self._table.add(text)
                self._latest = None
            self._features[id] = text
            insort(self._copies.setdefault(text.digest, []), id)
            self._themes.clear()

    def remove(self, ids: Iterable[str]) -> None:
        for id in ids:
            if text := self._features.pop(id, None):
                self._themes.clear()
                self._copies[text.digest].remove(id)
                if not self._copies[text.digest]:
                    self._forget(text.digest)

    def nearest(
        self, features: Features, limit: int, exclude: str | None = None
    ) -> list[Neighbour]:
        """The contributions closest to any text, by the quick score."""
        if not self._features:
            return []
        scores = self._table.scores(self._table.ask([features]))[0]
        if len(self._table.rows) < len(scores):
            is_removed = np.ones(len(scores), bool)
            is_removed[list(self._table.rows.values())] = False
            scores[is_removed] = -1
        own = self._table.rows.get(features.digest)
        return self._ranked(scores, self._table.texts, own, limit, exclude)

    def mentioning(self, terms: Set[str]) -> list[str]:
        """The contributions that have every one of some terms."""
        return [id for id, text in self._features.items() if terms and terms <= text.terms.keys()]

    def similar(self, id: str, limit: int) -> list[Neighbour]:
        """The other contributions, closest first: by the full score, unless the debate is large."""
        if self._is_large:
            return self.nearest(self._text(id), limit, id)
        own = self._survey.place(self._text(id))
        return self._ranked(self._survey.core.scores[own], self._survey.texts, own, limit, id)

    def neighbours(self, limit: int) -> dict[str, list[Neighbour]]:
        """`similar` for every contribution, in linear time: in a large debate it may miss some."""
        if not self._is_large or limit < 1:
            return {id: self.similar(id, limit) for id in self._features}
        texts, found = self._survey.texts, {}
        for own, closest in enumerate(self._survey.closest(limit)):
            near = [texts[text] for text in (own, *closest)]
            scores = np.array([1, *closest.values()], float)
            for id in self._copies[texts[own].digest]:
                found[id] = self._ranked(scores, near, 0, limit, id)
        return found

    def themes(self, count: int | None = None) -> list[Theme]:
        """Largest first. Every contribution is in exactly one."""
        if count is not None and count < 1:
            raise InputError("the number of themes must be at least 1")
        if count not in self._themes:
            themes = self._find_themes(count) if self._features else []
            self._themes = {None: self._themes[None]} if None in self._themes else {}
            self._themes[count] = themes
        return list(self._themes[count])

    def groups(self, count: int | None = None) -> list[tuple[str, ...]]:
        """The members of each theme, without the cost of naming it."""
        return [members for members, _ in self._groups(count)] if self._features else []

    def explain(self, id_a: str, id_b: str, related: bool = True) -> Explanation:
        """Why `similar(id_a)` gives `id_b` its score. Looking for `related` paths is slower."""
        a, b = self._text(id_a), self._text(id_b)
        if self._is_large:
            reasons = self._table.reasons(a, self._table.rows[b.digest])
        else:
            reasons = self._survey.core.reasons(self._survey.place(a), self._survey.place(b))
        if a.digest == b.digest:
            reasons = reasons.of_copies()
        elif (score := sum(reasons.parts.values())) > _BELOW_A_COPY:
            reasons = reasons.scaled(_BELOW_A_COPY / score)
        around = self._around(a, b) if "neighbourhood" in reasons.parts else None
        return replace(explain(a, b, reasons, self._network, related), around=around)

    def positions(self) -> dict[str, tuple[float, float]]:
        """A map in the unit square, on which close contributions lie together."""
        if not self._features:
            return {}
        points = zip(
            self._survey.texts, self._survey.points.astype(float).round(4).tolist(), strict=True
        )
        return {id: (x, y) for text, (x, y) in points for id in self._copies[text.digest]}

    @cached_property
    def _network(self) -> Network:
        return Network(self._texts.lexicon(self._lang))

    @cached_property
    def _table(self) -> Table:
        return Table(self._network, self._method)

    @property
    def _survey(self) -> Survey:
        if self._latest is None:
            self._latest = Survey(self._table, self._network, self._method)
        return self._latest

    @property
    def _is_large(self) -> bool:
        return len(self._copies) > survey.CORE_SIZE

    def _text(self, id: str) -> Features:
        if id not in self._features:
            raise NotFoundError(f"no contribution {id[:40]!r}")
        return self._features[id]

    def _around(self, a: Features, b: Features) -> Surroundings | None:
        places, terms = self._survey.core.around(self._survey.place(a), self._survey.place(b))
        ids = (self._copies[self._survey.texts[place].digest][0] for place in places)
        return Surroundings(tuple(terms), tuple(ids)) if terms else None

    def _forget(self, digest: bytes) -> None:
        del self._copies[digest]
        self._table.remove(digest)
        self._latest = None
        if len(self._table.texts) > 2 * len(self._copies):  # mostly dead rows
            old, self._table = self._table, Table(self._network, self._method)
            for row in old.rows.values():
                self._table.add(old.texts[row])

    def _ranked(
        self,
        scores: Dense,
        texts: Sequence[Features],
        own: int | None,
        limit: int,
        exclude: str | None,
    ) -> list[Neighbour]:
        """Copies of the text itself come first. Ties go by id, and a score below 0 is left out."""
        scores = np.minimum(scores, _BELOW_A_COPY).round(DECIMALS)
        if own is not None:
            scores[own] = 1
        wanted = min(limit + 1, len(scores))
        least = max(np.partition(scores, -wanted)[-wanted], 0)
        rows = np.flatnonzero(scores >= least)
        found = (
            (-score, id)
            for row, score in zip(rows.tolist(), scores[rows].tolist(), strict=True)
            for id in self._copies[texts[row].digest][: limit + 1]
            if id != exclude
        )
        return [Neighbour(id, abs(score)) for score, id in nsmallest(limit, found)]

    def _find_themes(self, count: int | None) -> list[Theme]:
        groups = self._groups(count)
        names = name_themes([texts for _, texts in groups], self._network.lexicon)
        return [
            Theme(label, members, terms)
            for (members, _), (label, terms) in zip(groups, names, strict=True)
        ]

    def _groups(self, count: int | None) -> list[tuple[tuple[str, ...], list[Features]]]:
        groups, typicality = self._survey.groups(count)
        by_group: dict[int, list[Features]] = {}
        for place in np.argsort(-typicality.round(DECIMALS), kind="stable"):
            by_group.setdefault(int(groups[place]), []).append(self._survey.texts[place])
        found = [
            (tuple(id for text in texts for id in self._copies[text.digest]), texts)
            for texts in by_group.values()
        ]
        return sorted(found, key=lambda group: (-len(group[0]), group[1][0].digest))
