"""Parts of speech in context: the likeliest path through each word's classes (Viterbi)."""

import math
from collections import ChainMap
from collections.abc import Mapping, MutableMapping, Sequence
from typing import NamedTuple

import regex

from lexigraph.services.quizzes.linking.word_classes import (
    NOUN,
    ClosedClasses,
    Usage,
    WordClasses,
    closed_classes,
)
from lexigraph.services.text.tokens import Word, split_words

NAME, NUMERAL, POSSESSIVE, START = "name", "numeral", "possessive", "start"
_OPENS_SENTENCE = regex.compile(r"""[.!?:;"“«\n]""")
_ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "dr", "st", "mt"})
# What a tag gains or loses after another, as a natural logarithm. Other pairs score 0.
_FOLLOWING: Mapping[str, Mapping[str, float]] = {
    START: {"v": -0.7, "infinitive": 0.3},
    "determiner": {"n": 1, "a": 1, NAME: 1, "v": -3, "auxiliary": -3, "preposition": -3},
    POSSESSIVE: {"n": 1, "a": 1, "v": -2},
    NUMERAL: {"n": 1, "v": -1},
    "a": {"n": 0.8, "v": -1.5, "r": -1},
    "n": {"v": 0.3, "a": -1, "n": -0.2},
    NAME: {"v": 1.2, "a": -1},
    "pronoun": {"v": 2, "auxiliary": 2, "n": -2, "a": -1},
    "auxiliary": {"v": 1.5, "a": 0.8, "n": -0.7},
    "infinitive": {"v": 1.5, "auxiliary": 1.5}
    | dict.fromkeys(("n", "a", "determiner", "pronoun", NAME, NUMERAL), -5),
    "preposition": {"n": 0.5, "determiner": 0.5, "v": -0.7},
    "v": {"v": -1.5, "determiner": 0.7, "pronoun": 0.3},
    "r": {"v": 0.5, "a": 0.7, "n": -1},
}
_ADJECTIVES_FOLLOW = {"n": {"a": 0.8, "n": -1.2}, "a": {"v": 0.0}}


class Token(NamedTuple):
    key: str
    start: int
    end: int
    joined: bool
    tag: str
    usage: Usage


def tag_texts(texts: Sequence[str], classes: WordClasses) -> list[list[Token]]:
    """All the texts' words are looked up together."""
    split = [split_words(text) for text in texts]
    usages = classes.usages(word.key for words in split for word in words)
    return [
        _tag(text, words, usages, classes.lang) for text, words in zip(texts, split, strict=True)
    ]


def _tag(
    text: str, words: list[Word], usages: MutableMapping[str, Usage], lang: str
) -> list[Token]:
    closed = closed_classes(lang)
    words = [_rejoined(text, words, place) for place in range(len(words))]
    # A word that has a capital inside a sentence, and never lacks it, is a name at the start too.
    names = {w.key for w in words if w.joined and text[w.start].isupper()}
    names -= {w.key for w in words if text[w.start].islower()}
    usages = ChainMap({key: usages[key]._replace(is_common=False) for key in names}, usages)
    choices = [_choices(text, words, n, usages[w.key], closed) for n, w in enumerate(words)]
    following = _FOLLOWING if lang != "fr" else {**_FOLLOWING, **_ADJECTIVES_FOLLOW}
    totals, steps = {START: 0.0}, []
    for word, scores in zip(words, choices, strict=True):
        step = {}
        for tag, score in scores.items():
            step[tag] = max(
                (
                    total + score + following.get(last if word.joined else START, {}).get(tag, 0),
                    last,
                )
                for last, total in totals.items()
            )
        totals = {tag: total for tag, (total, _) in step.items()}
        steps.append(step)
    tag, tokens = max(totals, key=totals.__getitem__), []
    for word, step in zip(reversed(words), reversed(steps), strict=True):
        tokens.append(Token(*word, tag, usages[word.key]))
        tag = step[tag][1]
    return tokens[::-1]


def _rejoined(text: str, words: list[Word], place: int) -> Word:
    """The stop in `Mr. Smith`, `J. Smith` or `3.5` parts nothing."""
    word, before = words[place], words[place - 1]
    if place and text[before.end : word.start] in (".", ". ", ","):
        is_initial = len(before.key) == 1 and text[before.start].isupper()
        is_number = before.key.isdigit() and word.key.isdigit() and word.start == before.end + 1
        is_short = text[before.end] == "." and (is_initial or before.key in _ABBREVIATIONS)
        return word._replace(joined=is_number or is_short)
    return word


def _choices(
    text: str, words: list[Word], place: int, usage: Usage, closed: ClosedClasses
) -> dict[str, float]:
    word = words[place]
    gap = text[words[place - 1].end : word.start] if place else "."
    if word.key[0].isdigit():
        return {NUMERAL: 0}
    if word.key == "s" and gap in ("'", "’"):
        return {POSSESSIVE: 0, "auxiliary": -1}
    if word.key in closed.tags:
        return dict.fromkeys(closed.tags[word.key], 0)
    if text[word.start].isupper():
        opens = not word.joined and _OPENS_SENTENCE.search(gap)
        after = words[place + 1 : place + 2]
        goes_on = any(each.joined and text[each.start].isupper() for each in after)
        if not opens or goes_on or not usage.is_common or text[word.start + 1 : word.end].isupper():
            return {NAME: 0}
    return {pos: math.log(share) for pos, share in usage.shares.items()} or {NOUN: 0}
