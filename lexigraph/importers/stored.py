"""An import read back from the graph, as the records that a reader would yield."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from lexigraph.records import DEFAULT_WEIGHT, Concept, Record, RelationColumns, Term

Run = Callable[..., list[Any]]  # runs a named statement
_AT_ONCE = 20_000


def members(run: Run, import_id: int) -> list[int]:
    """Neo4j's ids of the nodes that an import lists."""
    return list(run("refresh/members", import_id=import_id)[0]["nodes"])


def relations(
    run: Run, statement: str, import_id: int, nodes: Iterable[int], **more: Any
) -> Iterator[RelationColumns]:
    """The relations that a statement of `refresh/` finds at the nodes."""
    for some in _in_batches(sorted(nodes)):
        starts, types, ends, weights = run(
            statement, import_id=import_id, nodes=some, default_weight=DEFAULT_WEIGHT, **more
        )[0]
        if starts:
            yield RelationColumns.of(starts, types, ends, weights)


def ends_of(columns: RelationColumns) -> set[int]:
    return {*columns.starts.tolist(), *columns.ends.tolist()}


def with_their_nodes(
    run: Run, found: Iterable[RelationColumns], nodes: Iterable[int] = ()
) -> Iterator[Record]:
    reached = set(nodes)
    for columns in found:
        reached |= ends_of(columns)
        yield columns
    for some in _in_batches(sorted(reached)):
        terms, concepts = run("refresh/nodes", nodes=some)[0]
        yield from map(Term._make, terms)
        yield from (Concept(name, "Entity", number=number) for name, number in concepts)


def records(run: Run, import_id: int, nodes: Collection[int]) -> Iterator[Record]:
    """The nodes, the import's relations that start at them, and the nodes that those lead to."""
    return with_their_nodes(run, relations(run, "refresh/outgoing", import_id, nodes), nodes)


def _in_batches(items: Sequence[int]) -> Iterator[Sequence[int]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))
