"""A bank's review in a terminal."""

from __future__ import annotations

import logging
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lexigraph.cli.output import console, printable

if TYPE_CHECKING:
    from lexigraph.services.quizzes.banks.results import Review, ReviewedQuestion
    from lexigraph.services.quizzes.checking.results import Problem

_STATUSES = {
    "serious": "with a serious problem",
    "warning": "with a warning",
    "note": "with a note",
    "sound": "with no problem",
    "malformed": "malformed",
}
_COLOURS = {"serious": "red", "warning": "yellow", "note": "cyan"}
_Line = tuple[int, str, str | None]  # its indent, its text and its style

log = logging.getLogger(__name__)


def warn_of_faults(path: str, review: Review) -> None:
    if review.note:
        log.warning("%s", review.note)
    for question in review.questions:
        if question.fault:
            file = f"{path}/{question.member}" if question.member else path
            log.warning("%s, line %d: %s", file, question.line, question.fault)


def print_review(review: Review, everything: bool = False) -> None:
    for question in review.questions:
        if question.options and (everything or question.suggestions or question.status != "sound"):
            for indent, text, style in _lines(question, everything):
                wrapped = textwrap.fill(
                    printable(text),
                    min(console().width, 120),
                    initial_indent=" " * indent,
                    subsequent_indent=" " * (indent + 2),
                )
                console().print(wrapped, style=style, soft_wrap=True)
            console().print()
    print(printable(_summary(review)))


def _lines(question: ReviewedQuestion, everything: bool) -> Iterator[_Line]:
    yield 0, f"{question.number}. {_cut(question.stem, 300)} (line {question.line})", "bold"
    yield from _problems(question.problems, 3, everything)
    for option in question.options:
        score = "right" if option.right else "" if option.score is None else f"{option.score:.2f}"
        yield 3, f"{score:5}  {_cut(option.option, 200)}", "green" if option.right else None
        yield from _problems(option.problems, 12, everything)
    for suggestion in question.suggestions:
        yield 3, f"try    {suggestion.option} ({suggestion.reason})", None


def _problems(problems: Sequence[Problem], indent: int, everything: bool) -> Iterator[_Line]:
    for problem in problems:
        if everything or not problem.dismissed:
            level = "dismissed" if problem.dismissed else problem.severity
            text = f"{level}: {problem.title}. {problem.message} [{problem.id}]"
            yield indent, text, _COLOURS.get(level)
            if problem.evidence:
                yield indent + 2, "; ".join(problem.evidence), "dim"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _summary(review: Review) -> str:
    parts = [f"{review.counts[s]:,} {words}" for s, words in _STATUSES.items() if review.counts[s]]
    others = Counter(each.type for each in review.questions if each.status == "other")
    if others:
        types = ", ".join(f"{count} {name}" for name, count in others.most_common())
        parts.append(f"{others.total():,} not of multiple choice ({types})")
    total = f"{len(review.questions):,} question{'s' * (len(review.questions) != 1)}"
    return f"{review.name} ({review.format}, {review.lang}): {total}; {', '.join(parts)}."
