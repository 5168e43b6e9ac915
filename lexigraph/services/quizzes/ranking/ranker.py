"""Two stages: a linear score picks a shortlist, and a small network orders it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from lexigraph.services.quizzes.ranking.features import company_features, pair_features
from lexigraph.services.quizzes.ranking.network import Network
from lexigraph.services.quizzes.ranking.pool import Asked
from lexigraph.services.quizzes.ranking.views import Floats

SHORTLIST = 40
STRANGERS = 30  # other questions' options beside each question's own, when the first stage learns
_SOFTENING = 2.0  # or most sound options would all be near 1


class Shortlist(NamedTuple):
    places: list[int]  # in the pool
    features: Floats
    first_scores: Floats  # of the whole pool


def best_places(asked: Asked, scores: Floats, count: int) -> list[int]:
    order = np.argsort(-scores, kind="stable")[: count + 1].tolist()
    return [place for place in order if place != asked.answer][:count]


def shortlist(asked: Asked, first: Network) -> Shortlist:
    scores = first.scores(asked.first_features)
    places = best_places(asked, scores, SHORTLIST)
    company = company_features(asked, places, first.weights, scores)
    return Shortlist(places, np.hstack([pair_features(asked, places), company]), scores)


def scores(asked: Asked, first: Network, second: Network) -> Sequence[float]:
    """From 0 to 1, for each option of the pool. The shortlisted ones come before all others."""
    places, features, first_scores = shortlist(asked, first)
    odds = second.scores(features).astype(np.float64)
    all_odds = first_scores.astype(np.float64) - first_scores[places[-1]] + odds.min() - 0.01
    all_odds[places] = odds
    return list(expit(all_odds).tolist())


def homogeneity(asked: Asked, first: Network) -> Sequence[float]:
    """From 0 to 1, for each option of the pool. It does not depend on the other options."""
    return list(expit(first.scores(asked.first_features) / _SOFTENING).tolist())
