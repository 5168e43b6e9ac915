"""How well rankings and groups agree with labelled themes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from math import comb

import numpy as np


def ranking_quality(
    labels: Sequence[Set[str]], rankings: Iterable[tuple[int, Sequence[int]]]
) -> tuple[float, float]:
    """The mean precision at 5 and average precision. Two texts are related if they share a label.

    Each ranking is a text's place in `labels`, and the places of the others, closest first. A
    text that is related to no other is not scored; at least one must be.
    """
    holders: dict[str, list[int]] = {}
    for place, own in enumerate(labels):
        for label in own:
            holders.setdefault(label, []).append(place)
    scores = []
    for place, ranking in rankings:
        related = np.zeros(len(labels), bool)
        for label in labels[place]:
            related[holders[label]] = True
        related[place] = False
        if related.any():
            hits = related[np.asarray(ranking, int)]
            precisions = hits.cumsum() / np.arange(1, len(hits) + 1)
            scores.append((hits[:5].sum() / 5, precisions @ hits / related.sum()))
    at_five, average = np.mean(scores, axis=0).tolist()
    return at_five, average


def adjusted_rand_index(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> float:
    """1 for the same grouping, and about 0 for one made by chance."""

    def pairs_together(groups: Iterable[Hashable]) -> int:
        return sum(comb(size, 2) for size in Counter(groups).values())

    a, b, pairs = pairs_together(ours), pairs_together(theirs), comb(len(ours), 2)
    both = pairs_together(zip(ours, theirs, strict=True))
    room = pairs * (a + b) - 2 * a * b
    return 2 * (pairs * both - a * b) / room if room else 1.0
