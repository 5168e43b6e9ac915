"""Relations in Python objects. Each kind is told by its shape, so no library is imported for it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lexigraph.errors import InputError
from lexigraph.importers.own.claims import Claim
from lexigraph.importers.own.table import COLUMNS, find_columns
from lexigraph.tables import Table

_UNNAMED_RELATION = "ASSOCIATED"


def claims_in(data: Any) -> Iterator[Claim]:
    """From a pandas DataFrame, a networkx graph, a py2neo Subgraph, or tuples or mappings."""
    if hasattr(data, "itertuples"):
        rows = _from_data_frame(data)
    elif hasattr(data, "edges"):
        rows = _from_networkx(data)
    elif hasattr(data, "relationships"):
        rows = _from_py2neo(data)
    elif isinstance(data, Iterable) and not isinstance(data, str | bytes | Mapping):
        rows = map(_from_item, data)
    else:
        raise InputError(f"cannot read relations from a {type(data).__name__}")
    return (Claim(number, *row) for number, row in enumerate(rows, 1))


def _from_data_frame(frame: Any) -> Iterable[tuple[Any, ...]]:
    frame = frame.rename(columns=str).astype(object)
    frame = frame.where(frame.notna(), None)
    columns = find_columns(Table("the DataFrame", tuple(frame.columns), iter(())))
    return zip(*(frame[name] if name else [None] * len(frame) for name in columns), strict=True)


def _from_networkx(graph: Any) -> Iterable[tuple[Any, ...]]:
    for start, end, edge in graph.edges(data=True):
        first, second = graph.nodes[start], graph.nodes[end]
        yield (
            first.get("name", start),
            edge.get("relation") or edge.get("type") or _UNNAMED_RELATION,
            second.get("name", end),
            edge.get("weight"),
            first.get("lang"),
        )


def _from_py2neo(subgraph: Any) -> Iterable[tuple[Any, ...]]:
    for link in subgraph.relationships:
        start, end = link.start_node, link.end_node
        yield start["name"], type(link).__name__, end["name"], link["weight"], start["lang"]


def _from_item(item: Any) -> tuple[Any, ...]:
    if isinstance(item, Mapping):
        return tuple(map(item.get, COLUMNS))
    if isinstance(item, tuple | list) and len(item) in (3, 4):
        return tuple(item)
    raise InputError(f"{item!r:.60} is not (source, relation, target) with an optional weight")
