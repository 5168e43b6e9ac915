"""From the items of a file to reviewed questions."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexigraph import progress
from lexigraph.services.quizzes.banks.results import ReviewedOption, ReviewedQuestion
from lexigraph.services.quizzes.banks.store import Upload
from lexigraph.services.quizzes.checking.checker import problem_id
from lexigraph.services.quizzes.checking.results import Check, Problem, ProblemKind, Severity
from lexigraph.services.quizzes.formats import BankFile, Item, Place
from lexigraph.services.quizzes.options import form_of
from lexigraph.services.quizzes.questions import Question

CheckMany = Callable[[Sequence[Question], str, str], list[Check]]  # with a language and a method
_CHECKED_AT_ONCE = 500


def review(
    check: CheckMany, upload: Upload, numbers: Sequence[int], texts: Mapping[Place, str]
) -> list[ReviewedQuestion]:
    """The questions of these numbers, with `texts` in place of some options."""
    items, reviewed = upload.file.with_texts(texts), []
    with progress.step("Checking", len(numbers)) as advance:
        for start in range(0, len(numbers), _CHECKED_AT_ONCE):
            some = numbers[start : start + _CHECKED_AT_ONCE]
            asked = {
                n: q for n in some if (q := items[n - 1].question(upload.document, upload.lang))
            }
            checks = check(list(asked.values()), upload.lang, upload.method) if asked else []
            found = dict(zip(asked, checks, strict=True))
            reviewed += [
                _question(n, items[n - 1], upload.file.items[n - 1], found.get(n)) for n in some
            ]
            advance(len(some))
    return reviewed


def option_keys(file: BankFile) -> dict[Place, str]:
    """A key for each distractor that holds until a text of its question changes.

    A bank that was downloaded and comes back has its replacements, and must not get them twice.
    """
    keys, seen = {}, Counter[str]()
    for number, item in enumerate(file.items, 1):
        options = sorted((choice.text, choice.credit > 0) for choice in item.choices)
        question = hashlib.sha256(json.dumps([item.stem, options]).encode()).hexdigest()[:16]
        for position, choice in enumerate(item.choices, 1):
            if choice.credit <= 0:
                key = f"{question}-{options.index((choice.text, False))}"
                seen[key] += 1
                keys[Place(number, position)] = f"{key}-{seen[key]}"
    return keys


def _question(
    number: int, item: Item[Any], original: Item[Any], check: Check | None
) -> ReviewedQuestion:
    options = [
        ReviewedOption(
            position,
            choice.text,
            choice.credit > 0,
            float(choice.credit),
            form_of(choice.text).kind,
            choice.feedback,
            replaces=None if old.text == choice.text else old.text,
        )
        for position, (choice, old) in enumerate(
            zip(item.choices, original.choices, strict=True), 1
        )
    ]
    as_checked = sorted(options, key=lambda option: (option.right, -max(option.credit, 0)))
    for option, found in zip(as_checked, check.options if check else (), strict=False):
        options[option.position - 1] = replace(
            option, score=found.score, problems=found.problems, concepts=found.concepts
        )
    problems = (*_key_problems(item), *(check.problems if check else ()))
    return ReviewedQuestion(
        number,
        item.line,
        item.type,
        item.stem,
        item.title,
        item.member,
        item.fault,
        tuple(options),
        problems,
    )


def _key_problems(item: Item[Any]) -> Iterator[Problem]:
    def problem(kind: ProblemKind, severity: Severity, message: str) -> Problem:
        texts = sorted(choice.text for choice in item.choices)
        return Problem(kind, severity, message, id=problem_id(item.stem, kind, *texts))

    full = sum(choice.credit >= 1 for choice in item.choices)
    if item.choices and all(choice.credit <= 0 for choice in item.choices):
        yield problem("no_answer", "serious", "No option earns marks, so none was checked.")
    if item.is_single and full > 1:
        message = f"{full} options earn full marks, and a student can pick only one."
        yield problem("several_answers", "warning", message)
