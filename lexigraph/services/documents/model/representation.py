"""What a collection keeps of each document, so that a search is two dot products."""

import heapq
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse

from lexigraph.services.documents.model import space
from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.model import Model
from lexigraph.services.documents.model.passages import encode, passages
from lexigraph.services.documents.model.weights import term_weights
from lexigraph.services.text.matrices import Dense, Sparse, unit_rows

COLUMNS = 2**22  # terms are hashed, so that names never seen in training count too
_MOST_TERMS = 400
_WORDS, _ENCODER, _TOPICS = 0.65, 0.3, 0.05


@dataclass(frozen=True)
class Represented:
    """A row for each document. Two of them score `words · words + dense · dense`."""

    words: Sparse
    dense: Dense
    distances: Dense  # to each topic
    shares: Dense  # of each topic; they sum to 1, or to 0 if no term is known


def represent(
    documents: Sequence[Analysed], model: Model, cache: Path, method: str = "best"
) -> Represented:
    counts = model.counts(documents)
    distances = model.distances(counts)
    if method in ("paper", "doc2vec"):
        words = sparse.csr_array((len(documents), COLUMNS))
        vectors = model.paper_vectors(documents)
        distances = model.paper_distances(vectors)
        dense = space.unit(distances if method == "paper" else vectors)
    elif method == "lexical":
        words, dense = _hashed_terms(documents, model), np.zeros((len(documents), 0))
    else:
        words = math.sqrt(_WORDS) * _hashed_terms(documents, model)
        leads = encode([next(islice(passages(d.text), 1), "") for d in documents], cache)
        topics = space.closeness(distances)
        dense = np.hstack([math.sqrt(_ENCODER) * leads, math.sqrt(_TOPICS) * topics])
    parts = words, dense, distances, model.shares(counts)
    return Represented(*(part.astype(np.float32) for part in parts))


def _hashed_terms(documents: Sequence[Analysed], model: Model) -> Sparse:
    columns: list[int] = []
    values: list[float] = []
    ends = [0]
    for document in documents:
        weights = term_weights(document, model.rarity)
        terms = heapq.nlargest(_MOST_TERMS, weights, key=weights.__getitem__)
        columns += [zlib.crc32(term.encode()) % COLUMNS for term in terms]
        values += map(weights.__getitem__, terms)
        ends.append(len(columns))
    parts = np.array(values, float), np.array(columns, np.int32), np.array(ends, np.int32)
    matrix = sparse.csr_array(parts, shape=(len(documents), COLUMNS))
    matrix.sum_duplicates()
    return unit_rows(matrix)
