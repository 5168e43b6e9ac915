"""Where the nodes of a known program may be anchored: training data does not say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from lexigraph.services.parsing.decoding.beam import best_columns
from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE, Floats, Integers, Scores
from lexigraph.services.parsing.training.lessons import Lesson

_ROUNDS = 20


class Trees(NamedTuple):
    """Several for each sentence. Each array is by sentence, tree and node, parents first."""

    positions: Integers
    labels: Integers  # -1 past the last node
    heads: Integers  # the position of the parent; -1 for the top
    head_labels: Integers
    slots: Integers


class Programs(NamedTuple):
    """The known programs of a batch, by sentence and node."""

    labels: Integers
    parents: Integers
    slots: Integers
    barred: Floats  # and by position: IMPOSSIBLE where a name is not

    @classmethod
    def of(cls, lessons: Sequence[Lesson], copies: int) -> "Programs":
        size = max(len(lesson.nodes) for lesson in lessons)
        length = max(len(lesson.words) for lesson in lessons)
        fields = np.full((3, len(lessons), size), -1)
        barred = np.zeros((len(lessons), size, length), np.float32)
        for row, lesson in enumerate(lessons):
            for place, (label, parent, slot, words) in enumerate(lesson.nodes):
                fields[:, row, place] = label, parent, slot
                if words:
                    barred[row, place] = IMPOSSIBLE
                    barred[row, place, words] = 0
        return cls(fields[0], fields[1], fields[2], barred.repeat(copies, axis=2))

    def anchored(self, positions: Integers) -> Trees:
        parents = np.broadcast_to(self.parents[:, None], positions.shape)
        heads = np.where(parents < 0, -1, np.take_along_axis(positions, parents, axis=2))
        head_labels = np.take_along_axis(self.labels, self.parents, axis=1)
        labels, head_labels, slots = (
            np.broadcast_to(field[:, None], positions.shape)
            for field in (self.labels, head_labels, self.slots)
        )
        return Trees(positions, labels, heads, head_labels, slots)

    def gains(self, scores: Scores) -> Floats:
        """By sentence, node, the position of its parent and its own. `scores` is by label."""
        rows, length = np.arange(len(self.labels))[:, None], self.barred.shape[2]
        own = scores.nodes[rows, :, self.labels] + self.barred
        sides = scores.pairs[self.slots, :, self.labels[rows, self.parents], self.labels]
        later = np.triu(np.ones((length, length), np.intp), 1)
        gains = scores.arcs[rows, self.slots] + sides[:, :, later]
        gains[:, :, np.arange(length), np.arange(length)] = IMPOSSIBLE
        gains[:, 0] = scores.roots[:, None]
        return np.asarray(gains + own[:, :, None], np.float32)


def likely_alignments(programs: Programs, gains: Floats, beam: int) -> tuple[Integers, Floats]:
    """The positions of many good alignments, and their scores, by a beam search."""
    count, size, length, _ = gains.shape
    rows, real = np.arange(count)[:, None], programs.labels >= 0
    ahead = np.zeros((count, size, length), np.float32)  # the best for a node's descendants
    for node in range(size - 1, 0, -1):
        best = (gains[:, node] + ahead[:, node, None]).max(axis=2)
        ahead[rows[:, 0], programs.parents[:, node]] += best * real[:, node, None]
    outlook = gains + ahead[:, :, None]
    outlook[:, 1:] -= outlook[:, 1:].max(axis=3, keepdims=True)
    clashes = np.eye(length, dtype=np.float32) * np.float32(IMPOSSIBLE)
    stay = np.where(np.arange(length), IMPOSSIBLE, 0).astype(np.float32)
    totals, barred = np.zeros((count, 1), np.float32), np.zeros((count, 1, length), np.float32)
    positions = np.zeros((count, 1, size), np.intp)
    for node in range(size):
        heads = positions[rows[:, 0], :, programs.parents[:, node]]
        steps = np.where(real[:, node, None, None], outlook[rows, node, heads] + barred, stay)
        options = (totals[:, :, None] + steps).reshape(count, -1)
        kept = best_columns(options, beam)
        before, chosen = np.divmod(kept, length)
        totals, barred = options[rows, kept], barred[rows, before] + clashes[chosen]
        positions = positions[rows, before]
        positions[:, :, node] = chosen
    return positions, totals


def relaxed_alignment(gains: Floats, parents: Sequence[int]) -> Integers:
    """The paper's: conditional gradient, with a quadratic penalty on a word that is used twice.

    `gains` is that of one sentence. A fractional result is rounded by an assignment.
    """
    size, length = len(parents), gains.shape[1]
    nodes = np.arange(size)
    shares, value = np.zeros((size, length)), 0.0
    penalties = np.zeros(length)
    for round_ in range(_ROUNDS):
        positions = _best_with_reuse(gains[:size] - penalties.astype(np.float32), parents)
        if not round_ and len(set(positions)) == size:
            return positions
        corner = np.eye(length)[positions]
        gain = float(gains[nodes, positions[list(parents)], positions].sum()) - value
        loads, change = shares.sum(axis=0), (corner - shares).sum(axis=0)
        weight = 2 * np.sqrt(round_ + 1)
        step = _best_step(gain, loads, change, weight) if round_ else 1.0
        shares, value = shares + step * (corner - shares), value + step * gain
        penalties = 2 * np.sqrt(round_ + 2) * (loads + step * change - 1).clip(min=0)
    possible = gains[:size].max(axis=1).clip(max=0) / -IMPOSSIBLE
    return np.asarray(linear_sum_assignment(shares + 1e3 * possible, maximize=True)[1])


def _best_with_reuse(gains: Floats, parents: Sequence[int]) -> Integers:
    """The linear oracle: a dynamic programme from the leaves up."""
    below = np.zeros(gains.shape[:2])
    choices = np.zeros(gains.shape[:2], np.intp)
    for node in reversed(range(len(parents))):
        totals = gains[node] + below[node]
        choices[node] = totals.argmax(axis=1)
        if node:
            below[parents[node]] += totals.max(axis=1)
    positions = np.zeros(len(parents), np.intp)
    for node, parent in enumerate(parents):
        positions[node] = choices[node, positions[parent]]
    return positions


def _best_step(gain: float, loads: Floats, change: Floats, weight: float) -> float:
    """By bisection, since the penalty on an inequality gives no closed form."""
    moving = [(a - 1, b) for a, b in zip(loads.tolist(), change.tolist(), strict=True) if b]
    low, high = 0.0, 1.0
    for _ in range(8):
        step = (low + high) / 2
        slope = gain - weight * sum(b * over for a, b in moving if (over := a + step * b) > 0)
        low, high = (step, high) if slope > 0 else (low, step)
    return (low + high) / 2
