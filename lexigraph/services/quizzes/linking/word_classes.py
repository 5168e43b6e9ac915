"""Which parts of speech a word can have: closed classes from a list, open ones from the graph."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources
from typing import NamedTuple

import simplemma

from lexigraph.caching import BatchCache
from lexigraph.services.relatedness.catalogue import Catalogue
from lexigraph.services.text.languages import dictionary_lemma, is_infinitive

NOUN, VERB, ADJECTIVE, ADVERB = "n", "v", "a", "r"
_CLOSED = ("determiner", "pronoun", "preposition", "conjunction", "auxiliary", "infinitive")
_LETTERS = {"s": ADJECTIVE, "Nom": NOUN, "Ver": VERB, "Adj": ADJECTIVE, "Adv": ADVERB}
_CACHED_WORDS = 200_000
_ENDINGS = {
    "en": (("ly", ADVERB), ("ed", VERB), ("ing", VERB), ("ous", ADJECTIVE), ("ic", ADJECTIVE)),
    "fr": (("ique", ADJECTIVE), ("eux", ADJECTIVE), ("able", ADJECTIVE), ("if", ADJECTIVE)),
}


class ClosedClasses(NamedTuple):
    tags: Mapping[str, tuple[str, ...]]  # of each word
    articles: frozenset[str]
    plural_determiners: frozenset[str]
    particles: frozenset[str]
    cues: Mapping[str, str]  # the type of the names in which a word stands


@lru_cache(maxsize=64)
def closed_classes(lang: str) -> ClosedClasses:
    """Empty for a language with no list."""
    file = resources.files(__package__) / "word_classes.toml"
    lists = tomllib.loads(file.read_text(encoding="utf-8")).get(lang, {})
    words = defaultdict(frozenset[str], {k: frozenset(text.split()) for k, text in lists.items()})
    tags: dict[str, tuple[str, ...]] = {}
    for name in (*_CLOSED, "numeral", "adverb"):
        for word in words[name]:
            tags[word] = (*tags.get(word, ()), ADVERB if name == "adverb" else name)
    cues = {
        w: kind for kind in ("person", "location", "organisation") for w in words[f"{kind}_cues"]
    }
    return ClosedClasses(
        tags, words["articles"], words["plural_determiners"], words["particles"], cues
    )


class Usage(NamedTuple):
    """How a word is used, out of context."""

    lemma: str
    shares: Mapping[str, float]  # of each open part of speech
    is_common: bool  # more often written in lower case than with a capital
    can_be_name: bool
    is_known: bool
    is_feminine: bool | None


class _Listed(NamedTuple):
    weights: dict[str, float]
    lower: float  # the strength of its spellings in lower case
    upper: float
    femininity: float


class WordClasses:
    def __init__(self, catalogue: Catalogue, lang: str) -> None:
        self._graph, self.lang = catalogue.graph, lang
        lexical = catalogue.of_format("wordnet", "omw", "jeuxdemots", lang=lang)
        self._imports = [source.import_id for source in lexical]
        self.usages = BatchCache(self._usages, _CACHED_WORDS).get

    def _usages(self, keys: list[str]) -> dict[str, Usage]:
        lemmas = {key: dictionary_lemma(key, self.lang) for key in keys}
        listed = self._read({*keys, *filter(None, lemmas.values())})
        usages = {}
        for key, lemma in lemmas.items():
            own, base = listed.get(key), listed.get(lemma or key)
            weights = defaultdict(float, own.weights if own else {})
            if base and lemma and lemma != key:
                for pos in self._inflecting(key, lemma):
                    weights[pos] += base.weights.get(pos, 0)
            total = sum(weights.values())
            shares = {pos: weight / total for pos, weight in weights.items() if weight}
            best = own if own and own.lower + own.upper else base
            usages[key] = Usage(
                lemma or key,
                shares or self._guess(key, lemma or key),
                best.lower >= best.upper if best else self._is_listed_in_lower_case(key, lemma),
                bool(own and own.upper),
                bool(best or lemma),
                best.femininity > 0 if best and best.femininity else None,
            )
        return usages

    def _is_listed_in_lower_case(self, key: str, lemma: str | None) -> bool:
        return lemma is not None and simplemma.lemmatize(key, self.lang)[:1].islower()

    def _inflecting(self, key: str, lemma: str) -> tuple[str, ...]:
        """The parts of speech of which this can be a form."""
        if self.lang != "en":
            return (VERB,) if is_infinitive(lemma, self.lang) else (NOUN, ADJECTIVE)
        if key.endswith(("ing", "ed")):
            return (VERB,)
        return (ADJECTIVE,) if key.endswith(("er", "est")) else (NOUN, VERB)

    def _guess(self, key: str, lemma: str) -> dict[str, float]:
        if is_infinitive(lemma, self.lang):
            return {VERB: 0.7, NOUN: 0.2, ADJECTIVE: 0.1}
        for ending, pos in _ENDINGS.get(self.lang, ()):
            if key.endswith(ending):
                return {pos: 0.7, NOUN: 0.3}
        return {NOUN: 0.8, ADJECTIVE: 0.2}

    def _read(self, keys: set[str]) -> dict[str, _Listed]:
        if not self._imports:
            return {}
        found: dict[str, _Listed] = {}
        for key, name, strength, tags in self._graph.read(
            "quiz_knowledge/word_classes", keys=list(keys), lang=self.lang, imports=self._imports
        ):
            weights, lower, upper, femininity = found.get(key) or _Listed({}, 0, 0, 0)
            for tag, weight in tags:
                pos = _LETTERS.get(letter := str(tag).partition(":")[0], letter)
                if pos in (NOUN, VERB, ADJECTIVE, ADVERB):
                    weights[pos] = weights.get(pos, 0) + weight
                if letter in ("Nom", "Gender"):
                    femininity += weight * (("Fem" in tag) - ("Mas" in tag))
            is_lower = name == name.lower()
            lower, upper = lower + strength * is_lower, upper + strength * (not is_lower)
            found[key] = _Listed(weights, lower, upper, femininity)
        return found
