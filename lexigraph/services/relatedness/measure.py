"""What every measure does: it profiles each word alone, then compares two profiles.

So a pair's score cannot depend on the other pairs, and a word is read once for all of its pairs.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, TypeVar

from lexigraph.services.relatedness.results import Evidence

Profile = TypeVar("Profile")
Pair = tuple[str, str]


class Measure(ABC, Generic[Profile]):
    source: str | None = None
    ic: str | None = None
    note: str | None = None

    @abstractmethod
    def profiles(self, words: Collection[str]) -> Mapping[str, Profile]:
        """The profile of each word that the measure knows."""

    @abstractmethod
    def compare(self, a: Profile, b: Profile) -> float | None: ...

    def evidence(self, a: Profile, b: Profile) -> Evidence:
        return Evidence()

    def scores(self, pairs: Sequence[Pair]) -> list[float | None]:
        known = self.profiles({word for pair in pairs for word in pair})
        return [
            self.compare(known[a], known[b]) if a in known and b in known else None
            for a, b in pairs
        ]


class Lacking(Measure[None]):
    """A measure whose source is not imported. It knows no word."""

    def __init__(self, needs: str, format: str) -> None:
        self.note = f"this measure needs {needs}; run `lexigraph import {format}`"

    def profiles(self, words: Collection[str]) -> Mapping[str, None]:
        return {}

    def compare(self, a: None, b: None) -> None:
        return None
