"""New examples out of the phrases of aligned ones.

From "rivers in texas" and "what is the largest state" comes "rivers in the largest state", which
teaches deeper programs than any that was shown. From the cue "not" comes "rivers not in texas",
which teaches a predicate that no example has.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from lexigraph.services.parsing.decoding.graph import Floats
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.names import name_key
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.training.lessons import EVERYTHING, Lesson
from lexigraph.services.parsing.training.phrases import Aligned, Phrase, is_well_typed, phrases

Item = TypeVar("Item")
Closeness = Callable[[Sequence[Word]], Mapping[str, float]]  # of a cue, to each known word

_LONGEST = 24  # words
_NAME_WEIGHT = 3  # names are replaced more often than other phrases
_TRIES = 6
_MODELS = 3
_ENOUGH = {0: 4, 1: 8, 2: 40}  # examples for a predicate, by valency


class Recombiner:
    def __init__(
        self,
        lessons: Sequence[Lesson],
        anchors: Sequence[Sequence[int]],
        labels: Labels,
        random: np.random.Generator,
    ) -> None:
        self._labels, self._random = labels, random
        self._keyed = [(lesson, set(_keys(lesson.words))) for lesson in lessons]
        self._known = {_keys(lesson.words) for lesson in lessons}
        self._phrases = [p for pair in zip(lessons, anchors, strict=True) for p in phrases(*pair)]
        self._fillers: dict[int, list[Phrase]] = defaultdict(list)
        for phrase in self._phrases:
            if len(phrase.nodes) > 1:
                self._fillers[phrase.label].append(phrase)
        inner = [phrase for phrase in self._phrases if phrase.parent >= 0]
        names = [phrase for phrase in inner if labels.labels[phrase.label].is_name]
        self._holes = inner + names * (_NAME_WEIGHT - 1)
        self._likeness = self._alike(inner)
        self._classes = {
            label.predicate: number
            for number, label in enumerate(labels)
            if label.whole and label.whole.children == EVERYTHING
        }

    def deeper(self, count: int) -> list[Lesson]:
        return self._some(self._substituted, count) if self._holes else []

    def cued(self, uses: Counter[int], closeness: Closeness) -> list[Lesson]:
        """For the predicates that have cues and too few `uses`."""
        made = []
        for number, label in enumerate(self._labels):
            wanted = _ENOUGH.get(label.valency, 0) - uses[number]
            is_variant = label.seen and not uses[number]  # it learns through its namesake
            if label.is_name or is_variant or wanted <= 0 or not (cues := self._cues(number)):
                continue
            if label.valency == 2:
                made += self._some(partial(self._joined, number, cues), wanted)
                continue
            for cue in cues:
                if models := self._models(label.valency, closeness(cue)):
                    make = partial(self._relabelled, number, cue, models)
                    made += self._some(make, math.ceil(wanted / len(cues)))
        return made

    def _some(self, make: Callable[[], Aligned | None], count: int) -> list[Lesson]:
        made: list[Lesson] = []
        for _ in range(count * _TRIES):
            new = make()
            if new and len(new.words) <= _LONGEST and _keys(new.words) not in self._known:
                if is_well_typed(lesson := new.lesson(self._labels), self._labels):
                    self._known.add(_keys(new.words))
                    made.append(lesson)
                if len(made) == count:
                    break
        return made

    def _any(self, items: Sequence[Item]) -> Item:
        return items[int(self._random.integers(len(items)))]

    def _alike(self, inner: Sequence[Phrase]) -> Floats:
        """From a label to a place where it was seen, and on to another label seen there."""
        size = len(self._labels)
        places: dict[object, Floats] = defaultdict(lambda: np.zeros(size, np.float32))
        for phrase in inner:
            comes_first = phrase.words.start < phrase.within.anchors[phrase.parent]
            places[phrase.within.labels[phrase.parent], phrase.slot, comes_first][phrase.label] += 1
        likeness, can_fill = (
            np.zeros((size, size), np.float32),
            np.isin(range(size), [*self._fillers]),
        )
        for counts in places.values():
            others = np.sqrt(counts) * can_fill
            likeness += np.outer(counts, others / max(1, others.sum()))
        return likeness

    def _substituted(self) -> Aligned | None:
        hole = self._any(self._holes)
        odds = self._likeness[hole.label].astype(float)
        if not odds.any():
            return None
        filler = self._any(self._fillers[int(self._random.choice(len(odds), p=odds / odds.sum()))])
        return hole.replaced(filler.alone(with_lead=not hole.has_lead))

    def _cues(self, label: int) -> list[list[Word]]:
        """Those to which the examples give no other meaning."""
        described = self._labels.labels[label]
        cues = [name_key(cue).split() for cue in self._labels.cues(described)]
        namesakes = {
            n
            for n, each in enumerate(self._labels)
            if each.predicate.name == described.predicate.name
        }
        usable = []
        for cue in filter(None, cues):
            having = [each for each, keys in self._keyed if keys.issuperset(cue)]
            if 2 * sum(any(n.label in namesakes for n in each.nodes) for each in having) >= len(
                having
            ):
                usable.append([Word(key, key) for key in cue])
        return usable

    def _models(self, valency: int, closeness: Mapping[str, float]) -> list[Phrase]:
        """The phrases whose own word is among the closest to a cue."""
        by_word = defaultdict(list)
        for phrase in self._phrases:
            words, _, anchors = phrase.within
            anchor = anchors[phrase.nodes.start]
            if self._labels.valencies[phrase.label] == valency and anchors.count(anchor) == 1:
                by_word[words[anchor].key].append(phrase)
        closest = sorted(by_word.keys() & closeness, key=lambda key: (-closeness[key], key))
        return [phrase for key in closest[:_MODELS] for phrase in by_word[key]]

    def _relabelled(self, label: int, cue: list[Word], models: list[Phrase]) -> Aligned:
        """The cue takes the place of the word of another predicate."""
        phrase = self._any(models)
        words, labels, anchors = phrase.alone()
        top = anchors[0]
        moved = [anchor + (len(cue) - 1) * (anchor > top) for anchor in anchors]
        return phrase.replaced(
            Aligned([*words[:top], *cue, *words[top + 1 :]], [label, *labels[1:]], moved)
        )

    def _joined(self, label: int, cues: list[list[Word]]) -> Aligned | None:
        """The cue stands between two phrases of a kind, or between a class and what narrows it."""
        if not self._fillers:
            return None
        phrase, cue = self._any(self._phrases), self._any(cues)
        words, labels, anchors = phrase.alone()
        whole_class = self._classes.get(self._labels.labels[phrase.label].predicate)
        if len(labels) > 2 and whole_class is not None and anchors[0] < min(anchors[1:]):
            place = int(self._random.integers(anchors[0], min(anchors[1:]) + 1)) + 1
            moved = [anchor + len(cue) * (anchor >= place) for anchor in anchors]
            words, labels = [*words[:place], *cue, *words[place:]], [whole_class, *labels[1:]]
            return phrase.replaced(Aligned(words, [label, *labels], [place, *moved]))
        if len(labels) != 2 or phrase.parent < 0:
            return None
        other = self._any(self._fillers[phrase.label]).alone()
        moved = [len(words) + len(cue) + anchor for anchor in other.anchors]
        both = [label, *labels, *other.labels], [len(words), *anchors, *moved]
        return phrase.replaced(Aligned([*words, *cue, *other.words], *both))


def _keys(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.key for word in words)
