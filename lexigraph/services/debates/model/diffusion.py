"""Texts are close when they have the same neighbours, and their neighbours have too."""

import numpy as np

from lexigraph.services.text.matrices import (
    Dense,
    Sparse,
    column_counts,
    cosines,
    largest,
    off_diagonal,
)

_NEIGHBOURS = 20
_STEP = 0.4
_DOUBLINGS = 4


def neighbour_graph(scores: Dense) -> Dense:
    """Join each text to its closest, by rank. Texts with nothing in common are never joined."""
    size = len(scores)
    count = min(_NEIGHBOURS, max(3, size // 5), size)
    others = scores - 2 * np.eye(size)
    closest = largest(others, count)
    weights = (np.take_along_axis(others, closest, axis=1) > 0) / np.sqrt(np.arange(1, count + 1))
    graph = np.zeros((size, size), np.float32)
    np.put_along_axis(graph, closest, weights, axis=1)
    return graph + graph.T


def diffuse(graph: Dense) -> Dense:
    """From 0 to 1: how alike two lazy random walks end, one from each text."""
    size = len(graph)
    if size < 3:
        return np.eye(size)
    scale = 1 / np.sqrt(np.maximum(graph.sum(axis=1), 1e-3))
    walks = _STEP * graph * np.outer(scale, scale) + (1 - _STEP) * np.eye(size, dtype=np.float32)
    for _ in range(_DOUBLINGS):
        walks = walks @ walks.T
    alike = cosines(walks.astype(float))
    joined = graph.any(axis=1)
    # In a small debate all walks end much alike: only what exceeds the least counts.
    least = off_diagonal(alike[np.ix_(joined, joined)]).min(initial=1.0)
    stretched: Dense = ((alike - least) / max(1 - least, 1e-3)).clip(0, 1)
    np.fill_diagonal(stretched, 1)
    return stretched


def topicality(terms: Sparse, closeness: Dense) -> Dense:
    """For each term, how much closer than usual the texts that use it are to one another."""
    if len(closeness) < 3:
        return np.zeros(terms.shape[1])
    usual = off_diagonal(closeness)
    standard = (closeness - usual.mean()) / (usual.std() + 1e-3)
    np.fill_diagonal(standard, 0)
    counts = column_counts(terms)
    repeated = np.flatnonzero(counts > 1)
    users = (terms.T.tocsr()[repeated] > 0).astype(float)
    totals = np.zeros(len(counts))
    totals[repeated] = users.multiply(users @ standard).sum(axis=1)
    means: Dense = np.maximum(totals / (counts * (counts + 1)), 0)
    return means
