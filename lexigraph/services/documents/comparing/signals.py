"""The ways in which two texts can be alike, each from 0 to 1, or None if it cannot tell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from lexigraph.errors import InputError
from lexigraph.services.documents.comparing.related import KeyTerms, soft_cosine, term_vectors
from lexigraph.services.documents.model import space
from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.cleaning import folded
from lexigraph.services.documents.model.model import Model
from lexigraph.services.documents.model.passages import encode, passages, width
from lexigraph.services.documents.model.rarity import GENERAL
from lexigraph.services.documents.model.weights import (
    Weights,
    character_weights,
    cosine,
    heaviest,
    phrase_weights,
    term_weights,
)
from lexigraph.services.text.matrices import Dense
from lexigraph.words import WORD

_MOST_PASSAGES = 500  # 50,000 Chinese characters or 20,000 words; a longer text is sampled


class Profile:
    """One text. Each side of it is worked out when a signal first asks."""

    # Both are set by `encode_all`.
    encodings: Dense  # of its passages
    related: KeyTerms

    def __init__(self, document: Analysed, model: Model | None) -> None:
        if not document.terms:  # "To be or not to be" is still like itself
            text = folded(document.text)
            document = replace(document, terms=tuple(WORD.findall(text) or text.split()))
        self.document, self.model = document, model
        self.rarity = model.rarity if model else GENERAL

    @cached_property
    def terms(self) -> Weights:
        return term_weights(self.document, self.rarity)

    @cached_property
    def key_terms(self) -> Weights:
        return heaviest(self.terms)

    @cached_property
    def characters(self) -> Weights:
        return character_weights(self.key_terms, self.document.lang)

    @cached_property
    def phrases(self) -> Weights:
        return phrase_weights(self.document, self.terms)

    @cached_property
    def passages(self) -> list[str]:
        every = list(passages(self.document.text))
        count = min(len(every), _MOST_PASSAGES)
        return [every[n * len(every) // count] for n in range(count)]

    @cached_property
    def meaning(self) -> Dense:
        """The mean of its passages. The longer and the earlier ones count for more."""
        weights = [width(passage) / place for place, passage in enumerate(self.passages, 1)]
        return space.unit(np.array(weights) @ self.encodings)

    @cached_property
    def topics(self) -> Dense | None:
        """None where the collection's topics say nothing of this text."""
        if not (self.model and self.model.knows(self.document.lang)):
            return None
        closeness: Dense = space.closeness(self.model.distances(self.model.counts([self.document])))
        return closeness[0] if closeness.any() else None

    @cached_property
    def paper_vector(self) -> Dense:
        vector: Dense = self._trained.paper_vectors([self.document])[0]
        return vector

    @cached_property
    def paper_distances(self) -> Dense:
        distances: Dense = self._trained.paper_distances(self.paper_vector[None])[0]
        return distances

    @property
    def _trained(self) -> Model:
        if self.model is None:
            raise InputError(
                "the methods `paper` and `doc2vec` learn from a collection: name one, or use `best`"
            )
        return self.model


def encode_all(profiles: Sequence[Profile], cache: Path) -> None:
    rows = encode([passage for profile in profiles for passage in profile.passages], cache)
    ends = np.cumsum([len(profile.passages) for profile in profiles], dtype=int)
    vectors = term_vectors(cache)
    vectors.prepare(term for profile in profiles for term in profile.key_terms)
    for profile, encodings in zip(profiles, np.split(rows, ends), strict=False):
        profile.encodings, profile.related = encodings, vectors.of(profile.key_terms)


def _cosine(a: Dense, b: Dense) -> float:
    return max(0.0, float((space.unit(a) * space.unit(b)).sum()))


def _characters(a: Profile, b: Profile) -> float | None:
    """Between two languages, spelling says nothing."""
    return cosine(a.characters, b.characters) if a.document.lang == b.document.lang else None


def _phrases(a: Profile, b: Profile) -> float | None:
    can_tell = a.document.lang == b.document.lang and (a.phrases or b.phrases)
    return cosine(a.phrases, b.phrases) if can_tell else None


def _topics(a: Profile, b: Profile) -> float | None:
    return None if a.topics is None or b.topics is None else _cosine(a.topics, b.topics)


SIGNALS: Mapping[str, Callable[[Profile, Profile], float | None]] = {
    "words": lambda a, b: cosine(a.terms, b.terms),
    "characters": _characters,
    "phrases": _phrases,
    "related": lambda a, b: soft_cosine(a.related, b.related),
    "meaning": lambda a, b: _cosine(a.meaning, b.meaning),
    "topics": _topics,
    "distances": lambda a, b: _cosine(a.paper_distances, b.paper_distances),  # equation 4
    "doc2vec": lambda a, b: _cosine(a.paper_vector, b.paper_vector),
}
