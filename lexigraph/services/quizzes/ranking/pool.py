"""An answer and its candidates side by side, and the first, linear score of each candidate."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from lexigraph.services.quizzes.ranking.encodings import Encodings, project
from lexigraph.services.quizzes.ranking.listings import Listings
from lexigraph.services.quizzes.ranking.profiles import Profile, Profiles
from lexigraph.services.quizzes.ranking.views import WIDTHS, Floats, stem
from lexigraph.words import WORD, fold

SOURCES = frozenset({"taxonomy", "types", "wikipedia"})
VIEWS = (*WIDTHS, "meaning", "kind")
_OFTEN_MISSING = [VIEWS.index(name) for name in ("value", "taxonomy", "types")]
PAIRWISE = len(VIEWS) + len(_OFTEN_MISSING)  # the first features, which any two options have
_STARTS = [0, *accumulate(WIDTHS.values())]
_LISTING = (("taxonomy", "wordnet"), ("wikipedia", "wikipedia"))
_LONGEST_STEM = 2_000


class Means(NamedTuple):
    """What a ranking may draw on. Training withholds some, so that any can be missing."""

    profiles: Profiles
    encodings: Encodings | None  # None for the method `lexical`
    projection: Floats | None  # fitted to the English encoder alone
    sources: frozenset[str] = SOURCES

    @property
    def listings(self) -> Listings:
        formats = tuple(name for source, name in _LISTING if source in self.sources)
        return self.profiles.linking.part(Listings, formats)


class Passage:
    """A stem or a document, to look options up in."""

    def __init__(self, text: str) -> None:
        words = WORD.findall(fold(text))
        self.size, self._spaced = len(words), f" {' '.join(words)} "
        self._stems = frozenset(map(stem, set(words)))

    def share(self, option: Profile) -> float:
        """How much of the option is there; its rare words count most."""
        stems = option.stems
        if self._stems.isdisjoint(stems):
            return 0.0
        return sum(stems[each] for each in self._stems.intersection(stems)) / option.weight

    def has_words(self, key: str) -> bool:
        return bool(key) and f" {key} " in self._spaced

    def has_all(self, option: Profile) -> bool:
        return self._stems.issuperset(option.stems)

    def place(self, option: Profile) -> int:
        """Where the whole option first stands, in characters; -1 if nowhere."""
        return self._spaced.find(f" {option.key} ") if self.has_all(option) else -1


passage = lru_cache(maxsize=8)(Passage)


class Pool:
    """Options and their views. Training asks many questions of one pool."""

    def __init__(self, texts: Sequence[str], means: Means) -> None:
        self.texts, self.means = texts, means
        found = means.profiles.get(texts)
        self.profiles = [found[text] for text in texts]
        whole = np.frombuffer(b"".join(each.views for each in self.profiles), np.int8)
        rows = whole.reshape(len(texts), -1)
        self.views: list[Floats] = []
        for place, name in enumerate(WIDTHS):
            is_used = name in means.sources or name not in SOURCES
            columns = rows[:, _STARTS[place] : _STARTS[place + is_used]]
            self.views.append(np.multiply(columns, np.float32(1 / 127), dtype=np.float32))
        meaning = kind = np.zeros((len(texts), 0), np.float32)
        if means.encodings:
            meaning = means.encodings.rows([each.text for each in self.profiles])
            kind = kind if means.projection is None else project(meaning, means.projection)
        self.meaning = meaning
        self.views += [meaning, kind]
        self.known = np.array([self.views[n].any(axis=1) for n in _OFTEN_MISSING], np.float32)

    def compare(self, rows: Sequence[int]) -> Floats:
        """Some options against all: a matrix for each view, then for each that both have."""
        pairs = np.empty((PAIRWISE, len(rows), len(self.texts)), np.float32)
        for place, view in enumerate(self.views):
            np.matmul(view[rows], view.T, out=pairs[place])
        np.multiply(self.known[:, rows, None], self.known[:, None], out=pairs[len(VIEWS) :])
        return pairs


class Asked:
    """A question put to a pool, of which its answer is a member."""

    def __init__(self, pool: Pool, answer: int, stem: str, document: str) -> None:
        self.pool, self.answer, self.stem = pool, answer, stem[:_LONGEST_STEM]
        self.in_stem, self.in_document = Passage(self.stem), passage(document)

    @cached_property
    def near_stem(self) -> Floats:
        encodings = self.pool.means.encodings
        if not (encodings and self.in_stem.size):
            return np.zeros(len(self.pool.texts), np.float32)
        return np.asarray(self.pool.meaning @ encodings.rows([self.stem])[0])

    @cached_property
    def first_features(self) -> Floats:
        """A row for each option of the pool."""
        pool, document = self.pool, self.in_document
        pairs = pool.compare([self.answer])[:, 0]
        absent = np.zeros(len(pool.texts))
        there = np.array([document.share(p) for p in pool.profiles]) if document.size else absent
        # The longer a document, the less it says that a word is in it.
        there = there / max(1, math.log1p(document.size) - 5)
        asked = [self.in_stem.share(each) for each in pool.profiles]
        return np.column_stack([pairs.T, self.near_stem, there, asked]).astype(np.float32)
