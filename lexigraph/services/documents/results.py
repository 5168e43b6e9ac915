"""What the questions to a collection give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from lexigraph.services.documents.records import Notice


@dataclass(frozen=True)
class Collection:
    name: str
    documents: int
    topics: int
    method: str  # by which its documents are indexed
    lang: str  # of most documents
    built_at: str
    thresholds: Mapping[str, float]  # those that were recalibrated, by method


@dataclass(frozen=True)
class Changes:
    collection: Collection
    added: int = 0
    replaced: int = 0
    removed: int = 0
    skipped: Sequence[Notice] = ()
    warnings: Sequence[Notice] = ()


@dataclass(frozen=True)
class Card:
    """A document as lists show it."""

    id: str
    title: str | None
    date: str | None
    excerpt: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class Hit(Card):
    score: float


@dataclass(frozen=True)
class Page:
    documents: Sequence[Card]
    total: int


@dataclass(frozen=True)
class TopicShare:
    number: int
    label: str
    share: float


@dataclass(frozen=True)
class Details:
    id: str
    title: str | None
    date: str | None
    text: str  # as it was given
    fields: Mapping[str, Any]
    origin: str | None
    topics: Sequence[TopicShare]
    topic_distances: Sequence[float]  # to each topic, by number
    nearest: Sequence[Hit]


@dataclass(frozen=True)
class WeightedTerm:
    term: str
    weight: float


@dataclass(frozen=True)
class TopicSummary:
    number: int
    label: str
    documents: int  # of which it is the main topic
    share: float  # of all that the documents say
    terms: Sequence[WeightedTerm]
    typical: Sequence[Card]
    x: float  # on the map, from 0 to 1
    y: float


@dataclass(frozen=True)
class Copy(Card):
    kind: Literal["identical", "near", "partial"]
    overlap: float  # the share of its wording that is also in the group


@dataclass(frozen=True)
class Duplicates:
    members: Sequence[str]  # the ids of `first` and of its copies
    first: Card  # the earliest, or the one that holds the partial copies
    copies: Sequence[Copy]
