"""The default decoder: the best tree, by A* search from the root down."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import POSSIBLE, ROOT, Bounds, Graph

_Ints = tuple[int, ...]


class Found(NamedTuple):
    nodes: list[int]  # parents first; empty if no tree was met
    proven: bool  # false if the search was cut short


class _Choice(NamedTuple):
    regret: float
    node: int
    position: int  # as a bit
    prize: float
    slots: _Ints


class _Choices(dict[int, list[_Choice]]):
    """The nodes that can fill each slot, best first, sorted when first needed."""

    def __init__(self, graph: Graph, bounds: Bounds) -> None:
        self._regrets = bounds.regrets[0]
        positions, prizes = graph.positions[0].tolist(), bounds.prizes[0].tolist()
        width, valencies = graph.width, graph.valencies[0].tolist()
        self._nodes = [
            (node, 1 << position, prizes[position], (*range(first, first + valencies[node]),))
            for node, position in enumerate(positions)
            for first in [1 + node * width]
        ]

    def __missing__(self, slot: int) -> list[_Choice]:
        regrets = self._regrets[slot].tolist()
        self[slot] = [
            _Choice(regrets[node], *self._nodes[node])
            for node in np.argsort(self._regrets[slot], kind="stable").tolist()
            if regrets[node] < -POSSIBLE
        ]
        return self[slot]


def best_tree(graph: Graph, bounds: Bounds, most_steps: int) -> Found:
    """Of the first sentence. A state is the positions used and the slots still to fill.

    The queue holds a state once, with its next best choice, so that most choices are never made.
    """
    choices, start = _Choices(graph, bounds), float(bounds.start[0])
    best: tuple[float, _Ints] = (POSSIBLE, ())
    queue: list[tuple[float, int, float, float, int, _Ints, _Ints]] = []
    reached: dict[tuple[int, _Ints], float] = {}

    def offer(
        rank: int, hope: float, unclaimed: float, used: int, slots: _Ints, tree: _Ints
    ) -> None:
        ranked = choices[slots[0]]
        while rank < len(ranked) and used & ranked[rank].position:
            rank += 1
        if rank < len(ranked) and (then := hope - ranked[rank].regret) > best[0]:
            heappush(queue, (-then, rank, hope, unclaimed, used, slots, tree))

    offer(0, start, float(bounds.prizes[0].sum()), 0, (ROOT,), ())
    for _ in range(most_steps):
        if not queue or -queue[0][0] <= best[0]:
            return Found(list(best[1]), proven=True)
        _, rank, hope, unclaimed, used, slots, tree = heappop(queue)
        offer(rank + 1, hope, unclaimed, used, slots, tree)
        regret, node, position, prize, opened = choices[slots[0]][rank]
        hope, state = hope - regret, (used | position, opened + slots[1:])
        if not state[1]:
            best = max(best, (hope - unclaimed + prize, (*tree, node)))
        elif hope > reached.get(state, POSSIBLE):
            reached[state] = hope
            offer(0, hope, unclaimed - prize, *state, (*tree, node))
    return Found(list(best[1]), proven=False)
