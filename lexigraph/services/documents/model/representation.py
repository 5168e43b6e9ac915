"""What a collection keeps of each document, so that a search is two dot products."""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse

from lexigraph.services.documents.model import space
from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.cleaning import HAN, folded
from lexigraph.services.documents.model.model import Model
from lexigraph.services.documents.model.passages import encode, passages
from lexigraph.services.documents.model.weights import (
    Weights,
    character_weights,
    heaviest,
    term_weights,
)
from lexigraph.services.text.matrices import Dense, Sparse, unit_rows

COLUMNS = 2**22  # terms are hashed, so that names never seen in training count too
_MOST_TERMS = 400
_OPENING_PASSAGES = 4
_WORDS, _MEANING, _TOPICS = 0.7, 0.25, 0.05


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
    if method in ("paper", "doc2vec"):
        words = sparse.csr_array((len(documents), COLUMNS))
        vectors = model.paper_vectors(documents)
        distances = model.paper_distances(vectors)
        dense = space.unit(distances if method == "paper" else vectors)
    else:
        terms = [heaviest(term_weights(each, model.rarity), _MOST_TERMS) for each in documents]
        words, dense = _hashed(map(_with_characters, terms)), np.zeros((len(documents), 0))
        distances = model.distances(counts)
        if method == "best":
            meanings = encode(list(map(_lead, documents, terms)), cache)
            known = np.array([model.knows(each.lang) for each in documents])
            topics = space.closeness(distances) * known[:, None]
            words *= math.sqrt(_WORDS)
            dense = np.hstack([math.sqrt(_MEANING) * meanings, math.sqrt(_TOPICS) * topics])
    parts = words, dense, distances, model.shares(counts)
    return Represented(*(part.astype(np.float32) for part in parts))


def words_alone(query: Sparse) -> Sparse:
    """Scaled so that, against rows made for `best`, it scores as `lexical` does."""
    return unit_rows(query) / math.sqrt(_WORDS)


def _lead(document: Analysed, terms: Weights) -> str:
    """The first passage that is on the subject: some texts open with a header or a menu."""
    opening = list(islice(passages(document.text), _OPENING_PASSAGES))
    key_terms = heaviest(terms).items()
    held = [sum(w for term, w in key_terms if term in text) for text in map(folded, opening)]
    return next((p for p, weight in zip(opening, held, strict=True) if 2 * weight >= max(held)), "")


def _with_characters(terms: Weights) -> Weights:
    """Those of its Chinese key terms, weighing as much as these do: 医保 then finds 医疗保险."""
    chinese = {term: weight for term, weight in heaviest(terms).items() if HAN.match(term)}
    length = math.hypot(*chinese.values())
    characters = character_weights(chinese, "zh").items()
    return {**terms, **{f" {character}": weight * length for character, weight in characters}}


def _hashed(rows: Iterable[Weights]) -> Sparse:
    columns: list[int] = []
    values: list[float] = []
    ends = [0]
    for row in rows:
        columns += [zlib.crc32(term.encode()) % COLUMNS for term in row]
        values += row.values()
        ends.append(len(columns))
    parts = np.array(values, float), np.array(columns, np.int32), np.array(ends, np.int32)
    matrix = sparse.csr_array(parts, shape=(len(ends) - 1, COLUMNS))
    matrix.sum_duplicates()
    return unit_rows(matrix)
