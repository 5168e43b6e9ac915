"""Extended gloss overlap (Banerjee and Pedersen 2003), in the five terms of Pho et al. (2015)."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product, starmap

from lexigraph.caching import BatchCache
from lexigraph.services.relatedness.classic import SenseMeasure
from lexigraph.services.relatedness.hierarchy import Concept
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.results import Evidence
from lexigraph.services.relatedness.taxonomy import Taxonomy
from lexigraph.services.relatedness.vocabulary import Vocabulary
from lexigraph.services.text.languages import grammar
from lexigraph.services.text.tokens import split_words

_MOST_HYPONYMS = 100  # a hub has thousands
_MOST_WORDS = 200  # of one gloss
_CACHED_WORDS = 1_000_000
_SHOWN = 10


class Text:
    """Glosses in a row. An empty word ends each, so that no phrase runs from one to the next."""

    def __init__(self, glosses: Iterable[str], stop_words: Collection[str]) -> None:
        self.words: list[str] = []
        for gloss in glosses:
            self.words += [word.key for word in split_words(gloss)[:_MOST_WORDS]] + [""]
        self.places: dict[str, list[int]] = defaultdict(list)  # of each content word
        for place, word in enumerate(self.words):
            if word and word not in stop_words:
                self.places[word].append(place)


def overlaps(a: Text, b: Text) -> Iterator[list[str]]:
    """The longest shared phrase, then the longest in what is left, and so on.

    A phrase starts and ends on a content word.
    """
    shared = a.places.keys() & b.places.keys()
    if not shared:
        return
    if a.words > b.words:  # ties are then settled alike in both orders
        a, b = b, a
    free_a, free_b = list(a.words), list(b.words)

    def length(i: int, j: int) -> int:
        found = n = 0
        while free_a[i + n] and free_a[i + n] == free_b[j + n]:
            n += 1
            found = n if free_a[i + n - 1] in shared else found
        return found

    queue = [(-length(i, j), i, j) for w in shared for i in a.places[w] for j in b.places[w]]
    heapq.heapify(queue)
    while queue:
        hoped, i, j = heapq.heappop(queue)
        if (n := length(i, j)) == -hoped:
            yield free_a[i : i + n]
            free_a[i : i + n] = free_b[j : j + n] = [""] * n
        elif n:
            heapq.heappush(queue, (-n, i, j))


class ExtendedGloss:
    def __init__(self, own: Text, above: Text, below: Text) -> None:
        self.own, self.above, self.below = own, above, below

    def phrases(self, other: "ExtendedGloss") -> Iterator[list[str]]:
        yield from overlaps(self.own, other.own)
        yield from overlaps(self.above, other.above)
        yield from overlaps(self.below, other.below)
        yield from overlaps(self.above, other.own)
        yield from overlaps(self.own, other.above)

    @cached_property
    def ceiling(self) -> int:
        return sum(len(phrase) ** 2 for phrase in self.phrases(self))

    def score(self, other: "ExtendedGloss") -> float:
        """The sum of the shared phrases' squared lengths; at most either's score with itself."""
        total = sum(len(phrase) ** 2 for phrase in self.phrases(other))
        return float(total and min(total, self.ceiling, other.ceiling))


class Glosses:
    """The extended glosses of a taxonomy's concepts. A name stands in for a missing gloss."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy = taxonomy
        self.get = BatchCache(self._read, _CACHED_WORDS, _count_words).get

    def _read(self, concepts: list[Concept]) -> dict[Concept, ExtendedGloss]:
        rows = self._rows({parent for each in concepts for parent in each.parents}, 0)
        rows |= self._rows(concepts, _MOST_HYPONYMS)
        found = {}
        for concept in concepts:
            lang, own, below = rows.get(concept.handle, (None, "", []))
            above = [rows[parent.handle][1] for parent in concept.parents if parent.handle in rows]
            stop_words = grammar(lang or "en").stop_words
            found[concept] = ExtendedGloss(*(Text(t, stop_words) for t in ([own], above, below)))
        return found

    def _rows(
        self, concepts: Collection[Concept], most: int
    ) -> dict[str, tuple[str | None, str, list[str]]]:
        rows = self.taxonomy.catalogue.read(
            "glosses", handles=[each.handle for each in concepts], own=self.taxonomy.own, most=most
        )
        return {handle: (lang, gloss, below) for handle, lang, gloss, below in rows}


class GlossMeasure(Measure[Mapping[Concept, ExtendedGloss]]):
    def __init__(self, glosses: Glosses, vocabulary: Vocabulary, pos: str | None) -> None:
        self._glosses = glosses
        self._senses = SenseMeasure(glosses.taxonomy, vocabulary, pos, lambda a, b: 0.0)
        self.source = self._senses.source

    def profiles(self, words: Collection[str]) -> Mapping[str, Mapping[Concept, ExtendedGloss]]:
        senses = self._senses.profiles(words)
        glosses = self._glosses.get(sense for each in senses.values() for sense in each)
        return {word: {sense: glosses[sense] for sense in each} for word, each in senses.items()}

    def compare(
        self, a: Mapping[Concept, ExtendedGloss], b: Mapping[Concept, ExtendedGloss]
    ) -> float:
        return max(starmap(ExtendedGloss.score, product(a.values(), b.values())))

    def evidence(
        self, a: Mapping[Concept, ExtendedGloss], b: Mapping[Concept, ExtendedGloss]
    ) -> Evidence:
        first, second = max(product(a, b), key=lambda pair: a[pair[0]].score(b[pair[1]]))
        phrases: Sequence[list[str]] = sorted(a[first].phrases(b[second]), key=len, reverse=True)
        shared = tuple(dict.fromkeys(map(" ".join, phrases)))[:_SHOWN]
        return replace(self._senses.evidence([first], [second]), shared=shared)


def _count_words(gloss: ExtendedGloss) -> int:
    return sum(len(text.words) for text in (gloss.own, gloss.above, gloss.below))
