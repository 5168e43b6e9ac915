"""Scores pairs of documents, with a collection's model or with none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.services.documents.comparing import evaluation, explanation
from lexigraph.services.documents.comparing.methods import Method, method_named
from lexigraph.services.documents.comparing.results import (
    Calibration,
    Comparison,
    Evaluation,
    Explanation,
)
from lexigraph.services.documents.comparing.signals import SIGNALS, Profile, encode_all
from lexigraph.services.documents.model.analysis import Segmenter
from lexigraph.services.documents.model.model import Model, Options

Pairs = Sequence[Sequence[str]]
_CHARACTERS_AT_ONCE = 300_000


@dataclass(frozen=True)
class Comparer:
    """A `threshold` of None is the method's own."""

    model: Model | None
    cache: Path

    def compare(
        self, pairs: Pairs, method: str = "best", threshold: float | None = None
    ) -> Comparison:
        chosen = method_named(method, threshold)
        scores = tuple(_score(_parts(a, b, chosen)) for a, b in self.profiles(pairs, chosen))
        similar = tuple(score >= chosen.threshold for score in scores)
        return Comparison(scores, similar, chosen.threshold, method)

    def explain(
        self, pairs: Pairs, method: str = "best", threshold: float | None = None
    ) -> list[Explanation]:
        limits.EXPLAINED.check(len(pairs), "the request")
        chosen = method_named(method, threshold)
        return [self._explained(a, b, chosen) for a, b in self.profiles(pairs, chosen)]

    def evaluate(
        self,
        pairs: Pairs,
        labels: Sequence[bool],
        method: str = "best",
        threshold: float | None = None,
    ) -> Evaluation:
        chosen = method_named(method, threshold)
        evaluation.check_labels(labels, len(pairs))
        return evaluation.evaluate(self.compare(pairs, method).scores, labels, chosen)

    def calibrate(self, pairs: Pairs, labels: Sequence[bool], method: str = "best") -> Calibration:
        """Find the threshold with the highest F on these pairs. Scores do not change."""
        evaluation.check_labels(labels, len(pairs), evaluation.FEWEST_TO_CALIBRATE)
        scores = self.compare(pairs, method).scores
        return evaluation.calibrate(scores, labels, method_named(method))

    def profiles(self, pairs: Pairs, method: Method) -> Iterator[tuple[Profile, Profile]]:
        """Each pair, ready for the method's signals. Only a few texts are held at a time."""
        _check(pairs)
        with progress.step("Comparing", len(pairs)) as advance:
            for batch, texts in _batches(pairs):
                known = {t: Profile(self._segmenter.analyse_one(t), self.model) for t in texts}
                if _encodes(method):
                    encode_all(list(known.values()), self.cache)
                for a, b in batch:
                    yield known[a], known[b]
                    advance(1)

    def _explained(self, a: Profile, b: Profile, method: Method) -> Explanation:
        parts = _parts(a, b, method)
        score = _score(parts)
        return Explanation(
            score,
            score >= method.threshold,
            method.threshold,
            method.name,
            {name: round(part / score, 4) if score else 0.0 for name, part in parts.items()},
            explanation.shared_topics(a, b),
            explanation.shared_terms(a, b),
            explanation.closest_passages(a, b, self._segmenter, _encodes(method)),
        )

    @property
    def _segmenter(self) -> Segmenter:
        return (self.model.options if self.model else Options()).segmenter


def _check(pairs: Pairs) -> None:
    limits.PAIRS.check(len(pairs), "the request")
    for number, pair in enumerate(pairs, 1):
        if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(t, str) for t in pair):
            raise InputError(f"pair {number} is not two texts")
        limits.DOCUMENT.check(max(map(len, pair)), f"a text of pair {number}")


def _batches(pairs: Pairs) -> Iterator[tuple[Pairs, set[str]]]:
    first, size, texts = 0, 0, set[str]()
    for end, pair in enumerate(pairs, 1):
        size += sum(len(text) for text in pair if text not in texts)
        texts.update(pair)
        if size > _CHARACTERS_AT_ONCE or end == len(pairs):
            yield pairs[first:end], texts
            first, size, texts = end, 0, set()


def _encodes(method: Method) -> bool:
    return "meaning" in method.weights


def _parts(a: Profile, b: Profile, method: Method) -> dict[str, float]:
    """What each signal adds to the score. One that cannot tell leaves its weight to the others."""
    if a.document.text > b.document.text:  # or rounding could tell the two orders apart
        a, b = b, a
    values = {name: SIGNALS[name](a, b) for name in method.weights}
    told = {name: value for name, value in values.items() if value is not None}
    total = math.fsum(method.weights[name] for name in told)
    return {name: value * method.weights[name] / total for name, value in told.items()}


def _score(parts: dict[str, float]) -> float:
    return round(min(1.0, math.fsum(parts.values())), 9)
