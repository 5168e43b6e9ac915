"""`network`: the cosine of what two words activate along weighted, typed links.

A node that both reach is the meeting point of a path between them, so the cosine sums over all
short paths: a direct link, shared neighbours, and the neighbours of those.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import blake2b
from heapq import nlargest
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from lexigraph.caching import BatchCache
from lexigraph.records import is_term, local_name
from lexigraph.services.exploration.names import is_synset
from lexigraph.services.exploration.rules import UPWARDS
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.results import Evidence
from lexigraph.services.relatedness.vectors import SparseVector
from lexigraph.services.relatedness.vocabulary import Entry, Vocabulary, fits
from lexigraph.services.text.lexicon import SENSE, Lexicon, Link

_ROUNDS = 4
_BEAM = 24  # nodes that pass their activation on in a round
_ENOUGH = 1000  # nodes reached: a rich network needs two rounds, a wordnet all four
_KEPT = 1000
_HUB_STRENGTH, _HUB_DAMPING = 20, 0.4
_TYPES = {"SYNONYM": 2.0, "STRICT_SYNONYM": 2.0, "VARIANT": 2.0}
_CACHED_VALUES = 5_000_000
_SPREAD_AT_ONCE = 50

Start = tuple[tuple[str, float], ...]  # nodes, with their weights
Activation = dict[str, float]


class Field(NamedTuple):
    """What a word activates."""

    centre: str
    strength: float  # how much the network says of the word
    vector: SparseVector


class Network:
    """The activation vectors of one version of the graph."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.vectors = BatchCache(self._spread_each, _CACHED_VALUES, len).get

    def _spread_each(self, starts: list[Start]) -> dict[Start, SparseVector]:
        found: dict[Start, SparseVector] = {}
        for first in range(0, len(starts), _SPREAD_AT_ONCE):
            found |= self._spread(starts[first : first + _SPREAD_AT_ONCE])
        return found

    def _spread(self, starts: Sequence[Start]) -> dict[Start, SparseVector]:
        """All spread together, so that a round is one round trip."""
        fronts = {start: _unit(dict(start)) for start in starts}
        totals = {start: defaultdict(float, front) for start, front in fronts.items()}
        links = self._lexicon.links(node for start in starts for node, _ in start)
        barred = {start: self._barred([links.get(n, []) for n, _ in start]) for start in starts}
        for _ in range(_ROUNDS):
            links = self._lexicon.links(node for front in fronts.values() for node in front)
            steps = {node: _steps(own) for node, own in links.items()}
            for start, front in list(fronts.items()):
                reached = _advance(front, steps, barred[start])
                for node, value in reached.items():
                    totals[start][node] += value
                fronts[start] = _strongest(reached, _BEAM) if len(totals[start]) < _ENOUGH else {}
        return {
            start: _as_vector(total) for start, total in totals.items() if len(total) > len(start)
        }

    def _barred(self, links_of_each: Sequence[Sequence[Link]]) -> set[str]:
        """What a word denies. In a wordnet, to deny a parent is to deny that word's synsets."""
        denied, own = _denied(links_of_each), list(chain.from_iterable(links_of_each))
        if synsets := _synsets(own):
            parents = (k.target for k in own if k.type in UPWARDS and k.outgoing and k.weight < 0)
            for links in self._lexicon.links(parents).values():
                denied |= _synsets(links) - synsets
        return denied


class NetworkMeasure(Measure[Field]):
    def __init__(self, network: Network, vocabulary: Vocabulary, pos: str | None) -> None:
        self._network, self._vocabulary, self._pos = network, vocabulary, pos
        sources = vocabulary.catalogue.sources
        names = sorted(each.name for each in sources if vocabulary.lang in each.languages)
        self.source = ", ".join(names) or None

    def profiles(self, words: Collection[str]) -> Mapping[str, Field]:
        return self._vocabulary.resolve(words, self._fields)

    def compare(self, a: Field, b: Field) -> float:
        return math.sqrt(a.vector.cosine(b.vector))  # most cosines would crowd near 0

    def evidence(self, a: Field, b: Field) -> Evidence:
        return Evidence(senses=(_name(a.centre), _name(b.centre)))

    def _fields(self, entries: Mapping[str, Entry]) -> dict[str, Field]:
        starts = {word: start for word, entry in entries.items() if (start := self._start(entry))}
        vectors = self._network.vectors(starts.values())
        return {
            word: Field(start[0][0], sum(t.weight for t in entries[word].terms), vectors[start])
            for word, start in starts.items()
            if start in vectors
        }

    def _start(self, entry: Entry) -> Start:
        """A word starts from its terms. Held to a part of speech, from its senses that have it."""
        nodes = entry.terms or entry.meant
        if self._pos and any(sense.pos for sense in entry.senses):
            nodes = tuple(sense for sense in entry.meant if fits(sense, self._pos))
        ranked = sorted(nodes, key=lambda node: (-node.weight, node.id))
        return tuple((node.id, node.weight + 1) for node in ranked)


def _steps(links: Iterable[Link]) -> Activation:
    """How a node's activation is shared out. A link to a hub says little."""
    steps: Activation = defaultdict(float)
    for target, type, _, weight, strength in links:
        if weight > 0:
            damping = (strength + _HUB_STRENGTH) ** _HUB_DAMPING
            steps[target] += _TYPES.get(type, 1) * math.sqrt(weight) / damping
    return _unit(steps)


def _advance(front: Activation, steps: Mapping[str, Activation], barred: set[str]) -> Activation:
    reached: Activation = defaultdict(float)
    for node, value in front.items():
        for target, share in steps.get(node, {}).items():
            reached[target] += value * share
    for node in barred:
        reached.pop(node, None)
    return _unit(reached)


def _synsets(links: Iterable[Link]) -> set[str]:
    return {link.target for link in links if link.type == SENSE and is_synset(link.target)}


def _denied(links_of_each: Iterable[Iterable[Link]]) -> set[str]:
    """The nodes whose links to a word are negative on balance: no detour may lead there."""
    balance: Activation = defaultdict(float)
    for links in links_of_each:
        for link in links:
            balance[link.target] += link.weight
    return {node for node, total in balance.items() if total < 0}


def _unit(values: Activation) -> Activation:
    length = math.hypot(*values.values())
    return {node: value / length for node, value in values.items()}


def _strongest(values: Activation, count: int) -> Activation:
    return dict(nlargest(count, values.items(), key=itemgetter(1, 0)))


def _as_vector(values: Activation) -> SparseVector:
    kept = _strongest(values, _KEPT)
    keys = [int.from_bytes(blake2b(node.encode(), digest_size=7).digest()) for node in kept]
    return SparseVector(keys, list(kept.values()))


def _name(node: str) -> str:
    return local_name(node) if is_term(node) else node
