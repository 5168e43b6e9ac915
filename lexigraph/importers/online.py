"""The writer for a store in use: batches of Cypher, on any Neo4j."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigraph import progress
from lexigraph.errors import UnavailableError
from lexigraph.importers.sources import PendingImport
from lexigraph.importers.staging import Staging
from lexigraph.queries.graph import Graph

_WRITERS = 2
_NODES_AT_ONCE = 100_000
_NODE_BATCH = 4_000
_RELATIONSHIP_BATCH = 10_000
_ATTACHMENT_BATCH, _ATTACHMENT_OVERHEAD = 8_000_000, 1_000  # characters
Rows = list[Any]


def write_online(graph: Graph, staging: Staging, pending: PendingImport) -> None:
    # Neighbourhoods come first: they are how a sweep finds the rest if this import is cut short.
    _write_neighbourhoods(graph, staging, pending)
    stored_ids = _write_nodes(graph, staging)
    _write_relationships(graph, staging, pending, stored_ids)


def stored_weight(weight: float) -> float:
    """A whole weight is stored as an integer, which takes half the room."""
    return int(weight) if weight == int(weight) else weight


def write_attachments(graph: Graph, staging: Staging, pending: PendingImport) -> None:
    rows: Rows = []
    size = 0
    for attachment in staging.attachments():
        rows.append(list(attachment))
        size += len(attachment.text) + _ATTACHMENT_OVERHEAD
        if size > _ATTACHMENT_BATCH:
            graph.write("writing/attachments", import_id=pending.import_id, rows=rows)
            rows, size = [], 0
    graph.write("writing/attachments", import_id=pending.import_id, rows=rows)


def _write_neighbourhoods(graph: Graph, staging: Staging, pending: PendingImport) -> None:
    def write(rows: Rows) -> None:
        graph.write("writing/neighbourhoods", import_id=pending.import_id, rows=rows)

    batches = (
        rows
        for nodes in staging.node_ranges(_NODES_AT_ONCE)
        for rows in staging.batches("online_neighbourhoods", _NODE_BATCH, **nodes)
    )
    with progress.step("Writing neighbourhoods", staging.counts.nodes) as advance:
        _write_all(write, batches, advance)


def _write_nodes(graph: Graph, staging: Staging) -> NDArray[np.int64]:
    """Gives Neo4j's id of each node, by its number in the staging tables."""
    stored_ids = np.zeros(staging.counts.nodes, np.int64)
    with progress.step("Writing terms and concepts", staging.counts.nodes) as advance:
        for kind in ("terms", "concepts"):

            def write(rows: Rows, statement: str = f"writing/{kind}") -> None:
                numbers, ids = graph.write(statement, rows=rows)[0]
                stored_ids[numbers] = ids

            _write_all(write, staging.batches(f"online_{kind}", _NODE_BATCH), advance)
    return stored_ids


def _write_relationships(
    graph: Graph, staging: Staging, pending: PendingImport, stored_ids: NDArray[np.int64]
) -> None:
    counts: list[int] = []

    def write(rows: Rows) -> None:
        starts, ends, types, weights, annotations = zip(*rows, strict=True)
        created = graph.write(
            "writing/relationships",
            starts=stored_ids[list(starts)].tolist(),
            ends=stored_ids[list(ends)].tolist(),
            types=types,
            weights=list(map(stored_weight, weights)),
            annotations=annotations,
            **pending._asdict(),
        )
        counts.append(created[0]["created"])

    with progress.step("Writing relations", staging.counts.relations) as advance:
        for turn in (1, 2, 3):
            size = _RELATIONSHIP_BATCH
            batches = staging.batches("online_relationships", size, round=turn, batch=size)
            _write_all(write, batches, advance)
    if sum(counts) != staging.counts.relations:
        raise UnavailableError("some of the import's nodes were deleted meanwhile; run it again")


def _write_all(
    write: Callable[[Rows], None], batches: Iterable[Rows], advance: progress.Advance
) -> None:
    """Prepare the next batch while Neo4j works, and hold no more than that in memory."""
    running: list[Future[None]] = []
    with ThreadPoolExecutor(_WRITERS) as pool:
        for rows in batches:
            if len(running) >= _WRITERS:
                running.pop(0).result()
            running.append(pool.submit(write, rows))
            advance(len(rows))
        for future in running:
            future.result()
