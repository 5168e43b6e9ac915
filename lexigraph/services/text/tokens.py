"""From a text to its words, each with its place."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from lexigraph.words import WORD, lookup_key

_WORD_OR_ADDRESS = regex.compile(rf"(?P<address>(?:https?://|www\.)[!-~]+)|{WORD.pattern}")
_LONGEST_WORD = 60  # a longer run of letters is cut: it could not be stored as a term
_HAN = regex.compile(r"\p{Han}")
_JOINER = regex.compile(r"[^\S\n\r]*|[-‐‑]|['’ʼ`´] ?")
_key = lru_cache(maxsize=50_000)(lookup_key)


class Word(NamedTuple):
    key: str
    start: int
    end: int
    joined: bool  # no punctuation parts it from the word before


def split_words(text: str) -> list[Word]:
    """The words of a text, less its web addresses. Chinese is segmented, in any language."""
    words: list[Word] = []
    for start, end in _spans(text):
        gap = text[words[-1].end : start] if words else "."
        joined = gap == " " or bool(_JOINER.fullmatch(gap))
        words.append(Word(_key(text[start:end]), start, end, joined))
    return words


def _spans(text: str) -> Iterator[tuple[int, int]]:
    has_chinese = _HAN.search(text)
    for match in _WORD_OR_ADDRESS.finditer(text):
        if match.lastgroup:
            continue
        if has_chinese and _HAN.search(match[0]):
            import rjieba  # loads its dictionary

            for _, start, end in rjieba.tokenize(match[0]):
                yield match.start() + start, match.start() + end
        else:
            for start in range(match.start(), match.end(), _LONGEST_WORD):
                yield start, min(start + _LONGEST_WORD, match.end())
