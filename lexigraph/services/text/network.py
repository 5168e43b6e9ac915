"""How close the lexical network holds two terms to be, and by which path."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexigraph.relations import FORMS
from lexigraph.services.text.lexicon import Lexicon, Link
from lexigraph.services.text.matrices import Sparse, sparse_rows

_SAME_MEANING = frozenset({"SYNONYM", "STRICT_SYNONYM", "VARIANT"})
_IGNORED = frozenset(FORMS)
_HUB_DAMPING = 20
_SYNONYM_BONUS = 0.2
_DIRECT = 0.5
_WIDE = 0.5
_LEAST_CLOSENESS = 0.02
_MOST_SENSES = 4
_FOLDED = 0.5
_ROWS_AT_ONCE = 1000
_CLOSE_TERMS = 10


class Route(NamedTuple):
    """Links that lead from a term to a node, and how much that says of the term."""

    value: float
    links: tuple[Link, ...]


class Profile(NamedTuple):
    selves: dict[str, float]  # the term and its main senses
    around: dict[str, float]  # the nodes that those are linked to, of unit length
    synonyms: dict[str, float]
    denied: frozenset[str]


class Network:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._prefix = f"{lexicon.lang}:"

    def closeness(self, names: Sequence[str]) -> Sparse:
        """From 0 to 1 for each two terms, and 0 on the diagonal.

        It adds up a link between them or their senses, and the neighbours that they share.
        """
        links = self.links_around(names)
        profiles = [_profile(self._prefix + name, links) for name in names]
        columns = {self._prefix + name: column for column, name in enumerate(names)}
        selves, synonyms, around = (
            sparse_rows((getattr(profile, field) for profile in profiles), columns)
            for field in ("selves", "synonyms", "around")
        )
        for matrix in (selves, synonyms):
            matrix.resize(around.shape)
        direct = (around + _SYNONYM_BONUS * synonyms) @ selves.T
        total = _DIRECT * direct.maximum(direct.T) + _WIDE * _squared_cosines(around)
        total = total.tocoo()
        kept = (total.row != total.col) & (total.data >= _LEAST_CLOSENESS)
        denied = [
            (row, columns[target])
            for row, profile in enumerate(profiles)
            for target in profile.denied
            if columns.get(target, len(names)) < len(names)
        ]
        codes = [a * len(names) + b for pair in denied for a, b in (pair, pair[::-1])]
        kept &= ~np.isin(total.row.astype(np.int64) * len(names) + total.col, codes)
        places = total.row[kept], total.col[kept]
        return sparse.csr_array((total.data[kept].clip(0, 1), places), shape=total.shape)

    def synonyms(self, names: Iterable[str]) -> dict[str, dict[str, float]]:
        """The few closest synonyms of each term: what a quick search adds to its query."""
        ids = {name: self._prefix + name for name in names}
        links = self._links(ids.values())
        # A wordnet joins words through their synsets alone. JeuxDeMots needs no second reading.
        synsets = {
            name: [
                link.target for link in _senses(links.get(id, ()))[:1] if link.target[:3] != "jdm"
            ]
            for name, id in ids.items()
        }
        links |= self._links(synset for each in synsets.values() for synset in each)
        found = {}
        for name, id in ids.items():
            own = links.get(id, ())
            alike = [link for link in own if link.type in _SAME_MEANING]
            alike += [k for s in synsets[name] for k in links.get(s, ()) if k.type == "HAS_SENSE"]
            barred = _denied(own) | {id}
            ranked = sorted((-link.weight, link.target) for link in alike if link.weight > 0)
            targets = [t for _, t in ranked if t.startswith(self._prefix) and t not in barred]
            closeness = _DIRECT * _SYNONYM_BONUS * 2
            found[name] = {t.removeprefix(self._prefix): closeness for t in targets[:_CLOSE_TERMS]}
        return found

    def routes(self, names: Sequence[str]) -> dict[str, dict[str, Route]]:
        """For each term, its best route to each node within reach, itself included."""
        links = self.links_around(names)
        found: dict[str, dict[str, Route]] = {}
        for name in names:
            id = self._prefix + name
            routes = [
                (link.target, Route(value, (*via, link))) for value, via, link in _reach(id, links)
            ]
            routes += [(k.target, Route(share, (k,))) for k, share in _shares(links.get(id, ()))]
            found[name] = dict(sorted(routes, key=lambda route: route[1].value))
            found[name][id] = Route(1.0, ())
        return found

    def links_around(self, names: Iterable[str]) -> dict[str, list[Link]]:
        """The links of some terms and of their main senses."""
        links = self._links(self._prefix + name for name in names)
        return links | self._links(link.target for own in links.values() for link in _senses(own))

    def _links(self, ids: Iterable[str]) -> dict[str, list[Link]]:
        return self.lexicon.links(ids) if self.lexicon.has_network else {}


def _senses(links: Iterable[Link]) -> list[Link]:
    senses = (k for k in links if k.type == "HAS_SENSE" and k.outgoing and k.weight > 0)
    return sorted(senses, key=lambda link: (-link.weight, link.target))[:_MOST_SENSES]


def _shares(links: Iterable[Link]) -> list[tuple[Link, float]]:
    senses = _senses(links)
    length = math.hypot(*(link.weight for link in senses))
    return [(link, link.weight / length) for link in senses]


def _denied(links: Iterable[Link]) -> frozenset[str]:
    """The nodes whose links to a term are, on balance, negative."""
    balance = {link.target: 0.0 for link in links if link.weight < 0}
    for link in links if balance else ():
        if link.target in balance:
            balance[link.target] += link.weight
    return frozenset(target for target, total in balance.items() if total <= 0)


def _reach(
    id: str, links: Mapping[str, list[Link]]
) -> Iterator[tuple[float, tuple[Link, ...], Link]]:
    """The links of a term and of its senses. One to a hub says little."""
    own = links.get(id, [])
    starts: list[tuple[float, tuple[Link, ...], list[Link]]] = [(1.0, (), own)]
    starts += [(_FOLDED * share, (k,), links.get(k.target, [])) for k, share in _shares(own)]
    for share, via, onward in starts:
        for link in onward:
            if link.weight > 0 and link.type not in _IGNORED and link.target != id:
                yield share * math.sqrt(link.weight / (link.strength + _HUB_DAMPING)), via, link


def _profile(id: str, links: Mapping[str, list[Link]]) -> Profile:
    own = links.get(id, [])
    selves = {link.target: share for link, share in _shares(own)}
    around: dict[str, float] = {}
    synonyms = dict(selves)
    for value, via, link in _reach(id, links):
        around[link.target] = around.get(link.target, 0) + value
        if link.type in _SAME_MEANING and not via:
            synonyms[link.target] = 1.0
    length = math.hypot(*around.values())
    around = {node: value / length for node, value in around.items()}
    return Profile(selves | {id: 1.0}, around, synonyms, _denied(own))


def _squared_cosines(rows: Sparse) -> Sparse:
    """Squaring leaves only those that are not chance. In blocks, since hubs make them dense."""
    blocks, columns = [], rows.T.tocsr()
    for start in range(0, max(rows.shape[0], 1), _ROWS_AT_ONCE):
        block = rows[start : start + _ROWS_AT_ONCE] @ columns
        block.data = block.data**2 * (block.data > 0.1)
        block.eliminate_zeros()
        blocks.append(block)
    return sparse.vstack(blocks, format="csr")
