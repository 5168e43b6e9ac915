"""From a text to its content terms: Chinese is segmented, and other words are lemmatised."""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from lexigraph import limits, progress
from lexigraph.services.documents.model.cleaning import HAN, clean, folded, simplified
from lexigraph.services.text.languages import detect_language, dictionary_lemma, grammar
from lexigraph.services.text.lemmas import likely_lemma
from lexigraph.words import WORD, fold, lookup_key

_LETTER = r"[[\p{L}\p{N}]--\p{Han}]"
_OTHER_WORD = rf"\d{{1,20}}(?:[.,]\d{{1,20}}){{1,5}}|{_LETTER}[{_LETTER}\p{{M}}]{{0,59}}"
_ADDRESS = regex.compile(r"(?:https?://|www\.)[!-~]+")
_BREAK_IN_CHINESE = regex.compile(r"\n(?=\p{Han})(?<=\p{Han}\n)")
_LONG_RUN = regex.compile(r"\p{Han}{1000}")
_CHINESE_WORD = regex.compile(r"\p{Han}{1,60}")
_JIEBA_COLUMNS = regex.compile(r" \d+ [a-z]{1,4}$|(?<=\p{Han}\S*) (?:\d+|[a-z]{1,4})$")
_USER_WORD_COUNT = 100_000  # in jieba's dictionary, that of the hundred commonest words
_MORE_STOP_WORDS = frozenset("著妳")  # Taiwan's 着 and 你, which simplifying leaves
_OFTEN_MIXED = ("en", "fr")


@dataclass(frozen=True, slots=True)
class Analysed:
    text: str  # cleaned
    lang: str
    terms: tuple[str, ...]  # in the order of the text


def word_list(lines: Iterable[str]) -> tuple[str, ...]:
    """A dictionary or a stop list, one entry a line. jieba's frequency and tag are dropped."""
    entries = (_JIEBA_COLUMNS.sub("", clean(line)) for line in lines)
    return tuple(dict.fromkeys(filter(None, entries)))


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
        plain = _ADDRESS.sub(" ", unicodedata.normalize("NFKC", simplified(text)))
        lang = _language(plain)
        terms: list[str] = []
        for line in _BREAK_IN_CHINESE.sub("", plain).split("\n"):
            terms += filter(None, self._terms(line, _line_language(line, lang)))
        return Analysed(text, lang, tuple(terms))

    def _terms(self, line: str, lang: str) -> Iterator[str | None]:
        pieces = self._splitter.split(line)
        for between, entry, word in zip(
            pieces[::3], [*pieces[1::3], None], [*pieces[2::3], None], strict=True
        ):
            if HAN.search(between):
                # jieba takes a time that grows faster than the length of a run of characters.
                runs = _LONG_RUN.sub(r"\g<0> ", between) if len(between) > 1000 else between
                yield from map(self._chinese_term, self._cut(runs))
            if entry:
                yield self._kept(fold(entry))
            elif word:
                yield self._other_term(word, lang)

    @cached_property
    def entries(self) -> list[str]:
        return sorted({folded(clean(entry)) for entry in self.dictionary} - {""})

    @cached_property
    def _stopped(self) -> frozenset[str]:
        return frozenset(folded(clean(word)) for word in self.stop_words)

    @cached_property
    def _splitter(self) -> regex.Pattern[str]:
        """Finds all but Chinese words: entries such as `New York` or `5G手机`, then plain words."""
        others = [entry for entry in self.entries if not _CHINESE_WORD.fullmatch(entry)]
        edge = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
        entry = rf"{edge}(?i:\L<others>){edge}" if others else "(?!)"
        return regex.compile(
            rf"({entry})|({_OTHER_WORD})", regex.V1, others=others, ignore_unused=True
        )

    @cached_property
    def _cut(self) -> Callable[[str], list[str]]:
        import rjieba  # loads its dictionary

        words = [entry for entry in self.entries if _CHINESE_WORD.fullmatch(entry)]
        if not words:
            return rjieba.cut
        own = rjieba.Jieba()
        for word in sorted(words, key=len):  # so that a long entry outweighs those within it
            own.add_word(word, max(own.suggest_freq(word), _USER_WORD_COUNT), None)
        return own.cut

    @cached_property
    def _chinese_term(self) -> Callable[[str], str | None]:
        usual = (grammar("zh").stop_words | _MORE_STOP_WORDS).difference(self.entries)

        @lru_cache(maxsize=300_000)
        def term(word: str) -> str | None:
            return self._kept(word) if HAN.match(word) and word not in usual else None

        return term

    @cached_property
    def _other_term(self) -> Callable[[str, str], str | None]:
        @lru_cache(maxsize=300_000)
        def term(word: str, lang: str) -> str | None:
            key, lang = fold(word), "en" if lang == "zh" else lang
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
    words = WORD.findall(line[:1000].lower())
    stop_lists = (grammar(each).stop_words for each in _OFTEN_MIXED)
    english, french = (sum(word in stop for word in words) for stop in stop_lists)
    if max(english, french) < 2 * min(english, french) + 2:
        return lang
    return "en" if english > french else "fr"
