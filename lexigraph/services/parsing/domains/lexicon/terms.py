"""Which words of a question can be terms, and the term that each stands for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from lexigraph.queries.graph import Graph
from lexigraph.services.parsing.domains.lexicon.phrasing import LANGUAGES, phrasebook
from lexigraph.services.parsing.model.names import name_key
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.text.languages import dictionary_lemma, frequencies, grammar
from lexigraph.services.text.spelling import unaccented

_QUOTED = re.compile(r"""["“«]([^"“”«»]+)["”»]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)""")
_GERUND = re.compile(
    r"(?:capable of|(?:used?|good|meant|need(?:ed)?|useful|handy|designed) for) (\w+ing)\b"
)
_FINAL = re.compile(r"\b(?:of|for|define|word|de|d|pour|mot|signifie) (\w+)$")
_PREDICATIVE = re.compile(r"\b(?:sont|est|elles?|être) (\w+es?)\b")
_MASCULINE = {"euse": "eux", "ive": "if", "elle": "el", "enne": "en", "ère": "er", "e": ""}
_LONGEST = 4  # words of a term that is not quoted
# How much better known its lemma must be for a word to be read as a mere form of it. So "birds"
# is bird, but "building" is not build.
_LEMMA_LEAD = 6
_COMMON_LEAD = 3


def term(name: str, lang: str) -> Tree:
    return Tree("term", values=(name, lang))


def quoted(question: str) -> frozenset[str]:
    return frozenset(name_key(double or single) for double, single in _QUOTED.findall(question))


def final_adverb(question: str, lang: str) -> frozenset[str]:
    """It is as good as quoted: "the opposite of down"."""
    return phrasebook(lang).adverbs.intersection(_FINAL.findall(name_key(question)))


def inflected(question: str) -> frozenset[str]:
    """Words whose place shows them to be mere forms, unlike the noun in "a word for building"."""
    return frozenset(_GERUND.findall(question.lower()) + _PREDICATIVE.findall(question.lower()))


def language_of(question: str, known: Collection[str]) -> str:
    """The one whose way of asking has most of its words; in a tie, one that has a network."""
    words = name_key(_QUOTED.sub(" ", question)).split()

    def evidence(lang: str) -> tuple[int, bool]:
        usual = phrasebook(lang).frame_words | grammar(lang).stop_words
        return sum(word in usual for word in words), lang in known

    return max(LANGUAGES, key=evidence)


@cache
def function_words(lang: str) -> frozenset[str]:
    """They are terms only between quotes."""
    rules, book = grammar(lang), phrasebook(lang)
    listed = {form for terms in book.terms.values() for each in terms for form in each.forms}
    return rules.stop_words - (book.adverbs - book.frame_words) - listed


def is_ordinary(word: str, lang: str) -> bool:
    """Whether it is a form of a word that questions are made of."""
    return word in _ordinary(lang) or dictionary_lemma(word, lang) in _ordinary(lang)


@cache
def _ordinary(lang: str) -> frozenset[str]:
    words = phrasebook(lang).frame_words | phrasebook(lang).fillers
    return words | grammar(lang).stop_words | {dictionary_lemma(w, lang) or w for w in words}


def can_be_term(key: str, lang: str) -> bool:
    """JeuxDeMots has "vivre dans l'eau", which must not swallow the verb of a question."""
    words = key.split()
    if len(words) > _LONGEST or {words[0], words[-1]} & function_words(lang):
        return False
    frames = phrasebook(lang).frame_words | phrasebook(lang).fillers
    content = [word in frames for word in words if word not in function_words(lang)]
    is_light = dictionary_lemma(words[0], lang) in grammar(lang).light_verbs  # "est riche"
    has_joint = len(content) < len(words) or is_light
    return len(words) == 1 or not ((content[0] and has_joint) or all(content))


@dataclass(frozen=True)
class Terms:
    """A look-up in one language's networks. An unknown word stands for itself."""

    graph: Graph
    lang: str
    imports: tuple[int, ...]
    quoted: frozenset[str] = frozenset()
    inflected: frozenset[str] = frozenset()

    def __call__(self, keys: Sequence[str]) -> dict[str, list[Tree]]:
        wanted = [key for key in keys if key in self.quoted or can_be_term(key, self.lang)]
        readings = {key: self._readings(key) for key in wanted}
        known = self.known({reading for each in readings.values() for reading in each})
        found = {}
        for key, weighted in readings.items():
            scored = [
                (known[k][0] * share, known[k][1]) for k, share in weighted.items() if k in known
            ]
            if scored or " " not in key or key in self.quoted:
                found[key] = [term(max(scored, default=(0, key))[1], self.lang)]
        return found

    def known(self, keys: Iterable[str]) -> Mapping[str, tuple[int, str]]:
        """The strength and the name of the best known term of each key."""
        rows = self.graph.read(
            "parsing/terms", keys=list(keys), lang=self.lang, imports=self.imports
        )
        # A heron is a bird before it is Heron of Alexandria.
        ranked = sorted(
            ((row["strength"] + 1) * (_COMMON_LEAD if row["name"].islower() else 1), *row[:2])
            for row in rows
        )
        return {key: (strength, name) for strength, key, name in ranked}

    def _readings(self, key: str) -> dict[str, float]:
        """The keys that it can be a form of, each with the share of its strength that counts."""
        readings: dict[str, float] = {}
        for forms in product(*(self._forms(word).items() for word in key.split())):
            readings[" ".join(form for form, _ in forms)] = min(share for _, share in forms)
        return readings | {key: 1e6} if key in self.quoted else readings

    def _forms(self, word: str) -> dict[str, float]:
        if word in function_words(self.lang):
            return {word: 1}
        forms = {name_key(dictionary_lemma(word, self.lang) or word): 1 / _LEMMA_LEAD}
        if len(word) > 3 and word.endswith(grammar(self.lang).plural_endings):
            is_listed = dictionary_lemma(word, self.lang) == word  # "pays", "species"
            forms = {form: 1 for form in forms if form[:3] == word[:3]} or forms
            forms[word[:-1]] = 1 / _LEMMA_LEAD**2 if is_listed else 1
        if word.endswith("ves") and self.lang == "en":  # "leaves" is of leaf before it is of leave
            forms[f"{word[:-3]}f"] = _LEMMA_LEAD**2
        if word in self.inflected and word.endswith("ing"):
            forms = dict.fromkeys(forms, _LEMMA_LEAD**2)
        elif word in self.inflected and self.lang == "fr" and (masculine := _masculine(word)):
            forms[masculine] = _LEMMA_LEAD**2
        if accented := _accented(self.lang).get(word):
            forms |= {form: share / _LEMMA_LEAD for form, share in self._forms(accented).items()}
        return forms | {word: 1}


def _masculine(word: str) -> str | None:
    """Of a French adjective. "Rapide" has none, since "rapid" is the rarer."""
    feminine, in_use = word.removesuffix("s"), frequencies("fr")
    forms = (feminine.removesuffix(f) + m for f, m in _MASCULINE.items() if feminine.endswith(f))
    return next((form for form in forms if in_use.get(form, 0) > in_use.get(feminine, 0) / 2), None)


@cache
def _accented(lang: str) -> dict[str, str]:
    """The commonest word that each spelling without accents can stand for."""
    words = sorted(frequencies(lang).items(), key=lambda entry: entry[1])
    return {
        plain: word
        for word, _ in words
        if not word.isascii() and (plain := unaccented(word)) != word
    }
