"""What is kept of a text in order to compare it. None of it depends on other texts."""

import hashlib
import math
import sys
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from lexigraph.services.text.analysis import Analyser, Term
from lexigraph.services.text.languages import frequencies, grammar, is_infinitive

_HALF_WEIGHT_FREQUENCY = 1e-3
_VERB_FORMS = 10  # a verb counts as this much more frequent than its infinitive alone
_ADVERB_WEIGHT = 0.3
_COMPOUND_WEIGHT = 0.4  # its words count too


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


def lexical_features(texts: Sequence[str], analyser: Analyser) -> list[Features]:
    lang = analyser.lexicon.lang
    features = []
    for text, terms in zip(texts, analyser.terms_of_each(texts), strict=True):
        # "Pour" and "Me too" are all stop words, and still say something.
        terms = terms or replace(analyser, stop_words=False).terms(text)
        terms = [term for term in terms if term.key not in analyser.extra_stop_words]
        features.append(Features(text, term_weights(terms, lang), word_pairs(terms)))
    return features


def term_weights(terms: Sequence[Term], lang: str) -> dict[str, float]:
    """A term weighs more when it is rare in the language, repeated, and early in the text."""
    occurrences = [each for term in terms for each in (term, *term.parts)]
    counts = Counter(term.name for term in occurrences)
    weights: dict[str, float] = {}
    for term in occurrences:
        if term.name not in weights:
            weights[sys.intern(term.name)] = (
                (_COMPOUND_WEIGHT if term.parts else word_weight(term.key, lang))
                * (1 + math.log(counts[term.name]))
                * (1 + term.position / 20) ** -0.3
            )
    length = math.hypot(*weights.values())
    return {name: weight / length for name, weight in weights.items()}


@lru_cache(maxsize=200_000)
def word_weight(lemma: str, lang: str) -> float:
    """Up to 1: how much a word can tell of a text's subject."""
    frequency = frequencies(lang).get(lemma, 0) * (_VERB_FORMS if is_infinitive(lemma, lang) else 1)
    weight = _ADVERB_WEIGHT if lemma.endswith(grammar(lang).adverb_endings) else 1
    return weight * _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequency)


def word_pairs(terms: Sequence[Term]) -> tuple[str, ...]:
    names = [word.name for term in terms for word in term.parts or (term,)]
    return tuple(dict.fromkeys(sys.intern(f"{a}\t{b}") for a, b in pairwise(names)))
