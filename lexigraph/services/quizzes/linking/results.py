"""What linking finds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lexigraph.services.relatedness.hierarchy import Concept

ChunkType = Literal["NP", "VP", "PP", "ADJP", "ADVP", "NUM", "S"]
EntityType = Literal["person", "location", "organisation"]
Number = Literal["singular", "plural"]


class Meaning(NamedTuple):
    """A node that an option may stand for."""

    id: str  # a concept's id, or `fr:chat` for a term
    kind: str  # Synset, Entity, Class, Sense or Term
    source: str  # the format of its source: wordnet, dbpedia, jeuxdemots, rdf...
    pos: str | None
    share: float  # how usual this meaning is among those of its source, from 0 to 1
    is_whole: bool  # false if only the option's head has it
    handle: str  # Neo4j's element id, valid for this version of the graph
    concept: Concept | None  # its place in the taxonomy; an entity with no type has none

    @property
    def is_encyclopedic(self) -> bool:
        return self.source == "dbpedia"


class Found(NamedTuple):
    """What the graph has for a text, whatever its context."""

    term: str = ""  # the word or phrase that was found: a lemma, or the head
    meanings: tuple[Meaning, ...] = ()  # source by source, the most usual first


@dataclass(frozen=True)
class LinkedOption:
    text: str
    term: str
    meanings: tuple[Meaning, ...]
    chosen: Meaning | None  # of the lexical sources if one has the whole option, else of any
    entity: Meaning | None  # the DBpedia entity or class that fits the context, if any
    chunk: ChunkType | None  # None if it has no word
    pos: str | None  # of its head: n, v, a or r
    number: Number | None  # of a noun chunk, when its form tells
    is_name: bool
    entity_type: EntityType | None

    @property
    def is_whole(self) -> bool:
        return self.chosen is not None and self.chosen.is_whole


class Span(NamedTuple):
    """A chunk or a name in a document."""

    text: str
    start: int
    end: int
    chunk: ChunkType
    is_name: bool
