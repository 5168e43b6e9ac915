"""From a text to its terms: compound terms found, stop words dropped, words lemmatised."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from lexigraph.services.text.languages import grammar
from lexigraph.services.text.lemmas import likely_lemma, read_words, singular
from lexigraph.services.text.lexicon import KnownTerm, Lexicon
from lexigraph.services.text.tokens import Word, split_words

_LONGEST_COMPOUND = 7  # words
_CACHED_TEXTS = 4000


class Term(NamedTuple):
    """One occurrence of a term in a text."""

    name: str  # as the network spells it, or else the key
    key: str
    id: str | None  # None if the network lacks it
    surface: str  # text[start:end]
    start: int
    end: int
    position: int  # of its first word, among all the words
    is_verb: bool = False  # a conjugated one
    parts: tuple[Term, ...] = ()  # a compound's own content words


@dataclass(frozen=True)
class Analyser:
    """The paper's first three stages, each with its switch."""

    lexicon: Lexicon
    compounds: bool = True
    stop_words: bool = True
    lemmas: bool = True
    extra_stop_words: Set[str] = frozenset()  # lookup keys of words, lemmas or compounds

    def terms(self, text: str) -> list[Term]:
        return self.terms_of_each([text])[0]

    def terms_of_each(self, texts: Sequence[str]) -> list[list[Term]]:
        """The terms of each text, in order, for two look-ups in all."""
        if self != Analyser(self.lexicon):
            return self._analyse(texts)
        found = self.lexicon.cache("terms", self._by_text, _CACHED_TEXTS).get(
            texts
        )  # themes ask again
        return [list(found[text]) for text in texts]

    def _by_text(self, texts: list[str]) -> dict[str, list[Term]]:
        return dict(zip(texts, self._analyse(texts), strict=True))

    def _analyse(self, texts: Sequence[str]) -> list[list[Term]]:
        split = [split_words(text) for text in texts]
        keys = {word.key for words in split for word in words}
        # Asking now for the likely lemmas often spares the second round trip.
        written = self.lexicon.look_up(keys | {likely_lemma(k, self.lexicon.lang) for k in keys})
        found = [
            list(_Sentence(self, text, words, written).terms())
            for text, words in zip(texts, split, strict=True)
        ]
        keys = {each.key for terms in found for term in terms for each in (term, *term.parts)}
        known = self.lexicon.look_up(keys)
        return [[_identified(term, known) for term in terms] for terms in found]


def _identified(term: Term, known: Mapping[str, KnownTerm]) -> Term:
    entry = known.get(term.key)
    name, term_id = (entry.name, entry.id) if entry else (term.key, None)
    parts = tuple(_identified(part, known) for part in term.parts) if term.parts else ()
    return Term(name, term.key, term_id, *term[3:8], parts)


class _Sentence:
    """The words of one text, with the ways to read each."""

    def __init__(
        self, analyser: Analyser, text: str, words: Sequence[Word], known: Mapping[str, KnownTerm]
    ) -> None:
        self._analyser, self._text, self._words = analyser, text, words
        self._rules = rules = grammar(analyser.lexicon.lang)
        readings = read_words(text, words, analyser.lexicon.lang, known)
        pairs = [(word.key, reading) for word, reading in zip(words, readings, strict=True)]
        self._is_function_word = [
            key in rules.stop_words or (reading.is_verb and reading.lemma in rules.light_verbs)
            for key, reading in pairs
        ]
        self._is_verb = [reading.is_verb for reading in readings]
        self._passes = [[key for key, _ in pairs]]
        if analyser.lemmas:
            self._passes += [
                [reading.lemma if reading.is_verb else key for key, reading in pairs],
                # French adjectives keep their gender in a compound: "assemblée nationale".
                [key if key == reading.lemma else singular(key, rules) for key, reading in pairs],
                [reading.lemma for reading in readings],
            ]

    def terms(self) -> Iterator[Term]:
        extra = self._analyser.extra_stop_words if self._analyser.stop_words else ()
        for first, end, key in reversed(list(self._spans_from_the_right())):
            if end - first == 1:
                yield from self._content_words(first, end)
            elif key not in extra:
                yield self._term(key, first, end, tuple(self._content_words(first, end)))

    def _spans_from_the_right(self) -> Iterator[tuple[int, int, str]]:
        """Reading leftwards gives an overlap to the rightmost compound."""
        compounds = self._analyser.lexicon.compounds if self._analyser.compounds else frozenset()
        end = len(self._words)
        while end:
            first, key = (compounds and self._longest_compound(end, compounds)) or (end - 1, "")
            yield first, end, key
            end = first

    def _longest_compound(self, end: int, compounds: Set[str]) -> tuple[int, str] | None:
        if self._is_function_word[end - 1]:
            return None
        found = None
        for first in range(end - 2, max(end - _LONGEST_COMPOUND, 0) - 1, -1):
            if not self._words[first + 1].joined:
                break
            if self._is_function_word[first] and self._passes[-1][first] not in self._rules.openers:
                continue
            for forms in self._passes:  # the last wins, so that "votes blancs" is "vote blanc"
                if (key := " ".join(forms[first:end])) in compounds:
                    found = first, key
        return found

    def _content_words(self, first: int, end: int) -> Iterator[Term]:
        extra = self._analyser.extra_stop_words
        for place in range(first, end):
            key = self._passes[-1][place]
            is_noise = self._is_function_word[place] or key in extra
            if not (self._analyser.stop_words and (is_noise or self._words[place].key in extra)):
                yield self._term(key, place, place + 1)

    def _term(self, key: str, first: int, end: int, parts: tuple[Term, ...] = ()) -> Term:
        start, stop = self._words[first].start, self._words[end - 1].end
        surface, is_verb = self._text[start:stop], self._is_verb[first]
        return Term(key, key, None, surface, start, stop, first, is_verb, parts)
