"""How large an input may be. docs/reference.md repeats this table."""

from typing import NamedTuple

from lexigraph.errors import LimitError


class Limit(NamedTuple):
    most: int
    unit: str

    def check(self, size: int, what: str) -> None:
        if size > self.most:
            raise LimitError(f"{what} is past the limit of {self.most:,} {self.unit}")


TEXT = Limit(20_000, "characters")
NAME = Limit(1_000, "characters")  # Neo4j indexes keys of up to about 8 kB
REQUEST_BODY = Limit(50_000_000, "bytes")
PAIRS = Limit(10_000, "pairs")
PAGE = Limit(10_000, "results")
DEBATE = Limit(500_000, "contributions")
METADATA = Limit(1_000_000, "characters")  # the other columns of a contribution, as JSON
LINE = Limit(16_000_000, "characters a line")
