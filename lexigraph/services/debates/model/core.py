"""The full model of a debate's distinct texts, or of a sample of them when they are too many."""

from collections.abc import Sequence

import numpy as np

from lexigraph.services.debates.model.diffusion import diffuse, neighbour_graph, topicality
from lexigraph.services.text.comparison import Comparison
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import Dense
from lexigraph.services.text.network import Network
from lexigraph.services.text.reasons import Reasons
from lexigraph.services.text.results import Method

_TOPICAL_BOOST = 0.5
_NEIGHBOURHOOD_SHARE = 0.75


class Core:
    def __init__(self, texts: Sequence[Features], network: Network, method: Method) -> None:
        self._direct = direct = Comparison(texts, network, method, in_debate=True)
        self._share = 0.0
        if method != "paper":
            first_look = diffuse(neighbour_graph(direct.scores))
            direct.emphasise(1 + _TOPICAL_BOOST * topicality(direct.terms, first_look))
            self._share = _NEIGHBOURHOOD_SHARE * len(texts) / (len(texts) + 20)  # few say little
        self.graph = neighbour_graph(direct.scores)
        self.neighbourhood = diffuse(self.graph)
        self._trust = _trust(texts, direct.scores)
        trusted = self.neighbourhood * np.outer(self._trust, self._trust)
        self.scores: Dense = self._share * trusted + (1 - self._share) * direct.scores

    def reasons(self, i: int, j: int) -> Reasons:
        reasons = self._direct.reasons(i, j).scaled(1 - self._share)
        if self._share:
            trusted = self.neighbourhood[i, j] * self._trust[i] * self._trust[j]
            reasons.parts["neighbourhood"] = self._share * float(trusted)
        return reasons


def _trust(texts: Sequence[Features], scores: Dense) -> Dense:
    """Up to 1. A text of few words, or close to no other, has its neighbours partly by chance."""
    lengths = np.array([len(text.terms) + 1 for text in texts])
    nearness = np.sort(scores, axis=1)[:, -11:-1].sum(axis=1) + 1e-3
    trust: Dense = (lengths / lengths.max()) ** 0.04 * (nearness / nearness.max()) ** 0.1
    return trust
