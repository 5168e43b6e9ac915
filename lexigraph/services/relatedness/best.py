"""`best`: a weighted mean of the signals that know both words. A missing one has no say."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.results import Evidence

Profiles = Mapping[str, Any]  # by signal


class Signal(NamedTuple):
    """`power` and `floor` bring the signals to one scale, so that any of them can be missing."""

    weight: float
    power: float = 1
    floor: float = 0  # a low value for unrelated words

    def scaled(self, value: float) -> float:
        return (float(max(value, 0) ** self.power) - self.floor) / (1 - self.floor)


SIGNALS = {
    "network": Signal(1, power=1 / 2),
    "glosses": Signal(1, power=1 / 3),
    "esa": Signal(0.5, power=1 / 2),
    "links": Signal(0.1),
    "encoder": Signal(0.7, floor=0.2),
    "definitions": Signal(0.7, floor=0.1),
}
# A network that says this much of both words needs little help from the other signals.
_RICH_STRENGTH, _RICH_WEIGHT = 1000, 8


class BestMeasure(Measure[Profiles]):
    def __init__(self, signals: Mapping[str, Measure[Any]]) -> None:
        self._signals = signals
        names = {name for each in signals.values() for name in (each.source or "").split(", ")}
        self.source = ", ".join(sorted(names - {""})) or None

    def profiles(self, words: Collection[str]) -> Mapping[str, Profiles]:
        found: dict[str, dict[str, Any]] = {}
        for name, signal in self._signals.items():
            for word, profile in signal.profiles(words).items():
                found.setdefault(word, {})[name] = profile
        return found

    def compare(self, a: Profiles, b: Profiles) -> float | None:
        both = "network" in a and "network" in b
        strength = min(a["network"].strength, b["network"].strength) if both else 0
        return combine(self.values(a, b), strength)

    def evidence(self, a: Profiles, b: Profiles) -> Evidence:
        values = self.values(a, b)
        if values.get("network") is None:
            return Evidence(parts=values)
        senses = self._signals["network"].evidence(a["network"], b["network"]).senses
        return Evidence(senses=senses, parts=values)

    def values(self, a: Profiles, b: Profiles) -> dict[str, float | None]:
        return {
            name: signal.compare(a[name], b[name]) if name in a and name in b else None
            for name, signal in self._signals.items()
        }


def combine(values: Mapping[str, float | None], strength: float) -> float | None:
    """`strength` is that of the word of which the network says less."""
    total = weights = 0.0
    for name, value in values.items():
        if value is not None:
            weight = SIGNALS[name].weight
            if name == "network":
                weight += _RICH_WEIGHT * strength / (strength + _RICH_STRENGTH)
            total += weight * SIGNALS[name].scaled(value)
            weights += weight
    return round(min(1.0, max(0.0, total / weights)), 6) if weights else None
