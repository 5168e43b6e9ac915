"""Chunks and names, as patterns over parts of speech."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from lexigraph.services.quizzes.linking.results import ChunkType, Number, Span
from lexigraph.services.quizzes.linking.tagging import NAME, NUMERAL, POSSESSIVE, Token
from lexigraph.services.quizzes.linking.word_classes import NOUN, closed_classes

_LETTERS = {
    "determiner": "D",
    "pronoun": "O",
    "preposition": "P",
    "conjunction": "C",
    "auxiliary": "X",
    "infinitive": "T",
    NUMERAL: "9",
    POSSESSIVE: "s",
    NAME: "N",
}
# Open classes keep their letters, and `|` stands for punctuation.
_NOUNS = r"D{0,2}(?:r?a|[nN9s]){0,8}[nN]"
_NOUNS_FRENCH = r"D{0,2}[a9]{0,3}[nN]{1,5}(?:r?a){0,2}"
_PATTERNS = {
    lang: re.compile(
        rf"(?P<PP>P{{1,2}}(?P<inner>{nouns}))|(?P<NP>{nouns})|(?P<NUM>9+)"
        r"|(?P<VP>T?(?:Xr?){0,3}v)|(?P<ADJP>r?a{1,4})|(?P<ADVP>r{1,3})"
    )
    for lang, nouns in (("en", _NOUNS), ("fr", _NOUNS_FRENCH))
}
_NAME = re.compile(r"N+(?:p{1,2}N+)?")
_CLAUSE = re.compile(r"C?(?:O|[D9ars]*[nN]+)r?(?:X|v.)|C?Or?v|[D9ars]*N+r?v|C.*[Xv]")


def spans(text: str, tokens: Sequence[Token], lang: str) -> Iterator[Span]:
    """Every name, then every chunk. A prepositional chunk gives its noun chunk too."""
    letters, places = _letters(tokens)

    def span(start: int, end: int, chunk: str, is_name: bool) -> Span:
        first, last = tokens[places[start]].start, tokens[places[end - 1]].end
        return Span(text[first:last], first, last, cast(ChunkType, chunk), is_name)

    particles = closed_classes(lang).particles
    marked = "".join(
        "p" if letter not in "|N" and tokens[place].key in particles else letter
        for letter, place in zip(letters, places, strict=True)
    )
    for match in _NAME.finditer(marked):
        yield span(*match.span(), "NP", True)
    for match in _PATTERNS.get(lang, _PATTERNS["en"]).finditer(letters):
        for group, chunk in ((str(match.lastgroup), str(match.lastgroup)), ("inner", "NP")):
            is_a_name = set(marked[slice(*match.span(group))]) <= set("DNp")
            if match[group] and not (chunk == "NP" and is_a_name):
                yield span(*match.span(group), chunk, False)


def chunk_type(tokens: Sequence[Token]) -> ChunkType | None:
    """The type of a whole option. `S` is a clause."""
    letters = _letters(tokens)[0].replace("|", "")[:40]
    if not letters:
        return None
    if set(letters) == {"9"}:
        return "NUM"
    if _CLAUSE.match(letters):
        return "S"
    first = letters.lstrip("r")[:1]
    if first and first in "TXvP":
        return "PP" if first == "P" else "VP"
    if re.search("[nN9OD]", letters.partition("P")[0]):
        return "NP"
    return "ADJP" if first else "ADVP"


def is_name(tokens: Sequence[Token]) -> bool:
    """Whether all of its content words are those of a name."""
    letters = _letters(tokens)[0]
    return "N" in letters and not re.search("[nvar]", letters) and letters.lstrip("|")[0] != "P"


def head(tokens: Sequence[Token], chunk: ChunkType | None, lang: str) -> Token | None:
    """The word on which the chunk's number or tense shows."""
    wanted = {"VP": ("v",), "S": ("v",), "ADJP": ("a",), "ADVP": ("r",)}.get(chunk or "")
    found = None
    for token in tokens:
        if token.tag in (wanted or (NOUN, NAME)):
            found = token
            if wanted or lang == "fr":
                break
        elif found and token.tag != POSSESSIVE and token.tag not in ("a", NUMERAL):
            break
    return found


def number(tokens: Sequence[Token], noun: Token | None, lang: str) -> Number | None:
    """None for a name or a list, and where the form does not tell."""
    closed = closed_classes(lang)
    if noun is None or any(token.tag == "conjunction" for token in tokens):
        return None
    if tokens[0].key in closed.plural_determiners:
        return "plural"
    if noun.tag != NOUN or not noun.usage.is_known:
        return None
    if noun.usage.lemma == noun.key or noun.key.endswith(("ing", "ed")):
        return None if noun.key.endswith(("s", "x")) and noun.key[-2:] != "ss" else "singular"
    return "plural" if lang == "en" or noun.key.endswith(("s", "x")) else "singular"


def _letters(tokens: Sequence[Token]) -> tuple[str, list[int]]:
    """One letter for each token or break, and the place of each letter's token."""
    letters, places = [], []
    for place, token in enumerate(tokens):
        for letter in ("" if token.joined else "|") + _LETTERS.get(token.tag, token.tag):
            letters.append(letter)
            places.append(place)
    return "".join(letters), places
