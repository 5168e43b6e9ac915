"""The paper's decoder: a relaxation by conditional gradient, then exact rounding on its support.

Without the valencies, the best generalized spanning arborescence is an ordinary one, on the graph
where the nodes of each position are contracted. Valencies come back as a quadratic penalty.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.parsing.decoding.arborescence import Weights, chu_liu_edmonds, eisner
from lexigraph.services.parsing.decoding.graph import ROOT, Graph, Integers
from lexigraph.services.parsing.decoding.integer_program import solve

_ROUNDS = 100
_FIRST_PENALTY = 8.0
_TOLERANCE = 1e-4


def relax_and_round(graph: Graph, projective: bool = False) -> list[int]:
    """`graph` has as many nodes at each position, in order. Empty if the support holds no tree."""
    return solve(graph, relaxation(graph, projective) > 0, projective)


def relaxation(graph: Graph, projective: bool = False) -> NDArray[np.float64]:
    """The share of each arc, by slot and node."""
    gains, size = graph.gains[0], graph.positions.shape[1]
    exists = np.arange(graph.width) < graph.valencies[0, :, None]
    shares, value = np.zeros(gains.shape), 0.0
    excess = np.zeros(len(gains), np.float32)  # how much too often each slot is filled
    for round_ in range(_ROUNDS):
        penalty = _FIRST_PENALTY * (round_ + 1) ** 0.5
        own = (excess[1:].reshape(size, -1) * exists).sum(axis=1)
        slots, nodes = _oracle(graph, gains + penalty * (own - excess[:, None]), projective)
        wanted = np.concatenate([[1], (exists * np.isin(np.arange(size), nodes)[:, None]).ravel()])
        change = (np.bincount(slots, minlength=len(gains)) - wanted).astype(np.float32) - excess
        gain = float(gains[slots, nodes].sum()) - value
        slope, curve = gain - penalty * float(excess @ change), penalty * float(change @ change)
        if round_ and slope < _TOLERANCE and np.abs(excess).max() < _TOLERANCE:
            break
        step = min(1.0, max(0.0, slope / (curve + 1e-9))) if round_ else 1.0
        shares *= 1 - step
        shares[slots, nodes] += step
        excess, value = excess + step * change, value + step * gain
    return shares


def _oracle(graph: Graph, gradient: Weights, projective: bool) -> tuple[Integers, Integers]:
    """The slots and nodes of the best arborescence. An empty position is a leaf that scores 0."""
    length = int(graph.positions[0, -1]) + 1
    blocks = gradient[1:].reshape(length, -1, length, gradient.shape[1] // length)
    from_root = gradient[ROOT].reshape(length, -1)
    weights = np.zeros((length + 1, length + 1))
    weights[0, 1:], weights[1:, 1:] = from_root.max(axis=1), blocks.max(axis=1).max(axis=2)
    is_empty = weights < 0
    is_empty[1:] &= projective  # there it may hang anywhere, so as to cross nothing
    best: Callable[[Weights], list[int]] = eisner if projective else chu_liu_edmonds
    arcs = []
    for word, head in enumerate(best(np.where(is_empty, 0, weights))[1:]):
        if not is_empty[head, word + 1]:
            block = blocks[head - 1, :, word] if head else from_root[None, word]
            slot, node = divmod(int(block.argmax()), block.shape[1])
            first = 1 + (head - 1) * blocks.shape[1] if head else ROOT
            arcs.append((first + slot, word * block.shape[1] + node))
    slots, nodes = np.array(arcs, np.intp).reshape(-1, 2).T
    return slots, nodes
