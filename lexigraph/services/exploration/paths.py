"""The best weighted paths between two nodes: a beam search that starts from both of them.

Cypher weighs, prunes and cancels the steps of each round. Only stored neighbourhoods are read,
and only so many of them, so a hub costs little more than any term.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from lexigraph.queries.graph import Graph
from lexigraph.records import is_term, local_name
from lexigraph.relations import EXCLUSIONS
from lexigraph.services.exploration.names import is_synset
from lexigraph.services.exploration.rules import (
    HUB_DAMPING,
    HUB_STRENGTH,
    INHIBITIONS,
    UPWARDS,
    claim,
    reverse,
)

_ROUNDS = 4  # from each end, so a path has up to eight steps
_LEAST_SCORE = 0.1  # below it, chains join anything to anything
_LINKS_A_ROUND = 800  # about as many are read for each end
_MOST_LINKS = 600  # what a large neighbourhood is taken to hold
_AMBIGUITY = 0.6  # the cost of passing through a word, which may change its meaning on the way
_LOOSENESS = 0.7  # and through a sense of JeuxDeMots, whose relations are many and unchecked
_BACKING = 1.0
_SPARE_CANDIDATES = 3  # times the paths asked for, as denials may yet strike some out
_INHERITING = UPWARDS | {"HAS_SENSE", "SYNONYM", "STRICT_SYNONYM"}
_DOWNWARDS = {"HAS_KIND", "HAS_INSTANCE", "SENSE_OF"}
_STORED_EXCLUSIONS = [*EXCLUSIONS, *map(reverse, EXCLUSIONS)]


class Chain(NamedTuple):
    """`types` are written as in a stored neighbourhood: `<IS_A` is walked against its arrow."""

    value: float
    ids: tuple[str, ...]
    types: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()
    strength: float = 0  # of the last node


def best_chains(
    graph: Graph, ends: tuple[str, str], limit: int, parameters: Mapping[str, Any]
) -> list[Chain]:
    """`parameters` are the imports in use and the rules of steps."""
    if ends[0] == ends[1]:
        return [Chain(1.0, ends[:1])]
    search = _Search(graph, ends, limit * _SPARE_CANDIDATES, parameters)
    for _ in range(_ROUNDS):
        search.advance()
    candidates = search.best()
    ids = sorted({id for chain in candidates for id in chain.ids})
    rows = graph.read(
        "exploration/denials",
        ids=ids,
        synsets=list(filter(is_synset, ids)),
        exclusions=_STORED_EXCLUSIONS,
        imports=parameters["imports"],
    )
    denied = set(_denied_claims(rows))
    # Two wordnets say much the same, and their paths would read alike.
    distinct: dict[object, Chain] = {}
    for chain in candidates:
        if not _is_denied(chain, denied):
            distinct.setdefault((*map(local_name, chain.ids), chain.types), chain)
    return list(distinct.values())[:limit]


class _Search:
    def __init__(
        self, graph: Graph, ends: tuple[str, str], wanted: int, parameters: Mapping[str, Any]
    ) -> None:
        self._graph, self._ends, self._wanted, self._parameters = graph, ends, wanted, parameters
        self._frontier = [(side, Chain(1.0, (end,))) for side, end in enumerate(ends)]
        self._reached = [defaultdict(list, {end: [Chain(1.0, (end,))]}) for end in ends]
        self._found: dict[tuple[str, ...], Chain] = {}
        self._floor = _LEAST_SCORE

    def best(self) -> list[Chain]:
        return nlargest(self._wanted, self._found.values())

    def advance(self) -> None:
        if not self._frontier:
            return
        new: tuple[list[Chain], list[Chain]] = ([], [])
        for side, route in self._longer_routes():
            for other in self._reached[1 - side].get(route.ids[-1], ()):
                self._meet(*((other, route) if side else (route, other)))
            self._reached[side][route.ids[-1]].append(route)
            new[side].append(route)
        if len(best := self.best()) == self._wanted:
            self._floor = best[-1].value
        self._frontier = [(side, route) for side in (0, 1) for route in self._beam(side, new[side])]

    def _longer_routes(self) -> Iterator[tuple[int, Chain]]:
        onward = [_onward_value(route) for _, route in self._frontier]
        rows = self._graph.read(
            "exploration/steps",
            ids=[route.ids[-1] for _, route in self._frontier],
            goals=[self._ends[1 - side] for side, _ in self._frontier],
            least=[self._floor / value for value in onward],
            backing=_BACKING,
            **self._parameters,
        )
        for position, *columns in rows:
            side, (_, ids, types, weights, _) = self._frontier[position]
            for id, type, weight, strength, value in zip(*columns, strict=True):
                if id not in ids:
                    steps = (*ids, id), (*types, type), (*weights, weight)
                    yield side, Chain(onward[position] * value, *steps, strength)

    def _meet(self, out: Chain, back: Chain) -> None:
        passing = _passing(out.ids[-1]) if out.types and back.types else 1
        if UPWARDS.issuperset(map(claim, out.types[-1:] + back.types[-1:])):
            passing **= 0.5  # two kinds of one thing mostly mean the same by it
        value = out.value * back.value * passing
        if value < self._floor:
            return
        ids = out.ids + back.ids[-2::-1]
        types = out.types + tuple(map(reverse, reversed(back.types)))
        chain = Chain(value, ids, types, out.weights + back.weights[::-1])
        if len(set(ids)) == len(ids) and not _is_a_pun(types):
            self._found[ids] = max(chain, self._found.get(ids, chain))

    def _beam(self, side: int, routes: Sequence[Chain]) -> Iterator[Chain]:
        """The best routes to go on from: many where nodes are small, few among hubs."""
        links = 0.0
        for route in sorted(routes, key=lambda route: (_onward_value(route), route), reverse=True):
            # A path above the floor can be met from two halves that are both above its root.
            if links > _LINKS_A_ROUND or _onward_value(route) ** 2 < self._floor:
                return
            last = route.ids[-1]
            is_best = route is max(self._reached[side][last])
            if is_best and last not in self._ends and not _is_a_pun(route.types):
                links += min(_MOST_LINKS, 5 + route.strength / 5)
                yield route


def _passing(id: str) -> float:
    return 1 if is_synset(id) else _AMBIGUITY if is_term(id) else _LOOSENESS


def _onward_value(route: Chain) -> float:
    if not route.types:
        return route.value
    damping: float = (1 + route.strength / HUB_STRENGTH) ** HUB_DAMPING
    return route.value * _passing(route.ids[-1]) / damping


def _is_a_pun(types: Sequence[str]) -> bool:
    """Whether it goes from one sense of a word, through the word, to another."""
    return ("SENSE_OF", "HAS_SENSE") in pairwise(map(claim, types))


def _denied_claims(rows: Iterable[tuple[str, str, str]]) -> Iterator[tuple[str, str, str]]:
    for id, type, other in rows:
        for start, said, end in (id, claim(type), other), (other, claim(reverse(type)), id):
            # A cat is never a dog, which does not keep it from being associated with one.
            claims = _INHERITING | {said} if said in EXCLUSIONS else {said}
            yield from ((start, each, end) for each in claims)


def _is_denied(chain: Chain, denied: set[tuple[str, str, str]]) -> bool:
    """Whether one of its nodes inhibits another, or it says what a negative weight denies."""
    for a, b in combinations(chain.ids, 2):
        if any((a, said, b) in denied for said in INHIBITIONS):
            return True
    forwards = _claims(chain.ids, chain.types)
    backwards = _claims(chain.ids[::-1], [reverse(type) for type in reversed(chain.types)])
    return not denied.isdisjoint([*forwards, *backwards])


def _claims(ids: Sequence[str], types: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each step, and what it implies: "an ostrich is a bird, which flies" says that it flies."""
    for place, steps in enumerate(pairwise(map(claim, types))):
        if steps == ("HAS_SENSE", "SENSE_OF"):  # two words of one synset
            yield ids[place], "SYNONYM", ids[place + 2]
    heirs: list[str] = []
    for (start, end), said in zip(pairwise(ids), map(claim, types), strict=True):
        heirs = [start] if said in _DOWNWARDS else [*heirs, start]  # a cousin is no descendant
        yield from ((heir, said, end) for heir in heirs)
        if said not in _INHERITING:
            heirs = []
