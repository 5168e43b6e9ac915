"""What the user can tell a reader."""

from dataclasses import dataclass

from lexigraph.queries.graph import Graph


@dataclass(frozen=True)
class ReadOptions:
    lang: str | None = None
    encoding: str | None = None
    graph: Graph | None = None  # for a reader that builds on what is imported already
    named: frozenset[str] = frozenset()  # the paths as given, unlike those found in a folder
