"""The sentence encoder as a signal: on two words, and on their closest definitions."""

from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexigraph.caching import BatchCache
from lexigraph.errors import UnavailableError
from lexigraph.records import local_name
from lexigraph.services.exploration.names import is_concept_name
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.vocabulary import Entry, Vocabulary, fits
from lexigraph.services.text.encoder import as_rows, shared_encoder
from lexigraph.words import WORD

_CACHED_TEXTS = 100_000
_MOST_SENSES = 6
Rows = NDArray[np.float64]


class Encodings:
    """They depend on the text alone, so they outlive a version of the graph."""

    def __init__(self, cache: Path) -> None:
        self._encoder = shared_encoder(cache)
        self._encoded = BatchCache(self._encode, _CACHED_TEXTS)

    @cached_property
    def is_available(self) -> bool:
        """A download that failed is not tried again, so that scores stay the same."""
        try:
            self._encoder.start(["word"])  # it then loads while the graph is being read
        except UnavailableError:
            return False
        return True

    def rows(self, texts: Mapping[str, list[str]]) -> dict[str, Rows]:
        """For each word, one unit row for each of its texts."""
        encoded = self._encoded.get(text for each in texts.values() for text in each)
        found = {}
        for word, each in texts.items():
            rows = as_rows([encoded[text] for text in each]).astype(np.float64)
            found[word] = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        return found

    def _encode(self, texts: list[str]) -> dict[str, bytes]:
        return dict(zip(texts, self._encoder.start(texts)(), strict=True))


class WordEncodings(Measure[Rows]):
    def __init__(self, encodings: Encodings, vocabulary: Vocabulary, pos: str | None) -> None:
        self._encodings, self._vocabulary, self._pos = encodings, vocabulary, pos

    def profiles(self, words: Collection[str]) -> Mapping[str, Rows]:
        # The spelling of a concept's name says nothing of which sense is meant.
        names = self._vocabulary.concept_names(words)
        spelt = [word for word in words if WORD.search(word) and word not in names]
        listed = self._vocabulary.resolve(spelt, dict)
        lang = self._vocabulary.lang
        return self._encodings.rows({w: [w] for w in spelt if w in listed or _is_attested(w, lang)})

    def compare(self, a: Rows, b: Rows) -> float:
        return round(float((a @ b.T).max()), 6)


class SenseEncodings(WordEncodings):
    def profiles(self, words: Collection[str]) -> Mapping[str, Rows]:
        return self._encodings.rows(self._vocabulary.resolve(words, self._definitions))

    def _definitions(self, entries: Mapping[str, Entry]) -> dict[str, list[str]]:
        senses = {
            word: [s.id for s in entry.meant if s.kind != "Entity" and fits(s, self._pos)][
                :_MOST_SENSES
            ]
            for word, entry in entries.items()
        }
        glosses = self._vocabulary.catalogue.glosses(id for each in senses.values() for id in each)
        # A gloss's examples start at its first quotation mark.
        glosses = {id: text.partition('"')[0].strip("; ") for id, text in glosses.items()}
        found = {
            word: [f"{_plain(word)}: {glosses[id]}" for id in each if id in glosses]
            for word, each in senses.items()
        }
        return {word: each for word, each in found.items() if each}


def _is_attested(text: str, lang: str) -> bool:
    """Whether the language has one of its words. The encoder would as gladly score `qwxzv`."""
    import wordfreq

    from lexigraph.services.text.languages import frequencies
    from lexigraph.services.text.tokens import split_words

    common, keys = frequencies(lang), {word.key for word in split_words(text)}
    if not common or not common.keys().isdisjoint(keys):
        return True
    return not wordfreq.get_frequency_dict(lang).keys().isdisjoint(keys)  # slower to load


def _plain(word: str) -> str:
    if not is_concept_name(word):
        return word
    return (local_name(word) or word).rsplit(".", 2)[0].replace("_", " ")
