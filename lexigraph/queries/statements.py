"""Statements are whole `.cypher` files, named by their path: `sources/list`.

Those on the way of a post say `replan=skip`: a new debate's counts change so fast that Neo4j would
plan them again every few seconds, while a class waits. Their first plan must suit any size.
"""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> str:
    return (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def statements_of(subject: str) -> list[str]:
    return sorted(f"{subject}/{path.stem}" for path in (_FOLDER / subject).glob("*.cypher"))
