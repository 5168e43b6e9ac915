"""How large an input may be. docs/reference.md is written from this table."""

from collections.abc import Mapping
from typing import NamedTuple

from lexigraph.errors import LimitError


class Limit(NamedTuple):
    most: int
    unit: str
    of: str = ""

    def check(self, size: int, what: str) -> None:
        if size > self.most:
            raise LimitError(f"{what} is past the limit of {self.most:,} {self.unit}")


TEXT = Limit(20_000, "characters", "A contribution, or a text to compare")
NAME = Limit(1_000, "characters", "A name or an id")  # Neo4j indexes keys of up to about 8 kB
REQUEST_BODY = Limit(50_000_000, "bytes", "A request's body")
PAIRS = Limit(10_000, "pairs", "Pairs in a request")
RELATIONS = Limit(10_000, "relations at a time", "Relations to add")
PAGE = Limit(10_000, "results", "A page of results")
DEBATE = Limit(500_000, "contributions", "A debate")
GROUPS = Limit(500, "different values", "Groups in one file")
METADATA = Limit(1_000_000, "characters", "A contribution's other columns, as JSON")
NESTING = Limit(100, "levels of nesting", "Their depth, or that of a document's fields")
SOURCE_TEXT = Limit(100_000, "characters", "The text that a debate is about")
STOP_WORDS = Limit(1_000, "words", "A debate's stop list")
EXPECTED_THEMES = Limit(100, "themes", "Expected themes")
LABEL = Limit(200, "characters", "A theme's name, an expected theme, a stop word")
PSEUDONYM = Limit(40, "characters", "A pseudonym")
PARTICIPANT_BODY = Limit(400_000, "bytes", "A request's body, without the owner's token")
BANK = Limit(50_000, "questions", "A question bank")
BANK_FILE = Limit(100_000_000, "bytes", "Its file, unpacked")
OPTIONS = Limit(50, "options", "A question")
CANDIDATES = Limit(20_000, "candidates", "Candidates to rank")
SUGGESTIONS = Limit(50, "suggestions", "Suggestions for a question")
DOCUMENT = Limit(2_000_000, "characters", "A document")
COLLECTION = Limit(500_000, "documents", "A collection")
EXPLAINED = Limit(100, "pairs to explain", "Pairs of documents in a request")
TOPICS = Limit(500, "topics", "A collection's topics")
TOP_WORDS = Limit(200, "words", "The top words of a topic")
LINE = Limit(16_000_000, "characters a line", "An imported file")
PATHS = Limit(100, "paths", "Paths between two terms")
SEEDS = Limit(200, "terms to spread from", "Activation")
CYPHER_QUERY = Limit(100_000, "characters", "A Cypher query")
CYPHER_DEPTH = Limit(50, "levels of nesting", "Its brackets")
CYPHER_RANGE = Limit(1_000_000, "numbers", "Its `range()` outside `UNWIND`")
CYPHER_ROWS = Limit(10_000, "rows", "Its result")
CYPHER_TIME = Limit(10, "seconds", "Its time")
CYPHER_RESULT = Limit(50_000_000, "bytes", "Its result, as JSON")
QUESTION_WORDS = Limit(100, "words", "A question to parse")
QUESTION = Limit(2_000, "characters", "Its length")
QUESTIONS = Limit(10_000, "questions", "Questions in a request")
PROGRAM = Limit(20_000, "characters", "A program")
PROGRAM_DEPTH = Limit(100, "levels of nesting", "Its depth")
PROGRAM_NODES = Limit(300, "predicates", "A program to run")
PROGRAM_TIME = Limit(30, "seconds", "Its time")
GEOBASE = Limit(10_000_000, "bytes", "A geobase")
DOMAIN = Limit(1_000_000, "bytes", "A domain file")
DOMAIN_PREDICATES = Limit(500, "predicates", "Its predicates")
ENTITY_NAMES = Limit(500_000, "names", "A domain's entities, or a names file")
PARSER_LABELS = Limit(500, "labels", "A parser's predicates, and constants that have no name")
EXAMPLES = Limit(200_000, "examples", "A file of examples")


def check_nesting(fields: Mapping[str, object], what: str) -> None:
    """JSON that is nested too deep could be stored, but never sent back."""
    depth, level = 1, list(fields.values())
    while nested := [value for value in level if isinstance(value, dict | list | tuple)]:
        level = [each for v in nested for each in (v.values() if isinstance(v, dict) else v)]
        depth += 1
    NESTING.check(depth, what)
