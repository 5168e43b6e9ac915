"""Likeness of spelling, which joins misspellings and words of one family."""

import unicodedata
from functools import lru_cache

import regex

from lexigraph.words import fold

_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_HAN = regex.compile(r"\p{Han}")


def unaccented(name: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", fold(name)))


@lru_cache(maxsize=30_000)
def letter_runs(name: str) -> dict[str, float]:
    """A word's runs of three to five letters, or its Chinese characters. A compound has none."""
    if " " in name:
        return {}
    if _HAN.match(name):
        return dict.fromkeys(name, 1.0)
    word = f" {unaccented(name)} "
    return {word[i : i + n]: 1.0 for n in (3, 4, 5) for i in range(len(word) - n + 1)}


def look_alike(a: str, b: str) -> bool:
    """Whether a reader would see one family, and not a chance ending in common."""
    ours, theirs = letter_runs(a).keys(), letter_runs(b).keys()
    return stem(a) == stem(b) or 3 * len(ours & theirs) > max(len(ours), len(theirs))


@lru_cache(maxsize=200_000)
def stem(name: str) -> str:
    """A coarse stand-in for `letter_runs`, where those would be too many."""
    return unaccented(name)[:5]
