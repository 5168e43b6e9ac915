"""Latent Dirichlet allocation by variational Bayes (Blei et al. 2003), on sparse matrices."""

import numpy as np
from scipy import special

from lexigraph import progress
from lexigraph.services.text.matrices import Dense, Sparse

_ALPHA, _BETA = 0.1, 0.05
_ROUNDS = 20
_INFERENCE_ROUNDS = 15
_ENTRIES_AT_ONCE = 2048  # their rows stay in the processor's cache


def fit(counts: Sparse, start: Dense) -> Dense:
    """Each term's count in each topic, from a first guess at each document's mix of topics."""
    mixes = (start * counts.sum(axis=1)[:, None]).astype(np.float32)
    topics: Dense = (counts.T @ start).astype(np.float32)
    with progress.step("Finding topics", _ROUNDS) as advance:
        for _ in range(_ROUNDS):
            by_document, by_term = _geometric_means(mixes + _ALPHA, 1), term_factors(topics)
            ratios = _ratios(counts, by_document, by_term)
            mixes, topics = by_document * (ratios @ by_term), by_term * (ratios.T @ by_document)
            advance(1)
    return topics


def term_factors(topics: Dense) -> Dense:
    """What `infer` needs of the topics."""
    return _geometric_means(topics + _BETA, 0)


def infer(counts: Sparse, by_term: Dense) -> Dense:
    """Each document's share of each topic; all 0 for one with no known term."""
    mixes = np.ones((counts.shape[0], by_term.shape[1]), np.float32)
    for _ in range(_INFERENCE_ROUNDS):
        by_document = _geometric_means(mixes + _ALPHA, 1)
        mixes = by_document * (_ratios(counts, by_document, by_term) @ by_term)
    shares: Dense = mixes / np.maximum(mixes.sum(axis=1, keepdims=True), 1e-30)
    return shares


def _geometric_means(dirichlets: Dense, axis: int) -> Dense:
    totals = dirichlets.sum(axis=axis, keepdims=True)
    means: Dense = np.exp(special.digamma(dirichlets) - special.digamma(totals))
    return means


def _ratios(counts: Sparse, by_document: Dense, by_term: Dense) -> Sparse:
    """Each count over the likelihood of its term in its document."""
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    ratios = counts.copy()
    for start in range(0, counts.nnz, _ENTRIES_AT_ONCE):
        part = slice(start, start + _ENTRIES_AT_ONCE)
        factors = by_document.take(rows[part], 0), by_term.take(counts.indices[part], 0)
        ratios.data[part] /= np.einsum("ij,ij->i", *factors) + 1e-30
    return ratios
