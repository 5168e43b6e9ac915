"""A document as weighted terms, and as weighted characters."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.rarity import Rarity
from lexigraph.services.text.spelling import letter_runs

Weights = Mapping[str, float]


def term_weights(document: Analysed, rarity: Rarity) -> dict[str, float]:
    """TF-IDF, of unit length."""
    return _unit(
        {
            term: (1 + math.log(count)) * rarity.of(term, document.lang)
            for term, count in Counter(document.terms).items()
        }
    )


def character_weights(terms: Weights) -> dict[str, float]:
    """Each term's weight, spread over its Chinese characters or its runs of letters."""
    squares: dict[str, float] = defaultdict(float)
    for term, weight in terms.items():
        runs = letter_runs(term) or (term,)
        for run in runs:
            squares[run] += weight * weight / len(runs)
    return {run: math.sqrt(square) for run, square in squares.items()}


def cosine(a: Weights, b: Weights) -> float:
    """Summed exactly, so that the order of the two makes no difference."""
    return math.fsum(a[key] * b[key] for key in a.keys() & b.keys())


def _unit(weights: Weights) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()}
