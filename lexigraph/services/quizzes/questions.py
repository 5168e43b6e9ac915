"""A multiple-choice question as plain text, whichever file it came from."""

from dataclasses import dataclass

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
