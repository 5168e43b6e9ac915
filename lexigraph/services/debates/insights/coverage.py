"""Which contributions speak of a theme that someone names in a few words."""

from dataclasses import dataclass

from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method

# `make benchmarks CASES=thresholds` finds these again.
COVERS_FROM: dict[Method, float] = {"best": 0.17, "lexical": 0.17, "paper": 0.16}


@dataclass(frozen=True)
class Coverage:
    theme: str
    count: int
    members: tuple[str, ...]  # closest first


def closeness(index: DebateIndex, theme: Features) -> dict[str, float]:
    """Every contribution's score, closest first."""
    return {near.id: near.score for near in index.nearest(theme, len(index))}


def covering(index: DebateIndex, theme: Features, method: Method) -> list[Neighbour]:
    scores = closeness(index, theme)
    return [Neighbour(id, score) for id, score in scores.items() if score >= COVERS_FROM[method]]
