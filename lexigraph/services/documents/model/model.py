"""What is learnt from a collection: how rare its terms are, its topics, and its word vectors."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.services.documents.model import lda, space
from lexigraph.services.documents.model.analysis import Analysed, Segmenter
from lexigraph.services.documents.model.doc2vec import ParagraphVectors
from lexigraph.services.documents.model.rarity import Rarity
from lexigraph.services.text.matrices import Dense, Sparse, sparse_rows

FEWEST_DOCUMENTS = 20  # for topics
_segmenter = lru_cache(maxsize=4)(Segmenter)  # one with a dictionary holds 60 MB


@dataclass(frozen=True)
class Options:
    topics: int | None = None  # by default, from the size of the collection
    top_words: int = 20  # the paper's h
    dictionary: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.topics is not None and self.topics < 2:
            raise InputError("a collection needs at least 2 topics")
        if self.top_words < 1:
            raise InputError("a topic needs at least 1 top word")
        limits.TOPICS.check(self.topics or 0, "the number of topics")
        limits.TOP_WORDS.check(self.top_words, "the number of top words")

    @property
    def segmenter(self) -> Segmenter:
        return _segmenter(tuple(self.dictionary), tuple(self.stop_words))


@dataclass(frozen=True)
class TopicTerm:
    name: str
    lang: str
    weight: float


@dataclass(frozen=True)
class Topic:
    number: int  # from 0, largest first
    share: float  # of the collection's words
    terms: tuple[TopicTerm, ...]
    x: float  # on a map where related topics are close, from 0 to 1
    y: float


@dataclass(frozen=True, eq=False)
class Model:
    """The arrays have a row for each term of `vocabulary`: none if there are no topics."""

    options: Options
    rarity: Rarity
    vocabulary: Sequence[str]
    topics: tuple[Topic, ...]
    words: Dense  # word vectors
    topic_factors: Dense  # LDA's
    corpus: Callable[[], list[Dense]]  # the training documents, as rows of the vocabulary
    paper_weights: Callable[[], Mapping[str, Dense]]  # trains them, or reads them
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    @property
    def segmenter(self) -> Segmenter:
        return self.options.segmenter

    @property
    def paper(self) -> ParagraphVectors:
        """The paper's Doc2Vec, trained when it is first needed."""
        if not self.topics:
            raise InputError(
                "this collection is too small for topics, which the methods `paper` and `doc2vec` "
                f"need: build it from {FEWEST_DOCUMENTS} documents or more, or use `best`"
            )
        with self._lock:
            return self._paper

    def knows(self, lang: str) -> bool:
        """Whether the topics say anything of a text in this language."""
        seen, everything = self.rarity.documents.get(lang, 0), sum(self.rarity.documents.values())
        return bool(self.topics) and seen >= min(FEWEST_DOCUMENTS, everything / 4)

    def counts(self, documents: Sequence[Analysed]) -> Sparse:
        return count_matrix(documents, self._rows)

    def vectors(self, counts: Sparse) -> Dense:
        """A document is the centroid of its words."""
        return space.unit((damped(counts) @ self.words).astype(float))

    def distances(self, counts: Sparse) -> Dense:
        """From each document to each topic, all of unit length."""
        return space.distances(self.vectors(counts), self._topic_vectors)

    def shares(self, counts: Sparse) -> Dense:
        return lda.infer(counts, self.topic_factors)

    def paper_vectors(self, documents: Sequence[Analysed]) -> Dense:
        paper = self.paper
        vectors = [paper.infer(document.terms) for document in documents]
        return np.reshape(vectors, (len(documents), space.DIMENSIONS))

    def paper_distances(self, vectors: Dense) -> Dense:
        """HybridDL as published; all 0 for a text with no known word."""
        found = space.distances(vectors, self._top_words.vectors(self.paper.words))
        known: Dense = found * vectors.any(axis=1, keepdims=True)
        return known

    @cached_property
    def _paper(self) -> ParagraphVectors:
        return ParagraphVectors(self.vocabulary, self.paper_weights())

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.vocabulary)}

    @cached_property
    def _top_words(self) -> space.TopWords:
        return space.TopWords(
            np.array([[self._rows[term.name] for term in topic.terms] for topic in self.topics]),
            np.array([[term.weight for term in topic.terms] for topic in self.topics]),
        )

    @cached_property
    def _topic_vectors(self) -> Dense:
        if not self.topics:
            return np.zeros((0, self.words.shape[1]))
        return space.unit(self._top_words.vectors(self.words))


def count_matrix(documents: Sequence[Analysed], rows: dict[str, int]) -> Sparse:
    known = (Counter(filter(rows.__contains__, document.terms)) for document in documents)
    return sparse_rows(known, rows).astype(np.float32)


def damped(counts: Sparse) -> Sparse:
    logarithms = counts.copy()
    logarithms.data = 1 + np.log(counts.data)
    return logarithms
