"""What the ranker keeps of each option, whatever the question."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.services.quizzes.linking.choice import trusted_ancestors
from lexigraph.services.quizzes.linking.concepts import bare
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.linking.results import Found, Meaning
from lexigraph.services.quizzes.ranking import views
from lexigraph.services.relatedness.hierarchy import Concept
from lexigraph.services.relatedness.links import Page
from lexigraph.services.text.lexicon import Lexicon, either_way
from lexigraph.words import WORD, fold, lookup_key

LONGEST = 300  # characters of an option that are looked at
_CACHED = 50_000
_ANTONYM = either_way(["ANTONYM"])
Shares = Mapping[Concept, float]


class Lineage(NamedTuple):
    """An option's place in one kind of taxonomy, with the share of its meanings at each node."""

    own: Shares
    parents: Shares
    grandparents: Shares
    ancestors: Shares

    @classmethod
    def of(cls, meanings: Sequence[Meaning]) -> "Lineage":
        levels: list[dict[Concept, float]] = [{}, {}, {}, {}]
        for meaning in meanings:
            for top, steps in trusted_ancestors(meaning).items():
                for level in {min(steps, 3), 3} if steps else {0}:
                    levels[level][top] = levels[level].get(top, 0) + meaning.share
        return cls(*levels)


class Profile:
    def __init__(self, text: str, found: Found, lang: str) -> None:
        self.text, self.found = text[:LONGEST], found
        self.words = WORD.findall(fold(self.text))
        self.key = " ".join(self.words)
        self.stems = {views.stem(word): views.rarity(word, lang) ** 2 for word in self.words}
        self.weight = sum(self.stems.values()) or 1.0
        self.views = views.packed(self.text, self.words, found.meanings, lang)
        self._lang = lang

    @cached_property
    def senses(self) -> Lineage:
        return Lineage.of([each for each in self.found.meanings if not each.is_encyclopedic])

    @cached_property
    def types(self) -> Lineage:
        return Lineage.of([each for each in self.found.meanings if each.is_encyclopedic])

    @cached_property
    def traits(self) -> views.Floats:
        """Its size, its rarity and its marks."""
        rarities = [views.rarity(word, self._lang) for word in self.words] or [1]
        sizes = [math.log1p(len(self.text)), math.log(len(rarities)), max(rarities), min(rarities)]
        return np.array(sizes + views.marks(self.text, self.words, self._lang), np.float32)

    @cached_property
    def usage(self) -> views.Floats:
        """Whether the lexical sources have all of it, how many senses, and of which kinds."""
        senses = [each for each in self.found.meanings if not each.is_encyclopedic]
        shares = [sum(s.share for s in senses if (s.pos or "n") in pos) for pos in ("n", "v", "as")]
        is_whole = any(sense.is_whole for sense in senses)
        return np.array([bool(senses), is_whole, math.log1p(len(senses)), *shares], np.float32)


class Profiles:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self.linking, catalogue = linking, linking.knowledge.catalogue
        self.get = BatchCache(self._make, _CACHED).get
        self.antonyms = BatchCache(self._antonyms, _CACHED).get
        self.articles = BatchCache(self._articles, 100 * _CACHED, _postings).get
        self._lexicon = Lexicon(catalogue.graph, catalogue.state, linking.lang)
        self.esa = linking.knowledge.esa(linking.lang, None)
        imported = {
            "taxonomy": linking.concepts.lexical,
            "types": linking.concepts.types,
            "wikipedia": catalogue.of_format("wikipedia", lang=linking.lang),
        }
        self.sources = frozenset(name for name, source in imported.items() if source)

    def pages(self, profiles: Collection[Profile]) -> dict[Profile, Page]:
        """The Wikipedia page of each option's main entity."""
        pages = self.linking.knowledge.pages
        if not pages.sizes:
            return {}
        main = {
            profile: next((m.handle for m in profile.found.meanings if m.kind == "Entity"), "")
            for profile in profiles
        }
        found = pages.get(filter(None, main.values()))
        return {profile: found[handle] for profile, handle in main.items() if handle in found}

    def _make(self, texts: list[str]) -> dict[str, Profile]:
        found = self.linking.concepts.find(texts)
        return {text: Profile(text, found[text], self.linking.lang) for text in texts}

    def _articles(self, texts: list[str]) -> Mapping[str, Any]:
        known = self.esa.profiles({bare(text) for text in texts})
        return {text: known[bare(text)] for text in texts if bare(text) in known}

    def _antonyms(self, terms: list[str]) -> dict[str, set[str]]:
        prefix = f"{self.linking.lang}:"
        return {
            id.removeprefix(prefix): {
                lookup_key(other.removeprefix(prefix)) for other, _ in near.ranked(_ANTONYM)
            }
            for id, near in self._lexicon.neighbourhoods(prefix + term for term in terms).items()
        }


def _postings(vectors: Sequence[Any]) -> int:
    return sum(len(vector) for vector in vectors if vector)
