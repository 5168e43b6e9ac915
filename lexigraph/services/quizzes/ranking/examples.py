"""Rankings to learn from: a question's distractors among the options of its neighbours."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example, Network
from lexigraph.services.quizzes.ranking.pool import SOURCES, Asked, Means, Pool
from lexigraph.services.quizzes.ranking.ranker import STRANGERS, shortlist

_SIZES = (100,) * 6 + (40, 40, 15, 15, 5, 5, 5, 2, 2, 2)  # questions that share a pool
_WINDOW = 1_500  # a file's near questions are on near subjects
_WITHHELD = ((),) * 7 + (("types", "wikipedia"),) * 2 + (("wikipedia",), tuple(SOURCES))


class Block(NamedTuple):
    questions: Sequence[Question]
    withheld: tuple[str, ...] = ()  # sources, and `kind` for the projection

    def asked(self, means: Means) -> Iterator[tuple[Asked, list[int]]]:
        """Each question put to all the block's options, with the places of its distractors."""
        texts = sorted({text for each in self.questions for text in each.options})
        places = {text: place for place, text in enumerate(texts)}
        pool = Pool(texts, without(means, self.withheld))
        if means.encodings:
            means.encodings.get(each.stem for each in self.questions)
        for each in self.questions:
            wanted = [places[text] for text in each.distractors]
            yield Asked(pool, places[each.answer], each.stem, each.document), wanted


def without(means: Means, withheld: Sequence[str]) -> Means:
    projection = None if "kind" in withheld else means.projection
    return means._replace(sources=means.sources.difference(withheld), projection=projection)


def withhold(chance: random.Random) -> tuple[str, ...]:
    """What a smaller store, or another language, would lack."""
    return chance.choice(_WITHHELD) + ("kind",) * (chance.random() < 0.1)


def blocks(bank: Sequence[Question], count: int, chance: random.Random) -> Iterator[Block]:
    """Pools of many sizes, in which about `count` questions are asked."""
    while count > 0:
        size = min(chance.choice(_SIZES), len(bank))
        start = chance.randrange(len(bank)) if chance.random() < 0.7 else None
        window = bank if start is None else bank[max(0, start - _WINDOW) : start + size]
        is_lower = chance.random() < 0.3
        questions = [_varied(each, is_lower, chance) for each in chance.sample(window, size)]
        yield Block(questions, withhold(chance))
        count -= size


def first_examples(block: Block, means: Means, chance: random.Random) -> Iterator[Example]:
    for asked, wanted in block.asked(means):
        size = len(asked.pool.texts)
        strangers = set(chance.sample(range(size), min(size, STRANGERS))) - {asked.answer}
        places = sorted(strangers.union(wanted))
        yield Example(asked.first_features[places], np.isin(places, wanted))


def second_examples(block: Block, means: Means, first: Network) -> Iterator[Example]:
    for asked, wanted in block.asked(means):
        places, features, _ = shortlist(asked, first)
        yield Example(features, np.isin(places, wanted))


def _varied(question: Question, is_lower: bool, chance: random.Random) -> Question:
    """Banks differ: some are all in lower case, and some give a few lines for a document."""
    document = question.document
    if document and chance.random() < 0.5:
        length = chance.randrange(100, 600)
        start = chance.randrange(max(1, len(document) - length))
        question = replace(question, document=f"{question.answer} {document[start:][:length]}")
    return in_lower_case(question) if is_lower else question


def in_lower_case(question: Question) -> Question:
    answer = question.answer.lower()
    lowered = dict.fromkeys(text.lower() for text in question.distractors)
    distractors = tuple(text for text in lowered if text != answer)
    return replace(question, answer=answer, distractors=distractors) if distractors else question
