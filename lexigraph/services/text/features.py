"""What is kept of a text in order to compare it. None of it depends on other texts."""

import hashlib
import math
import sys
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lexigraph.services.text.analysis import Term

_HALF_WEIGHT_FREQUENCY = 5e-4
_COMPOUND_WEIGHT = 0.7  # its words count too


@dataclass(frozen=True)
class Features:
    text: str  # tidied
    terms: Mapping[str, float]  # by name, of unit length
    pairs: tuple[str, ...] = ()  # of content words that follow one another
    encoding: bytes | None = None

    @cached_property
    def digest(self) -> bytes:
        """The same for copies of a text. It also orders texts, whichever came first."""
        content = "\0".join((self.text, *self.terms)).encode()
        return hashlib.blake2b(content, digest_size=12).digest()


def tidy(text: str) -> str:
    """The text without differences that cannot be seen, nor halves of a surrogate pair."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return "\n".join(filter(None, lines)).encode(errors="replace").decode()


def term_weights(terms: Sequence[Term], frequencies: Mapping[str, float]) -> dict[str, float]:
    """A term weighs more when it is rare in the language, repeated, and early in the text."""
    occurrences = [each for term in terms for each in (term, *term.parts)]
    counts = Counter(term.name for term in occurrences)
    weights: dict[str, float] = {}
    for term in occurrences:
        if term.name not in weights:
            frequency = frequencies.get(term.key, 0)
            rarity = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequency)
            weights[sys.intern(term.name)] = (
                (_COMPOUND_WEIGHT if term.parts else rarity)
                * (1 + math.log(counts[term.name]))
                * (1 + term.position / 20) ** -0.3
            )
    length = math.hypot(*weights.values())
    return {name: weight / length for name, weight in weights.items()}


def word_pairs(terms: Sequence[Term]) -> tuple[str, ...]:
    names = [word.name for term in terms for word in term.parts or (term,)]
    return tuple(dict.fromkeys(sys.intern(f"{a}\t{b}") for a, b in pairwise(names)))
