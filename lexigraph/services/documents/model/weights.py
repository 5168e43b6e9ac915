"""A document as weighted terms, characters and phrases, each of unit length."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.cleaning import HAN
from lexigraph.services.documents.model.rarity import Rarity, run_rarity
from lexigraph.services.text.spelling import letter_runs

Weights = Mapping[str, float]
_KEY_TERMS = 40


def term_weights(document: Analysed, rarity: Rarity) -> dict[str, float]:
    """TF-IDF. A term also weighs more for coming early, where news says what happened."""
    terms = document.terms
    first = dict(zip(reversed(terms), range(len(terms) - 1, -1, -1), strict=True))
    return normalised(
        {
            term: (1 + math.log(count))
            * rarity.of(term, document.lang)
            * (1 + first[term] / 20) ** -0.3
            for term, count in Counter(terms).items()
        }
    )


def heaviest(terms: Weights, count: int = _KEY_TERMS) -> dict[str, float]:
    """The key terms. Loose matches keep to them, or any two long texts would be alike."""
    return {term: terms[term] for term in heapq.nlargest(count, terms, key=terms.__getitem__)}


def character_weights(terms: Weights, lang: str) -> dict[str, float]:
    """Each term's weight, spread over its Chinese characters or its runs of letters."""
    squares: dict[str, float] = defaultdict(float)
    for term, weight in terms.items():
        runs = letter_runs(term) or (term,)
        for run in runs:
            squares[run] += weight * weight / len(runs)
    return normalised(
        {run: math.sqrt(square * run_rarity(run, lang)) for run, square in squares.items()}
    )


def phrase_weights(document: Analysed, terms: Weights) -> dict[str, float]:
    """Neighbouring words, or neighbouring Chinese characters, which mends a badly cut name."""
    phrases: dict[str, float] = {}
    for a, b in pairwise(document.terms):
        phrase = a[-1] + b[0] if HAN.match(a) else f"{a} {b}"
        phrases.setdefault(phrase, math.sqrt(terms[a] * terms[b]))
    for term in filter(HAN.match, terms):
        for a, b in pairwise(term):
            phrases[a + b] = max(phrases.get(a + b, 0), terms[term] / math.sqrt(len(term) - 1))
    return normalised(phrases)


def cosine(a: Weights, b: Weights) -> float:
    """Summed exactly, as the order of a set differs from one process to the next."""
    return math.fsum(a[key] * b[key] for key in a.keys() & b.keys())


def normalised(weights: Weights) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()}
