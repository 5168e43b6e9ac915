"""Derived data worked out again from the relationships, and rewritten where it differs."""

from dataclasses import dataclass

from lexigraph import progress
from lexigraph.importers import stored
from lexigraph.importers.sources import Sources
from lexigraph.importers.staging import STRONGEST_LINKS, Staging, staged
from lexigraph.queries.graph import Graph, Transaction
from lexigraph.records import RelationColumns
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
    transaction: Transaction, settings: Settings, import_id: int, written: RelationColumns
) -> None:
    """Take in relations that were just written, reading no further than needed."""
    run = transaction.run
    found, rings = [written], [stored.ends_of(written)]
    # Their ends' neighbours hold those ends' strengths, and need those of their own neighbours.
    for _ in range(3):
        near = [
            *stored.relations(run, "refresh/around", import_id, rings[-1], full=STRONGEST_LINKS)
        ]
        rings.append(set().union(*map(stored.ends_of, near)).difference(*rings))
        found += near
    with staged(settings) as staging:
        staging.load(stored.with_their_nodes(run, found))
        staging.resolve(only=rings[0] | rings[1])
        _rewrite(run, staging, import_id)
    run("refresh/count_nodes", import_id=import_id)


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
