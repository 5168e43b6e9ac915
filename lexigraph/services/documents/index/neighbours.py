"""Each document's nearest others, without scoring all pairs of a large collection.

Candidates share a heavy word, or lie close in the dense space, or are neighbours' neighbours.
Their scores are exact.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from lexigraph import progress
from lexigraph.services.documents.index.ragged import heaviest
from lexigraph.services.documents.index.search import Index, Ranking
from lexigraph.services.documents.index.segment import Rows, Segment
from lexigraph.services.text.matrices import Dense, Sparse

KEPT = 10
_FEW_PAIRS, _FEW_DOCUMENTS = 40_000_000, 1000  # up to either, every score is computed
_BLOCK = 250
_WORDS_A_DOCUMENT, _DOCUMENTS_A_WORD, _BY_WORDS = 40, 60, 30
_TREES, _LEAF, _BY_LEAF = 3, 2000, 10


def nearest(index: Index, numbers: Sequence[int]) -> dict[int, Ranking]:
    if len(numbers) <= _FEW_DOCUMENTS or len(numbers) * len(index.numbers) <= _FEW_PAIRS:
        return exactly_nearest(index, numbers)
    is_whole = len(index.segments) == 1 and not index.removed
    found = nearly_nearest(index.segments[0] if is_whole else Segment.of(index.rows()))
    return {number: found[number] for number in numbers}


def exactly_nearest(index: Index, numbers: Sequence[int]) -> dict[int, Ranking]:
    found = {}
    with progress.step("Finding the neighbours", len(numbers)) as advance:
        for start in range(0, len(numbers), _BLOCK):
            rows = index.rows(numbers[start : start + _BLOCK])
            every = index.scores(rows.words, rows.dense)
            for number, scores in zip(rows.numbers.tolist(), every, strict=True):
                others = index.is_present & (index.numbers != number)
                found[number] = index.best(scores, others, KEPT)
            advance(len(rows))
    return found


def nearly_nearest(segment: Segment) -> dict[int, Ranking]:
    rows = segment.rows
    with progress.step("Finding the neighbours", 2 * len(rows)) as advance:
        first = _by_words(segment) + _by_leaves(rows.dense)
        graph = _rescored(rows, first, advance)
        around = graph + heaviest(graph.T.tocsr(), KEPT)
        unseen = around @ around + around
        unseen = heaviest(unseen - unseen * (first > 0), 4 * KEPT)
        graph = heaviest(graph + _rescored(rows, unseen, advance), KEPT)
    found = {}
    for place, number in enumerate(rows.numbers.tolist()):
        own = slice(*graph.indptr[place : place + 2])
        scores = graph.data[own].astype(float).round(5).clip(max=1)
        pairs = zip(rows.numbers[graph.indices[own]].tolist(), scores.tolist(), strict=True)
        found[number] = sorted(pairs, key=lambda pair: (-pair[1], pair[0]))
    return found


def _by_words(segment: Segment) -> Sparse:
    shared = segment.postings[np.flatnonzero(np.diff(segment.postings.indptr) > 1)]
    words, documents = (
        heaviest(shared.T.tocsr(), _WORDS_A_DOCUMENT),
        heaviest(shared, _DOCUMENTS_A_WORD),
    )
    blocks = (words[start : start + _LEAF] for start in range(0, len(segment.rows), _LEAF))
    return sparse.vstack([heaviest(block @ documents, _BY_WORDS) for block in blocks], "csr")


def _by_leaves(dense: Dense) -> Sparse:
    size, lots = len(dense), np.random.default_rng(0)
    found = sparse.csr_array((size, size), dtype=np.float32)
    count = min(_BY_LEAF + 1, size)
    for _ in range(_TREES if dense.shape[1] else 0):
        others = np.empty((size, count), np.int32)
        for leaf in _leaves(dense, np.arange(size), lots):
            vectors = dense[leaf]
            others[leaf] = leaf[np.argpartition(vectors @ vectors.T, -count)[:, -count:]]
        parts = np.ones(others.size, np.float32), others.ravel(), np.arange(size + 1) * count
        found += sparse.csr_array(parts, shape=found.shape)
    return found


def _leaves(dense: Dense, places: Dense, lots: np.random.Generator) -> Iterator[Dense]:
    """Halves along a direction in which a sample spreads much, until they are small."""
    if len(places) <= _LEAF:
        yield places
        return
    sample = dense[lots.choice(places, 100)]
    sample -= sample.mean(axis=0)
    direction = (sample @ sample[0]) @ sample
    for half in np.array_split(places[np.argsort(dense[places] @ direction)], 2):
        yield from _leaves(dense, half, lots)


def _rescored(rows: Rows, candidates: Sparse, advance: progress.Advance) -> Sparse:
    """Each document's best candidates, with their exact scores."""
    scored = candidates.astype(np.float32)
    spread = np.zeros(rows.words.shape[1], np.float32)
    for place in range(len(rows)):
        own = slice(*rows.words.indptr[place : place + 2])
        theirs = slice(*scored.indptr[place : place + 2])
        others = scored.indices[theirs]
        spread[rows.words.indices[own]] = rows.words.data[own]
        scores = rows.words[others] @ spread + rows.dense[others] @ rows.dense[place]
        scored.data[theirs] = scores * ((others != place) & (scores > 1e-5))
        spread[rows.words.indices[own]] = 0
        advance(1)
    scored.eliminate_zeros()
    return heaviest(scored, KEPT)
