"""A taxonomy in memory, or the part of it above some concepts. It may have cycles and many roots.

Everything said of a concept depends only on what is above it, so on nothing else that was read.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

_REMEMBERED_SETS = 50_000


class Place(NamedTuple):
    id: str
    name: str
    pos: str | None
    parents: Sequence[str]  # handles


class Concept:
    """Depths count the links from a root. The members of a cycle stand at one depth."""

    def __init__(self, handle: str, place: Place, above: Sequence[Concept]) -> None:
        self.handle, self.id, self.name = handle, place.id, place.name
        self.above = above  # its parents; in a cycle, those of the whole cycle that are outside it
        self.parents: Sequence[Concept] = ()
        self.pos: str | None = place.pos or (above[0].pos if above else None)
        self.min_depth: int = 1 + min((each.min_depth for each in above), default=-1)
        self.max_depth: int = 1 + max((each.max_depth for each in above), default=-1)

    @cached_property
    def steps_up(self) -> dict[Concept, int]:
        """The fewest links to each ancestor, itself included."""
        return steps_from([self])

    @cached_property
    def ancestors(self) -> frozenset[Concept]:
        return frozenset(self.steps_up)

    @cached_property
    def steps_to_virtual_root(self) -> int:
        return max(self.steps_up.values()) + 1

    @cached_property
    def distances(self) -> dict[Concept, int]:
        """To each ancestor. A way that passes above it can be shorter than the way up."""
        return _Distances(self)

    def chain_to(self, ancestor: Concept) -> list[Concept]:
        chain = [self]
        while chain[-1] is not ancestor:
            onward = (each for each in chain[-1].parents if ancestor in each.steps_up)
            chain.append(min(onward, key=lambda each: (each.steps_up[ancestor], each.id)))
        return chain


class _Distances(dict[Concept, int]):
    def __init__(self, concept: Concept) -> None:
        self._own = concept.steps_up

    def __missing__(self, ancestor: Concept) -> int:
        steps = self[ancestor] = min(self._own[top] + n for top, n in ancestor.steps_up.items())
        return steps


def steps_from(start: Iterable[Concept]) -> dict[Concept, int]:
    steps = dict.fromkeys(start, 0)
    queue = list(steps)
    for concept in queue:
        for parent in concept.parents:
            if parent not in steps:
                steps[parent] = steps[concept] + 1
                queue.append(parent)
    return steps


class Hierarchy:
    def __init__(self) -> None:
        self.concepts: dict[str, Concept] = {}
        self._lowest: dict[frozenset[Concept], Concept] = {}

    def add(self, places: Mapping[str, Place]) -> None:
        """New concepts by their handles. Their parents are among them, or were added before."""
        above = {handle: place.parents for handle, place in places.items()}
        try:
            order = list(TopologicalSorter(above).static_order())
        except CycleError:
            above = _without_cycles(above)
            order = list(TopologicalSorter(above).static_order())
        concepts = self.concepts
        for handle in filter(places.__contains__, order):
            concepts[handle] = Concept(handle, places[handle], [concepts[h] for h in above[handle]])
        for handle, place in places.items():
            concepts[handle].parents = [concepts[parent] for parent in place.parents]

    def lowest_common(self, a: Concept, b: Concept) -> Concept | None:
        """Of the common ancestors that have no other below them, the farthest from a root."""
        if a is b:
            return a
        common = a.ancestors & b.ancestors
        lowest = self._lowest.get(common)
        if lowest is None and common:
            if len(self._lowest) > _REMEMBERED_SETS:
                self._lowest = {}
            candidates = common.difference(*(each.above for each in common))
            lowest = min(candidates, key=lambda each: (-each.min_depth, each.id))
            self._lowest[common] = lowest
        return lowest


def _without_cycles(parents: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    import networkx

    above = dict(parents)
    links = networkx.DiGraph((child, parent) for child in parents for parent in parents[child])
    for cycle in networkx.strongly_connected_components(links):
        if len(cycle) > 1:
            exits = sorted({parent for member in cycle for parent in parents[member]} - cycle)
            above |= dict.fromkeys(cycle, exits)
    return above
