"""What the network is told about each word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE, Floats
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.names import name_key
from lexigraph.services.parsing.model.reading import Reader, Word

NAMES, CUE, SPELLING, HINTS = range(4)  # the ways in which a word can point to a label
_STEM = 4


class Features(NamedTuple):
    """Of one sentence, by word; or of a batch, by sentence and word."""

    states: Any  # from the encoder
    words: Any  # numbers in the vocabulary
    hints: Any  # by label and way
    priors: Any  # by label: IMPOSSIBLE for a name or a new predicate that the word is not


class Describer:
    def __init__(self, reader: Reader, labels: Labels) -> None:
        self._reader, self._labels = reader, labels
        self._kinds = {label.predicate.name: n for n, label in enumerate(labels) if label.is_name}
        self._cues: list[tuple[int, list[str]]] = []
        self._spellings: dict[str, list[int]] = defaultdict(list)
        for number, label in enumerate(labels):
            if not label.is_name:
                cues = (name_key(cue).split() for cue in labels.cues(label))
                self._cues += [(number, cue) for cue in cues if cue]
                for part in name_key(label.predicate.name).split():
                    self._spellings[part[:_STEM]].append(number)
        is_open = [label.seen and not label.is_name for label in labels]
        self._priors = np.where(is_open, 0, IMPOSSIBLE).astype(np.float32)
        self._cues_from = lru_cache(maxsize=10_000)(self._cues_starting_with)

    def describe(self, words: Sequence[Word], states: Floats) -> Features:
        numbers = np.array([self._reader.numbers.get(word.key, 0) for word in words])
        hints = np.zeros((len(words), len(self._labels), HINTS), np.float32)
        priors = np.tile(self._priors, (len(words), 1))
        for place, word in enumerate(words):
            kinds = [self._kinds[c.predicate] for c in word.constants if c.predicate in self._kinds]
            hints[place, kinds, NAMES], priors[place, kinds] = 1, 0
            hints[place, self._spellings.get(word.key[:_STEM], []), SPELLING] = 1
        for label, span in self.cues(words):
            hints[span, label, CUE], priors[span, label] = 1, 0
        return Features(states, numbers, hints, priors)

    def cues(self, words: Sequence[Word]) -> Iterator[tuple[int, slice]]:
        """Each label that is cued, and by which words."""
        keys = [word.key for word in words]
        for start, key in enumerate(keys):
            for label, cue in self._cues_from(key):
                span = slice(start, start + len(cue))
                if span.stop <= len(keys) and all(map(_same_stem, keys[span], cue)):
                    yield label, span

    def _cues_starting_with(self, key: str) -> list[tuple[int, list[str]]]:
        return [(label, cue) for label, cue in self._cues if _same_stem(key, cue[0])]


def _same_stem(word: str, cue: str) -> bool:
    """Equal, or the cue with a short ending: `borders`, `bordering`, `cities`."""
    if len(cue) < _STEM:
        return word == cue
    return (
        word.startswith(cue.removesuffix("y").removesuffix("e")) and 0 <= len(word) - len(cue) <= 3
    )


def stacked(sentences: Sequence[Features]) -> tuple[Features, Any]:
    """A batch, padded with words that can take no label, and the length of each sentence."""
    lengths = np.array([len(sentence.words) for sentence in sentences])

    def padded(arrays: Sequence[Any], filler: float) -> Any:
        batch = np.full((len(arrays), lengths.max(), *arrays[0].shape[1:]), filler, arrays[0].dtype)
        for row, array in zip(batch, arrays, strict=True):
            row[: len(array)] = array
        return batch

    columns = zip(*sentences, strict=True)
    return Features(*map(padded, columns, (0, 0, 0, IMPOSSIBLE))), lengths
