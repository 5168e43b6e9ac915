"""A bank as it is reviewed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from lexigraph.services.quizzes.checking.results import (
    SEVERITIES,
    Problem,
    gravest,
    with_dismissals,
)
from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.options import Kind


@dataclass(frozen=True)
class ReviewedOption:
    position: int  # from 1, in the order of the file
    option: str
    right: bool
    credit: float  # its share of the marks
    kind: Kind
    feedback: str = ""
    score: float | None = None  # None in a question that has no right answer
    problems: tuple[Problem, ...] = ()
    concepts: tuple[str, ...] = ()
    replaces: str | None = None  # what the file has there


@dataclass(frozen=True)
class ReviewedQuestion:
    number: int  # from 1, among the questions of every type
    line: int
    type: str
    stem: str
    title: str = ""
    member: str = ""  # its file, in an archive
    fault: str = ""  # why it is malformed
    options: tuple[ReviewedOption, ...] = ()
    problems: tuple[Problem, ...] = ()  # of the question as a whole
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def all_problems(self) -> list[Problem]:
        return [*self.problems, *(p for option in self.options for p in option.problems)]

    @property
    def status(self) -> str:
        """Its gravest open problem's severity, or `sound`, `malformed` or `other`."""
        if not self.options:
            return "malformed" if self.fault else "other"
        return gravest(self.all_problems) or "sound"

    def with_dismissals(self, ids: Collection[str]) -> "ReviewedQuestion":
        options = (replace(o, problems=with_dismissals(o.problems, ids)) for o in self.options)
        return replace(self, options=tuple(options), problems=with_dismissals(self.problems, ids))


STATUSES = (*SEVERITIES, "sound", "malformed", "other")


@dataclass(frozen=True)
class Review:
    name: str
    filename: str
    format: str
    lang: str
    questions: tuple[ReviewedQuestion, ...]
    note: str | None = None  # what could not be checked
    counts: dict[str, int] = field(default_factory=dict)  # of questions, by status; filled in

    def __post_init__(self) -> None:
        counted = Counter(question.status for question in self.questions)
        object.__setattr__(self, "counts", {status: counted[status] for status in STATUSES})


@dataclass(frozen=True)
class BankSummary:
    name: str
    filename: str
    format: str
    lang: str
    questions: int
    updated_at: str


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes
