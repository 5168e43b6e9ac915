"""Puts the reasons for a score in a reader's terms: shared words, and paths in the network."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import product
from typing import Literal

import regex

from lexigraph.services.text.features import Features
from lexigraph.services.text.network import Network, Route
from lexigraph.services.text.reasons import Match, Reasons
from lexigraph.services.text.results import Explanation, Path, SharedTerm

DECIMALS = 6
_MOST_SHARED = 30
_MOST_PATHS = 8
_MOST_RELATED = 3
_TERMS_SEARCHED = 12  # of each text, for related paths
_LEAST_RELATED = 0.01
_LEAST_SPELLING = 0.1  # of the spelling signal: less is a chance ending in common
_SYNSET = regex.compile(r"(.+)\.([nvasr])\.0*(\d+)")
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}


def explain(a: Features, b: Features, reasons: Reasons, network: Network) -> Explanation:
    parts = {name: round(part, DECIMALS) for name, part in reasons.parts.items()}
    score = round(min(sum(reasons.parts.values()), 1), DECIMALS)
    main = max(parts, key=parts.__getitem__)
    parts[main] = round(parts[main] + score - sum(parts.values()), DECIMALS)
    shared = _shared_terms(reasons)
    linked = [(term.term, term.other) for term in shared if term.via == "network"][:_MOST_PATHS]
    counted = {(match.term, match.other) for match in reasons.matches}
    idle = [pair for pair in product(_own_terms(a, b), _own_terms(b, a)) if pair not in counted]
    routes = network.routes(sorted({name for pair in linked + idle for name in pair}))
    paths = [path for pair in linked if (path := _best_path(pair, routes)[1])]
    return Explanation(score, parts, tuple(shared), tuple(paths), _related(idle, routes))


def node_name(id: str) -> str:
    """`jdm-fr/chat>mammifère` reads `chat (mammifère)`, and `wn30/cat.n.01` `cat (noun 1)`."""
    namespace, separator, name = regex.split(r"([:/])", id, maxsplit=1)
    if separator == ":":
        return name
    if namespace.startswith("jdm"):
        word, *glosses = name.split(">")
        return f"{word} ({', '.join(glosses)})" if glosses else word
    if synset := _SYNSET.fullmatch(name):
        name = f"{synset[1]} ({_PARTS_OF_SPEECH[synset[2]]} {synset[3]})"
    return name.replace("_", " ")


def _shared_terms(reasons: Reasons) -> list[SharedTerm]:
    by_pair: dict[tuple[str, str], list[Match]] = defaultdict(list)
    for match in reasons.matches:
        by_pair[match.term, match.other].append(match)
    shared = []
    for (term, other), matches in by_pair.items():
        weight = sum(match.share for match in matches)
        via: Literal["same", "network", "spelling"] = "same"
        if term != other:
            via = "network" if any(match.signal == "network" for match in matches) else "spelling"
        if via != "spelling" or weight >= _LEAST_SPELLING * reasons.parts["spelling"]:
            shared.append(SharedTerm(term, round(weight, DECIMALS), other, via))
    return sorted(shared, key=lambda term: (-term.weight, term.term, term.other))[:_MOST_SHARED]


def _own_terms(text: Features, other: Features) -> list[str]:
    own = (name for name in text.terms if name not in other.terms)
    return nlargest(_TERMS_SEARCHED, own, key=text.terms.__getitem__)


def _related(
    pairs: Iterable[tuple[str, str]], routes: Mapping[str, Mapping[str, Route]]
) -> tuple[Path, ...]:
    found = nlargest(
        _MOST_RELATED, (_best_path(pair, routes) for pair in pairs), key=lambda f: f[0]
    )
    return tuple(path for value, path in found if path and value >= _LEAST_RELATED)


def _best_path(
    pair: tuple[str, str], routes: Mapping[str, Mapping[str, Route]]
) -> tuple[float, Path | None]:
    """The path through the node where the routes from two terms meet best."""
    ours, theirs = routes[pair[0]], routes[pair[1]]
    meetings = ((ours[node].value * theirs[node].value, node) for node in ours.keys() & theirs)
    value, node = max(meetings, default=(0.0, ""))
    if not node:
        return 0.0, None
    out, back = ours[node].links, theirs[node].links[::-1]
    nodes = [node_name(link.target) for link in (*out, *back[1:])]
    path = Path(
        terms=(pair[0], *nodes, pair[1]) if back else (pair[0], *nodes),
        relations=tuple(link.type for link in (*out, *back)),
        forward=(*(link.outgoing for link in out), *(not link.outgoing for link in back)),
    )
    return value, path
