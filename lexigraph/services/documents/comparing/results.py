"""What comparing documents returns. Light to import."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    scores: tuple[float, ...]  # from 0 to 1
    similar: tuple[bool, ...]  # whether each score reaches the threshold
    threshold: float
    method: str


@dataclass(frozen=True)
class SharedTopic:
    number: int
    terms: tuple[str, ...]
    share: float  # the smaller of its shares of the two texts


@dataclass(frozen=True)
class SharedTerm:
    term: str
    weight: float  # its share of what the two texts' words have in common


@dataclass(frozen=True)
class ClosePassages:
    a: str
    b: str
    score: float


@dataclass(frozen=True)
class Explanation:
    score: float
    similar: bool
    threshold: float
    method: str
    parts: Mapping[str, float]  # each signal's share of the score
    topics: tuple[SharedTopic, ...]
    terms: tuple[SharedTerm, ...]
    passages: tuple[ClosePassages, ...]


@dataclass(frozen=True)
class Evaluation:
    method: str
    threshold: float
    pairs: int
    precision: float
    recall: float
    f: float
    auc: float


@dataclass(frozen=True)
class Calibration:
    threshold: float
    before: Evaluation
    after: Evaluation  # on the pairs that chose the threshold, so it flatters
    cross_validated_f: float  # what to expect on other pairs of the same kind
