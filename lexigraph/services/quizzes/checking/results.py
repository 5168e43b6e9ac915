"""What a check finds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from lexigraph.errors import InputError
from lexigraph.services.quizzes.options import Kind

Severity = Literal["serious", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
ProblemKind = Literal[
    "duplicate",
    "synonym",
    "broader",
    "narrower",
    "whole",
    "part",
    "type",
    "grammar",
    "form",
    "length",
    "echo",
    "empty",
    "no_answer",
    "several_answers",
    "no_distractors",
]
TITLES: dict[ProblemKind, str] = {
    "duplicate": "Duplicate",
    "synonym": "Same meaning",
    "broader": "Broader term",
    "narrower": "Narrower term",
    "whole": "Contains another option",
    "part": "Part of another option",
    "type": "Another type",
    "grammar": "Does not fit the stem",
    "form": "Odd form",
    "length": "Odd length",
    "echo": "Echoes the stem",
    "empty": "Empty",
    "no_answer": "No right answer",
    "several_answers": "Several right answers",
    "no_distractors": "No wrong option",
}


def severity_named(name: str) -> Severity:
    if name not in SEVERITIES:
        raise InputError(f"{name[:40]!r} is not a severity; choose among {', '.join(SEVERITIES)}")
    return name


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    severity: Severity
    message: str
    other: str | None = None  # the option that it conflicts with
    evidence: tuple[str, ...] = ()  # links and definitions from the graph, in words
    concepts: tuple[str, ...] = ()  # the ids of the nodes that the evidence passes through
    id: str = ""  # the same whenever this question has this problem, in any file
    dismissed: bool = False
    title: str = ""  # its kind, for people; filled in

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", TITLES[self.kind])


def with_dismissals(problems: Sequence[Problem], ids: Collection[str]) -> tuple[Problem, ...]:
    return tuple(replace(problem, dismissed=problem.id in ids) for problem in problems)


def gravest(problems: Sequence[Problem]) -> Severity | None:
    """Of those that were not dismissed."""
    return min(
        (p.severity for p in problems if not p.dismissed), key=SEVERITIES.index, default=None
    )


@dataclass(frozen=True)
class CheckedOption:
    option: str
    score: float  # its homogeneity with the answer, from 0 to 1
    problems: tuple[Problem, ...]  # the gravest first
    right: bool
    kind: Kind
    concepts: tuple[str, ...]  # what it was linked to; none if the graph does not know it


@dataclass(frozen=True)
class Check:
    options: tuple[CheckedOption, ...]  # the distractors in their order, then the right answers
    problems: tuple[Problem, ...]  # of the question as a whole
    lang: str
    note: str | None = None  # what could not be checked
