"""A text as its author meant it: no entities, no stray bytes, no line broken to fit a page."""

import html.entities
import statistics
import unicodedata
from functools import cache
from typing import Any

import regex

from lexigraph.services.text.languages import frequencies
from lexigraph.words import fold

HAN = regex.compile(r"\p{Han}")
# Without its semicolon, only a blank: "&copy=1" and "pros&notes" hold no entity.
_ENTITY = regex.compile(r"&(?:amp;)*(#?[0-9A-Za-z]{1,31};|nbsp)")
_INVISIBLE = regex.compile(r"[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffd\p{Cf}\p{Cs}]+")
_SOFT_BREAK = regex.compile(r"\xad\s*")
_SENTENCE_END = regex.compile(r"[.!?。！？…:：][\"'”’»」』)）\s]*$", regex.REVERSE)
_LAST_LETTERS = regex.compile(r"(\p{L}+)(-?)$", regex.REVERSE)
_FIRST_LETTERS = regex.compile(r"\p{Ll}+")
_FULL_LINE = 0.7  # of the text's median line


def clean(text: str) -> str:
    """One paragraph a line. Case, script and punctuation stay, so that it can be shown."""
    text = _ENTITY.sub(_character, text) if "&" in text else text
    text = _INVISIBLE.sub("", _SOFT_BREAK.sub("", text))
    return _unwrapped(unicodedata.normalize("NFC", text))


def simplified(text: str) -> str:
    """Traditional Chinese in simplified characters; anything else as it is."""
    return _converter().convert(text) if HAN.search(text) else text


def folded(text: str) -> str:
    """The same for a clean text in either Chinese script, either case and either width."""
    return fold(simplified(text))


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def _character(entity: regex.Match[str]) -> str:
    name = entity[1]
    is_known = name == "nbsp" or name[0] == "#" or name in html.entities.html5
    return html.unescape(f"&{name}") if is_known else f"&{name}"


def _unwrapped(text: str) -> str:
    given = [line for line in text.splitlines() if line.strip()]
    if not given:
        return ""
    lines = [" ".join(line.split()) for line in given]
    full = _FULL_LINE * statistics.median(map(len, lines))
    parts = [lines[0]]
    for line, following, indented in zip(lines, lines[1:], given[1:], strict=False):
        if _breaks_a_word(line, following):
            parts[-1] = line.removesuffix("-")
        elif len(line) < full or indented[0] == "\u3000" or _SENTENCE_END.search(line):
            parts.append("\n")
        elif not (line[-1] == "-" or (HAN.search(line) and HAN.search(following))):
            parts.append(" ")
        parts.append(following)
    return "".join(parts)


def _breaks_a_word(line: str, following: str) -> bool:
    """Whether the whole is a likelier word than its halves: "govern|ment", but not "in|to"."""
    second = _FIRST_LETTERS.match(following)
    first = second and _LAST_LETTERS.search(line)
    if not (first and second):
        return False
    whole, *halves = map(_frequency, (first[1] + second[0], first[1], second[0]))
    return whole > (0 if first[2] else min(halves))


def _frequency(word: str) -> float:
    return max(frequencies(lang).get(fold(word), 0) for lang in ("en", "fr"))
