"""Trains a collection's model. The same documents give the same model, in any order."""

import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexigraph import progress
from lexigraph.services.documents.model import doc2vec, lda, space
from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.model import (
    FEWEST_DOCUMENTS,
    Model,
    Options,
    Topic,
    TopicTerm,
    count_matrix,
    damped,
)
from lexigraph.services.documents.model.rarity import Rarity, count_terms, language_of
from lexigraph.services.documents.model.topic_map import map_places
from lexigraph.services.text.languages import grammar
from lexigraph.services.text.matrices import (
    Dense,
    Sparse,
    column_counts,
    inverse_frequency,
    scale_columns,
    unit_rows,
)

_MOST_DOCUMENTS = 10_000
_MOST_TERMS = 5_000_000  # in all; past that, long documents give their beginnings
_LARGEST_VOCABULARY = 50_000
_MOST_TOPICS = 50  # unless more are asked for


def train(documents: Sequence[Analysed], options: Options) -> Model:
    sample = _sample(documents)
    rarity = count_terms(sample)
    languages = _vocabulary(rarity, options)
    rows = {term: row for row, term in enumerate(languages)}
    counts = count_matrix(sample, rows)
    counts = counts[np.diff(counts.indptr) > 0]
    if min(counts.shape) < FEWEST_DOCUMENTS:
        nothing = np.zeros((0, 0), np.float32)
        return Model(options, rarity, (), (), nothing, nothing, list, dict)
    with progress.step("Learning word and document vectors"):
        words = _word_vectors(counts)
        vectors = space.unit(damped(counts) @ words)
    by_topic = _topic_counts(counts, vectors, options.topics)
    topics = _described(by_topic, words, languages, options.top_words)
    corpus = [np.array([rows[t] for t in each.terms if t in rows], np.int32) for each in sample]
    return Model(
        options,
        rarity,
        list(rows),
        topics,
        words,
        lda.term_factors(by_topic),
        corpus.copy,
        partial(doc2vec.train_weights, list(rows), corpus),
    )


def _sample(documents: Sequence[Analysed]) -> list[Analysed]:
    """Chosen by their digests, which also counts copies once."""
    different = {
        hashlib.blake2b(" ".join((each.lang, *each.terms)).encode(), digest_size=8).digest(): each
        for each in documents
        if each.terms
    }
    sample = [different[digest] for digest in sorted(different)[:_MOST_DOCUMENTS]]
    lengths = np.array([len(document.terms) for document in sample])
    longest = 10_000  # or one book would make every topic
    while np.minimum(lengths, longest).sum() > _MOST_TERMS:
        longest = longest * 4 // 5
    return [replace(document, terms=document.terms[:longest]) for document in sample]


def _vocabulary(rarity: Rarity, options: Options) -> dict[str, str]:
    """The terms that can name a topic, each with its language: neither rare nor everywhere."""
    fewest = 2 if sum(rarity.documents.values()) < 1000 else 3
    holding: Counter[str] = Counter()
    usual: dict[str, tuple[int, str]] = {}
    everywhere: set[str] = set()
    for lang, counts in rarity.holding.items():
        holding.update(counts)
        most = FEWEST_DOCUMENTS + 0.15 * rarity.documents[lang]
        everywhere |= {term for term, count in counts.items() if count > most}
        everywhere |= grammar(lang).vague_words
        usual |= {t: (n, lang) for t, n in counts.items() if (n, lang) > usual.get(t, (0, ""))}
    own = options.segmenter.own.entries
    chosen = [
        term
        for term, count in holding.most_common()
        if term in own
        or (count >= fewest and len(term) > 1 and not term[0].isdigit() and term not in everywhere)
    ]
    return {term: language_of(term, usual[term][1]) for term in chosen[:_LARGEST_VOCABULARY]}


def _word_vectors(counts: Sparse) -> Dense:
    """Latent semantic analysis. A word's vector is longer when the word is rare."""
    rarity = inverse_frequency(column_counts(counts), counts.shape[0]).astype(np.float32)
    directions = space.word_directions(unit_rows(scale_columns(damped(counts), rarity)))
    words: Dense = directions * rarity[:, None]
    return words


def _topic_counts(counts: Sparse, vectors: Dense, asked: int | None) -> Dense:
    """LDA, started from clusters of documents: it then needs few rounds. Largest topic first."""
    wanted = asked or min(_MOST_TOPICS, round(math.sqrt(len(vectors))))
    members = space.clusters(vectors, min(wanted, len(vectors) // 2))
    by_topic = lda.fit(counts, 0.9 * members + 0.1 / members.shape[1])
    sizes = by_topic.sum(axis=0)
    return np.ascontiguousarray(by_topic[:, np.argsort(-sizes, kind="stable")[: (sizes > 1).sum()]])


def _described(
    by_topic: Dense, words: Dense, languages: dict[str, str], count: int
) -> tuple[Topic, ...]:
    top = space.top_words(by_topic, count)
    places = map_places(space.unit(top.vectors(words))).round(4).tolist()
    sizes = by_topic.sum(axis=0, dtype=float)
    names = list(languages)
    return tuple(
        Topic(
            number,
            float(sizes[number] / sizes.sum()),
            tuple(
                TopicTerm(names[row], languages[names[row]], weight)
                for row, weight in zip(rows, weights, strict=True)
            ),
            *places[number],
        )
        for number, (rows, weights) in enumerate(zip(top.rows, top.weights.tolist(), strict=True))
    )
