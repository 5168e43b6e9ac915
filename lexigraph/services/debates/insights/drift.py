"""Whether a reformulation still says what its selection says."""

from dataclasses import dataclass

from lexigraph.services.text.results import Method
from lexigraph.services.text.service import Texts

# `make benchmarks CASES=thresholds` finds these again.
DRIFTS_BELOW: dict[Method, float] = {"best": 0.47, "lexical": 0.29, "paper": 0.26}
OFF_TOPIC_BELOW: dict[Method, float] = {"best": 0.22, "lexical": 0.06, "paper": 0.04}


@dataclass(frozen=True)
class Drift:
    score: float  # the similarity of the two texts, from 0 to 1
    drifts: bool


def drifts(
    texts: Texts,
    selection: str,
    reformulation: str,
    lang: str | None = None,
    method: Method = "best",
) -> Drift:
    [score] = texts.similarity([(selection, reformulation)], lang, method)
    return Drift(score, score < DRIFTS_BELOW[method])
