"""What parsers and domains return."""

from dataclasses import dataclass, field
from typing import Any

from lexigraph.services.parsing.programs import Tree, Value


@dataclass(frozen=True)
class Execution:
    program: str
    cypher: str | None  # None where programs are interpreted
    parameters: dict[str, Any]
    answer: list[Any]
    truncated: bool = False
    confidence: float = 1.0  # a program that is given is not in doubt


@dataclass(frozen=True)
class Node:
    predicate: str
    values: list[Value]
    anchor: int | None  # a position in `words`
    children: list["Node"]

    @classmethod
    def of(cls, tree: Tree) -> "Node":
        return cls(tree.predicate, list(tree.values), tree.anchor, [*map(cls.of, tree.children)])


@dataclass(frozen=True)
class Reply:
    """If the question is not understood, `guess` and `tree` hold the program that was not run."""

    question: str
    understood: bool
    confidence: float
    words: list[str]
    tree: Node | None
    message: str | None = None
    guess: str | None = None
    program: str | None = None
    cypher: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    answer: list[Any] | None = None  # None too if the parser has no domain
    truncated: bool = False


@dataclass(frozen=True)
class Programs:
    """One entry in each list for each question. The best program is given even if in doubt."""

    programs: list[str | None]
    confidences: list[float]
    understood: list[bool]
    cypher: list[str | None]
    parameters: list[dict[str, Any]]
    answers: list[list[Any] | None] | None  # only if asked for


@dataclass(frozen=True)
class ParserInfo:
    name: str
    domain: str | None
    method: str
    examples: int
    dev_exact: float | None
    trained_at: str
    samples: list[str]  # a few questions that it can answer


@dataclass(frozen=True)
class DomainInfo:
    name: str
    built_in: bool
    predicates: list[str]


@dataclass(frozen=True)
class Skipped:
    line: int
    cause: str


@dataclass(frozen=True)
class Training:
    parser: str
    domain: str | None
    method: str
    examples: int
    skipped: list[Skipped]
    dev_exact: float | None
    seconds: float
    device: str


@dataclass(frozen=True)
class Mistake:
    line: int
    question: str
    expected: str
    parsed: str | None
    same_answer: bool | None


@dataclass(frozen=True)
class Evaluation:
    examples: int
    exact: float
    denotation: float | None  # the share of right answers; None if the parser has no domain
    understood: float  # the share of questions that `ask` would answer
    exact_if_understood: float | None
    mistakes: list[Mistake]
