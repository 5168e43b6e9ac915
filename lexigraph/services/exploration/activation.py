"""Spreading activation. Cypher runs each round, in which only the most active nodes fire."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import Any

from lexigraph.queries.graph import Graph
from lexigraph.records import is_term
from lexigraph.services.exploration.rules import HUB_DAMPING, INHIBITIONS

_ROUNDS = 4  # enough to go from a word to its synset, to another synset, and to its words
_FIRING = 12
_TERM_DECAY = 0.35
_CONCEPT_DECAY = 0.8  # a concept is a relay: only terms are reported


def spread(graph: Graph, seeds: Sequence[str], parameters: Mapping[str, Any]) -> dict[str, float]:
    """The activation of each node reached: 1 for the seeds, and from -1 to 1 for the others."""
    received: dict[str, float] = defaultdict(float)
    firing = dict.fromkeys(seeds, 1.0)
    fired = set(firing)
    for _ in range(_ROUNDS):
        [(ids, amounts)] = graph.read(
            "exploration/spread",
            ids=list(firing),
            activations=list(firing.values()),
            hub_damping=HUB_DAMPING,
            inhibitions=INHIBITIONS,
            **parameters,
        )
        for id, amount in zip(ids, amounts, strict=True):
            received[id] += amount
        ready = ((_passed_on(id, sum), id) for id, sum in received.items() if id not in fired)
        firing = {id: amount for amount, id in nlargest(_FIRING, ready) if amount > 0}
        if not firing:
            break
        fired.update(firing)
    return {id: math.tanh(sum) for id, sum in received.items()} | dict.fromkeys(seeds, 1.0)


def _passed_on(id: str, received: float) -> float:
    return math.tanh(received) * (_TERM_DECAY if is_term(id) else _CONCEPT_DECAY)
