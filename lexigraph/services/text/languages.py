"""What is known of a language without any network: function words, frequencies, lemmas."""

import math
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from itertools import islice

import regex
import simplemma
import wordfreq
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lexigraph.words import WORD, fold

DEFAULT_LANGUAGE = "en"
_USUAL_LANGUAGES = ("en", "fr")
_SCRIPTS = {
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "zh": regex.compile(r"\p{Han}"),
    "ko": regex.compile(r"\p{Hangul}"),
}
_RAREST = 1e-6  # where wordfreq's small lists end
_STOP_FREQUENCY = 1.5e-3


@dataclass(frozen=True)
class Grammar:
    """The closed word classes of a language, from stop_words/<lang>.toml."""

    stop_words: frozenset[str]
    determiners: frozenset[str]
    subjects: frozenset[str]
    light_verbs: frozenset[str]
    also_nouns: frozenset[str]  # forms of light verbs
    openers: frozenset[str]
    verb_endings: tuple[str, ...]  # of infinitives
    conjugated_endings: tuple[str, ...]
    plural_endings: tuple[str, ...]
    adverb_endings: tuple[str, ...]
    imperfect_ending: str
    vague_words: frozenset[str]
    miscellany: str
    verb_forms: Mapping[str, str]


@lru_cache(maxsize=64)
def grammar(lang: str) -> Grammar:
    """A language with no list of its own takes its most frequent words as stop words."""
    file = resources.files(__package__) / "stop_words" / f"{lang}.toml"
    if file.is_file():
        lists = tomllib.loads(file.read_text(encoding="utf-8"))
    else:
        common = (word for word, share in frequencies(lang).items() if share > _STOP_FREQUENCY)
        lists = {"others": " ".join(common)}

    def words(*names: str) -> frozenset[str]:
        return frozenset(word for name in names for word in fold(lists.get(name, "")).split())

    return Grammar(
        stop_words=words("determiners", "subjects", "others"),
        determiners=words("determiners"),
        subjects=words("subjects"),
        light_verbs=words("light_verbs"),
        also_nouns=words("also_nouns"),
        conjugated_endings=tuple(words("conjugated_endings")),
        openers=words("openers"),
        verb_endings=tuple(words("verb_endings")),
        plural_endings=tuple(words("plural_endings")),
        adverb_endings=tuple(words("adverb_endings")),
        imperfect_ending=lists.get("imperfect_ending", ""),
        vague_words=words("vague_words"),
        miscellany=lists.get("miscellany", "…"),
        verb_forms=lists.get("verb_forms", {}),
    )


@cache
def _frequency_lists() -> dict[str, str]:
    return dict(sorted(wordfreq.available_languages("small").items()))


def frequencies(lang: str) -> Mapping[str, float]:
    """Each word's share of general text, down to one in a million. Empty if wordfreq lacks it."""
    return wordfreq.get_frequency_dict(lang, "small") if lang in _frequency_lists() else {}


def dictionary_lemma(word: str, lang: str) -> str | None:
    """The lemma that simplemma lists for a word. It is not asked to guess: it mangles names."""
    if lang in SUPPORTED_LANGUAGES and simplemma.is_known(word, lang):
        return fold(simplemma.lemmatize(word, lang))
    return None


@lru_cache(maxsize=200_000)
def is_infinitive(lemma: str, lang: str) -> bool:
    """Whether it can be conjugated: `manger` and `venir` can, and `loyer` and `avenir` cannot."""
    rules = grammar(lang)
    stems = lemma.removesuffix("e"), lemma[:-2], lemma[:-3]
    return lemma.endswith(rules.verb_endings) and any(
        dictionary_lemma(stem + rules.imperfect_ending, lang) == lemma for stem in stems
    )


def detect_language(texts: Iterable[str]) -> str:
    """The likeliest language of some texts; English when nothing tells."""
    sample = fold(" ".join(text[:300] for text in islice(texts, 300)))
    words = Counter(word for word in WORD.findall(sample) if word.isalpha())
    for lang, script in _SCRIPTS.items():
        if len(script.findall(sample)) > words.total() / 2:
            return lang
    if not words:
        return DEFAULT_LANGUAGE
    usual = max(_USUAL_LANGUAGES, key=lambda lang: _evidence(words, frequencies(lang)))
    known = sum(count for word, count in words.items() if word in frequencies(usual))
    if known >= 0.8 * words.total():  # spares reading forty more lists
        return usual
    other = max(_frequency_lists(), key=lambda lang: _evidence(words, _commonest(lang)))
    lead = _evidence(words, _commonest(other)) - _evidence(words, frequencies(usual))
    return other if lead > 8 else usual  # more than one stray word can give


def _evidence(words: Counter[str], shares: Mapping[str, float]) -> float:
    return sum(n * math.log(shares.get(word, _RAREST) / _RAREST) for word, n in words.items())


@cache
def _commonest(lang: str) -> dict[str, float]:
    bands = wordfreq.read_cBpack(_frequency_lists()[lang])[:480]  # band n has 10^(-n/100)
    return {word: wordfreq.cB_to_freq(-n) for n, band in enumerate(bands) for word in band}
