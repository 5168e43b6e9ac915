"""Terms that mean the same without being the same, by the encoder's vectors of single words."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.services.documents.model.rarity import language_of
from lexigraph.services.documents.model.space import unit
from lexigraph.services.documents.model.weights import Weights
from lexigraph.services.text.encoder import as_rows, shared_encoder
from lexigraph.services.text.languages import frequencies
from lexigraph.services.text.matrices import Dense

_CACHED_TERMS = 100_000
_USUAL_RANKS = 500, 10_100, 48  # 200 words of a language, neither function words nor rare
_SHRINKAGE = 2  # so few words give only a rough covariance


class KeyTerms(NamedTuple):
    weights: Dense
    vectors: Dense


class TermVectors:
    """Encodings of single words are all much alike, so those of usual words are whitened away."""

    def __init__(self, cache: Path) -> None:
        self._encoder = shared_encoder(cache)
        self._encodings = BatchCache(self._encode, _CACHED_TERMS)

    def prepare(self, terms: Iterable[str]) -> None:
        """Encode many at once, which is quicker."""
        self._encodings.get(terms)

    def of(self, terms: Weights) -> KeyTerms:
        mean, axes = self._whitening
        vectors = unit((self._rows(terms) - mean) @ axes)
        return KeyTerms(np.array(list(terms.values())), vectors)

    def _encode(self, terms: list[str]) -> dict[str, bytes]:
        return dict(zip(terms, self._encoder.start(terms)(), strict=True))

    def _rows(self, terms: Iterable[str]) -> Dense:
        return unit(as_rows(list(self._encodings.get(terms).values())).astype(float))

    @cached_property
    def _whitening(self) -> tuple[Dense, Dense]:
        rows = self._rows(word for lang in ("zh", "en", "fr") for word in _usual_words(lang))
        variances, axes = np.linalg.eigh(np.cov(rows.T))
        return rows.mean(axis=0), axes / np.sqrt(variances + _SHRINKAGE * variances.mean())


term_vectors = lru_cache(maxsize=2)(TermVectors)


def soft_cosine(a: KeyTerms, b: KeyTerms) -> float:
    """A cosine in which two terms match by the square of their likeness."""
    lengths = math.sqrt(_product(a, a) * _product(b, b))
    return min(1.0, _product(a, b) / lengths) if lengths else 0.0


def _product(a: KeyTerms, b: KeyTerms) -> float:
    return float(a.weights @ np.maximum(a.vectors @ b.vectors.T, 0) ** 2 @ b.weights)


def _usual_words(lang: str) -> Iterable[str]:
    words = (word for word in frequencies(lang) if word.isalpha() and len(word) > 1)
    return islice((word for word in words if language_of(word, lang) == lang), *_USUAL_RANKS)
