"""The fast writer, for an empty managed store: Neo4j's bulk importer builds a new database."""

import csv
from pathlib import Path
from typing import Any

from lexigraph import progress
from lexigraph.importers.sources import PendingImport
from lexigraph.importers.staging import Staging
from lexigraph.queries.graph import Graph

_NODES_AT_ONCE = 100_000
_COLUMN_TYPES = {int: "long", str: "string"}


def write_in_bulk(graph: Graph, staging: Staging, pending: PendingImport) -> bool:
    """Says whether it did: it does not once the store holds anything but its own records."""
    if not graph.server or not _is_empty(graph):
        return False
    with progress.step("Preparing the files for Neo4j"):
        files = _graph_files(staging, pending) + _carried_over(graph, staging.folder)
    options = [
        "--id-type=integer",
        "--array-delimiter=U+001F",
        "--read-buffer-size=16m",
        "--verbose",
    ]
    with progress.step("Loading into Neo4j"):
        data = graph.server.build_database(staging.folder / "neo4j", files + options)
    if not graph.server.replace_database(data, lambda: _is_empty(graph)):
        return False
    with progress.step("Indexing"):
        graph.close()
        graph.connect()  # finds a store with no schema, and creates the indexes
    return True


def _is_empty(graph: Graph) -> bool:
    return bool(graph.read("store/is_empty")[0]["empty"])


def _graph_files(staging: Staging, pending: PendingImport) -> list[str]:
    folder = staging.folder
    staging.run("bulk_graph", folder=str(folder), **pending._asdict())
    files = [
        "--nodes=../nodes.csv",
        "--relationships=../whole.csv",
        "--relationships=../fractional.csv",
    ]
    for nodes in staging.node_ranges(_NODES_AT_ONCE):
        path = folder / f"neighbourhoods-{nodes['first']}.csv"
        staging.run("bulk_neighbourhoods", path=str(path), **nodes)
        files.append(f"--nodes=Neighbourhood=../{path.name}")
    return files


def _carried_over(graph: Graph, folder: Path) -> list[str]:
    """The store's own record and its unfinished sources, which must outlive the swap."""
    files = []
    for position, (label, properties) in enumerate(graph.read("store/own_records")):
        path = folder / f"record-{position}.csv"
        _write_node(path, {k: v for k, v in properties.items() if type(v) in _COLUMN_TYPES})
        files.append(f"--nodes={label}=../{path.name}")
    return files


def _write_node(path: Path, properties: dict[str, Any]) -> None:
    header = [f"{name}:{_COLUMN_TYPES[type(value)]}" for name, value in properties.items()]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, properties.values()])
