"""How likely a parse is to be what was meant.

The network's odds hold for questions like those it learnt from. Words that it never saw lower them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import Floats

UNDERSTOOD = 0.5  # the least confidence at which a question is answered

_TEMPERATURE = 1.8  # the network is surer than it is right
_FAMILIAR = 0.7  # a word this close to a known one is as good as known
_ANCHOR_COST, _ASIDE_COST = 8.0, 4.0  # in log odds, for each unit that a word falls short of that
_IGNORED_NAME_COST = 4.0
_NAME_GAIN, _NAME_GAIN_COST = 3.0, 0.5


class Stranger(NamedTuple):
    """A word that is not in the vocabulary, nor a cue, nor a name that the tree uses."""

    place: int
    closeness: float  # the cosine to the closest known word
    is_anchor: bool
    is_name: bool

    @property
    def is_familiar(self) -> bool:
        return self.closeness >= _FAMILIAR and not self.is_name


class Meanings:
    """The words of the vocabulary, as the encoder sees them."""

    def __init__(self, vectors: Floats) -> None:
        self._centre = vectors.sum(axis=0) / (len(vectors) + 1)
        self._vectors = unit(vectors - self._centre)

    def closeness(self, state: Floats) -> Floats:
        """A cosine for each word."""
        return self._vectors @ unit(unit(state) - self._centre)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-6))


def confidence(
    same: Sequence[float], others: Sequence[float], strangers: Sequence[Stranger], name_gain: float
) -> float:
    """`same` are the scores of the program's alignments, and `others` those of other trees.

    `name_gain` is how much better the question would score if its strangers named entities.
    """
    for_it, against = (
        np.logaddexp.reduce(np.array(scores) / _TEMPERATURE)
        for scores in (same, [*others, 0])  # 0 is the score of no tree at all
    )
    odds = for_it - against - _NAME_GAIN_COST * max(0, name_gain - _NAME_GAIN)
    for stranger in strangers:
        cost = _ANCHOR_COST if stranger.is_anchor else _ASIDE_COST
        odds -= (
            cost * max(0, _FAMILIAR - stranger.closeness) + _IGNORED_NAME_COST * stranger.is_name
        )
    return float(1 + np.tanh(odds / 2)) / 2
