"""Aiken: a stem, options `A)` or `A.`, then `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexigraph.services.quizzes.formats import markup
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, Parsed, malformed
from lexigraph.services.quizzes.formats.source import Source, Span, trimmed

_OPTION = re.compile(r"\s*\(?([A-Za-z])[).]")
_KEY_WORD = r"(?:(?:CORRECT )?ANSWER|R[ÉE]PONSE)[^\S\r\n]?:"
_KEY = re.compile(rf"\s*{_KEY_WORD}(.*)", re.I | re.S)
_ANY_KEY = re.compile(rf"(?:^|\r)[ \t]*{_KEY_WORD}\s*[A-Z]\b", re.I | re.M)
_LETTERS = re.compile(r"\s*\(?([A-Z](?:\s*(?:[,;&]|AND|ET)\s*[A-Z])*)\b")


def looks_like(text: str) -> bool:
    return bool(_ANY_KEY.search(text))


def read(source: Source) -> Parsed[Span]:
    return Parsed("Aiken", [draft.item(source) for draft in _drafts(source)], source.rewrite)


@dataclass
class _Draft:
    line: int
    stem: list[str] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    key: str | None = None

    def item(self, source: Source) -> Item[Span]:
        stem = markup.plain_stem(" ".join(self.stem))
        named = _LETTERS.match((self.key or "").upper())
        right = set(re.findall(r"\b[A-Z]\b", named[1])) if named else set()
        if fault := self._fault(right):
            return malformed(self.line, fault, stem)
        choices = tuple(
            Choice(markup.plain_option(source.text[span.start : span.end]), letter in right, span)
            for letter, span in zip(self.letters, self.spans, strict=True)
        )
        return Item(self.line, CHOICE, stem, choices)

    def _fault(self, right: set[str]) -> str:
        if not self.stem:
            return "an option or an ANSWER line has no question above it"
        if len(self.letters) < 2:
            return "it has fewer than two options"
        if self.key is None:
            return "it has no ANSWER line"
        if self.letters != [_letter(place) for place in range(len(self.letters))]:
            return "its options are not lettered A, B, C… in order"
        if not right or not right <= set(self.letters):
            return f"its ANSWER is not one of the letters A to {self.letters[-1]}"
        return ""


def _drafts(source: Source) -> Iterator[_Draft]:
    lines = list(source.lines())
    draft: _Draft | None = None
    for number, (offset, line) in enumerate(lines, 1):
        if not line.strip():
            continue
        key, option = _KEY.match(line), _OPTION.match(line)
        is_next = draft and option and option[1].upper() == _letter(len(draft.letters))
        if option and not is_next and _precedes_first_option(lines, number):
            option = None  # "E. coli is a…"
        if draft and draft.letters and not (key or option):
            yield draft
            draft = None
        draft = draft or _Draft(number)
        if key:
            draft.key = key[1]
            yield draft
            draft = None
        elif option:
            draft.letters.append(option[1].upper())
            draft.spans.append(
                Span(*trimmed(source.text, offset + option.end(), offset + len(line)))
            )
        else:
            draft.stem.append(line)
    if draft:
        yield draft


def _letter(place: int) -> str:
    return chr(ord("A") + place)


def _precedes_first_option(lines: list[tuple[int, str]], number: int) -> bool:
    following = _OPTION.match(lines[number][1]) if number < len(lines) else None
    return bool(following and following[1] in "Aa")
