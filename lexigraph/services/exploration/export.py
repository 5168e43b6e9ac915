"""A source or a neighbourhood, streamed out of the graph."""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO
from xml.sax.saxutils import escape, quoteattr

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.queries.statements import statement
from lexigraph.records import DEFAULT_WEIGHT, is_term

if TYPE_CHECKING:
    import networkx

_NODES_AT_ONCE = 1000
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Vertex(NamedTuple):
    id: str
    name: str | None
    kind: str | None
    lang: str | None
    pos: str | None
    gloss: str | None


class Edge(NamedTuple):
    start: str
    end: str
    relation: str
    weight: float
    source: str | None


Elements = Iterable[Vertex | Edge]


@dataclass(frozen=True)
class Exported:
    nodes: int
    relations: int


class Export:
    """A part of the graph, read anew each time that it is written out."""

    def __init__(self, read: Callable[[], Elements]) -> None:
        self._read = read

    def save(self, path: Path | str, *, overwrite: bool = False) -> Exported:
        """Write a `.csv` or a `.graphml` file. It appears whole, or not at all."""
        path = Path(path)
        if path.suffix.lower() not in _FORMATS:
            raise InputError(f"{path}: the name must end in {' or '.join(_FORMATS)}")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no such folder")
        _check_free(path, overwrite)
        write, encoding = _FORMATS[path.suffix.lower()]
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        counts = {Vertex: 0, Edge: 0}
        try:
            with (
                partial.open("w", encoding=encoding, newline="") as file,
                progress.step(f"Writing {path.name}"),
            ):
                write(_counting(self._read(), counts), file)
            _check_free(path, overwrite)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        return Exported(counts[Vertex], counts[Edge])

    def to_networkx(self) -> networkx.MultiDiGraph[str]:
        """Nodes are ids, with a `name`; edges have a `relation`, a `weight` and a `source`."""
        import networkx

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        for element in self._read():
            if isinstance(element, Vertex):
                graph.add_node(element.id, **_attributes(element))
            else:
                graph.add_edge(element.start, element.end, **_attributes(element))
        return graph


def of_source(graph: Graph, source: str) -> Elements:
    for node, links in _stream(graph, "exploration/export_source", source=source):
        yield Vertex(*node)
        yield from (Edge(node[0], end, type, *rest) for type, end, *rest in links)


def around(graph: Graph, centre: str, depth: int, **selection: Any) -> Elements:
    """Every relationship within `depth` steps of the centre, once."""
    done: set[str] = set()
    ring = {centre}
    while ring:
        beyond = set()
        asked = {"ids": sorted(ring), "with_links": depth > 0, **selection}
        for node, links in _stream(graph, "exploration/export_around", **asked):
            yield Vertex(*node)
            for type, other, weight, source, outgoing in links:
                if other not in done:
                    ends = (node[0], other) if outgoing else (other, node[0])
                    yield Edge(*ends, type, weight, source)
                    beyond.add(other)
            done.add(node[0])
        ring, depth = beyond - done - ring, depth - 1


def _stream(graph: Graph, name: str, **parameters: Any) -> Iterator[Any]:
    with graph.session(default_access_mode="READ", fetch_size=_NODES_AT_ONCE) as session:
        yield from session.run(statement(name), parameters, default_weight=DEFAULT_WEIGHT)


def _check_free(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists; choose another name, or add --overwrite")


def _counting(elements: Elements, counts: dict[Any, int]) -> Elements:
    for element in elements:
        counts[type(element)] += 1
        yield element


def _attributes(element: Vertex | Edge) -> dict[str, Any]:
    named = element._asdict().items()
    return {k: v for k, v in named if v is not None and k not in ("id", "start", "end")}


def write_csv(elements: Elements, file: TextIO) -> None:
    """A term of the row's language is written by its name, and any other node by its id."""
    table = csv.writer(file)
    table.writerow(["source", "relation", "target", "weight", "lang"])
    langs: dict[str, str] = {}  # of the concept last met, which its relationships follow
    for edge in elements:
        if isinstance(edge, Vertex):
            langs = {edge.id: edge.lang or ""}
            continue
        ends = edge.start, edge.end
        found = (id.partition(":")[0] for id in ends if is_term(id))
        lang = next(found, None) or langs.get(edge.start) or langs.get(edge.end, "")
        start, end = (id.removeprefix(f"{lang}:") for id in ends)
        weight = repr(edge.weight).removesuffix(".0")
        table.writerow([_cell(start), _cell(edge.relation), _cell(end), weight, _cell(lang)])


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name; `import relations` removes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def write_graphml(elements: Elements, file: TextIO) -> None:
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, names in ("node", Vertex._fields[1:]), ("edge", Edge._fields[2:]):
        for name in names:
            kind = "double" if name == "weight" else "string"
            file.write(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
    file.write('<graph edgedefault="directed">\n')
    for element in elements:
        values = _attributes(element).items()
        data = "".join(f'<data key="{key}">{escape(str(value))}</data>' for key, value in values)
        if isinstance(element, Vertex):
            line = f"<node id={quoteattr(element.id)}>{data}</node>\n"
        else:
            ends = f"source={quoteattr(element.start)} target={quoteattr(element.end)}"
            line = f"<edge {ends}>{data}</edge>\n"
        file.write(_NOT_XML.sub("\ufffd", line))
    file.write("</graph>\n</graphml>\n")


# Excel reads UTF-8 only after a byte order mark.
_FORMATS = {".csv": (write_csv, "utf-8-sig"), ".graphml": (write_graphml, "utf-8")}
