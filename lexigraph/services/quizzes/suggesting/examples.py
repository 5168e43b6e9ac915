"""Suggestions to learn from: which of a question's candidates its author did choose."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.quizzes.linking.word_classes import WordClasses
from lexigraph.services.quizzes.options import is_words
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example, Network
from lexigraph.services.quizzes.suggesting.candidates import Candidate
from lexigraph.services.quizzes.suggesting.precedents import family_key
from lexigraph.services.quizzes.suggesting.suggester import Gathered
from lexigraph.words import lookup_key


def teachable(
    bank: Sequence[Question], count: int, classes: WordClasses, chance: random.Random
) -> list[Question]:
    """Mostly questions on short, common words, since a candidate seldom matches any other."""
    worded = [each for each in bank if is_words(each.answer)]
    short = {each for each in worded if all(len(text.split()) <= 2 for text in each.options)}
    usages = classes.usages(map(_last_word, short))

    def draw(question: Question) -> float:
        if question not in short:
            return chance.expovariate(1)
        is_single = sum(" " not in text for text in question.options) > len(question.options) / 2
        usage = usages[_last_word(question)]
        is_common = usage.is_common and question.answer[1:].islower()
        return chance.expovariate(2 * (1 + 3 * is_single) * (1 + 7 * is_common))

    return sorted(worded, key=draw)[:count]


def _last_word(question: Question) -> str:
    return lookup_key(question.answer).rpartition(" ")[2]


def first_example(gathered: Gathered) -> Example:
    return Example(gathered.features, _wanted(gathered.question, gathered.candidates))


def second_example(gathered: Gathered, first: Network) -> Example:
    kept, features = gathered.shortlist(first)
    return Example(features, _wanted(gathered.question, kept))


def _wanted(question: Question, candidates: Sequence[Candidate]) -> NDArray[np.bool_]:
    keys = set(map(family_key, question.distractors))
    return np.array([family_key(each.text) in keys for each in candidates], bool)
