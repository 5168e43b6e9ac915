"""Candidates from the graph: an answer's siblings, cousins, opposites and fellow parts."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lexigraph.caching import BatchCache
from lexigraph.services.quizzes.linking.choice import stems
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.linking.results import LinkedOption, Meaning
from lexigraph.services.quizzes.ranking.profiles import Profiles
from lexigraph.services.quizzes.ranking.views import rarity

Tie = Literal["opposite", "sibling", "linked", "part", "value", "nephew", "uncle", "cousin", "kind"]
CLOSENESS: dict[Tie, float] = {
    "opposite": 3,
    "linked": 1.5,
    "sibling": 1,
    "part": 0.7,
    "value": 0.7,
    "kind": 0.5,  # of the answer's head: "binding site" for "active site"
    "nephew": 0.3,
    "uncle": 0.25,
    "cousin": 0.25,
}
_HUB, _MOST_MEMBERS, _MOST_BRANCHES = 3_000, 50, 5
_MOST_SENSES, _WIDENED_SENSES = 4, 2
_CLAIMS_READ, _CLAIMS_KEPT, _NAMED_BY_STEM = 60, 8, 16.0
_MOST_CROWDSOURCED = 16  # words; the rest are mostly noise
_USUAL_SIZE = 10
_WELL_KNOWN = 1_000  # links
_CACHED = 300_000
_QUALIFIER = re.compile(r" \([^()]*\)$|>.*")


class Relative(NamedTuple):
    word: str
    tie: Tie
    via: str  # the parent, the whole or the attribute
    pos: str | None
    weight: float  # how likely it is to come to mind
    is_chosen: bool = True  # whether it is a relative of the meaning that the context suggests
    is_entity: bool = False


class _Member(NamedTuple):
    handle: str
    degree: int
    words: list[tuple[str, float]]  # with the weight of that sense for each


class _Family(NamedTuple):
    size: int = 0
    members: Sequence[_Member] = ()
    name: str = ""


class _Route(NamedTuple):
    """From a meaning to a family of relatives."""

    meaning: Meaning
    tie: Tie
    via: str  # the handle of the node that the two have in common
    family: str  # that of the node whose members they are
    weight: float = 1


class Relatives:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self._linking, self._catalogue = linking, linking.knowledge.catalogue
        self._families = BatchCache(self._read_families, _CACHED, lambda f: len(f.members)).get
        self._companions = BatchCache(self._read_companions, _CACHED, len).get
        self._linked = BatchCache(self._read_linked, _CACHED, len).get
        self._claims = BatchCache(self._read_claims, _CACHED, len).get

    @cached_property
    def offensive(self) -> frozenset[str]:
        return frozenset(self._read("offensive")[0]["keys"])

    def of(self, option: LinkedOption, stem: str) -> list[Relative]:
        """The likeliest first. A word comes once for each tie."""
        meanings = _likely_meanings(option)
        routes = [route for n, each in enumerate(meanings) for route in self._routes(each, n, stem)]
        routes += self._further(routes, meanings[:_WIDENED_SENSES])
        others = [*self._companions_of(meanings), *self._linked_to(routes)]
        families = self._families([*(r.family for r in routes), *(r.via for r, _ in others)])
        found = list(self._opposites(option))
        for route in routes:
            size, members, _ = families.get(route.family, _Family())
            name = families.get(route.via, _Family()).name
            for member in members:
                if not _is_in_line(member.handle, route.meaning):
                    found += self._worded(member, route, name, size, option)
        for route, member in others:
            name = families.get(route.via, _Family()).name
            found += self._worded(member, route, name, _USUAL_SIZE, option)
        found.sort(key=lambda each: (-each.weight, each.word))
        return _added_up(found) if _is_crowdsourced(option) else found

    def _opposites(self, option: LinkedOption) -> Iterator[Relative]:
        # Players give any noun an opposite: `forte` for a piano.
        if option.is_whole and not (_is_crowdsourced(option) and option.pos == "n"):
            antonyms = self._linking.part(Profiles).antonyms([option.term])
            for word in antonyms.get(option.term, ()):
                yield Relative(word, "opposite", "", None, CLOSENESS["opposite"])

    def _routes(self, meaning: Meaning, rank: int, stem: str) -> Iterator[_Route]:
        if (concept := meaning.concept) is None:
            return
        if not meaning.is_whole:
            yield _Route(meaning, "kind", concept.handle, concept.handle)
        elif meaning.source == "jeuxdemots" and meaning.kind == "Term":
            yield from self._claimed_routes(meaning, stem)
        else:
            for parent in concept.parents:
                yield _Route(meaning, "sibling", parent.handle, parent.handle)
                if rank < _WIDENED_SENSES and meaning.kind == "Synset":
                    yield from (
                        _Route(meaning, "uncle", t.handle, t.handle) for t in parent.parents
                    )

    def _claimed_routes(self, meaning: Meaning, stem: str) -> list[_Route]:
        """Players give a word the parents of all its senses. The stem may name the right one."""
        claims = self._claims([meaning.handle]).get(meaning.handle, [])
        # The kind that is asked for comes early: "Quel métal est liquide ?"
        asked = {key: 0.5**n for n, word in enumerate(stem.split()[:12]) for key in stems(word)}
        routes = []
        for handle, name, weight in claims:
            own = stems(name.partition(">")[0])
            named = sum(asked.get(key, 0) for key in own) / max(1, len(own))
            share = (weight / claims[0][2]) ** 0.7 * (1 + _NAMED_BY_STEM * named)
            routes.append(_Route(meaning, "sibling", handle, handle, share))
        routes.sort(key=lambda route: -route.weight)
        return [r._replace(weight=r.weight / routes[0].weight) for r in routes[:_CLAIMS_KEPT]]

    def _further(self, routes: Sequence[_Route], widened: Sequence[Meaning]) -> list[_Route]:
        """Down the largest branches of a synset's families, to its nephews and cousins."""
        families, further = self._families(route.family for route in routes), []
        for route in routes:
            meaning = route.meaning
            if route.tie != "kind" and meaning.kind == "Synset" and meaning in widened:
                members = families.get(route.family, _Family()).members
                branches = [m.handle for m in members if not _is_in_line(m.handle, meaning)]
                tie: Tie = "nephew" if route.tie == "sibling" else "cousin"
                further += [route._replace(tie=tie, family=h) for h in branches[:_MOST_BRANCHES]]
        return further

    def _companions_of(self, meanings: Sequence[Meaning]) -> Iterator[tuple[_Route, _Member]]:
        synsets = {m.handle: m for m in meanings if m.is_whole and m.kind == "Synset"}
        for handle, companions in self._companions(synsets).items():
            for tie, via, member in companions:
                yield _Route(synsets[handle], tie, via, via), member

    def _linked_to(self, routes: Sequence[_Route]) -> Iterator[tuple[_Route, _Member]]:
        by_node: dict[str, dict[str, _Route]] = defaultdict(dict)
        for route in routes:
            if route.tie == "sibling" and route.meaning.kind != "Synset":
                by_node[route.meaning.id][route.via] = route._replace(tie="linked")
        for (id, _), linked in self._linked((id, tuple(p)) for id, p in by_node.items()).items():
            yield from ((by_node[id][parent], member) for parent, member in linked)

    def _worded(
        self, member: _Member, route: _Route, via: str, size: int, option: LinkedOption
    ) -> list[Relative]:
        """A concept under its two most usual names. A small family is a close one."""
        meaning, lang = route.meaning, self._linking.lang
        is_chosen = meaning in (option.chosen, option.entity)
        closeness = CLOSENESS[route.tie] * route.weight * (meaning.share + is_chosen / 2) ** 0.5
        closeness *= math.log(2 + min(member.degree, _WELL_KNOWN)) / (size + 3) ** 0.25
        kin = Relative("", route.tie, via, meaning.pos, 0, is_chosen, meaning.is_encyclopedic)
        relatives = []
        for name, weight in member.words:
            word = _QUALIFIER.sub("", name) if name.endswith(")") or ">" in name else name
            parts = word.lower().split() or [""]
            familiarity = 1.25 - max(rarity(part, lang) for part in parts)
            familiarity /= 1 + abs(len(parts) - len(option.term.split()))
            usual = min(weight, 100) ** 0.5 / 7
            if meaning.source != "jeuxdemots" or word[:1].isupper() == option.is_name:
                relatives.append(kin._replace(word=word, weight=closeness * familiarity * usual))
        return sorted(relatives, key=lambda each: -each.weight)[:2]

    def _read(self, name: str, **parameters: Any) -> list[Any]:
        shared = {"lang": self._linking.lang, "imports": self._catalogue.state.imports}
        return self._catalogue.graph.read(f"quiz_knowledge/{name}", **shared, **parameters)

    def _read_families(self, handles: list[str]) -> dict[str, _Family]:
        rows = self._read("families", handles=handles, hub=_HUB, most=_MOST_MEMBERS)
        return {
            handle: _Family(size, list(map(_Member._make, members)), (name or "").split(">")[0])
            for handle, size, members, name in rows
        }

    def _read_companions(self, handles: list[str]) -> Mapping[str, list[tuple[Tie, str, _Member]]]:
        found = defaultdict(list)
        rows = self._read("companions", handles=handles, most=_MOST_MEMBERS // 2)
        for handle, tie, via, degree, words in rows:
            found[handle].append((tie, via, _Member("", degree, words)))
        return found

    def _read_linked(
        self, nodes: list[tuple[str, tuple[str, ...]]]
    ) -> Mapping[tuple[str, tuple[str, ...]], list[tuple[str, _Member]]]:
        parents, found = dict(nodes), defaultdict(list)
        rows = [{"id": id, "parents": list(handles)} for id, handles in nodes]
        for id, name, parent, degree, weight in self._read("linked_members", rows=rows):
            found[id, parents[id]].append((parent, _Member("", degree, [(name, weight)])))
        return found

    def _read_claims(self, handles: list[str]) -> dict[str, list[tuple[str, str, float]]]:
        return dict(map(tuple, self._read("claimed_parents", handles=handles, most=_CLAIMS_READ)))


def _likely_meanings(option: LinkedOption) -> list[Meaning]:
    """The chosen sense, the usual others, and the entity if it is a name or nothing else."""
    senses = [each for each in option.meanings if not each.is_encyclopedic]
    senses.sort(key=lambda each: (each != option.chosen, each.kind != "Term"))
    wants_entity = option.is_name or option.chosen == option.entity
    return senses[:_MOST_SENSES] + ([option.entity] if option.entity and wants_entity else [])


def _is_crowdsourced(option: LinkedOption) -> bool:
    return option.chosen is not None and option.chosen.source == "jeuxdemots"


def _added_up(relatives: Iterable[Relative]) -> list[Relative]:
    """One shared parent may be a player's whim; several are not. Ties keep their order."""
    totals: dict[str, float] = defaultdict(float)
    found = list(relatives)
    for each in found:
        totals[each.word] += each.weight / 2
    best = set(sorted(totals, key=lambda word: -totals[word])[:_MOST_CROWDSOURCED])
    summed = [each._replace(weight=totals[each.word]) for each in found if each.word in best]
    return sorted(summed, key=lambda each: -each.weight)


def _is_in_line(handle: str, meaning: Meaning) -> bool:
    """Whether it is the meaning itself, or its parent."""
    parents = meaning.concept.parents if meaning.concept else ()
    return handle == meaning.handle or any(handle == parent.handle for parent in parents)
