"""What the relatedness service returns. Light to import."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexigraph.services.exploration.results import WeightedPath

MeasureName = Literal[
    "best",
    "network",
    "path",
    "wup",
    "lch",
    "res",
    "jcn",
    "lin",
    "gloss",
    "dbpedia-wup",
    "links",
    "esa",
]
PartOfSpeech = Literal["n", "v", "a", "r"]


@dataclass(frozen=True)
class Scores:
    """A score for each pair, None where a word is unknown to the measure, and what it rests on."""

    scores: list[float | None]
    measure: str
    source: str | None  # several are joined by commas
    ic: str | None  # the table of information content; `graph` if it was computed
    note: str | None  # what the measure lacked, and how to get it


@dataclass(frozen=True)
class Evidence:
    """What one score rests on. A measure fills in what it has."""

    senses: tuple[str, ...] = ()  # what each word was taken for
    glosses: tuple[str, ...] = ()
    ancestor: str | None = None  # the senses' lowest common one
    chains: tuple[tuple[str, ...], ...] = ()  # from each sense up to that ancestor
    shared: tuple[str, ...] = ()  # phrases that the glosses have in common
    parts: dict[str, float | None] = field(default_factory=dict)  # signals, or link attributes
    paths: tuple[WeightedPath, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Explanation(Evidence):
    score: float | None
    measure: str
    lang: str
    source: str | None
    ic: str | None
    note: str | None
    unknown: tuple[str, ...]  # the words that the measure does not know


class LinkAttributes(NamedTuple):
    """Four measures on two pages' incoming links and on their outgoing links, each from 0 to 1."""

    union_in: float
    intersection_in: float
    closeness_in: float  # one less the normalised link distance
    vector_in: float
    union_out: float
    intersection_out: float
    closeness_out: float
    vector_out: float
