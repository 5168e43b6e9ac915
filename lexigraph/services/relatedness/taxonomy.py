"""One source's taxonomy, read from the graph only as far as the words asked about need."""

import threading
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from lexigraph import progress
from lexigraph.services.relatedness.catalogue import HAND_MADE, USERS_FORMATS, Catalogue, Source
from lexigraph.services.relatedness.hierarchy import Concept, Hierarchy, Place, steps_from
from lexigraph.services.relatedness.vocabulary import Entry, Node, fits

_KINDS = {
    "wordnet": {"Synset"},
    "jeuxdemots": {"Term", "Sense"},
    "dbpedia": {"Entity", "Class"},
    "rdf": {"Entity", "Class"},
}
_IMPORTED_IN_PARTS = ("jeuxdemots", "dbpedia")  # several sources may hold one taxonomy
_NOISY_PARENTS, _PARENT_SHARE, _SENSE_SHARE = 3, 0.7, 0.5  # shares of the heaviest
_READ_AT_ONCE = 5_000
_COUNTED_AFRESH = 5_000  # relations; a smaller source's census is not worth keeping


class Census(TypedDict):
    """What only the whole taxonomy can tell. Parts of speech are counted apart; '' is none."""

    depths: dict[str, int]  # a virtual root counts, where it is needed
    totals: dict[str, int]
    counts: dict[str, int]  # a concept and those below it, unless it is a leaf


class _Claim(NamedTuple):
    parent: str
    weight: float
    is_amended: bool
    kinds: int  # how many things are said to be kinds of the parent
    name: str


