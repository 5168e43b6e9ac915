"""An option as several short vectors, so that a pool is compared by a few matrix products.

Sparse features are hashed into a fixed width, each with a sign, so that collisions cancel out.
"""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.quizzes.linking.choice import trusted_ancestors
from lexigraph.services.quizzes.linking.results import Meaning
from lexigraph.services.quizzes.linking.word_classes import closed_classes
from lexigraph.services.quizzes.options import Kind, form_of
from lexigraph.services.text.languages import frequencies

WIDTHS = {
    "characters": 384,
    "words": 256,
    "edges": 128,
    "shape": 64,
    "value": 32,
    "taxonomy": 256,
    "types": 96,
}
Sparse = Mapping[str, float]
Floats = NDArray[np.float32]
_FIGURE = re.compile(r"\d[\d,]{0,20}(?:\.\d{1,9})?")
_RAREST = 1e-7
_WAVES = np.geomspace(0.15, 6, WIDTHS["value"] // 4)
_KINDS = get_args(Kind)
_ENDINGS = ("s", "ing", "ed", "ly")
_CLASSES = ("determiner", "pronoun", "preposition", "conjunction", "infinitive", "numeral")


def rarity(word: str, lang: str) -> float:
    """From about 0.2 for `the` to 1 for a word that is not among the 30,000 commonest."""
    return math.log(frequencies(lang).get(word, _RAREST)) / math.log(_RAREST)


def stem(word: str) -> str:
    return word[:7].removesuffix("s") if len(word) > 3 else word


def packed(text: str, words: Sequence[str], meanings: Sequence[Meaning], lang: str) -> bytes:
    """Every view, end to end, each of length 127 or, if there is nothing to say, 0."""
    spaced = f" {text.lower()} "
    grams = {spaced[i : i + n]: 1.0 for n in (3, 4) for i in range(len(spaced) - n + 1)}
    edges = {f"^{words[0]}": 1, f"{words[-1]}$": 1, f"{words[-1][-3:]}-": 0.7} if words else {}
    views = (
        _hashed(grams, "characters"),
        _hashed({stem(word): rarity(word, lang) for word in words}, "words"),
        _hashed(edges, "edges"),
        _shape(text, words, lang),
        _value(text),
        _hashed(_ancestry([m for m in meanings if not m.is_encyclopedic]), "taxonomy"),
        _hashed(_ancestry([m for m in meanings if m.is_encyclopedic]), "types"),
    )
    scaled = [view * (127 / (math.sqrt(view @ view) or 1)) for view in views]
    return np.asarray(np.rint(np.concatenate(scaled)), np.int8).tobytes()


def marks(text: str, words: Sequence[str], lang: str) -> list[bool]:
    """The habits of form that the options of one question tend to share."""
    opening = closed_classes(lang).tags.get(words[0], ()) if words else ()
    later = text.split()[1:]
    return [
        text[:1].isupper(),
        any(word[0].isupper() for word in later),
        bool(later) and all(word[0].isupper() for word in later),
        text.isupper(),
        text.endswith("."),
        text[:1].isdigit(),
        any(map(str.isdigit, text)),
        "," in text or ";" in text,
        "-" in text,
        any(mark in text for mark in "()/+=%$°"),
        any("conjunction" in closed_classes(lang).tags.get(word, ()) for word in words[1:]),
        *(name in opening for name in _CLASSES),
        *(bool(words) and words[-1].endswith(ending) for ending in _ENDINGS),
        bool(words) and words[0].endswith("ing"),
    ]


def _shape(text: str, words: Sequence[str], lang: str) -> Floats:
    kind = form_of(text).kind
    values = np.concatenate(
        [
            marks(text, words, lang),
            [text[:1].islower(), not text.endswith(".")],
            [kind == each for each in _KINDS],
            _binned(math.log(len(words) or 1) * 3, 9),
            _binned(math.log1p(len(text)) * 2.5 - 1.5, 11),
            _binned(max((rarity(word, lang) for word in words), default=1) * 8 - 2, 7),
        ]
    )
    shape = np.zeros(WIDTHS["shape"], np.float32)
    shape[: len(values)] = values
    return shape


def _binned(value: float, bins: int) -> Floats:
    """Near values share a bin or two."""
    return np.exp(-((np.arange(bins, dtype=np.float32) - min(value, bins)) ** 2) / 1.5)


def _value(text: str) -> Floats:
    """Waves along the first number and its logarithm: 1951 is near 1954, and 200 near 250."""
    value = form_of(text).value
    if value is None and (figure := _FIGURE.search(text)):
        value = float(figure[0].replace(",", ""))
    if value is None or not math.isfinite(value):
        return np.zeros(WIDTHS["value"], np.float32)
    angles = np.concatenate([_WAVES * math.asinh(value), _WAVES * min(abs(value), 1e6) / 16])
    return np.concatenate([np.cos(angles), np.sin(angles)]).astype(np.float32)


def _ancestry(meanings: Sequence[Meaning]) -> Sparse:
    """The ancestors of each meaning. A near, deep one of a usual meaning says most."""
    weights: dict[str, float] = defaultdict(float)
    for meaning in meanings:
        for top, steps in trusted_ancestors(meaning).items():
            if steps or meaning.kind != "Entity":
                depth = min(1, (top.min_depth + 0.5) / 5)
                weights[top.id] += meaning.share * depth * 0.8 ** abs(steps - 1)
    return {top: math.sqrt(weight) for top, weight in weights.items()}


def _hashed(features: Sparse, view: str) -> Floats:
    width = WIDTHS[view]
    codes = np.fromiter(map(_code, features), np.int64, len(features))
    values = np.fromiter(features.values(), np.float64, len(features))
    signed = np.where(codes & 1, values, -values)
    return np.bincount((codes >> 1) % width, signed, width).astype(np.float32)


@lru_cache(maxsize=100_000)
def _code(feature: str) -> int:
    # CRC-32 is linear, so texts that differ alike would collide alike without the product.
    return (crc32(feature.encode(errors="replace")) * 0x9E3779B1 >> 16) & 0xFFFFFFFF
