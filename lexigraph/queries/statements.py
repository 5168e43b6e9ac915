"""Statements are whole `.cypher` files, named by their path: `sources/list`."""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> str:
    return (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def statements_of(subject: str) -> list[str]:
    return sorted(f"{subject}/{path.stem}" for path in (_FOLDER / subject).glob("*.cypher"))
