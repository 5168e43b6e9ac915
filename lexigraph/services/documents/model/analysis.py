"""From a text to its content terms: Chinese is segmented, and other words are lemmatised."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest

import regex

from lexigraph import limits, progress
from lexigraph.services.documents.model.cleaning import HAN, clean, folded
from lexigraph.services.documents.model.dictionary import LETTER, Dictionary
from lexigraph.services.text.languages import detect_language, dictionary_lemma, grammar
from lexigraph.services.text.lemmas import likely_lemma
from lexigraph.words import WORD, lookup_key

_OTHER_WORD = regex.compile(
    rf"(\d{{1,20}}(?:[.,]\d{{1,20}}){{1,5}}|{LETTER}[{LETTER}\p{{M}}]{{0,59}})", regex.V1
)
_ADDRESS = regex.compile(r"(?:https?://|www\.)[!-~]+")
_BREAK_IN_CHINESE = regex.compile(r"\n(?=\p{Han})(?<=\p{Han}\n)")
_LONG_RUN = regex.compile(r"\p{Han}{1000}")
_MORE_STOP_WORDS = frozenset("著妳")  # Taiwan's 着 and 你, which simplifying leaves
_OFTEN_MIXED = ("en", "fr")


@dataclass(frozen=True, slots=True)
class Analysed:
    text: str  # cleaned
    lang: str
    terms: tuple[str, ...]  # in the order of the text


@dataclass(frozen=True)
class Segmenter:
    """Keeps each entry of `dictionary` whole, and drops `stop_words` beside the usual ones."""

    dictionary: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()

    def analyse(self, texts: Sequence[str]) -> list[Analysed]:
        analysed = []
        with progress.step("Segmenting", len(texts)) as advance:
            for text in texts:
                analysed.append(self.analyse_one(text))
                advance(1)
        return analysed

    def analyse_one(self, text: str) -> Analysed:
        limits.DOCUMENT.check(len(text), "a document")
        text = clean(text)
        plain = _ADDRESS.sub(" ", folded(text))
        lang = _language(plain)
        terms: list[str] = []
        for line in _BREAK_IN_CHINESE.sub("", plain).split("\n"):
            terms += filter(None, self._terms(line, _line_language(line, lang)))
        return Analysed(text, lang, tuple(terms))

    @cached_property
    def own(self) -> Dictionary:
        return Dictionary(self.dictionary)

    def _terms(self, line: str, lang: str) -> Iterator[str | None]:
        for stretch, entry in self.own.split(line):
            pieces = _OTHER_WORD.split(stretch)
            for between, word in zip_longest(pieces[::2], pieces[1::2]):
                if HAN.search(between):
                    # jieba's time grows faster than the length of a run of characters.
                    runs = _LONG_RUN.sub(r"\g<0> ", between) if len(between) > 1000 else between
                    yield from map(self._chinese_term, self.own.cut(runs))
                if word:
                    yield self._other_term(word, lang)
            yield self._kept(entry)

    @cached_property
    def _stopped(self) -> frozenset[str]:
        return frozenset(folded(clean(word)) for word in self.stop_words)

    @cached_property
    def _chinese_term(self) -> Callable[[str], str | None]:
        usual = (grammar("zh").stop_words | _MORE_STOP_WORDS) - self.own.entries

        @lru_cache(maxsize=300_000)
        def term(word: str) -> str | None:
            return self._kept(word) if HAN.match(word) and word not in usual else None

        return term

    @cached_property
    def _other_term(self) -> Callable[[str, str], str | None]:
        @lru_cache(maxsize=300_000)
        def term(key: str, lang: str) -> str | None:
            lang = "en" if lang == "zh" else lang
            if key in self._stopped or key in grammar(lang).stop_words:
                return None
            lemma = _lemma(key, lang) if key.isalpha() else key
            return None if lemma in grammar(lang).light_verbs else self._kept(lemma)

        return term

    def _kept(self, term: str) -> str | None:
        return None if term in self._stopped else sys.intern(term)


def _lemma(key: str, lang: str) -> str:
    """Tried as a name first, however it is typed: `paris` is seldom the plural of `pari`."""
    as_name = dictionary_lemma(key.title(), lang)
    return lookup_key(as_name) if as_name else likely_lemma(key, lang)


def _language(text: str) -> str:
    """Judged on three places of the text, as a page may open in another language."""
    step = max(300, len(text) // 3 + 1)
    return detect_language(text[start : start + 300] for start in range(0, len(text), step))


def _line_language(line: str, lang: str) -> str:
    """The language of a paragraph's words in Latin letters, where its stop words tell."""
    if line.count(" ") < 5 or lang not in ("zh", *_OFTEN_MIXED):
        return lang
    words = WORD.findall(line[:1000])
    stop_lists = (grammar(each).stop_words for each in _OFTEN_MIXED)
    english, french = (sum(word in stop for word in words) for stop in stop_lists)
    if max(english, french) < 2 * min(english, french) + 2:
        return lang
    return "en" if english > french else "fr"
