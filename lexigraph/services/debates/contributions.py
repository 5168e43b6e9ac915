"""A contribution, and the checks that it passes before it is stored."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.tables import column_key
from lexigraph.tables.cells import read_date, read_integer
from lexigraph.words import check_unicode, mend_unicode

Stance = Literal["for", "against", "neutral"]

_STANCE_WORDS: dict[Stance, str] = {
    "for": "for pro agree yes infavour infavor support pour daccord oui favorable 支持 赞成",
    "against": "against con disagree no oppose contre pasdaccord non defavorable 反对",
    "neutral": "neutral neutre mixed mitige undecided sansavis 中立",
}
_STANCES = {word: stance for stance, words in _STANCE_WORDS.items() for word in words.split()}
_SIGNS: dict[int, Stance] = {1: "for", 0: "neutral", -1: "against"}
_MOST_VOTES = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Contribution:
    """What someone wrote in a debate. One posted without an id is given one."""

    text: str
    id: str = ""
    author: str | None = None
    created_at: str | None = None  # ISO 8601
    parent: str | None = None  # the id of the contribution that this one answers
    stance: Stance | None = None
    votes_for: int | None = None
    votes_against: int | None = None
    hidden: bool = False  # rejected by a moderator: kept, but never matched or shown
    metadata: Mapping[str, Any] = field(default_factory=dict)
    selection: str | None = None  # the passage of the source text that it is about
    reformulation: str | None = None  # that passage, in the author's words
    drifts: bool | None = None  # whether those words stray from it; found on posting

    @classmethod
    def of(cls, stance: str | None = None, **fields: Any) -> "Contribution":
        """From a request's fields: None stands for the default, and a stance may be in words."""
        understood = read_stance(stance) if stance else None
        if stance and not understood:
            raise InputError(f"the stance must be for, against or neutral, not {stance[:40]!r}")
        return cls(stance=understood, **{k: v for k, v in fields.items() if v is not None})

    def check(self) -> None:
        limits.TEXT.check(len(self.text), "the text")
        if not self.text.strip():
            raise InputError("the text is empty")
        check_unicode(self.text, "the text")
        for name in ("selection", "reformulation"):
            limits.TEXT.check(len(passage := getattr(self, name) or ""), f"the {name}")
            check_unicode(passage, f"the {name}")
        for name in ("id", "author", "parent"):
            check_label(getattr(self, name) or "", f"the {name}")
        if self.stance not in (None, *_STANCE_WORDS):
            raise InputError("the stance must be for, against or neutral")
        if self.created_at is not None and read_date(self.created_at) is None:
            raise InputError("created_at must be a date such as 2025-03-14T09:30:00Z")
        if any(not 0 <= (n or 0) <= _MOST_VOTES for n in (self.votes_for, self.votes_against)):
            raise InputError("a number of votes is negative or too large")
        limits.METADATA.check(len(self.metadata_json()), "the metadata")
        limits.check_nesting(self.metadata, "the metadata")

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def metadata_json(self) -> str:
        try:
            text = json.dumps(dict(self.metadata), ensure_ascii=False, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"the metadata is not plain JSON: {error}") from error
        return mend_unicode(text)


def check_debate_name(name: str) -> None:
    check_label(name, "the debate's name")
    if not name.strip(" .") or "/" in name or not name.replace("\xa0", " ").isprintable():
        raise InputError("a debate's name needs a letter or digit, and no slash or control code")


def check_label(label: str, what: str) -> None:
    limits.NAME.check(len(label), what)
    check_unicode(label, what)


def read_stance(written: str) -> Stance | None:
    """`Pour`, `agree` and Decidim's 1 give `for`. Anything unknown gives None."""
    number = read_integer(written)
    return _STANCES.get(column_key(written)) if number is None else _SIGNS.get(number)
