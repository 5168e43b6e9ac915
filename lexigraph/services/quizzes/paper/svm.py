"""A pairwise linear SVM: each distractor should outscore each non-distractor by a margin (4.3)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.quizzes.ranking.network import Example
from lexigraph.services.quizzes.ranking.views import Floats

_PENALTY = 1e-3
_ROUNDING = 0.05  # of the hinge's corner, so that a quasi-Newton method can minimise it


def scores(features: Floats, weights: Floats) -> Floats:
    return _tamed(features) @ weights


def fit(examples: Sequence[Example]) -> Floats:
    """The weights. Each question counts alike, however many candidates it has."""
    from scipy.optimize import minimize

    pairs = [_differences(each) for each in examples]
    differences = np.concatenate(pairs).astype(np.float64)
    shares = np.concatenate([np.full(len(each), 1 / max(1, len(each))) for each in pairs])
    shares /= len(pairs)
    scale = np.sqrt(shares @ differences**2) + 1e-3
    differences /= scale

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        short = np.maximum(0, 1 - differences @ weights)
        slopes = np.minimum(short / _ROUNDING, 1)
        value = shares @ (slopes * (short - slopes * _ROUNDING / 2))
        gradient = _PENALTY * weights - (shares * slopes) @ differences
        return value + _PENALTY * weights @ weights / 2, gradient

    found = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B")
    return np.asarray(found.x / scale, np.float32)


def _differences(example: Example) -> Floats:
    rows = _tamed(example.features)
    return (rows[example.wanted, None] - rows[None, ~example.wanted]).reshape(-1, rows.shape[1])


def _tamed(features: Floats) -> Floats:
    """Gloss overlaps run into the thousands, and Jiang-Conrath to a million."""
    return np.log1p(np.minimum(features, 1000))
