"""The stages of a training: find the anchors, recombine the examples, and learn from them all."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from lexigraph import progress
from lexigraph.services.parsing.decoding.graph import Scores
from lexigraph.services.parsing.model.features import Features, stacked
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.network import Network, Shape, initial_weights
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.training.alignment import Programs, likely_alignments
from lexigraph.services.parsing.training.lessons import Lesson
from lexigraph.services.parsing.training.recombination import Recombiner

_BATCH = 16
_STEPS = 270  # for one batch of examples; they grow slowly with the number of batches
_FIRST_STAGE = 0.35
_RECOMBINED = 1.0  # for each example
_FEWEST_RECOMBINED, _MOST_RECOMBINED = 200, 2000
_ALIGNED_AT_ONCE = 64


def fit(
    shape: Shape,
    labels: Labels,
    vocabulary: int,
    lessons: Sequence[Lesson],
    features: Sequence[Features],
    describe: Callable[[Sequence[Word]], Features],
    seed: int,
    epochs: int | None,
) -> tuple[Network, str]:
    """The trained network, and the device that was used."""
    from lexigraph.services.parsing.training.descent import Descent

    random, batches = np.random.default_rng(seed), math.ceil(len(lessons) / _BATCH)
    steps = epochs * batches if epochs else round(_STEPS * batches**0.3)
    start = Network(shape, labels, initial_weights(shape, labels, vocabulary, random))
    with progress.step("Training", steps) as advance, Descent(start, steps, random) as descent:
        first = steps if shape.plain else round(_FIRST_STAGE * steps)
        descent.run(lessons, features, _BATCH, first, advance)
        if first < steps:
            count = min(_MOST_RECOMBINED, max(_FEWEST_RECOMBINED, int(_RECOMBINED * len(lessons))))
            some = random.permutation(len(lessons))[:_MOST_RECOMBINED]
            chosen = [lessons[number] for number in some]
            found = anchors(descent.network(), chosen, [features[number] for number in some])
            recombiner = Recombiner(chosen, found, labels, random)
            uses = Counter(node.label for lesson in lessons for node in lesson.nodes)
            new = [*recombiner.deeper(count), *recombiner.cued(uses)]
            described = [*features, *(describe(lesson.words) for lesson in new)]
            descent.run([*lessons, *new], described, _BATCH, steps - first, advance)
        return descent.network(), descent.device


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
        for number, positions, totals in zip(
            batch, *likely_alignments(programs, gains, 16), strict=True
        ):
            best = positions[totals.argmax(), : len(lessons[number].nodes)]
            found[number] = (best // network.shape.copies).tolist()
    return found
