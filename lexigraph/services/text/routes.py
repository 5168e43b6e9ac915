"""The routes by which the lexical network joins two terms, for explanations."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from lexigraph.services.text.lexicon import SAME_MEANING, SENSE, Link
from lexigraph.services.text.matrices import Sparse
from lexigraph.services.text.network import (
    IGNORED,
    THROUGH_A_SENSE,
    Network,
    link_value,
    sense_shares,
)

_VAGUE = frozenset({"WIKI_ASSOCIATED", "GAME_CLUE", "COOCCURS"})
_LEAST_ACQUAINTANCE = 0.002

Route = tuple[Link, ...]
Pair = tuple[str, str]


class Meeting(NamedTuple):
    """The links that lead from each of two terms to one node."""

    ours: Route
    theirs: Route


def meetings(network: Network, pairs: Sequence[Pair]) -> dict[Pair, Meeting]:
    """The path that did most to bring each pair together: a direct link if they have one."""
    if not pairs:
        return {}
    names = sorted({name for pair in pairs for name in pair})
    nodes, selves, linked, fields, _ = network.profiles([network.id(n) for n in names])

    def common(ours: Sparse, a: str, theirs: Sparse, b: str) -> list[tuple[float, str]]:
        first, second = _row(ours, names.index(a)), _row(theirs, names.index(b))
        return [(value * second[n], nodes[n]) for n, value in first.items() if n in second]

    found = {}
    for a, b in pairs:
        direct = common(selves, a, linked, b) + common(linked, a, selves, b)
        _, node = max(direct or common(fields, a, fields, b))
        found[a, b] = Meeting(_route(network, a, node), _route(network, b, node))
    return found


def acquaintances(network: Network, pairs: Sequence[Pair], limit: int) -> dict[Pair, Meeting]:
    """The pairs that any links at all join best, whether scores use those links or not."""
    names = list({name for pair in pairs for name in pair})
    own = network.around([network.id(name) for name in names])
    network.around([sense for near in own for sense in sense_shares(near)])  # in one round trip
    reach = {}
    for name in names:
        routes = _routes(network, name)
        found = sorted((value, r[-1].target) for value, r in routes if r[-1].type not in _VAGUE)
        reach[name] = {node: value for value, node in found} | {network.id(name): 1.0}
    best = [
        max((reach[a][node] * reach[b][node], node, a, b) for node in common)
        for a, b in pairs
        if (common := reach[a].keys() & reach[b].keys())
    ]
    return {
        (a, b): Meeting(_route(network, a, node), _route(network, b, node))
        for value, node, a, b in nlargest(limit, best)
        if value >= _LEAST_ACQUAINTANCE
    }


def _row(matrix: Sparse, row: int) -> dict[int, float]:
    span = slice(*matrix.indptr[row : row + 2])
    return dict(zip(matrix.indices[span].tolist(), matrix.data[span].tolist(), strict=True))


def _route(network: Network, name: str, node: str) -> Route:
    if node == network.id(name):
        return ()
    return max(_routes(network, name, node), key=lambda each: (_plainness(each[1]), each))[1]


def _plainness(route: Route) -> tuple[int, bool, bool]:
    """Of several routes to a node, a reader learns most from a short one of a precise type."""
    return -len(route), route[-1].type in SAME_MEANING, route[-1].type not in _VAGUE


def _routes(network: Network, name: str, end: str | None = None) -> Iterator[tuple[float, Route]]:
    """The links of a term and of its main senses, or only those to one end, with their values."""
    [own] = network.around([network.id(name)])
    barred, shares = own.denied() | {network.id(name)}, sense_shares(own)
    starts: list[tuple[float, Route, Iterable[Link]]] = [(1.0, (), own.links(end))]
    for (sense, share), near in zip(shares.items(), network.around(list(shares)), strict=True):
        via = next(link for link in own.links(sense) if link.type == SENSE and link.outgoing)
        starts.append((THROUGH_A_SENSE * share, (via,), near.links(end)))
    for share, before, onward in starts:
        for link in onward:
            if link.weight > 0 and link.type not in IGNORED and link.target not in barred:
                yield share * link_value(link.weight, link.strength), (*before, link)
