"""Puts the reasons for a score in a reader's terms: shared words, and paths in the network."""

from collections import defaultdict
from heapq import nlargest
from itertools import product
from typing import Literal

import regex

from lexigraph.services.text.features import Features
from lexigraph.services.text.network import Network
from lexigraph.services.text.reasons import Reasons
from lexigraph.services.text.results import Explanation, Path, SharedTerm
from lexigraph.services.text.routes import Meeting, acquaintances, meetings
from lexigraph.services.text.spelling import look_alike

DECIMALS = 6
_MOST_SHARED = 30
_MOST_PATHS = 8
_MOST_RELATED = 3
_TERMS_SEARCHED = 12  # of each text, for related paths
_LEAST_SHOWN = 0.008  # of the score
_SYNSET = regex.compile(r"(.+)\.([nvasr])\.0*(\d+)")
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}


def explain(
    a: Features, b: Features, reasons: Reasons, network: Network, related: bool = True
) -> Explanation:
    parts = {name: round(part, DECIMALS) for name, part in reasons.parts.items()}
    score = round(min(sum(reasons.parts.values()), 1), DECIMALS)
    main = max(parts, key=parts.__getitem__)
    parts[main] = round(parts[main] + score - sum(parts.values()), DECIMALS)
    shared = _shared_terms(reasons)
    linked = [(term.term, term.other) for term in shared if term.via == "network"][:_MOST_PATHS]
    paths = tuple(_path(*pair, meeting) for pair, meeting in meetings(network, linked).items())
    idle = _related(a, b, reasons, network) if related else ()
    return Explanation(score, parts, tuple(shared), paths, idle)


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
    """The pairs of terms that gave most, less the dust of faint links and chance letters."""
    by_pair: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for match in reasons.matches:
        by_pair[match.term, match.other][match.signal] += match.share
    direct = sum(part for name, part in reasons.parts.items() if name != "neighbourhood")
    shared = []
    for (term, other), shares in by_pair.items():
        via: Literal["same", "network", "spelling"]
        if term == other:
            via = "same"
        elif shares["spelling"] > shares["network"] and look_alike(term, other):
            via = "spelling"
        elif shares["network"] > _LEAST_SHOWN * direct:
            via = "network"
        else:
            continue
        shared.append(SharedTerm(term, round(sum(shares.values()), DECIMALS), other, via))
    return sorted(shared, key=lambda term: (-term.weight, term.term, term.other))[:_MOST_SHARED]


def _own_terms(text: Features, other: Features) -> list[str]:
    own = (name for name in text.terms if name not in other.terms)
    return nlargest(_TERMS_SEARCHED, own, key=text.terms.__getitem__)


def _related(a: Features, b: Features, reasons: Reasons, network: Network) -> tuple[Path, ...]:
    """The best paths between main terms that the network did nothing to bring together."""
    ours, theirs = _own_terms(a, b), _own_terms(b, a)
    counted = {(match.term, match.other) for match in reasons.matches if match.signal == "network"}
    idle = [pair for pair in product(ours, theirs) if pair not in counted]
    found = acquaintances(network, idle, _MOST_RELATED)
    return tuple(_path(*pair, meeting) for pair, meeting in found.items())


def _path(a: str, b: str, meeting: Meeting) -> Path:
    out, back = meeting.ours, meeting.theirs[::-1]
    nodes = [node_name(link.target) for link in (*out, *back[1:])]
    return Path(
        terms=(a, *nodes, b) if back else (a, *nodes),
        relations=tuple(link.type for link in (*out, *back)),
        forward=(*(link.outgoing for link in out), *(not link.outgoing for link in back)),
    )
