"""Many good trees for each sentence of a batch, by a beam search from the root down."""

from typing import NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import (
    IMPOSSIBLE,
    POSSIBLE,
    Bounds,
    Floats,
    Graph,
    Integers,
)

_MARGIN = 12  # a tree this far behind the best has no weight worth counting


class Forest(NamedTuple):
    """Best first. Where a sentence has fewer trees, the others score IMPOSSIBLE."""

    scores: Floats  # sentence, tree
    nodes: Integers  # sentence, tree, step: parents first, then -1
    slots: Integers  # the slot that each node fills


def best_columns(values: Floats, count: int) -> Integers:
    """Those of the `count` largest values of each row, in no order."""
    spare = max(0, values.shape[1] - count)
    return np.argpartition(values, spare, axis=1)[:, spare:]


def good_trees(graph: Graph, bounds: Bounds, beam: int, most_nodes: int) -> Forest:
    count, size = graph.positions.shape
    rows, width = np.arange(count)[:, None], graph.width
    clashes = (graph.positions[:, :, None] == graph.positions[:, None]) * np.float32(IMPOSSIBLE)
    prizes = bounds.prizes[rows, graph.positions]
    hopes, unclaimed = bounds.start[:, None], bounds.prizes.sum(axis=1, keepdims=True)
    barred = np.zeros((count, 1, size), np.float32)
    paths = np.full((count, 1, 2, most_nodes), -1)
    stacks = np.zeros((count, 1, (most_nodes + 1) * width + 1), np.intp)
    depths = np.ones((count, 1), np.intp)
    finished, best = [], np.full(count, IMPOSSIBLE)
    for step in range(most_nodes):
        slots = stacks[rows, np.arange(depths.shape[1]), depths - 1]
        options = (hopes[:, :, None] - bounds.regrets[rows, slots] + barred).reshape(count, -1)
        kept = best_columns(options, beam)
        before, nodes = np.divmod(kept, size)
        hopes, unclaimed = options[rows, kept], unclaimed[rows, before] - prizes[rows, nodes]
        barred = barred[rows, before] + clashes[rows, nodes]
        paths, stacks = paths[rows, before], stacks[rows, before]
        paths[:, :, 0, step], paths[:, :, 1, step] = nodes, slots[rows, before]
        below, valencies = depths[rows, before] - 1, graph.valencies[rows, nodes]
        for place in range(width):  # the first argument goes on top; what is above it is not read
            slot = 1 + nodes * width + np.maximum(valencies - 1 - place, 0)
            stacks[rows, np.arange(nodes.shape[1]), below + place] = slot
        depths = below + valencies
        totals = np.where(depths == 0, hopes - unclaimed, np.float32(IMPOSSIBLE))
        finished.append((totals, paths))
        best = np.maximum(best, totals.max(axis=1))
        hopes = np.where((depths > 0) & (depths < most_nodes - step), hopes, np.float32(IMPOSSIBLE))
        depths = np.maximum(depths, 1)
        if (hopes.max(axis=1) < np.maximum(best - _MARGIN, POSSIBLE)).all():
            break
    totals, paths = (np.concatenate(part, axis=1) for part in zip(*finished, strict=True))
    order = np.argsort(-totals, axis=1, kind="stable")[:, :beam]
    paths = paths[rows, order, :, : len(finished)]
    return Forest(totals[rows, order], paths[:, :, 0], paths[:, :, 1])
