"""An import read back from the graph, as the records that a reader would yield."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from lexigraph.records import DEFAULT_WEIGHT, Concept, Record, RelationColumns, Term

Run = Callable[..., list[Any]]  # runs a named statement
_AT_ONCE = 20_000


def members(run: Run, import_id: int) -> list[int]:
    """Neo4j's ids of the nodes that an import lists."""
    return list(run("refresh/members", import_id=import_id)[0]["nodes"])


def relations_at(
    run: Run, import_id: int, nodes: Iterable[int], incoming: bool = False
) -> Iterator[RelationColumns]:
    """The import's relations that start at the nodes and, if asked, those that end there."""
    for some in _in_batches(sorted(nodes)):
        starts, types, ends, weights = run(
            "refresh/relationships",
            import_id=import_id,
            nodes=some,
            incoming=incoming,
            default_weight=DEFAULT_WEIGHT,
        )[0]
        if starts:
            yield RelationColumns.of(starts, types, ends, weights)


def records(
    run: Run, import_id: int, nodes: Iterable[int], incoming: bool = False
) -> Iterator[Record]:
    """Those relations, with the nodes at both their ends."""
    reached = set(nodes)
    for columns in relations_at(run, import_id, reached.copy(), incoming):
        reached.update(columns.starts.tolist(), columns.ends.tolist())
        yield columns
    for some in _in_batches(sorted(reached)):
        terms, concepts = run("refresh/nodes", nodes=some)[0]
        yield from map(Term._make, terms)
        yield from (Concept(name, "Entity", number=number) for name, number in concepts)


def _in_batches(items: Sequence[int]) -> Iterator[Sequence[int]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))
