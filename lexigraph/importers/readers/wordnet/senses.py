"""What the two forms of a wordnet have in common."""

import math

from lexigraph import relations
from lexigraph.records import DEFAULT_WEIGHT, Relation


def sense_weight(rank: int, times_tagged: int = 0) -> int:
    """WordNet has no weights. A word's first senses, and those often met in text, weigh more."""
    return max(1, round(DEFAULT_WEIGHT / rank + 10 * math.sqrt(times_tagged)))


class Pointers:
    """Wordnets give most relations from both ends. One is kept: `IS_A`, never `HAS_KIND`."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, str, str]] = set()

    def new(self, start: str, name: str, end: str, line: int) -> Relation | None:
        kind = relations.TYPES.get(name)
        if kind and (not kind.is_primary or (kind.inverse == name and end < start)):
            start, name, end = end, kind.inverse, start
        if start == end or (key := (start, name, end)) in self._seen:
            return None
        self._seen.add(key)
        return Relation(start, name, end, DEFAULT_WEIGHT, line)
