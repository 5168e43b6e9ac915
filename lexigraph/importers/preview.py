"""What an import would change in its source."""

from dataclasses import dataclass

from lexigraph.importers import stored
from lexigraph.importers.staging import Staging, staged
from lexigraph.queries.graph import Graph
from lexigraph.records import local_name


@dataclass(frozen=True)
class Change:
    change: str  # added, removed or reweighted
    source: str
    relation: str
    target: str
    weight: float


@dataclass(frozen=True)
class Changes:
    added: int
    removed: int
    reweighted: int
    examples: list[Change]


def changes(graph: Graph, staging: Staging, source: str) -> Changes:
    before, after = str(staging.folder / "before"), str(staging.folder / "after")
    staging.run("triples", path=after)
    with staged(graph.settings) as present:
        found = graph.read("sources/import_id", source=source)
        import_id = found[0]["import_id"] if found else -1
        present.load(stored.records(graph.read, import_id, stored.members(graph.read, import_id)))
        present.resolve()
        present.run("triples", path=before)
    rows = staging.run("changes", before=before, after=after).fetchall()
    counts = {"added": 0, "removed": 0, "reweighted": 0} | {kind: n for kind, n, _ in rows}
    examples = [
        Change(kind, local_name(start), relation, local_name(end), weight)
        for kind, _, first in rows
        for start, relation, end, weight in first
    ]
    return Changes(**counts, examples=examples)
