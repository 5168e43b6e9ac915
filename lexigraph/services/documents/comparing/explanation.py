"""What two texts have in common: topics, terms and passages."""

import heapq

import numpy as np

from lexigraph.services.documents.comparing.results import ClosePassages, SharedTerm, SharedTopic
from lexigraph.services.documents.comparing.signals import Profile
from lexigraph.services.documents.model.analysis import Segmenter
from lexigraph.services.documents.model.weights import cosine, term_weights
from lexigraph.services.text.matrices import Dense, Sparse, sparse_rows

_TOPICS, _TOPIC_TERMS, _TERMS, _PASSAGES = 3, 6, 15, 3
_SMALLEST_SHARE = 0.1  # of a topic, in each text
_CLOSE = 0.15  # passages that score less have nothing to show


def shared_topics(a: Profile, b: Profile) -> tuple[SharedTopic, ...]:
    model = a.model
    if model is None or a.topics is None or b.topics is None:
        return ()
    shares = model.shares(model.counts([a.document, b.document])).min(axis=0)
    return tuple(
        SharedTopic(
            number,
            tuple(term.name for term in model.topics[number].terms[:_TOPIC_TERMS]),
            round(float(shares[number]), 4),
        )
        for number in np.argsort(-shares, kind="stable")[:_TOPICS].tolist()
        if shares[number] >= _SMALLEST_SHARE
    )


def shared_terms(a: Profile, b: Profile) -> tuple[SharedTerm, ...]:
    whole = cosine(a.terms, b.terms)
    products = ((-a.terms[term] * b.terms[term], term) for term in a.terms.keys() & b.terms.keys())
    return tuple(
        SharedTerm(term, round(-product / whole, 4))
        for product, term in heapq.nsmallest(_TERMS, products)
    )


def closest_passages(
    a: Profile, b: Profile, segmenter: Segmenter, with_meaning: bool
) -> tuple[ClosePassages, ...]:
    """No passage is shown twice."""
    if not (a.passages and b.passages):
        return ()
    scores = _shared_words(a, b, segmenter)
    if with_meaning:
        scores = 0.7 * scores + 0.3 * a.encodings @ b.encodings.T
    closest: list[ClosePassages] = []
    while len(closest) < _PASSAGES and scores.max() >= _CLOSE:
        row, column = divmod(int(scores.argmax()), len(b.passages))
        score = round(float(scores[row, column]), 4)
        closest.append(ClosePassages(a.passages[row], b.passages[column], score))
        scores[[passage == a.passages[row] for passage in a.passages]] = 0
        scores[:, [passage == b.passages[column] for passage in b.passages]] = 0
    return tuple(closest)


def _shared_words(a: Profile, b: Profile, segmenter: Segmenter) -> Dense:
    analysed = map(segmenter.analyse_one, (*a.passages, *b.passages))
    rows: Sparse = sparse_rows((term_weights(each, a.rarity) for each in analysed), {})
    products: Dense = (rows[: len(a.passages)] @ rows[len(a.passages) :].T).toarray()
    return products
