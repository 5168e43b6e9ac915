"""A multiple-choice question as plain text, whichever file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.words import check_unicode

GAP = "____"  # where the answer goes, in a stem that is a sentence to complete


@dataclass(frozen=True)
class Question:
    stem: str
    answer: str
    distractors: tuple[str, ...] = ()
    document: str = ""  # the course text or passage that it is about
    lang: str | None = None
    also_right: tuple[str, ...] = ()  # the other options that earn marks

    @property
    def options(self) -> tuple[str, ...]:
        return (self.answer, *self.also_right, *self.distractors)


def check_texts(stem: str, options: Sequence[str], document: str) -> None:
    """Refuse what is too long, or is no text."""
    limits.TEXT.check(max(map(len, (stem, *options))), "the stem or an option")
    limits.DOCUMENT.check(len(document), "the document")
    for text in (stem, *options, document):
        check_unicode(text, "a text")


def check_suggestion_count(count: int) -> None:
    if count < 1:
        raise InputError("the number of suggestions must be at least 1")
    limits.SUGGESTIONS.check(count, "the number of suggestions")


def as_text(text: str) -> str:
    """With `?` for what is no character, so that it can be stored and shown."""
    return text.encode(errors="replace").decode()
