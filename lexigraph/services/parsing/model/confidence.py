"""How likely a parse is to be what was meant.

The network's odds hold for questions like those it learnt from. Words that it never saw lower them.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import Floats

UNDERSTOOD = 0.5  # the least confidence at which a question is answered

_TEMPERATURE = 1.8  # the network is surer than it is right
_FAMILIAR = 0.7  # a word this close to a known one is as good as known
_IGNORED_COST = 4.0
_NAME_GAIN, _NAME_GAIN_COST = 3.0, 0.5


class Role(IntEnum):
    """What a strange word does, and its cost in log odds for each unit short of _FAMILIAR."""

    ASIDE = 4  # before or after what matters, as "please" is
    ANCHOR = 8
    PASSED_OVER = 16  # among the anchors, where it likely changes the meaning: "second", "not"


class Stranger(NamedTuple):
    """A word that is not in the vocabulary, and that the tree does not use as a name or a cue."""

    place: int
    closeness: float  # the cosine to the closest known word
    role: Role
    is_ignored: bool  # it names an entity or cues a predicate, and the tree has neither

    @property
    def is_familiar(self) -> bool:
        return self.closeness >= _FAMILIAR and not self.is_ignored


def role(place: int, anchors: Collection[int]) -> Role:
    if place in anchors:
        return Role.ANCHOR
    return Role.PASSED_OVER if max(1, min(anchors) - 1) <= place < max(anchors) else Role.ASIDE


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
        odds -= stranger.role * max(0, _FAMILIAR - stranger.closeness)
        odds -= _IGNORED_COST * stranger.is_ignored
    return float(1 + np.tanh(odds / 2)) / 2
