"""How well scores agree with labels (the paper's equations 5 to 7), and the best threshold."""

from collections.abc import Sequence

import numpy as np

from lexigraph.errors import InputError
from lexigraph.services.documents.comparing.methods import Method
from lexigraph.services.documents.comparing.results import Calibration, Evaluation
from lexigraph.services.text.matrices import Dense

FEWEST_TO_CALIBRATE = 5  # of each kind
_FOLDS = 5


def check_labels(labels: Sequence[bool], pairs: int, fewest: int = 1) -> None:
    if len(labels) != pairs:
        raise InputError(f"there are {pairs:,} pairs and {len(labels):,} labels")
    if any(label not in (True, False) for label in labels):
        raise InputError("a label is true for a similar pair, and false for any other")
    similar = sum(labels)
    if min(similar, pairs - similar) < fewest:
        raise InputError(
            f"{similar:,} of these {pairs:,} pairs are labelled similar; "
            f"give at least {fewest} similar and {fewest} not similar"
        )


def evaluate(scores: Sequence[float], labels: Sequence[bool], method: Method) -> Evaluation:
    found, truth = np.array(scores), np.array(labels, bool)
    said = found >= method.threshold
    right = int((said & truth).sum())
    return Evaluation(
        method.name,
        method.threshold,
        len(truth),
        precision=right / max(int(said.sum()), 1),
        recall=right / int(truth.sum()),
        f=f_measure(said, truth),
        auc=auc(found, truth),
    )


def calibrate(scores: Sequence[float], labels: Sequence[bool], method: Method) -> Calibration:
    found, truth = np.array(scores), np.array(labels, bool)
    threshold = best_threshold(found, truth)
    folds = np.argsort(np.lexsort((found, truth))) % _FOLDS  # each has pairs of both kinds
    others = [best_threshold(found[folds != n], truth[folds != n]) for n in range(_FOLDS)]
    return Calibration(
        threshold,
        evaluate(scores, labels, method),
        evaluate(scores, labels, method._replace(threshold=threshold)),
        f_measure(found >= np.array(others)[folds], truth),
    )


def f_measure(said: Dense, truth: Dense) -> float:
    return float(2 * (said & truth).sum() / (said.sum() + truth.sum()))


def auc(scores: Dense, truth: Dense) -> float:
    """The chance that a similar pair outscores another; a tie counts half."""
    others = np.sort(scores[~truth])
    beaten = others.searchsorted(scores[truth]) + others.searchsorted(scores[truth], "right")
    return float(beaten.mean() / (2 * len(others)))


def best_threshold(scores: Dense, truth: Dense) -> float:
    """The one with the highest F, halfway between two scores."""
    values = np.unique(scores)
    said = len(scores) - np.sort(scores).searchsorted(values)
    right = truth.sum() - np.sort(scores[truth]).searchsorted(values)
    best = int((right / (said + truth.sum())).argmax())
    return round(float(values[best] + values[max(best - 1, 0)]) / 2, 10)
