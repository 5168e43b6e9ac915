"""Brings a store up to date: each statement of `schema/` runs once on it, in order of name."""

from typing import TYPE_CHECKING

from filelock import FileLock

from lexigraph.errors import UnavailableError
from lexigraph.queries.statements import statements_of

if TYPE_CHECKING:
    from lexigraph.queries.graph import Graph

SCHEMA_VERSION = 1  # raised by a change that an earlier Lexigraph would misread


def migrate(graph: "Graph") -> None:
    """A statement must be harmless to run twice: an interrupted migration starts again."""
    if _pending(graph)[1]:
        with FileLock(graph.settings.folder("locks") / "schema"):  # or two commands deadlock
            applied, missing = _pending(graph)
            for name in missing:
                graph.write_repeatable(name)
            graph.read("store/await_indexes")
            graph.write("store/record_schema", version=SCHEMA_VERSION, applied=applied + missing)


def check_version(version: int, what: str) -> None:
    if version > SCHEMA_VERSION:
        raise UnavailableError(
            f"this {what} has schema version {version}, and this Lexigraph reads up to "
            f"{SCHEMA_VERSION}; upgrade Lexigraph"
        )


def _pending(graph: "Graph") -> tuple[list[str], list[str]]:
    """The statements that have run, and those that have not. A cluster's writer is asked."""
    found = graph.write_repeatable("store/schema")
    version, applied = found[0] if found else (SCHEMA_VERSION, [])
    check_version(version, "store")
    return applied, [name for name in statements_of("schema") if name not in applied]
