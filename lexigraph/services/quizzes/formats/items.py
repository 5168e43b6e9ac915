"""What every format is read into."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from lexigraph.services.quizzes.questions import Question, as_text

CHOICE = "multiple choice"
MALFORMED = "malformed"

Where = TypeVar("Where")  # how a format finds an option again


class Place(NamedTuple):
    """Both count from 1, in the order of the file."""

    question: int
    option: int


@dataclass(frozen=True)
class Choice(Generic[Where]):
    text: str  # without markup
    credit: float  # its share of the marks: 1 for the answer, 0 or less for a distractor
    where: Where = field(compare=False, repr=False)
    feedback: str = ""


@dataclass(frozen=True)
class Item(Generic[Where]):
    """A question of any type. Only one of multiple choice has `choices`."""

    line: int = field(compare=False)
    type: str
    stem: str = ""
    choices: tuple[Choice[Where], ...] = ()
    title: str = ""
    is_single: bool = True  # whether a student picks one option only
    fault: str = ""  # why it is malformed
    member: str = ""  # its file, in an archive
    document: str = ""

    def question(self, document: str = "", lang: str | None = None) -> Question | None:
        """None unless it is of multiple choice, with an option that earns marks."""
        right = sorted((c for c in self.choices if c.credit > 0), key=lambda c: -c.credit)
        if not right:
            return None
        wrong = tuple(choice.text for choice in self.choices if choice.credit <= 0)
        also_right = tuple(choice.text for choice in right[1:])
        return Question(
            self.stem, right[0].text, wrong, self.document or document, lang, also_right
        )


def malformed(line: int, fault: str, stem: str = "") -> Item[Where]:
    return Item(line, MALFORMED, as_text(stem[:200]), fault=fault)


@dataclass(frozen=True)
class Parsed(Generic[Where]):
    format: str
    items: Sequence[Item[Where]]
    rewrite: Callable[[Mapping[Where, str]], bytes]
