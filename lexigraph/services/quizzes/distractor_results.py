"""What ranking, suggesting, training and evaluation return. Light to import."""

from dataclasses import dataclass
from typing import Literal

Origin = Literal["graph", "document", "bank", "encoder", "variation"]


@dataclass(frozen=True)
class Ranked:
    option: str
    score: float  # from 0 to 1


@dataclass(frozen=True)
class Suggestion:
    option: str
    score: float  # from 0 to 1
    reason: str
    source: Origin


@dataclass(frozen=True)
class Training:
    folder: str
    questions: int  # those that have a distractor
    learned_from: dict[str, int]  # how many of them each model was fitted on
    seconds: float
    note: str | None = None


@dataclass(frozen=True)
class Row:
    """The authors' distractors among the candidates that are ranked first."""

    task: str  # options or document: where the other candidates came from; or suggestions
    subset: str  # all, entities or chunks
    measure: str
    questions: int
    precision: float
    recall: float
    f: float


@dataclass(frozen=True)
class Evaluation:
    method: str
    rows: list[Row]
    note: str | None = None
