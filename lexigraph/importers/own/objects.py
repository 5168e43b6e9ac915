"""Relations in Python objects. Each kind is told by its shape, so no library is imported for it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from lexigraph.errors import InputError
from lexigraph.importers.own.claims import Claim
from lexigraph.importers.own.table import COLUMNS, find_columns
from lexigraph.records import ConceptLabel
from lexigraph.services.exploration.names import is_concept_name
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
            _name(start, first),
            edge.get("relation") or edge.get("type") or _UNNAMED_RELATION,
            _name(end, second),
            edge.get("weight"),
            first.get("lang"),
            second.get("lang"),
        )


def _name(node: Any, attributes: Mapping[str, Any]) -> Any:
    """In Lexigraph's own exports, a concept is its id: its name may be a term's too."""
    is_concept = attributes.get("kind") in get_args(ConceptLabel) and is_concept_name(str(node))
    return node if is_concept else attributes.get("name", node)


def _from_py2neo(subgraph: Any) -> Iterable[tuple[Any, ...]]:
    for link in subgraph.relationships:
        start, end = link.start_node, link.end_node
        claimed = start["name"], type(link).__name__, end["name"], link["weight"]
        yield *claimed, start["lang"], end["lang"]


def _from_item(item: Any) -> tuple[Any, ...]:
    if isinstance(item, Mapping):
        return tuple(map(item.get, COLUMNS))
    if isinstance(item, tuple | list) and len(item) in (3, 4):
        return tuple(item)
    raise InputError(f"{item!r:.60} is not (source, relation, target) with an optional weight")
