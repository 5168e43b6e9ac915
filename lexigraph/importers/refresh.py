"""Derived data worked out again from the relationships, and rewritten where it differs."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from lexigraph import progress
from lexigraph.importers import stored
from lexigraph.importers.sources import Sources
from lexigraph.importers.staging import Staging, staged
from lexigraph.queries.graph import Graph, Transaction
from lexigraph.settings import Settings

HAND_MADE = 0  # the import id that stands for relationships with none
_BATCH = 5_000
_NODES_AT_ONCE = 100_000


@dataclass(frozen=True)
class Refreshed:
    neighbourhoods: int  # how many had changed


def refresh(graph: Graph, hand_made_only: bool = False) -> Refreshed:
    """Take in edits made in Browser. If relationships were only created, the flag saves time."""
    changed = 0
    with Sources(graph).lock, progress.step("Refreshing the derived data"):
        imports = [HAND_MADE] if hand_made_only else graph.state().imports
        for import_id in imports:
            changed += graph.write("refresh/forget_vanished", import_id=import_id)[0]["forgotten"]
            starts = graph.read("refresh/starts", import_id=import_id)[0]["nodes"]
            nodes = {*starts, *stored.members(graph.read, import_id)}
            with staged(graph.settings) as staging:
                staging.load(stored.records(graph.read, import_id, nodes))
                staging.resolve()
                changed += _rewrite(graph.write, staging, import_id)
                graph.write("refresh/totals", import_id=import_id, **_totals(staging))
    return Refreshed(changed)


def refresh_around(
    transaction: Transaction, settings: Settings, import_id: int, nodes: Iterable[int]
) -> None:
    """Take in changes to the relationships between these nodes, reading no further than needed."""
    run = transaction.run
    # A neighbourhood holds its neighbours' strengths, which depend on their own relationships.
    affected = _with_neighbours(run, import_id, set(nodes))
    needed = _with_neighbours(run, import_id, affected)
    with staged(settings) as staging:
        staging.load(stored.records(run, import_id, needed, incoming=True))
        staging.resolve(only=affected)
        _rewrite(run, staging, import_id)
    run("refresh/count_nodes", import_id=import_id)


def _with_neighbours(run: stored.Run, import_id: int, nodes: Set[int]) -> set[int]:
    reached = set(nodes)
    for columns in stored.relations_at(run, import_id, nodes, incoming=True):
        reached.update(columns.starts.tolist(), columns.ends.tolist())
    return reached


def _rewrite(run: stored.Run, staging: Staging, import_id: int) -> int:
    changed = 0
    for nodes in staging.node_ranges(_NODES_AT_ONCE):
        numbers, ids, digests = staging.run("digests", **nodes).fetchall()[0]
        stale, new = run(
            "refresh/stale", import_id=import_id, numbers=numbers, ids=ids, digests=digests
        )[0]
        _list_terms(run, staging, import_id, new)
        for rows in staging.batches("some_neighbourhoods", _BATCH, wanted=stale, **nodes):
            run("refresh/rewrite", import_id=import_id, rows=rows)
        changed += len(stale)
    return changed


def _list_terms(run: stored.Run, staging: Staging, import_id: int, numbers: list[int]) -> None:
    """Terms that are new to the import get their key, and join its compounds."""
    compounds: dict[str, list[str]] = {}
    for rows in staging.batches("some_terms", _BATCH, wanted=numbers):
        run("writing/terms", rows=rows)
        for _, lang, _, key in rows:
            if " " in key:
                compounds.setdefault(lang, []).append(key)
    rows = [["compounds", lang, "\n".join(keys)] for lang, keys in compounds.items()]
    run("writing/attachments", import_id=import_id, rows=rows)


def _totals(staging: Staging) -> dict[str, object]:
    nodes, relations, *_ = staging.counts
    return {"nodes": nodes, "relations": relations, "languages": staging.languages}
