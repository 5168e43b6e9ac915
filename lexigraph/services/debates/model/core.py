"""The full model of a debate's distinct texts, or of a sample of them when they are too many."""

from collections.abc import Sequence

import numpy as np

from lexigraph.services.debates.model.diffusion import diffuse, neighbour_graph, topicality
from lexigraph.services.text.comparison import Comparison
from lexigraph.services.text.features import Features
from lexigraph.services.text.matrices import Dense, column_counts
from lexigraph.services.text.network import Network
from lexigraph.services.text.reasons import Reasons
from lexigraph.services.text.results import Method

_TOPICAL_BOOST = 0.5
_NEIGHBOURHOOD_SHARE = 0.8
_LEAST_AROUND = 0.25  # below it, two texts share no neighbourhood to speak of
_MOST_AROUND = 12
_TERMS_AROUND = 5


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

    def around(self, i: int, j: int) -> tuple[list[int], list[str]]:
        """The other texts in the neighbourhood of both, closest first, and their telling terms."""
        if not self._share or self.neighbourhood[i, j] < _LEAST_AROUND:
            return [], []
        closeness = self.neighbourhood[i] * self.neighbourhood[j]
        is_around = closeness >= self.neighbourhood[i, j] / 2
        is_around[[i, j]] = False
        weights = self.scores[i] * self.scores[j] * is_around
        texts = np.argsort(-weights.round(9), kind="stable")[: min(is_around.sum(), _MOST_AROUND)]
        terms = self._direct.terms
        local, counts = terms[texts], column_counts(terms)
        users = column_counts(local)
        excess = users / max(len(texts), 1) - counts / len(weights)
        merits = (local.sum(axis=0) * excess * (users / counts) ** 0.5 * (users > 1)).round(9)
        ranked = np.argsort(-merits, kind="stable")[: min((merits > 0).sum(), 3 * _TERMS_AROUND)]
        names = _distinct([self._direct.names[column] for column in ranked])
        return texts.tolist(), names[:_TERMS_AROUND]


def _distinct(names: Sequence[str]) -> list[str]:
    """`vote blanc` stands for `vote` and `blanc`, and takes the place of the first of them."""
    compounds = [name for name in names if " " in name]
    whole = (next((c for c in compounds if f" {name} " in f" {c} "), name) for name in names)
    return list(dict.fromkeys(whole))


def _trust(texts: Sequence[Features], scores: Dense) -> Dense:
    """Up to 1. A text of few words, or close to no other, has its neighbours partly by chance."""
    lengths = np.array([len(text.terms) + 1 for text in texts])
    nearness = np.sort(scores, axis=1)[:, -11:-1].sum(axis=1) + 1e-3
    trust: Dense = (lengths / lengths.max()) ** 0.04 * (nearness / nearness.max()) ** 0.1
    return trust
