"""The gradient descent. Only this module and `losses` need PyTorch."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor
from torch.optim.adamw import adamw

from lexigraph import progress
from lexigraph.services.parsing.model.features import Features, stacked
from lexigraph.services.parsing.model.network import Network
from lexigraph.services.parsing.training.lessons import Lesson
from lexigraph.services.parsing.training.losses import paper_loss, ranking_loss

_ADAM: dict[str, Any] = {
    "beta1": 0.9,
    "beta2": 0.98,
    "eps": 1e-8,
    "weight_decay": 0.01,
    "fused": True,
    "amsgrad": False,
    "maximize": False,
}
_RATE = 3e-3
_TABLE_RATE = 2e-2  # each entry is a score by itself, and must be able to go far
_TABLES = ("hints", "distances", "skips", "copy_pairs", "pairs", "any_side", "repeats", "tops")
_DROPOUT = 0.3
_WORD_DROPOUT = 0.15
_WARM_UP = 0.1  # of the steps, spent on finding the anchors before wrong trees are looked at


class Descent:
    """Use in a `with` block, which sets PyTorch up for its duration."""

    def __init__(self, start: Network, steps: int, random: np.random.Generator) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self._random, self._steps, self._done = random, steps, 0
        convert = partial(torch.as_tensor, device=self.device)
        weights = {name: convert(w.copy()).requires_grad_() for name, w in start.weights.items()}
        self._network = Network(
            start.shape, start.labels, weights, torch, convert, _Dropout(random)
        )
        self._optimizers = {
            _RATE: _Adam([w for name, w in weights.items() if name not in _TABLES]),
            _TABLE_RATE: _Adam([w for name, w in weights.items() if name in _TABLES]),
        }
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        self._undo.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(1)  # the matrices are small, and threads would sum in any order
        self._undo.callback(torch.set_flush_denormal, False)
        torch.set_flush_denormal(True)  # the gradient of a settled choice is that small, and slow
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def network(self) -> Network:
        """As it is now, in NumPy."""
        weights = {
            name: w.detach().cpu().numpy().copy() for name, w in self._network.weights.items()
        }
        return Network(self._network.shape, self._network.labels, weights)

    def run(
        self,
        lessons: Sequence[Lesson],
        features: Sequence[Features],
        size: int,
        steps: int,
        advance: progress.Advance,
    ) -> None:
        for batch in islice(_batches(lessons, size, self._random), steps):
            loss = self._loss([lessons[n] for n in batch], [features[n] for n in batch]) / size
            loss.backward()  # type: ignore[no-untyped-call]
            pace = min((self._done + 1) / 10, 1, 2 * (1 - self._done / self._steps))
            for rate, optimizer in self._optimizers.items():
                optimizer.step(rate * pace)
            self._done += 1
            advance(1)

    def _loss(self, lessons: list[Lesson], features: list[Features]) -> Tensor:
        network, (batch, lengths) = self._network, stacked(features)
        batch.words[self._random.random(batch.words.shape) < _WORD_DROPOUT] = 0
        parts, copies = network.parts(batch, lengths), network.shape.copies
        if network.shape.plain:
            return paper_loss(parts, lessons, copies)
        rivals = self._done >= _WARM_UP * self._steps
        return ranking_loss(parts, lessons, copies, network.labels, rivals)


class _Adam:
    """PyTorch's class would import its compiler, which takes seconds. Its function does not."""

    def __init__(self, weights: list[Tensor]) -> None:
        self._states = [
            (w, torch.zeros_like(w), torch.zeros_like(w), w.new_zeros(())) for w in weights
        ]

    def step(self, rate: float) -> None:
        if not (used := [(w, w.grad, *rest) for w, *rest in self._states if w.grad is not None]):
            return
        weights, gradients, means, squares, steps = map(list, zip(*used, strict=True))
        with torch.no_grad():
            adamw(weights, gradients, means, squares, [], steps, lr=rate, **_ADAM)
        for weight in weights:
            weight.grad = None


class _Dropout:
    """Masks are cut from one long draw: on a processor, drawing costs more than the network."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random, self._masks = random, torch.empty(0)

    def __call__(self, values: Tensor) -> Tensor:
        size = values.numel()
        if len(self._masks) < 2 * size:
            kept = self._random.random(4 * size, np.float32) >= _DROPOUT
            self._masks = torch.as_tensor(kept / np.float32(1 - _DROPOUT), device=values.device)
        start = int(self._random.integers(len(self._masks) - size))
        return values * self._masks[start : start + size].view(values.shape)


def _batches(
    lessons: Sequence[Lesson], size: int, random: np.random.Generator
) -> Iterator[list[int]]:
    """Without end. Sentences of roughly one length go together, to spare padding."""
    lengths = np.array([len(lesson.words) for lesson in lessons])
    while True:
        order = np.argsort(lengths * random.uniform(0.7, 1.3, len(lengths)))
        batches = np.array_split(order, math.ceil(len(order) / size))
        yield from (batches[n].tolist() for n in random.permutation(len(batches)))
