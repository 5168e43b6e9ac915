"""The topic map: a disc for each topic, sized by its share, as near its place as others allow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexigraph.services.documents.results import TopicSummary
from lexigraph.services.text.matrices import Dense

WIDTH, HEIGHT = 900, 720
_FILLED = 0.5  # of the map's area
_GAP, _LARGEST, _ROUNDS = 4, 150, 400


@dataclass(frozen=True)
class Bubble:
    x: float
    y: float
    radius: float
    hue: int  # related topics get related colours
    words: Sequence[tuple[str, float, float]]  # each with its size and the height of its middle


def lay_out(topics: Sequence[TopicSummary]) -> list[Bubble]:
    if not topics:
        return []
    areas = np.array([topic.share for topic in topics]) + 0.3 / len(topics)  # so that a word fits
    radii = np.sqrt(areas / areas.sum() * _FILLED * WIDTH * HEIGHT / math.pi).clip(max=_LARGEST)
    centres = _parted(np.array([[topic.x, topic.y] for topic in topics]), radii)
    return [
        Bubble(
            round(x, 1),
            round(y, 1),
            round(radius, 1),
            round(math.degrees(math.atan2(y - HEIGHT / 2, x - WIDTH / 2))) % 360,
            _words([term.term for term in topic.terms], y, radius),
        )
        for topic, (x, y), radius in zip(topics, centres.tolist(), radii.tolist(), strict=True)
    ]


def _parted(places: Dense, radii: Dense) -> Dense:
    """Discs that overlap push each other away."""
    low = radii[:, None] + _GAP
    high = np.array([WIDTH, HEIGHT]) - low
    centres: Dense = (
        low + places * (high - low) + np.random.default_rng(0).normal(size=places.shape)
    )
    for _ in range(_ROUNDS):
        away = centres[:, None] - centres
        distances = np.hypot(away[..., 0], away[..., 1]) + 1e-9
        overlaps = (radii[:, None] + radii + _GAP - distances).clip(min=0)
        np.fill_diagonal(overlaps, 0)
        centres = (centres + (away * (overlaps / distances)[..., None]).sum(axis=1) / 2).clip(
            low, high
        )
        if overlaps.max() < 1:
            break
    return centres


def _words(terms: Sequence[str], y: float, radius: float) -> list[tuple[str, float, float]]:
    def line(term: str, room: float, most: float, shift: float) -> tuple[str, float, float]:
        ems = sum(1 if letter > "\u2e80" else 0.6 for letter in term)
        return term, round(radius * min(room / ems, most), 1), round(y + radius * shift, 1)

    lines = (1.7, 0.5, -0.2), (1.5, 0.34, 0.35)
    return [line(term, *shape) for term, shape in zip(terms, lines, strict=False)]
