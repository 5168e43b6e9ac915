"""One space for words, documents and topics, and HybridDL's distances within it."""

from dataclasses import dataclass

import numpy as np

from lexigraph.services.text.matrices import Dense, Sparse, inverse_root

DIMENSIONS = 100
_SPARE_DIMENSIONS = 20
_POWER_ITERATIONS = 3
_CLUSTERING_ROUNDS = 15


@dataclass(frozen=True)
class TopWords:
    """The h likeliest terms of each topic, as rows of the vocabulary, with equation 1's weights."""

    rows: Dense
    weights: Dense

    def vectors(self, words: Dense) -> Dense:
        """Equation 2: a topic is the weighted sum of its words."""
        vectors: Dense = np.einsum("th,thd->td", self.weights, words[self.rows])
        return vectors


def top_words(topics: Dense, count: int) -> TopWords:
    rows = np.argsort(-topics.T, axis=1, kind="stable")[:, :count]
    counts = np.take_along_axis(topics.T, rows, axis=1).astype(float)
    return TopWords(rows, counts / counts.sum(axis=1, keepdims=True))


def distances(documents: Dense, topics: Dense) -> Dense:
    """Equation 3, from each document to each topic."""
    found = [np.linalg.norm(topics - document, axis=1) for document in documents]
    return np.reshape(found, (len(documents), len(topics)))


def closeness(to_topics: Dense) -> Dense:
    """The repair: raw distances are all alike, so standardise them and take a softmax."""
    if not to_topics.size:
        return to_topics
    centred = to_topics - to_topics.mean(axis=1, keepdims=True)
    spread = centred.std(axis=1, keepdims=True)
    tells = spread > 1e-6  # a text with no known word is equally far from all
    return unit(np.exp(-centred / np.where(tells, spread, 1)) * tells)


def unit(rows: Dense) -> Dense:
    scaled: Dense = rows * inverse_root((rows * rows).sum(axis=-1, keepdims=True))
    return scaled


def word_directions(documents: Sparse) -> Dense:
    """The main right singular vectors, by randomised subspace iteration."""
    width = min(DIMENSIONS + _SPARE_DIMENSIONS, *documents.shape)
    basis = np.random.default_rng(0).standard_normal((documents.shape[0], width), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = np.linalg.qr(documents @ (documents.T @ basis))[0]
    projected = (documents.T @ basis).astype(float)
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    scale = inverse_root(squares * (squares > 1e-6 * squares[-1]))
    directions: Dense = projected @ (rotation * scale)[:, ::-1][:, :DIMENSIONS]
    return directions.astype(np.float32)


def clusters(points: Dense, count: int) -> Dense:
    """Spherical k-means from k-means++ seeds, as one row of 0 and 1 a point. None is empty."""
    random = np.random.default_rng(0)
    gaps = (points * points).sum(axis=1).astype(float)
    seeds: list[Dense] = []
    while len(seeds) < count and gaps.max() > 1e-3:
        seeds.append(points[random.choice(len(points), p=gaps**2 / (gaps**2).sum())])
        gaps = np.minimum(gaps, 1 - points @ seeds[-1])
    centres = np.array(seeds)
    for _ in range(_CLUSTERING_ROUNDS):
        members: Dense = np.eye(len(centres), dtype=np.float32)[(points @ centres.T).argmax(axis=1)]
        members = members[:, members.any(axis=0)]
        centres = unit(members.T @ points)
    return members
