"""What an option is the same as, a kind of or a part of, with the way there in the graph."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from lexigraph.caching import BatchCache
from lexigraph.records import is_term, local_name
from lexigraph.relations import INCOMING, READ_AS
from lexigraph.services.quizzes.checking.subject import Option
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.relatedness.hierarchy import Concept

Tie = Literal["same", "kind", "part"]

_TIES: Mapping[str, Tie] = {
    "SYNONYM": "same",
    "STRICT_SYNONYM": "same",
    "VARIANT": "same",
    "SIMILAR": "same",
    "IS_A": "kind",
    "INSTANCE_OF": "kind",
    "PART_OF": "part",
    "MEMBER_OF": "part",
    "LOCATED_IN": "part",
}
_STORED_TYPES = [*_TIES, *(name for name, read in READ_AS.items() if read in _TIES)]
_TRUST = {"SIMILAR": 0.45, "MEMBER_OF": 0.6}  # looser than the others
_LONGEST_PART_CHAIN = 5
_LEAST = 0.02  # likelihood
_CACHED_LINKS = 400_000


class Link(NamedTuple):
    target: str
    type: str
    trust: float  # from 0 to 1


class Way(NamedTuple):
    tie: Tie
    likelihood: float
    nodes: tuple[str, ...]  # from one of the option's own
    types: tuple[str, ...] = ()

    def then(self, link: Link) -> "Way":
        tie = "part" if self.tie == "part" else _TIES[link.type]
        nodes, types = (*self.nodes, link.target), (*self.types, link.type)
        return Way(tie, self.likelihood * link.trust, nodes, types)


Reach = dict[str, Way]  # by the node at its end


class Reaches:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self._catalogue, self._lang = linking.knowledge.catalogue, linking.lang
        self._links = BatchCache(self._read, _CACHED_LINKS, len).get

    def of(self, options: Collection[Option]) -> dict[Option, Reach]:
        """One round trip for each step of the longest chain, whatever the number of options."""
        reaches: dict[Option, Reach] = {option: {} for option in options}
        ends = [(option, way) for option in options for way in self._starts(option)]
        for option in options:
            for meaning, likelihood in option.meanings.items():
                if meaning.is_whole and meaning.concept and meaning.source != "jeuxdemots":
                    _extend(reaches[option], _ways_up(meaning.concept, likelihood))
        for option, way in ends:
            _extend(reaches[option], [way])
        for _ in range(_LONGEST_PART_CHAIN):
            links = self._links(way.nodes[-1] for _, way in ends)
            ends = [
                (option, onward)
                for option, way in ends
                for onward in _extend(reaches[option], _onward(option, way, links))
                if onward.tie == "part"
                and (option.linked.is_name or not is_played(onward.nodes[-1]))
            ]
        return reaches

    def _starts(self, option: Option) -> Iterator[Way]:
        """Its meanings, and its terms, which have links of their own in a network of words."""
        for meaning, likelihood in option.meanings.items():
            if meaning.is_whole:
                yield Way("same", likelihood, (meaning.id,))
        if option.form.kind == "words":
            names = [option.name] if option.linked.is_name else [option.name, option.name.lower()]
            is_whole = any(m.is_whole and not m.is_encyclopedic for m in option.meanings)
            for name in dict.fromkeys(names + [option.linked.term] * is_whole):
                yield Way("same", 1, (f"{self._lang}:{name}",))

    def _read(self, ids: list[str]) -> dict[str, list[Link]]:
        weights: dict[str, dict[tuple[str, str], list[float]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for node, links in self._catalogue.graph.read(
            "quiz_knowledge/ties",
            ids=ids,
            types=_STORED_TYPES,
            imports=self._catalogue.state.imports,
        ):
            for target, name, weight in links:
                read = READ_AS[name] if name.startswith(INCOMING) else name
                weights[node][target, read].append(weight)
        return {node: _trusted(claims) for node, claims in weights.items()}


def _trusted(claims: Mapping[tuple[str, str], list[float]]) -> list[Link]:
    """A link counts as much as it weighs beside the heaviest of its type. A denial cancels it."""
    # Stated from both ends, it counts twice.
    weights = {claim: sum(each) for claim, each in claims.items() if min(each) > 0}
    heaviest: dict[str, float] = defaultdict(float)
    for (_, name), weight in weights.items():
        heaviest[name] = max(heaviest[name], weight)
    return [
        Link(target, name, weight / heaviest[name] * _TRUST.get(name, 1))
        for (target, name), weight in weights.items()
    ]


def _ways_up(concept: Concept, likelihood: float) -> Iterator[Way]:
    ways = {concept: Way("same", likelihood, (concept.id,))}
    for each in concept.steps_up:  # nearest first
        for parent in each.parents:
            if parent not in ways:
                ways[parent] = ways[each].then(Link(parent.id, "IS_A", 1))
                yield ways[parent]


def _onward(option: Option, way: Way, links: Mapping[str, list[Link]]) -> Iterator[Way]:
    for link in links.get(way.nodes[-1], ()):
        # Lyon is in France, but a cat is no part of the house where it is found.
        is_a_place = option.linked.is_name and local_name(link.target)[:1].isupper()
        if is_a_place or link.type != "LOCATED_IN":
            is_part = _TIES[link.type] == "part"
            if not way.types or (is_part and not is_played(link.target)):
                yield way.then(link)
            elif is_part and is_a_place and len(way.types) == 1:
                yield way.then(link._replace(trust=link.trust / 2))


def is_played(node: str) -> bool:
    """Players of JeuxDeMots link a word to all that holds it, so longer chains add only errors."""
    return is_term(node) or node.startswith("jdm")


def _extend(reach: Reach, ways: Iterable[Way]) -> list[Way]:
    """Keep the likeliest way to each node, and give those that are new."""
    added = []
    for way in ways:
        known = reach.get(way.nodes[-1])
        is_own = known is not None and not known.types
        if way.likelihood >= _LEAST and (
            known is None
            or (not way.types and not is_own)
            or (way.likelihood > known.likelihood and is_own == (not way.types))
        ):
            reach[way.nodes[-1]] = way
            added.append(way)
    return added
