"""Which contributions speak of a theme that someone names in a few words."""

import math
from dataclasses import dataclass

from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method

# `make benchmarks CASES=thresholds` finds these again.
COVERS_FROM: dict[Method, float] = {"best": 0.2, "lexical": 0.18, "paper": 0.17}
_SEEDS = 5
_NAMES_IT = 0.3  # a text that has all the theme's terms covers it, however long it is


@dataclass(frozen=True)
class Coverage:
    theme: str
    count: int
    members: tuple[str, ...]  # closest first


def closeness(index: DebateIndex, theme: Features) -> dict[str, float]:
    """Every contribution's score, closest first.

    A few words match little, so the texts that match them best bring in their own neighbours.
    """
    direct = index.nearest(theme, len(index))
    scores = {near.id: near.score / 2 for near in direct}
    seeds = [near for near in direct[:_SEEDS] if near.score > 0]
    total = sum(seed.score for seed in seeds)
    for seed in seeds:
        weight = seed.score / math.sqrt(total * len(seeds)) / 2
        scores[seed.id] += weight
        for near in index.similar(seed.id, len(index)):
            scores[near.id] += weight * near.score
    for id in index.mentioning(theme.terms.keys()):
        scores[id] = max(scores[id], _NAMES_IT)
    return {id: round(scores[id], 6) for id in sorted(scores, key=lambda id: (-scores[id], id))}


def covering(index: DebateIndex, theme: Features, method: Method) -> list[Neighbour]:
    scores = closeness(index, theme)
    return [Neighbour(id, score) for id, score in scores.items() if score >= COVERS_FROM[method]]
