"""A small neural scorer of rows of features, and its training, in NumPy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lexigraph.services.quizzes.ranking.views import Floats

_BATCH = 32  # questions
_CLIP = 6.0  # standard deviations; an unusual input must not swamp the rest


class Example(NamedTuple):
    features: Floats  # a row for each candidate of a question
    wanted: NDArray[np.bool_]


class Schedule(NamedTuple):
    steps: int
    rate: float = 3e-3
    decay: float = 0.8
    dropout: float = 0.3


@dataclass(frozen=True)
class Network:
    """A linear score plus one layer of rectified units, on standardised features."""

    mean: Floats
    scale: Floats
    linear: Floats  # the last is a bias
    inner: Floats  # its last row is a bias
    outer: Floats

    @classmethod
    def untrained(cls, examples: Sequence[Example], units: int, seed: int = 0) -> Self:
        rows = np.concatenate([each.features for each in examples[:: 1 + len(examples) // 2000]])
        width, chance = rows.shape[1] + 1, np.random.default_rng(seed)
        return cls(
            rows.mean(axis=0),
            np.maximum(rows.std(axis=0), 0.1),
            np.zeros(width, np.float32),
            chance.standard_normal((width, units), np.float32) * np.float32(0.5 * width**-0.5),
            np.zeros(units, np.float32),
        )

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, Floats], name: str) -> Self:
        return cls(*(tensors[f"{name}.{each.name}"].astype(np.float32) for each in fields(cls)))

    def tensors(self, name: str) -> dict[str, Floats]:
        return {f"{name}.{field}": value for field, value in vars(self).items()}

    @property
    def weights(self) -> Floats:
        """Of the linear part, on the features as they are given."""
        return self.linear[:-1] / self.scale

    def scores(self, features: Floats) -> Floats:
        """The log-odds that each row is a distractor."""
        inputs = self._inputs(features)
        return np.asarray(inputs @ self.linear + np.maximum(inputs @ self.inner, 0) @ self.outer)

    def trained(self, examples: Sequence[Example], schedule: Schedule, seed: int = 0) -> Self:
        """AdamW from these weights. The loss is a softmax over each list plus a logistic one."""
        chance = np.random.default_rng(seed)
        start = [self.linear, self.inner, self.outer]
        weights = [each.copy() for each in start]
        first, second = ([np.zeros_like(each) for each in start] for _ in range(2))
        # Weights that were trained before decay towards what they were, and new ones towards 0.
        anchors = start if self.linear.any() else [np.zeros_like(each) for each in start]
        for step in range(1, schedule.steps + 1):
            batch = [examples[n] for n in chance.integers(len(examples), size=_BATCH)]
            gradients = self._gradients(weights, batch, schedule.dropout, chance)
            rate = schedule.rate * min(step / 20, 1 - (step - 1) / schedule.steps)
            for n, gradient in enumerate(gradients):
                first[n] += 0.1 * (gradient - first[n])
                second[n] += 0.01 * (gradient**2 - second[n])
                change = first[n] / (np.sqrt(second[n] / (1 - 0.99**step)) + 1e-6)
                weights[n] -= rate * (change + schedule.decay * (weights[n] - anchors[n]))
        return type(self)(self.mean, self.scale, *weights)

    def _inputs(self, features: Floats) -> Floats:
        inputs = np.ones((len(features), len(self.linear)), np.float32)
        np.clip((features - self.mean) / self.scale, -_CLIP, _CLIP, out=inputs[:, :-1])
        return inputs

    def _gradients(
        self,
        weights: list[Floats],
        batch: list[Example],
        dropout: float,
        chance: np.random.Generator,
    ) -> list[Floats]:
        linear, inner, outer = weights
        inputs = self._inputs(np.concatenate([each.features for each in batch]))
        sums = inputs @ inner
        is_open = (sums > 0) * (chance.random(sums.shape, np.float32) >= dropout)
        gates = is_open * np.float32(1 / (1 - dropout))
        hidden = sums * gates
        errors = _errors(inputs @ linear + hidden @ outer, batch)
        return [errors @ inputs, inputs.T @ (errors[:, None] * gates) * outer, errors @ hidden]


def _errors(scores: Floats, batch: Sequence[Example]) -> Floats:
    """The loss's derivative by each score."""
    sizes = [len(each.wanted) for each in batch]
    starts, wanted = np.cumsum([0, *sizes[:-1]]), np.concatenate([each.wanted for each in batch])
    powers = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    counts = np.add.reduceat(wanted.astype(np.float32), starts)
    expected = powers * np.repeat(counts / np.add.reduceat(powers, starts), sizes)
    return np.asarray((expected + expit(scores) - 2 * wanted) / len(batch), np.float32)
