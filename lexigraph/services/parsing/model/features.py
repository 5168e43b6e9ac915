"""What the network is told about each word."""

from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE, Floats
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.names import name_key
from lexigraph.services.parsing.model.reading import Reader, Word

NAMES, CUE, SPELLING, HINTS = range(4)  # the ways in which a word can point to a label
_STEM = 4
_NEW_PREDICATE = 12.0  # its cue must outweigh what the network learnt without it


class Features(NamedTuple):
    """Of one sentence, by word; or of a batch, by sentence and word."""

    states: Any  # from the encoder
    words: Any  # numbers in the vocabulary
    hints: Any  # by label and way
    priors: Any  # by label: IMPOSSIBLE for a name that the word is not


class Describer:
    def __init__(self, reader: Reader, labels: Labels) -> None:
        self._reader, self._labels = reader, labels
        self._kinds = {label.predicate.name: n for n, label in enumerate(labels) if label.is_name}
        self._cues = [
            (number, cue)
            for number, label in enumerate(labels)
            if not label.is_name
            for written in labels.cues(label)
            if (cue := name_key(written).split())
        ]
        self._spellings = [
            [] if label.is_name else name_key(label.predicate.name).split() for label in labels
        ]
        self._seen = np.array([label.seen for label in labels])
        self._open = np.array([label.seen and not label.is_name for label in labels])
        self._spelled = lru_cache(maxsize=10_000)(self._spelled_like)

    def describe(self, words: Sequence[Word], states: Floats) -> Features:
        numbers = np.array([self._reader.numbers.get(word.key, 0) for word in words])
        hints = np.zeros((len(words), len(self._labels), HINTS), np.float32)
        priors = np.tile(np.where(self._open, 0, IMPOSSIBLE).astype(np.float32), (len(words), 1))
        for place, word in enumerate(words):
            kinds = [self._kinds[c.predicate] for c in word.constants if c.predicate in self._kinds]
            hints[place, kinds, NAMES], priors[place, kinds] = 1, 0
            hints[place, :, SPELLING] = self._spelled(word.key)
        keys = [word.key for word in words]
        for label, cue in self._cues:
            for start in range(len(keys) - len(cue) + 1):
                if _same_stem(keys[start], cue[0]) and all(map(_same_stem, keys[start:], cue)):
                    hints[start : start + len(cue), label, CUE] = 1
                    self._admit(
                        priors[start : start + len(cue)], numbers[start:][: len(cue)], label
                    )
        return Features(states, numbers, hints, priors)

    def _admit(self, priors: Floats, numbers: Any, label: int) -> None:
        """A predicate absent from training needs a cue that training gave no other meaning."""
        if not self._seen[label] and not numbers.all():
            priors[numbers.argmin(), label] = _NEW_PREDICATE

    def _spelled_like(self, key: str) -> list[bool]:
        return [
            any(key == part or len(commonprefix([key, part])) >= _STEM for part in parts)
            for parts in self._spellings
        ]


def _same_stem(word: str, cue: str) -> bool:
    """Equal, or the cue with a short ending: `borders`, `bordering`, `cities`."""
    if len(cue) < _STEM:
        return word == cue
    return (
        word.startswith(cue[: max(_STEM - 1, len(cue) - 1)])
        and len(cue) <= len(word) <= len(cue) + 3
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
