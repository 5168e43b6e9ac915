"""Suggestions to learn from: which of a question's candidates its author did choose."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.quizzes.options import is_words
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example, Network
from lexigraph.services.quizzes.suggesting.candidates import Candidate
from lexigraph.services.quizzes.suggesting.precedents import family_key
from lexigraph.services.quizzes.suggesting.suggester import Gathered


def teachable(bank: Sequence[Question], count: int, chance: random.Random) -> list[Question]:
    """Mostly questions with short, common options, since a candidate seldom matches any other."""

    def draw(question: Question) -> float:
        options = question.options
        is_short = all(len(text.split()) <= 2 for text in options)
        is_single = sum(" " not in text for text in options) > len(options) / 2
        is_common = all(text[1:].islower() for text in options)
        return chance.expovariate(1 + 3 * is_short + 12 * is_single + 8 * is_short * is_common)

    return sorted((each for each in bank if is_words(each.answer)), key=draw)[:count]


def first_example(gathered: Gathered) -> Example:
    return Example(gathered.features, _wanted(gathered.question, gathered.candidates))


def second_example(gathered: Gathered, first: Network) -> Example:
    kept, features = gathered.shortlist(first)
    return Example(features, _wanted(gathered.question, kept))


def _wanted(question: Question, candidates: Sequence[Candidate]) -> NDArray[np.bool_]:
    keys = set(map(family_key, question.distractors))
    return np.array([family_key(each.text) in keys for each in candidates], bool)
