"""The four methods: the signals that each one weighs, and the score from which it says yes."""

from collections.abc import Mapping
from typing import NamedTuple

from lexigraph.errors import InputError


class Method(NamedTuple):
    name: str
    weights: Mapping[str, float]  # by signal
    threshold: float


_METHODS = (
    Method(
        "best",
        {
            "words": 0.05,
            "characters": 0.3,
            "phrases": 0.15,
            "related": 0.25,
            "meaning": 0.2,
            "topics": 0.05,
        },
        0.3,
    ),
    Method("lexical", {"words": 0.25, "characters": 0.5, "phrases": 0.25}, 0.2),
    Method("paper", {"distances": 1}, 0.65),  # as published; benchmarks chose the others
    Method("doc2vec", {"doc2vec": 1}, 0.33),
)
METHODS = tuple(method.name for method in _METHODS)


def method_named(name: str, threshold: float | None = None) -> Method:
    if name not in METHODS:
        raise InputError(f"{name[:40]!r} is not a method; choose among {', '.join(METHODS)}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError("a threshold is a number from 0 to 1")
    method = _METHODS[METHODS.index(name)]
    return method if threshold is None else method._replace(threshold=threshold)
