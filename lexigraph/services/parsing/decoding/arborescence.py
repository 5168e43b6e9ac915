"""Heaviest spanning arborescences, rooted at 0. `weights[head, word]`; the result is each head."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.floating[Any]]


def find_cycle(heads: Sequence[int]) -> list[int]:
    """Empty if there is none. A negative head is no head."""
    visitor = [-1] * len(heads)
    for start in range(len(heads)):
        path, node = [], start
        while node >= 0 and visitor[node] < 0:
            visitor[node] = start
            path.append(node)
            node = heads[node]
        if node >= 0 and visitor[node] == start:
            return path[path.index(node) :]
    return []


def chu_liu_edmonds(weights: Weights) -> list[int]:
    weights = weights.copy()
    np.fill_diagonal(weights, -np.inf)
    heads: list[int] = [-1, *weights[:, 1:].argmax(axis=0).tolist()]
    if not (cycle := find_cycle(heads)):
        return heads
    rest = [node for node in range(len(heads)) if node not in cycle]
    entering = weights[rest][:, cycle] - weights[[heads[node] for node in cycle], cycle]
    leaving = weights[cycle][:, rest]
    contracted = np.zeros((len(rest) + 1,) * 2)  # the cycle becomes the last node
    contracted[:-1, :-1] = weights[rest][:, rest]
    contracted[:-1, -1], contracted[-1, :-1] = entering.max(axis=1), leaving.max(axis=0)
    *outer, into = chu_liu_edmonds(contracted)
    for place, head in enumerate(outer[1:], 1):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[leaving[:, place].argmax()]
    heads[cycle[entering[into].argmax()]] = rest[into]
    return heads


def eisner(weights: Weights) -> list[int]:
    """The heaviest in which no two arcs cross."""
    size = len(weights)
    # By the two ends of a span, its head first: the best one, and where it splits.
    closed, open_ = np.zeros((size, size)), np.zeros((size, size))
    closed_at, open_at = np.zeros((size, size), int), np.zeros((size, size), int)
    for width in range(1, size):
        left = np.arange(size - width)
        right, middle = left + width, left[:, None] + np.arange(width)
        first, last = left[:, None], right[:, None]
        halves = closed[first, middle] + closed[last, middle + 1]
        for head, end, inner in ((left, right, middle + 1), (right, left, middle)):
            open_[head, end] = halves.max(axis=1) + weights[head, end]
            open_at[head, end] = left + halves.argmax(axis=1)
            whole = open_[head[:, None], inner] + closed[inner, end[:, None]]
            closed[head, end] = whole.max(axis=1)
            closed_at[head, end] = inner[left, whole.argmax(axis=1)]
    heads, spans = [-1] * size, [(0, size - 1)]
    while spans:
        top, edge = spans.pop()
        if top != edge:
            child = int(closed_at[top, edge])
            heads[child], split = top, int(open_at[top, child])
            spans += [(child, edge), (min(top, child), split), (max(top, child), split + 1)]
    return heads
