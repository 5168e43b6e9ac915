"""Which of a node's neighbours to draw."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from lexigraph.relations import INCOMING
from lexigraph.services.exploration.rules import FAIR_WEIGHT, claim, trust
from lexigraph.services.text.lexicon import Link

_REPETITION = 0.88  # each neighbour of a type makes the next one count less
_TELLING = {"ASSOCIATED": 0.65}  # it says least of how two terms are related


class Ranked(NamedTuple):
    value: float
    id: str
    relations: tuple[str, ...]
    weight: float


def types_among(links: Iterable[Link]) -> tuple[str, ...]:
    counts = Counter(_said(link) for link in links if link.weight > 0)
    return tuple(sorted(counts, key=lambda said: (-counts[said], said)))


def ranked(links: Iterable[Link], types: Collection[str]) -> list[Ranked]:
    """Best first: those joined by several heavy relations, with room left for rarer types."""
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for link in links:
        if link.weight > 0 and (not types or _said(link).removeprefix(INCOMING) in types):
            known = weights[link.target]
            known[_said(link)] = max(link.weight, known.get(_said(link), 0))
    seen: Counter[str] = Counter()
    varied = []
    for each in sorted((_neighbour(*item) for item in weights.items()), reverse=True):
        varied.append(each._replace(value=each.value * _REPETITION ** seen[each.relations[0]]))
        seen[each.relations[0]] += each.relations[0] != "HAS_SENSE"  # every sense is worth seeing
    return sorted(varied, reverse=True)


def _neighbour(id: str, weights: dict[str, float]) -> Ranked:
    values = {said: trust(said) * math.log1p(w / FAIR_WEIGHT) for said, w in weights.items()}
    order = sorted(values, key=lambda said: (-values[said] * _TELLING.get(said, 1), said))
    return Ranked(sum(values.values()), id, tuple(order), weights[order[0]])


def _said(link: Link) -> str:
    return link.type if link.outgoing else claim(INCOMING + link.type)
