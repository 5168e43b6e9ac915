"""Exact match, and denotation accuracy: whether a parse gives the expected program's answer."""

from collections.abc import Hashable, Sequence
from functools import cache
from statistics import fmean

from lexigraph.errors import LimitError
from lexigraph.services.parsing.asking import Asker, Reading
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.results import Evaluation, Mistake


def score(asker: Asker, examples: Sequence[Example], readings: Sequence[Reading]) -> Evaluation:
    domain = asker.domain

    @cache
    def denotation(tree: Tree | None) -> Hashable:
        try:
            answer = asker.answer(tree)
        except LimitError:
            answer = None
        return object() if answer is None or not domain else domain.denotation(answer)

    pairs = list(zip(examples, readings, strict=True))
    mistakes = [
        Mistake(
            example.line,
            example.question,
            asker.notation.write(example.tree),
            asker.program(reading),
            denotation(reading.parse.tree) == denotation(example.tree) if domain else None,
        )
        for example, reading in pairs
        if reading.parse.tree != example.tree
    ]
    answered = [example.tree == read.parse.tree for example, read in pairs if not read.doubt]
    wrong_answers = sum(not mistake.same_answer for mistake in mistakes)
    return Evaluation(
        examples=len(pairs),
        exact=round(1 - len(mistakes) / len(pairs), 4),
        denotation=round(1 - wrong_answers / len(pairs), 4) if domain else None,
        understood=round(len(answered) / len(pairs), 4),
        exact_if_understood=round(fmean(answered), 4) if answered else None,
        mistakes=mistakes,
    )
