"""The best tree as an integer program, solved by HiGHS. Cycles are cut off as they appear."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import coo_array

from lexigraph.services.parsing.decoding.arborescence import find_cycle
from lexigraph.services.parsing.decoding.graph import POSSIBLE, ROOT, Graph, Integers

_OPTIONS = {"mip_rel_gap": 0, "presolve": False}


def solve(
    graph: Graph, support: NDArray[np.bool_] | None = None, projective: bool = False
) -> list[int]:
    """Of the first sentence, within `support` (by slot and node). Empty if there is no tree."""
    possible = graph.gains[0] > POSSIBLE
    slots, nodes = np.nonzero(possible if support is None else possible & support)
    if not len(slots):
        return []
    words = graph.positions[0, nodes]
    heads = np.where(slots == ROOT, -1, graph.positions[0, (slots - 1) // graph.width])
    costs = -graph.gains[0, slots, nodes].astype(float)
    constraints = [_valencies(graph, slots, nodes), LinearConstraint(_rows(words), ub=1)]
    while True:
        result = milp(
            costs, constraints=constraints, integrality=1, bounds=(0, 1), options=_OPTIONS
        )
        if result.x is None:
            return []
        taken = result.x > 0.5
        cuts = _cuts(heads, words, taken, projective)
        if not cuts:
            return _parents_first(
                graph, dict(zip(slots[taken], nodes[taken].tolist(), strict=True))
            )
        constraints += cuts


def _rows(numbers: Integers) -> Any:
    """A row for each number, with a one for each arc that has it."""
    return coo_array((np.ones(len(numbers)), (numbers, np.arange(len(numbers)))))


def _valencies(graph: Graph, slots: Integers, nodes: Integers) -> Any:
    """A slot is filled once if its node is in the tree, else never. ROOT always is."""
    arcs, places = np.nonzero(np.arange(graph.width) < graph.valencies[0, nodes, None])
    rows = np.concatenate([slots, 1 + nodes[arcs] * graph.width + places])
    columns = np.concatenate([np.arange(len(slots)), arcs])
    signs = np.repeat([1.0, -1.0], [len(slots), len(arcs)])
    wanted = np.arange(rows.max() + 1) == ROOT
    return LinearConstraint(coo_array((signs, (rows, columns))), wanted, wanted)


def _cuts(
    heads: Integers, words: Integers, taken: NDArray[np.bool_], projective: bool
) -> list[Any]:
    head_of = np.full(max(words.max(), heads.max()) + 1, -1)
    head_of[words[taken]] = heads[taken]
    cuts = []
    while cycle := find_cycle(head_of.tolist()):
        cuts.append(
            LinearConstraint(np.isin(heads, cycle) & np.isin(words, cycle), ub=len(cycle) - 1)
        )
        head_of[cycle] = -1
    if projective:
        low, high = np.minimum(heads, words), np.maximum(heads, words)
        for start, end in zip(low[taken], high[taken], strict=True):
            span = (low == start) & (high == end)
            crossing = (low < start) & (start < high) & (high < end)
            crossing |= (start < low) & (low < end) & (end < high)
            cuts += [  # a word has only one head, so its crossing arcs can share a cut
                LinearConstraint(span | crossing & (words == word), ub=1)
                for word in words[taken & crossing]
            ]
    return cuts


def _parents_first(graph: Graph, filler: dict[int, int]) -> list[int]:
    tree, waiting = [], [ROOT]
    while waiting:
        tree.append(filler[waiting.pop()])
        waiting.extend(reversed(graph.slots(tree[-1])))
    return tree
