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
RELATIONS = Limit(10_000, "relations at a time")
PAGE = Limit(10_000, "results")
DEBATE = Limit(500_000, "contributions")
GROUPS = Limit(500, "different values")  # of the column that splits a file
METADATA = Limit(1_000_000, "characters")  # the other columns of a contribution, as JSON
SOURCE_TEXT = Limit(100_000, "characters")  # the text that a debate is about
STOP_WORDS = Limit(1_000, "words")
EXPECTED_THEMES = Limit(100, "themes")
LABEL = Limit(200, "characters")  # a theme's name, an expected theme, a stop word
PSEUDONYM = Limit(40, "characters")
PARTICIPANT_BODY = Limit(400_000, "bytes")
LINE = Limit(16_000_000, "characters a line")
PATHS = Limit(100, "paths")
SEEDS = Limit(200, "terms to spread from")
CYPHER_QUERY = Limit(100_000, "characters")
CYPHER_DEPTH = Limit(50, "levels of nesting")
CYPHER_RANGE = Limit(1_000_000, "numbers")
CYPHER_ROWS = Limit(10_000, "rows")
CYPHER_TIME = Limit(10, "seconds")
CYPHER_RESULT = Limit(50_000_000, "bytes")