class Taxonomy:
    def __init__(self, catalogue: Catalogue, source: Source) -> None:
        self.catalogue, self.source = catalogue, source
        self.hierarchy = Hierarchy()
        self._kinds = _KINDS.get(source.format, {"Term", "Sense", "Synset", "Entity", "Class"})
        self.own = [source.import_id]
        self._amending = [HAND_MADE, *(s.import_id for s in catalogue.of_format(*USERS_FORMATS))]
        if source.format in USERS_FORMATS:
            self.own.append(HAND_MADE)
        if source.format in _IMPORTED_IN_PARTS:
            self.own = [each.import_id for each in catalogue.of_format(source.format)]
        self._members: set[str] = set()
        self._growing = threading.Lock()

    def senses(self, entries: Mapping[str, Entry], pos: str | None) -> dict[str, list[Concept]]:
        """Each entry's concepts. A word that the source lacks may have been placed by the user."""
        if self.source.format == "jeuxdemots":
            entries = {word: _main_readings(entry) for word, entry in entries.items()}
        found = self._placed(entries, self._kinds, pos)
        lacking = {word: entry for word, entry in entries.items() if word not in found}
        return found | self._placed(lacking, {"Term"} - self._kinds, pos)

    def has(self, handle: str) -> bool:
        self._load([handle])
        return handle in self._members

    @cached_property
    def census(self) -> Census:
        sources = [each for each in self.catalogue.sources if each.import_id in self.own]
        if sum(each.relations for each in sources) < _COUNTED_AFRESH:
            return self._count()
        of = " ".join(map(str, self.own))
        census: Census = self.catalogue.derived("census", of, sources[0], self._count)
        return census

    def _placed(
        self, entries: Mapping[str, Entry], kinds: Collection[str], pos: str | None
    ) -> dict[str, list[Concept]]:
        handles = {
            word: [n.handle for n in entry.senses + entry.terms if n.kind in kinds and fits(n, pos)]
            for word, entry in entries.items()
        }
        self._load(handle for each in handles.values() for handle in each)
        concepts = self.hierarchy.concepts
        found = {
            word: [concepts[handle] for handle in each if handle in self._members]
            for word, each in handles.items()
        }
        return {word: senses for word, senses in found.items() if senses}

    def _load(self, handles: Iterable[str]) -> None:
        """One round trip for each level, whatever the number of words."""
        with self._growing:
            places: dict[str, Place] = {}
            known = self.hierarchy.concepts
            while wanted := {h for h in handles if h not in known and h not in places}:
                level, members = self._read(wanted, self.catalogue.state.imports, self._amending)
                places |= level
                self._members |= members
                handles = [parent for place in level.values() for parent in place.parents]
            self.hierarchy.add(places)

    def _read(
        self, handles: Collection[str], imports: list[int], amending: list[int]
    ) -> tuple[dict[str, Place], set[str]]:
        places = {handle: Place(handle, "", None, ()) for handle in handles}  # if just deleted
        members = set()
        for handle, id, name, pos, is_member, kinds, claims in self.catalogue.read(
            "parents",
            handles=list(handles),
            own=self.own,
            imports=imports,
            amending=amending,
            of_concepts="Term" not in self._kinds,
        ):
            parents = [each for each in self._believed(claims, kinds) if each != handle]
            places[handle] = Place(id or handle, name or id or "", pos, parents)
            if is_member or parents:
                members.add(handle)
        return places, members

    def _believed(self, rows: list[list[Any]], kinds: int) -> list[str]:
        claims = sorted(map(_Claim._make, rows), key=lambda claim: (-claim.weight, claim.name))
        if self.source.format == "jeuxdemots":
            # Players link a word to all of its ancestors, so a true parent has more kinds than
            # its child. Keeping only such parents removes the cycles and most of the noise.
            wider = [claim for claim in claims if claim.kinds > kinds and not claim.is_amended]
            heavy = [claim for claim in wider if claim.weight >= _PARENT_SHARE * wider[0].weight]
            claims = heavy[:_NOISY_PARENTS] + [claim for claim in claims if claim.is_amended]
        return list(dict.fromkeys(claim.parent for claim in claims))

    def _count(self) -> Census:
        """Of the source as imported, so that it holds whatever else comes and goes."""
        handles = self.catalogue.read("members", own=self.own)[0]["handles"]
        places: dict[str, Place] = {}
        with progress.step(
            f"Measuring the taxonomy of {self.source.name}", len(handles)
        ) as advance:
            while handles:
                for start in range(0, len(handles), _READ_AT_ONCE):
                    some = handles[start : start + _READ_AT_ONCE]
                    places |= self._read(some, self.own, [])[0]
                    advance(len(some))
                handles = list(
                    {p for place in places.values() for p in place.parents} - places.keys()
                )
        return take_census(places)


def _main_readings(entry: Entry) -> Entry:
    """JeuxDeMots knows `Pomme` as a singer: a maximum over such senses would relate anything."""

    def heaviest(nodes: Sequence[Node]) -> tuple[Node, ...]:
        least = _SENSE_SHARE * max((node.weight for node in nodes), default=0)
        return tuple(node for node in nodes if node.weight >= least)

    return Entry(heaviest(entry.terms), heaviest([s for s in entry.senses if s.kind == "Sense"]))


def take_census(places: Mapping[str, Place]) -> Census:
    """Concepts with the same parents are counted together, so a million leaves cost little."""
    inner = {parent for place in places.values() for parent in place.parents}
    hierarchy = Hierarchy()
    hierarchy.add({handle: places[handle] for handle in inner})
    concepts = hierarchy.concepts
    groups = Counter(
        (handle,) if handle in inner else tuple(place.parents) for handle, place in places.items()
    )
    counts: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for handles, size in groups.items():
        for ancestor in steps_from(concepts[handle] for handle in handles):
            counts[ancestor.id] += size
        if handles:
            totals[concepts[handles[0]].pos or ""] += size
    roots = Counter(each.pos or "" for each in concepts.values() if not each.above)
    depths: dict[str, int] = {}
    for each in concepts.values():  # an inner concept has a child one step deeper
        pos = each.pos or ""
        depths[pos] = max(depths.get(pos, 0), each.max_depth + 1 + (roots[pos] > 1))
    return Census(depths=depths, totals=dict(totals), counts=dict(counts))
