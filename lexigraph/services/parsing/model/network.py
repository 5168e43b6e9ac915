"""The scores of labels and arcs: a BiLSTM over the encoder's states, and a biaffine layer.

Written once, in the operations that NumPy and PyTorch share: the first parses, the second trains.
Several networks, the members, run side by side along the first axis of every weight.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE, Floats, Scores
from lexigraph.services.parsing.model.features import HINTS, Features
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.text.encoder import DIMENSIONS

Array = Any  # of either library

_PROJECTED, _EMBEDDED, _MEMORY, _ARC = 96, 64, 64, 64
_FARTHEST = 6
_SPARE = -6.0  # where the other positions of a word start, so that they are a last resort


@dataclass(frozen=True)
class Shape:
    members: int
    copies: int  # positions for each word: the nodes that it can anchor
    plain: bool  # as in the paper: no hints, distances or pairs of labels


class Parts(NamedTuple):
    """The fields of `Scores` for each member, before the grammar rules anything out."""

    nodes: Array
    arcs: Array
    roots: Array
    pairs: Array
    tops: Array


def initial_weights(
    shape: Shape, labels: Labels, vocabulary: int, random: np.random.Generator
) -> dict[str, Floats]:
    def filled(value: float, *sizes: int) -> Floats:
        return np.full((shape.members, *sizes), value, np.float32)

    def drawn(*sizes: int, spread: float | None = None) -> Floats:
        spread = spread or (3 * sizes[-2]) ** -0.5
        return random.normal(0, spread, (shape.members, *sizes)).astype(np.float32)

    inner, count = _PROJECTED + _EMBEDDED, len(labels)
    outer = inner + 2 * _MEMORY
    slots = labels.width
    is_spare = np.arange(shape.copies) > 0
    return {
        "projection": drawn(DIMENSIONS, _PROJECTED),
        "words": drawn(vocabulary + 1, _EMBEDDED, spread=0.3),
        "hinted": drawn(count, _EMBEDDED, spread=0.3) * np.array([[each.seen] for each in labels]),
        "lstm_input": drawn(2, inner, 4 * _MEMORY),
        "lstm_state": drawn(2, _MEMORY, 4 * _MEMORY),
        "lstm_bias": filled(0, 2, 1, 4 * _MEMORY),
        "labels": filled(0, outer, shape.copies * count),
        "predicates": filled(0, outer, count),
        "label_bias": filled(_SPARE, 1, shape.copies * count) * is_spare.repeat(count),
        "hints": filled(3, HINTS, shape.copies) * ~is_spare,
        "ends": drawn(outer, 2 * _ARC),
        "end_bias": drawn(1, shape.copies, 2 * _ARC, spread=0.3),
        "biaffine": filled(0, slots, _ARC, _ARC),
        "argument_bias": filled(0, slots, 1, _ARC),
        "roots": filled(0, _ARC, 1),
        "distances": filled(0, slots, 2 * _FARTHEST + 1),
        "skips": filled(0, slots, 2),
        "copy_pairs": filled(0, slots, shape.copies, shape.copies),
        "pairs": filled(0, slots, 2, count, count),
        "any_side": filled(0, 1, 1, count, count),
        "repeats": filled(0, 1, 1, 1, 1),
        "tops": filled(0, count),
    }


class Network:
    def __init__(
        self,
        shape: Shape,
        labels: Labels,
        weights: Mapping[str, Array],
        library: Any = np,
        convert: Callable[[Any], Array] = np.asarray,
        dropout: Callable[[Array], Array] = lambda values: values,
    ) -> None:
        self.shape, self.labels, self.weights = shape, labels, weights
        self._xp, self._convert, self._dropout = library, convert, dropout
        names = [label.predicate.name for label in labels]
        self._namesakes = convert(np.array([names.index(name) for name in names]))
        self._repeats = convert(np.equal.outer(names, names))

    def parts(self, batch: Features, lengths: Any) -> Parts:
        count, length = batch.words.shape
        batch, w = Features(*map(self._convert, batch)), self.weights
        words = self._words(batch)
        words = self._dropout(self._xp.concatenate([words, self._context(words, lengths)], axis=-1))
        nodes = self._nodes(words, batch)
        ends = (words @ w["ends"])[:, :, None] + w["end_bias"]
        ends = self._dropout(ends.clip(min=0))
        heads, arguments = ends[..., :_ARC], ends[..., _ARC:]
        members, positions = self.shape.members, length * self.shape.copies
        heads = heads.reshape(members, 1, -1, _ARC) @ w["biaffine"] + w["argument_bias"]
        heads = heads.reshape(members, -1, count, positions, _ARC).swapaxes(1, 2)
        arguments = arguments.reshape(members, count, positions, _ARC)
        arcs = heads @ arguments[:, :, None].swapaxes(-1, -2)
        roots = (arguments * w["roots"][:, None, None, :, 0]).sum(axis=-1)
        if not self.shape.plain:
            arcs = arcs + self._distances(nodes)
        pairs = w["pairs"] + w["any_side"] + w["repeats"] * self._repeats
        return Parts(nodes, arcs, roots, pairs, w["tops"])

    def _words(self, batch: Features) -> Array:
        w, members = self.weights, self.shape.members
        states = batch.states.reshape(-1, DIMENSIONS)
        hints = batch.hints[..., :1] if self.shape.plain else batch.hints
        hinted = hints.sum(axis=-1).clip(max=1).reshape(len(states), -1) @ w["hinted"]
        embedded = w["words"][:, batch.words.reshape(-1)] + hinted
        states = self._dropout(self._xp.broadcast_to(states, (members, *states.shape)))
        return self._xp.concatenate([states @ w["projection"], embedded], axis=-1)

    def _context(self, words: Array, lengths: Any) -> Array:
        """The BiLSTM. Each sentence is reversed within its own length, so padding comes last."""
        xp, w, members = self._xp, self.weights, self.shape.members
        count, length = len(lengths), int(lengths.max())
        mirrored = (lengths[:, None] - 1 - np.arange(length)) % length
        reverse = self._convert((mirrored + np.arange(count)[:, None] * length).reshape(-1))
        words = self._dropout(words)
        inputs = xp.stack([words, words[:, reverse]], axis=1) @ w["lstm_input"] + w["lstm_bias"]
        states: list[Array] = []
        cell = 0
        for gates in xp.moveaxis(inputs.reshape(members, 2, count, length, -1), 3, 0):
            if states:
                gates = gates + states[-1] @ w["lstm_state"]
            gates = xp.tanh(gates).reshape(members, 2, count, 4, _MEMORY)
            new, enter, keep, show = xp.moveaxis(gates, 3, 0)  # (1 + tanh) / 2 is a sigmoid
            cell = ((1 + keep) * cell + (1 + enter) * new) / 2
            states.append((1 + show) * xp.tanh(cell) / 2)
        forward, backward = xp.stack(states, axis=3).reshape(members, 2, -1, _MEMORY).swapaxes(0, 1)
        return xp.concatenate([forward, backward[:, reverse]], axis=-1)

    def _nodes(self, words: Array, batch: Features) -> Array:
        w, (members, copies) = self.weights, (self.shape.members, self.shape.copies)
        count, length, labels = batch.priors.shape
        weights = w["labels"]
        if not self.shape.plain:  # the valencies of a predicate share what they learn
            shared = w["predicates"][:, :, self._namesakes]
            weights = weights + self._xp.concatenate(
                [shared, *[0 * shared] * (copies - 1)], axis=-1
            )
        nodes = (words @ weights + w["label_bias"]).reshape(members, count, length, copies, labels)
        if not self.shape.plain:
            bonus = batch.hints.reshape(-1, HINTS) @ w["hints"]
            nodes = nodes + bonus.reshape(members, count, length, labels, copies).swapaxes(-1, -2)
        return (nodes + batch.priors[:, :, None]).reshape(members, count, -1, labels)

    def _distances(self, nodes: Array) -> Array:
        """How far an arc goes, in words, and in the likely nodes that it passes over."""
        xp, w, copies = self._xp, self.weights, self.shape.copies
        word, copy = np.divmod(np.arange(nodes.shape[2]), copies)
        offsets = word - word[:, None]
        apart = w["distances"][:, :, self._convert(offsets.clip(-_FARTHEST, _FARTHEST) + _FARTHEST)]
        same_word = w["copy_pairs"][:, :, self._convert(copy[:, None]), self._convert(copy)]
        apart = apart + same_word * self._convert(offsets == 0)
        odds = xp.exp(nodes.clip(-30, 20)).sum(axis=-1)
        taken = odds / (1 + odds)
        through = xp.cumsum(taken, axis=-1)
        between = ((through - taken)[..., None, :] - through[..., None]).clip(0, 3)[:, :, None]
        forward, backward = (w["skips"][:, None, :, side, None, None] for side in range(2))
        return apart[:, None] + forward * between + backward * between.swapaxes(-1, -2)


def mean_scores(parts: Parts, labels: Labels) -> Scores:
    """What the decoders take, from NumPy parts."""
    nodes, arcs, roots, pairs, tops = (part.mean(axis=0) for part in parts)
    typing = labels.typing
    nodes, tops = nodes.take(typing.labels, axis=2), tops[typing.labels] + typing.tops
    pairs = pairs.take(typing.labels, axis=2).take(typing.labels, axis=3) + typing.pairs[:, None]
    return Scores(nodes.clip(min=IMPOSSIBLE), arcs, roots, pairs, tops)
