"""The stages of a training: find the anchors, recombine the examples, and learn from them all."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexigraph import progress
from lexigraph.services.parsing.decoding.graph import POSSIBLE, Floats, Scores
from lexigraph.services.parsing.model.confidence import Meanings, unit
from lexigraph.services.parsing.model.features import Features, stacked
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.network import Network, Shape, initial_weights
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.training.alignment import (
    Programs,
    likely_alignments,
    relaxed_alignment,
)
from lexigraph.services.parsing.training.lessons import Lesson
from lexigraph.services.parsing.training.recombination import Recombiner
from lexigraph.services.text.encoder import DIMENSIONS

_BATCH = 16
_STEPS = 270  # for one batch of examples; they grow slowly with the number of batches
_ENOUGH_STEPS = 1500  # unless it takes more to see every example
_FIRST_STAGE = 0.35
_FEWEST_RECOMBINED, _MOST_RECOMBINED = 200, 2000
_ALIGNED_AT_ONCE = 64


@dataclass(frozen=True)
class Course:
    labels: Labels
    vocabulary: Sequence[str]
    lessons: Sequence[Lesson]
    describe: Callable[[Sequence[Word]], Features]

    @cached_property
    def features(self) -> list[Features]:
        features = []
        with progress.step("Encoding", len(self.lessons)) as advance:
            for lesson in self.lessons:
                features.append(self.describe(lesson.words))
                advance(1)
        return features

    @cached_property
    def meanings(self) -> Floats:
        """The mean state of each word of the vocabulary."""
        sums = np.zeros((len(self.vocabulary) + 1, DIMENSIONS), np.float32)
        for sentence in self.features:
            np.add.at(sums, sentence.words, sentence.states)
        return unit(sums[1:])

    def fit(self, shape: Shape, seed: int, epochs: int | None) -> tuple[Network, str]:
        """The trained network, and the device that was used."""
        from lexigraph.services.parsing.training.descent import Descent

        lessons, features, random = self.lessons, self.features, np.random.default_rng(seed)
        batches = math.ceil(len(lessons) / _BATCH)
        usual = max(min(round(_STEPS * batches**0.3), _ENOUGH_STEPS), round(1.5 * batches))
        steps = epochs * batches if epochs else usual
        weights = initial_weights(shape, self.labels, len(self.vocabulary), random)
        descent = Descent(Network(shape, self.labels, weights), steps, random)
        with progress.step("Training", steps) as advance, descent:
            first = steps if shape.plain else round(_FIRST_STAGE * steps)
            descent.run(lessons, features, _BATCH, first, advance)
            if first < steps:
                new = self._recombined(descent.network(), random)
                described = [*features, *(self.describe(lesson.words) for lesson in new)]
                descent.run([*lessons, *new], described, _BATCH, steps - first, advance)
        return descent.network(), descent.device

    def _recombined(self, network: Network, random: np.random.Generator) -> list[Lesson]:
        some = random.permutation(len(self.lessons))[:_MOST_RECOMBINED]
        lessons, features = [self.lessons[n] for n in some], [self.features[n] for n in some]
        recombiner = Recombiner(lessons, anchors(network, lessons, features), self.labels, random)
        uses = Counter(node.label for lesson in self.lessons for node in lesson.nodes)
        meanings = Meanings(self.meanings)

        def closeness(cue: Sequence[Word]) -> dict[str, float]:
            cosines = meanings.closeness(self.describe(cue).states.mean(axis=0))
            return dict(zip(self.vocabulary, cosines.tolist(), strict=True))

        deeper = recombiner.deeper(max(_FEWEST_RECOMBINED, len(lessons)))
        return [*deeper, *recombiner.cued(uses, closeness)]


def anchors(
    network: Network, lessons: Sequence[Lesson], features: Sequence[Features]
) -> list[list[int]]:
    """The likeliest word for each node of each lesson."""
    found: list[list[int]] = [[] for _ in lessons]
    order = sorted(range(len(lessons)), key=lambda number: len(lessons[number].words))
    for start in range(0, len(order), _ALIGNED_AT_ONCE):
        batch = order[start : start + _ALIGNED_AT_ONCE]
        parts = network.parts(*stacked([features[number] for number in batch]))
        programs = Programs.of([lessons[number] for number in batch], network.shape.copies)
        gains = programs.gains(Scores(*(part.mean(axis=0) for part in parts)))
        searched = zip(batch, gains, *likely_alignments(programs, gains, 16), strict=True)
        for number, own, positions, totals in searched:
            words, nodes = lessons[number]
            best = positions[totals.argmax(), : len(nodes)]
            if totals.max() < POSSIBLE:  # the whole beam gave a name's word to another node
                length = len(words) * network.shape.copies
                best = relaxed_alignment(own[:, :length, :length], [node.parent for node in nodes])
            found[number] = (best // network.shape.copies).tolist()
    return found
