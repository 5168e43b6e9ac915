"""Candidates from the graph: an answer's siblings, cousins, opposites and fellow parts."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lexigraph.caching import BatchCache
from lexigraph.services.exploration.names import SYNSET
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.linking.results import LinkedOption, Meaning
from lexigraph.services.quizzes.ranking.profiles import Profiles
from lexigraph.services.quizzes.ranking.views import rarity
from lexigraph.services.relatedness.hierarchy import Concept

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
_CACHED = 300_000
_QUALIFIER = re.compile(r" \([^()]*\)$|>.*")
Words = list[tuple[str, float]]  # with the weight of that sense for each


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
    words: Words


class _Family(NamedTuple):
    size: int
    members: list[_Member]


class Relatives:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self._linking, self._catalogue = linking, linking.knowledge.catalogue
        self._families = BatchCache(self._read_families, _CACHED, lambda f: len(f.members)).get
        self._companions = BatchCache(self._read_companions, _CACHED, len).get
        self._linked = BatchCache(self._read_linked, _CACHED, len).get

    @cached_property
    def offensive(self) -> frozenset[str]:
        return frozenset(self._read("offensive")[0]["keys"])

    def of(self, option: LinkedOption) -> list[Relative]:
        """The likeliest first. A word comes once for each tie."""
        meanings = _likely_meanings(option)
        whole = [meaning for meaning in meanings if meaning.is_whole]
        found = [*self._opposites(option), *self._in_taxonomy(meanings, option)]
        companions = self._companions(m.handle for m in whole if m.kind == "Synset")
        linked = self._linked(m.concept for m in whole if m.concept and m.kind != "Synset")
        for meaning in whole:
            for tie, via, degree, words in companions.get(meaning.handle, ()):
                found += self._worded(words, degree, tie, via, 10, meaning, option)
            for name, via, links, degree in (
                linked.get(meaning.concept, ()) if meaning.concept else ()
            ):
                found += self._worded(
                    [(name, 25 * links)], degree, "linked", via, 10, meaning, option
                )
        return sorted(found, key=lambda each: (-each.weight, each.word))

    def _opposites(self, option: LinkedOption) -> Iterator[Relative]:
        if option.is_whole:
            antonyms = self._linking.part(Profiles).antonyms([option.term])
            for word in antonyms.get(option.term, ()):
                yield Relative(word, "opposite", "", None, CLOSENESS["opposite"])

    def _in_taxonomy(self, meanings: Sequence[Meaning], option: LinkedOption) -> Iterator[Relative]:
        steps = [step for n, each in enumerate(meanings) for step in _steps(each, n)]
        families = self._families(family.handle for _, _, family in steps)
        wanted = [(meaning, tie, top, top.handle) for meaning, tie, top in steps]
        for meaning, tie, top in steps:
            if tie in ("sibling", "uncle") and meaning in meanings[:_WIDENED_SENSES]:
                below: Tie = "nephew" if tie == "sibling" else "cousin"
                wanted += [(meaning, below, top, h) for h in _branches(families, top, meaning)]
        families = self._families(handle for *_, handle in wanted)
        for meaning, tie, top, handle in wanted:
            size, members = families.get(handle, (0, ()))
            for member in members:
                if not _is_in_line(member.handle, meaning):
                    yield from self._worded(
                        member.words, member.degree, tie, top.name, size, meaning, option
                    )

    def _worded(
        self,
        words: Words,
        degree: int,
        tie: Tie,
        via: str,
        size: int,
        meaning: Meaning,
        option: LinkedOption,
    ) -> list[Relative]:
        """A concept under its two most usual names. A small family is a close one."""
        is_chosen = meaning in (option.chosen, option.entity)
        closeness = CLOSENESS[tie] * (meaning.share + is_chosen / 2) ** 0.5 / (size + 3) ** 0.25
        closeness *= math.log(2 + degree)
        relatives = []
        for name, weight in words:
            word = _QUALIFIER.sub("", name) if name[-1] == ")" or ">" in name else name
            parts = word.lower().split() or [""]
            familiarity = 1.25 - max(rarity(part, self._linking.lang) for part in parts)
            familiarity /= 1 + abs(len(parts) - len(option.term.split()))
            usual = min(weight, 100) ** 0.5 / 7
            relatives.append(
                Relative(
                    word,
                    tie,
                    via,
                    meaning.pos,
                    closeness * familiarity * usual,
                    is_chosen,
                    meaning.is_encyclopedic,
                )
            )
        return sorted(relatives, key=lambda each: -each.weight)[:2]

    def _read(self, name: str, **parameters: Any) -> list[Any]:
        shared = {"lang": self._linking.lang, "imports": self._catalogue.state.imports}
        return self._catalogue.graph.read(f"quiz_knowledge/{name}", **shared, **parameters)

    def _read_families(self, handles: list[str]) -> dict[str, _Family]:
        rows = self._read("siblings", handles=handles, hub=_HUB, most=_MOST_MEMBERS)
        return {h: _Family(size, list(map(_Member._make, members))) for h, size, members in rows}

    def _read_companions(self, handles: list[str]) -> dict[str, list[tuple[Tie, str, int, Words]]]:
        found = defaultdict(list)
        for handle, tie, via, degree, words in self._read(
            "companions", handles=handles, most=_MOST_MEMBERS // 2
        ):
            found[handle].append((tie, via, degree, words))
        return found

    def _read_linked(
        self, concepts: list[Concept]
    ) -> dict[Concept, list[tuple[str, str, int, int]]]:
        rows = [{"id": c.id, "parents": [parent.handle for parent in c.parents]} for c in concepts]
        names = {parent.handle: parent.name for each in concepts for parent in each.parents}
        by_id, found = {each.id: each for each in concepts}, defaultdict(list)
        for id, name, parent, links, degree in self._read("linked_siblings", rows=rows):
            found[by_id[id]].append((name, names[parent], links, degree))
        return found


def plain_name(name: str) -> str:
    """`ice_cream.n.01` gives `ice cream`, and `SoccerClub` gives `soccer club`."""
    if synset := SYNSET.fullmatch(name):
        return synset[1].replace("_", " ")
    is_class = name[:1].isupper() and name[1:] != name[1:].lower() and " " not in name
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() if is_class else name.split(">")[0]


def _likely_meanings(option: LinkedOption) -> list[Meaning]:
    """The chosen sense, the usual others, and the entity if it is a name or nothing else."""
    senses = [each for each in option.meanings if not each.is_encyclopedic]
    senses.sort(key=lambda each: each != option.chosen)
    wants_entity = option.is_name or option.chosen == option.entity
    return senses[:_MOST_SENSES] + ([option.entity] if option.entity and wants_entity else [])


def _steps(meaning: Meaning, rank: int) -> Iterator[tuple[Meaning, Tie, Concept]]:
    """The families to read for one meaning."""
    if (concept := meaning.concept) is None:
        return
    if not meaning.is_whole:
        yield meaning, "kind", concept
        return
    for parent in concept.parents:
        yield meaning, "sibling", parent
        if rank < _WIDENED_SENSES and meaning.kind == "Synset":
            yield from ((meaning, "uncle", top) for top in parent.parents)


def _branches(families: dict[str, _Family], top: Concept, meaning: Meaning) -> list[str]:
    members = families[top.handle].members if top.handle in families else []
    others = [each.handle for each in members if not _is_in_line(each.handle, meaning)]
    return others[:_MOST_BRANCHES] if meaning.kind == "Synset" else []


def _is_in_line(handle: str, meaning: Meaning) -> bool:
    """Whether it is the meaning itself, or its parent."""
    parents = meaning.concept.parents if meaning.concept else ()
    return handle == meaning.handle or any(handle == parent.handle for parent in parents)
