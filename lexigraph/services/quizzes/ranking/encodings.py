"""Sentence encodings of options and stems, and the map that brings out what options share."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.services.quizzes.ranking.views import Floats
from lexigraph.services.text.encoder import DIMENSIONS, as_rows, shared_encoder
from lexigraph.services.text.encoder_files import ENGLISH, MULTILINGUAL, Model

_CACHED = 200_000
_KEPT_DIMENSIONS = 128
_SMOOTHING = 0.1


def encoder_for(lang: str) -> Model:
    return ENGLISH if lang == "en" else MULTILINGUAL


class Encodings:
    """They depend on the text alone, so they outlive a version of the graph."""

    def __init__(self, cache: Path, model: Model) -> None:
        self.encoder = shared_encoder(cache, model)
        self.get = BatchCache(self._encode, _CACHED).get
        self.stored: Mapping[str, bytes] = {}  # common words, if they have been read from disk

    def rows(self, texts: Sequence[str]) -> Floats:
        encoded = self.get(texts)
        return unit(as_rows([encoded[text] for text in texts]))

    def _encode(self, texts: list[str]) -> dict[str, bytes]:
        stored = self.stored
        new = [text for text in texts if text not in stored]
        encoded = dict(zip(new, self.encoder.start(new)(), strict=True))
        return encoded | {text: stored[text] for text in texts if text in stored}


def unit(rows: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-9)[:, None], np.float32)


def project(rows: Floats, projection: Floats) -> Floats:
    return unit(rows @ projection[:-1] + projection[-1])


def fit_projection(rows: Floats, sizes: Sequence[int]) -> Floats:
    """Linear discriminant analysis, with a question's options as a class; the last row is a bias.

    It stretches the directions along which questions differ, and shrinks those along which the
    options of one question do: Paris and Rome come closer, and Paris and French move apart.
    """
    from scipy.linalg import eigh

    starts = np.cumsum([0, *sizes[:-1]])
    means = np.add.reduceat(rows, starts) / np.array(sizes, np.float32)[:, None]
    spread, centre = rows - np.repeat(means, sizes, axis=0), rows.mean(axis=0)
    within = spread.T @ spread / (len(rows) - len(sizes))
    within += _SMOOTHING * np.trace(within) / DIMENSIONS * np.eye(DIMENSIONS)
    ratios, directions = eigh(np.cov(means.T), within)
    ratios, directions = ratios[-_KEPT_DIMENSIONS:], directions[:, -_KEPT_DIMENSIONS:]
    weights = directions * np.sqrt(np.maximum(ratios, 0) / (2 * ratios + 1))
    return np.vstack([weights, -centre @ weights]).astype(np.float32)
