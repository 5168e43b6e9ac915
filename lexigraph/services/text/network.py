"""How close the lexical network holds two terms to be, and by which routes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from scipy import sparse

from lexigraph.relations import FORMS
from lexigraph.services.text.lexicon import Lexicon, Link
from lexigraph.services.text.matrices import Sparse, sparse_rows

_SYNONYMY = 0.3  # what being synonyms adds to the closeness of two terms
_SAME_MEANING = frozenset({"SYNONYM", "STRICT_SYNONYM", "VARIANT"})
_IGNORED = frozenset(FORMS)
_VAGUE = frozenset({"WIKI_ASSOCIATED", "GAME_CLUE", "COOCCURS"})
_LEAST_ACQUAINTANCE = 0.01
_LINK = 0.4
_OWN = 0.3
_HUB_DAMPING = 100
_MOST_SENSES = 4
_THROUGH_A_SENSE = 0.5
_FIELD_SIZE = 48
_MOST_SYNONYMS = 10
_CACHED_PROFILES = 20_000


class Meeting(NamedTuple):
    """The links that lead from each of two terms to one node."""

    ours: tuple[Link, ...]
    theirs: tuple[Link, ...]


class Ties(NamedTuple):
    """The network as it bears on some terms: one row for each."""

    closeness: Sparse  # to each other term that it, or one of its senses, is linked to; up to 1
    fields: Sparse  # the nodes around it, itself included, as a unit vector
    denied: Sparse  # 1 for each other term that a negative weight parts it from


class _Profile(NamedTuple):
    selves: dict[str, float]  # the term and its main senses
    linked: dict[str, float]
    field: dict[str, float]
    denied: frozenset[str]


class Network:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._prefix = f"{lexicon.lang}:"
        self._profiles: dict[str, _Profile] = {}

    def ties(self, names: Sequence[str]) -> Ties:
        profiles = self._profiles_of(names)
        columns = {self._prefix + name: column for column, name in enumerate(names)}
        parted = sparse_rows(
            ({node: 1.0 for node in each.denied if node in columns} for each in profiles), columns
        )
        denied = parted.maximum(parted.T)
        selves = sparse_rows((profile.selves for profile in profiles), columns)
        linked = sparse_rows((profile.linked for profile in profiles), columns)
        selves.resize(linked.shape)
        one_way = linked @ selves.T
        closeness = one_way.maximum(one_way.T).minimum(1)
        closeness -= closeness * denied.maximum(sparse.eye_array(len(names)))
        return Ties(closeness, sparse_rows((profile.field for profile in profiles), {}), denied)

    def synonyms(self, names: Iterable[str]) -> dict[str, list[str]]:
        """The strongest synonyms of each term: what a quick search adds to its query."""
        ids = {name: self._prefix + name for name in names}
        links = self._links(ids.values())
        # A wordnet joins words through their synsets alone. JeuxDeMots needs no second reading.
        synsets = {
            id: sense.target
            for id, own in links.items()
            for sense in _senses(own)[:1]
            if not sense.target.startswith("jdm")
        }
        members = self._links(synsets.values())
        found = {}
        for name, id in ids.items():
            own = links.get(id, ())
            alike = [link for link in own if link.type in _SAME_MEANING]
            alike += [k for k in members.get(synsets.get(id, ""), ()) if k.type == "HAS_SENSE"]
            barred = _denied(own) | {id}
            ranked = sorted((-link.weight, link.target) for link in alike if link.weight > 0)
            terms = (t for _, t in ranked if t.startswith(self._prefix) and t not in barred)
            found[name] = [t[len(self._prefix) :] for t in dict.fromkeys(terms)][:_MOST_SYNONYMS]
        return found

    def meeting(self, a: str, b: str) -> Meeting:
        """The path that did most to bring two terms together: a direct link if they have one."""
        ours, theirs = self._profiles_of([a, b])
        direct = [
            (value * near.selves[node], node)
            for near, far in ((ours, theirs), (theirs, ours))
            for node in near.selves
            if (value := far.linked.get(node))
        ]
        common = ours.field.keys() & theirs.field
        _, node = max(direct or ((ours.field[n] * theirs.field[n], n) for n in common))
        return Meeting(self._route(a, node), self._route(b, node))

    def acquaintances(
        self, pairs: Sequence[tuple[str, str]], limit: int
    ) -> list[tuple[str, str, Meeting]]:
        """The pairs that any links at all join best, whether scores use those links or not."""
        names = {name for pair in pairs for name in pair}
        links = self._links_around(names)
        reach = {}
        for name in names:
            id = self._prefix + name
            found = sorted((v, k.target) for v, _, k in _reach(id, links) if k.type not in _VAGUE)
            reach[name] = {node: value for value, node in found} | {id: 1.0}
        best = [
            max((reach[a][node] * reach[b][node], node, a, b) for node in common)
            for a, b in pairs
            if (common := reach[a].keys() & reach[b].keys())
        ]
        return [
            (a, b, Meeting(self._route(a, node), self._route(b, node)))
            for value, node, a, b in nlargest(limit, best)
            if value >= _LEAST_ACQUAINTANCE
        ]

    def read_ahead(self, names: Iterable[str]) -> None:
        self._links(self._prefix + name for name in names)

    def _route(self, name: str, node: str) -> tuple[Link, ...]:
        id = self._prefix + name
        if node == id:
            return ()
        links = self._links_around([name])
        leading = {start: [k for k in own if k.target == node] for start, own in links.items()}
        leading[id] += _senses(links[id])
        routes = [(value, (*via, k)) for value, via, k in _reach(id, leading) if k.target == node]
        return max(routes, key=lambda route: (_plainness(route[1]), route))[1]

    def _profiles_of(self, names: Sequence[str]) -> list[_Profile]:
        if len(self._profiles) > _CACHED_PROFILES:
            self._profiles.clear()
        missing = [name for name in names if name not in self._profiles]
        links = self._links_around(missing)
        self._profiles |= {name: _profile(self._prefix + name, links) for name in missing}
        return [self._profiles[name] for name in names]

    def _links_around(self, names: Iterable[str]) -> dict[str, list[Link]]:
        """The links of some terms and of their main senses."""
        links = self._links(self._prefix + name for name in names)
        return links | self._links(link.target for own in links.values() for link in _senses(own))

    def _links(self, ids: Iterable[str]) -> dict[str, list[Link]]:
        return self.lexicon.links(ids) if self.lexicon.has_network else {}


def _plainness(route: Sequence[Link]) -> tuple[int, bool, bool]:
    """Of several routes to a node, a reader learns most from a short one of a precise type."""
    return -len(route), route[-1].type in _SAME_MEANING, route[-1].type not in _VAGUE


def _senses(links: Iterable[Link]) -> list[Link]:
    senses = (k for k in links if k.type == "HAS_SENSE" and k.outgoing and k.weight > 0)
    return sorted(senses, key=lambda link: (-link.weight, link.target))[:_MOST_SENSES]


def _shares(links: Iterable[Link]) -> list[tuple[Link, float]]:
    senses = _senses(links)
    length = math.hypot(*(link.weight for link in senses))
    return [(link, link.weight / length) for link in senses]


def _denied(links: Sequence[Link]) -> frozenset[str]:
    """The nodes that a term is said not to be the same as, or to have nothing to do with."""
    negative = [link for link in links if link.weight < 0]
    if not negative:
        return frozenset()
    affirmed = {link.target for link in links if link.weight > 0}
    return frozenset(link.target for link in negative) - affirmed


def _reach(
    id: str, links: Mapping[str, list[Link]]
) -> Iterator[tuple[float, tuple[Link, ...], Link]]:
    """The links of a term and of its senses. One to a hub says little."""
    own = links.get(id, [])
    barred = _denied(own) | {id}
    starts: list[tuple[float, tuple[Link, ...], list[Link]]] = [(1.0, (), own)]
    starts += [(_THROUGH_A_SENSE * s, (k,), links.get(k.target, [])) for k, s in _shares(own)]
    for share, via, onward in starts:
        for link in onward:
            target, kind, _, weight, strength = link
            if weight > 0 and kind not in _IGNORED and target not in barred:
                yield share * math.sqrt(weight / (strength + _HUB_DAMPING)), via, link


def _profile(id: str, links: Mapping[str, list[Link]]) -> _Profile:
    own = links.get(id, [])
    senses = {link.target: share for link, share in _shares(own)}
    around: dict[str, float] = {}
    synonyms = dict(senses)
    for value, via, link in _reach(id, links):
        around[link.target] = around.get(link.target, 0) + value
        if link.type in _SAME_MEANING and not via:
            synonyms[link.target] = 1.0
    around = _unit(
        {node: around[node] for node in nlargest(_FIELD_SIZE, around, around.__getitem__)}
    )
    selves = senses | {id: 1.0}
    return _Profile(
        selves=selves,
        linked=_mix((_LINK, around), (_SYNONYMY, synonyms)),
        field=_unit(_mix((1, around), (_OWN, selves))),
        denied=_denied(own),
    )


def _mix(*vectors: tuple[float, Mapping[str, float]]) -> dict[str, float]:
    total: dict[str, float] = {}
    for factor, vector in vectors:
        for node, value in vector.items():
            total[node] = total.get(node, 0) + factor * value
    return total


def _unit(vector: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*vector.values())
    return {node: value / length for node, value in vector.items()}
