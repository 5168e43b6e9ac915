"""Learns how to combine the link attributes from the imported Wikipedia itself, with no ratings.

Two pages that link to each other are taken as related, and two pages drawn apart as unrelated.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.services.relatedness.catalogue import Catalogue
from lexigraph.services.relatedness.links import Page, Pages
from lexigraph.services.relatedness.results import LinkAttributes
from lexigraph.settings import write_privately

_MOST_PAGES = 20_000
_MOST_PAIRS, _FEWEST_PAIRS = 10_000, 10  # of each class
_FOLDS = 5
_PENALTY = 1e-3
Array = NDArray[Any]


@dataclass(frozen=True)
class LinkTraining:
    sources: list[str]
    pages: int
    pairs: int
    auc: float  # in cross-validation
    bias: float
    weights: dict[str, float]


def train(catalogue: Catalogue, pages: Pages, file: Path) -> LinkTraining:
    with progress.step("Learning from the links"):
        handles = catalogue.read("linking_pages", most=_MOST_PAGES)[0]["handles"]
        pairs, labels = _examples(list(pages.get(handles).values()))
        attributes = np.array([pages.attributes(*pair) for pair in pairs])
        folds = np.arange(len(labels)) % _FOLDS
        held_out = np.empty(len(labels))
        for fold in range(_FOLDS):
            fitted = _fit(attributes[folds != fold], labels[folds != fold])
            held_out[folds == fold] = fitted[0] + attributes[folds == fold] @ fitted[1:]
        bias, *weights = _fit(attributes, labels).round(4).tolist()
    wins = stats.mannwhitneyu(held_out[labels], held_out[~labels]).statistic
    auc = round(float(wins / labels.sum() / (~labels).sum()), 3)
    named = dict(zip(LinkAttributes._fields, weights, strict=True))
    result = LinkTraining(sorted(pages.sizes), pages.size, len(pairs), auc, bias, named)
    write_privately(file, json.dumps(vars(result), indent=2) + "\n")
    return result


def _examples(pages: list[Page]) -> tuple[list[tuple[Page, Page]], Array]:
    places = {page.number: place for place, page in enumerate(pages)}
    mutual = sorted(
        (place, places[other])
        for place, page in enumerate(pages)
        for other in np.intersect1d(page.incoming.keys, page.outgoing.keys).tolist()
        if places.get(other, -1) > place
    )
    chance = random.Random(0)
    related = [
        (pages[a], pages[b]) for a, b in chance.sample(mutual, min(len(mutual), _MOST_PAIRS))
    ]
    # The same pages in other pairs: being a large page must not pass for being related.
    seconds = chance.sample([b for _, b in related], len(related))
    unrelated = [
        (a, b)
        for (a, _), b in zip(related, seconds, strict=True)
        if a is not b and b.number not in a.outgoing.keys and b.number not in a.incoming.keys
    ]
    if len(unrelated) < _FEWEST_PAIRS:
        raise InputError("too few pages link to each other; run `lexigraph import wikipedia`")
    return related + unrelated, np.arange(len(related) + len(unrelated)) < len(related)


def _fit(attributes: Array, labels: Array) -> Array:
    """The bias, then the weights. Sharing more links can only raise a score."""
    inputs = np.column_stack([np.ones(len(labels)), attributes])

    def loss(weights: Array) -> tuple[float, Array]:
        totals, penalised = inputs @ weights, np.r_[0, weights[1:]]
        value = np.mean(np.logaddexp(0, totals) - labels * totals)
        gradient = inputs.T @ (special.expit(totals) - labels) / len(labels)
        return value + _PENALTY * penalised @ penalised / 2, gradient + _PENALTY * penalised

    names = ("bias", *LinkAttributes._fields)
    bounds = [(None if name.startswith(("bias", "union")) else 0, None) for name in names]
    return np.asarray(optimize.minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x)
