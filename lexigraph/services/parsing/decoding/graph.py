"""The weighted graph that every decoder searches.

A node is a label at a position. A tree takes at most one node of each position, and fills each
argument slot of each of its nodes once. Arrays have one row for each sentence of a batch.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]

IMPOSSIBLE = -1e6  # finite, so that sums and differences stay numbers
POSSIBLE = IMPOSSIBLE / 10  # every true score is above it
ROOT = 0  # the slot that takes the top of the tree
_BOUND_ROUNDS = 5


class Scores(NamedTuple):
    """A tree scores the sum of its parts. A position that it leaves empty scores 0."""

    nodes: Floats  # sentence, position, label
    arcs: Floats  # sentence, slot, head position, argument position
    roots: Floats  # sentence, position
    pairs: Floats  # slot, whether the argument comes later, head label, argument label
    tops: Floats  # label


class Graph(NamedTuple):
    positions: Integers  # sentence, node
    labels: Integers
    valencies: Integers
    gains: Floats  # sentence, slot, node: ROOT first, then `width` slots for each node

    @property
    def width(self) -> int:
        return int((self.gains.shape[1] - 1) // self.gains.shape[2])

    def slots(self, node: int) -> range:
        """Those of a node of the first sentence."""
        first = 1 + node * self.width
        return range(first, first + self.valencies[0, node])

    def score(self, tree: list[int]) -> float:
        """Of a tree of the first sentence, given as its nodes with parents first."""
        total, waiting = 0.0, [ROOT]
        for node in tree:
            total += float(self.gains[0, waiting.pop(), node])
            waiting.extend(reversed(self.slots(node)))
        return total


class Bounds(NamedTuple):
    """No completion of a partial tree scores more than `start` less the regrets of its arcs."""

    start: Floats  # sentence
    regrets: Floats  # sentence, slot, node
    prizes: Floats  # sentence, position: counted in `start`, and lost if it stays empty


def candidate_graph(scores: Scores, valencies: Integers, size: int | None = None) -> Graph:
    """On all nodes, or on the `size` that lose least to the best use of their position."""
    count, _, label_count = scores.nodes.shape
    entries = np.maximum(scores.arcs.max(axis=(1, 2)), scores.roots)
    promise = scores.nodes + entries[:, :, None]
    promise = (promise - promise.max(axis=2, keepdims=True).clip(min=0)).reshape(count, -1)
    if size is None or size >= promise.shape[1]:
        chosen = np.broadcast_to(np.arange(promise.shape[1]), promise.shape)
    else:
        chosen = np.argpartition(-promise, size, axis=1)[:, :size]
    positions, labels = np.divmod(chosen, label_count)
    return Graph(positions, labels, valencies[labels], _gains(scores, valencies, positions, labels))


def layered_graph(scores: Scores, valencies: Integers, per_position: int) -> Graph:
    """The graph on the best labels of each position, position after position."""
    best = np.argsort(-scores.nodes, axis=2, kind="stable")[:, :, :per_position]
    labels = best.reshape(len(best), -1)
    positions = np.broadcast_to(np.arange(labels.shape[1]) // best.shape[2], labels.shape)
    return Graph(positions, labels, valencies[labels], _gains(scores, valencies, positions, labels))


def _gains(scores: Scores, valencies: Integers, positions: Integers, labels: Integers) -> Floats:
    count, size = positions.shape
    _, width, length, _ = scores.arcs.shape
    label_count = len(valencies)
    sentences = np.arange(count)[:, None]
    own = scores.nodes[sentences, positions, labels]
    heads, arguments = positions[:, :, None], positions[:, None, :]
    arc = (sentences[:, :, None] * width * length + heads) * length + arguments
    pair = ((arguments > heads) * label_count + labels[:, :, None]) * label_count + labels[:, None]
    gains = np.empty((count, 1 + size * width, size), np.float32)
    gains[:, ROOT] = own + scores.roots[sentences, positions] + scores.tops[labels]
    for slot in range(width):
        filled = scores.arcs.take(arc + slot * length**2) + scores.pairs[slot].take(pair)
        exists = (valencies[labels] > slot)[:, :, None] & (heads != arguments)
        gains[:, 1 + slot :: width] = np.where(exists, filled + own[:, None], IMPOSSIBLE)
    return gains


def bounds(graph: Graph) -> Bounds:
    """Pay each position's best gain in advance, then let a tree use positions more than once.

    What is left is a dynamic programme on costs, and stopping it early keeps the bound valid.
    """
    count, size = graph.positions.shape
    sentences = np.arange(count)[:, None]
    prizes = np.zeros((count, graph.positions.max() + 1), np.float32)
    np.maximum.at(prizes, (sentences, graph.positions), graph.gains.max(axis=1))
    costs = prizes[sentences, graph.positions][:, None] - graph.gains
    exists = np.arange(graph.width) < graph.valencies[:, :, None]
    cheapest, whole = costs.min(axis=2), costs
    for round_ in range(_BOUND_ROUNDS):
        if round_:
            cheapest = whole.min(axis=2)
        below = (cheapest[:, 1:].reshape(count, size, -1) * exists).sum(axis=2)
        whole = costs + below[:, None]
    return Bounds(prizes.sum(axis=1) - cheapest[:, ROOT], whole - cheapest[:, :, None], prizes)
