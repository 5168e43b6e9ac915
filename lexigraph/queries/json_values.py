"""Neo4j's values as JSON's."""

import math
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from neo4j import graph, spatial, time

from lexigraph import limits

_BYTES_A_VALUE = 8


class _FullError(Exception):
    pass


class JsonValues:
    """Converts the rows of one result, until they fill the limit on its size."""

    def __init__(self) -> None:
        self._room = limits.CYPHER_RESULT.most

    def row(self, values: Iterable[Any]) -> list[Any] | None:
        """None if there is no room for it."""
        try:
            return [self._value(value, 0) for value in values]
        except _FullError:
            return None

    def _value(self, value: Any, depth: int) -> Any:
        limits.CYPHER_DEPTH.check(depth, "a value of the result")
        value = _one_level(value)
        self._room -= _BYTES_A_VALUE + (len(value) if isinstance(value, str) else 0)
        if self._room < 0:
            raise _FullError
        if isinstance(value, dict):
            return {key: self._value(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self._value(item, depth + 1) for item in value]
        return value


def _one_level(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case None | bool() | int() | float() | str() | list() | dict():
            return value
        case bytes() | bytearray():
            return b64encode(value).decode()
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case spatial.Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case graph.Node() | graph.Relationship() | graph.Path():
            return _element(value)
    return str(value)


def _element(value: graph.Node | graph.Relationship | graph.Path) -> dict[str, Any]:
    if isinstance(value, graph.Path):
        return {"nodes": list(value.nodes), "relationships": list(value.relationships)}
    if isinstance(value, graph.Node):
        return {"id": value.element_id, "labels": sorted(value.labels), "properties": dict(value)}
    start, end = (None if node is None else node.element_id for node in value.nodes)
    ends = {"type": value.type, "start": start, "end": end}
    return {"id": value.element_id, **ends, "properties": dict(value)}
