"""GIFT, split into questions and typed by the rules of Moodle's own importer."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from lexigraph.services.quizzes.formats import markup
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, Parsed, malformed
from lexigraph.services.quizzes.formats.source import Source, Span, trimmed
from lexigraph.services.quizzes.questions import GAP
from lexigraph.words import one_line

_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_TO_ESCAPE = re.compile(r"[\\:#={}~]")
_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d*)?)%")
_TEXT_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_TITLE = re.compile(r"\s*::(.*?)::", re.S)
_ANSWERS = re.compile(r"\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\b)")


def looks_like(text: str) -> bool:
    return bool(_ANSWERS.search(text))


def read(source: Source) -> Parsed[Span]:
    items = [_Block(source, start, text).item() for start, text in _blocks(source)]
    return Parsed("GIFT", items, source.rewrite)


def _blocks(source: Source) -> Iterator[tuple[int, str]]:
    """The runs of lines between blank ones, with comments and categories blanked out."""
    for is_written, group in groupby(source.lines(), lambda line: bool(line[1].strip())):
        lines = list(group)
        text = "".join(
            " " * len(line) if line.lstrip("\ufeff \t").startswith(("//", "$CATEGORY:")) else line
            for _, line in lines
        )
        if is_written and text.strip():
            yield lines[0][0], text


class _Block:
    """`signs` is the text with its escapes masked, so that what is found in it is syntax."""

    def __init__(self, source: Source, offset: int, text: str) -> None:
        self._offset, self._text = offset, text
        self._signs = _ESCAPE.sub("__", text)
        self._line = source.line_at(offset + len(text) - len(text.lstrip()))
        titled = _TITLE.match(self._signs)
        self._title = one_line(self._unescaped(*titled.span(1))) if titled else ""
        self._start, self._format = self._after_format(titled.end() if titled else 0, "moodle")

    def item(self) -> Item[Span]:
        body = self._signs[self._start :]
        if "{" not in body and "}" not in body:
            stem = self._plain(self._start, len(self._text), self._format)
            if re.search(r"[\r\n]\s*~", body):
                return malformed(self._line, "its options are not between { and }", stem)
            return Item(self._line, "description", stem, title=self._title)
        opening, closing = (self._signs.find(brace, self._start) for brace in "{}")
        if fault := _brace_fault(body):
            return malformed(self._line, fault, one_line(self._text[self._start :]))
        after = self._unescaped(closing + 1, len(self._text))
        stem = self._unescaped(self._start, opening) + (GAP + after if after.strip() else "")
        stem = markup.from_moodle(stem, self._format)
        general_feedback = self._signs.rfind("####", opening, closing)
        end = closing if general_feedback < 0 else general_feedback
        answers = self._signs[opening + 1 : end].strip()
        if (kind := _type_of(answers)) != CHOICE:
            return Item(self._line, kind, stem, title=self._title)
        choices = self._choices(opening + 1, end)
        if len(choices) < 2:
            return malformed(self._line, "it has fewer than two options", stem)
        return Item(self._line, CHOICE, stem, choices, self._title, is_single="=" in answers)

    def _choices(self, start: int, end: int) -> tuple[Choice[Span], ...]:
        marks = [start + mark.start() for mark in re.finditer("[=~]", self._signs[start:end])]
        unmarked = (
            [self._choice(start, marks[0], 0)] if self._text[start : marks[0]].strip() else []
        )
        marked = (self._choice(a + 1, b, self._signs[a] == "=") for a, b in pairwise([*marks, end]))
        return (*unmarked, *marked)

    def _choice(self, start: int, end: int, credit: float) -> Choice[Span]:
        if weight := _WEIGHT.match(self._signs, start, end):
            start, credit = weight.end(), float(weight[1]) / 100
        feedback = ""
        if (mark := self._signs.find("#", start, end)) >= 0:
            feedback_start, feedback_format = self._after_format(mark + 1, self._format)
            feedback, end = self._plain(feedback_start, end, feedback_format), mark
        start, text_format = self._after_format(start, self._format)
        start, end = trimmed(self._text, start, end)
        old = self._unescaped(start, end)

        def spell(new: str) -> str:
            escaped = _TO_ESCAPE.sub(r"\\\g<0>", markup.to_moodle(old, new, text_format))
            return re.sub(r"\r\n|\r|\n", r"\\n", escaped)

        span = Span(self._offset + start, self._offset + end, spell)
        return Choice(markup.from_moodle(old, text_format), float(credit), span, feedback)

    def _after_format(self, start: int, default: str) -> tuple[int, str]:
        named = _TEXT_FORMAT.match(self._signs, start)
        return (named.end(), named[1]) if named else (start, default)

    def _plain(self, start: int, end: int, text_format: str) -> str:
        return markup.from_moodle(self._unescaped(start, end), text_format)

    def _unescaped(self, start: int, end: int) -> str:
        return _ESCAPE.sub(lambda sign: sign[1].replace("n", "\n"), self._text[start:end])


def _brace_fault(body: str) -> str:
    braces = "".join(re.findall("[{}]", body))
    if braces == "{":
        return "its { is not closed; a blank line ends a question"
    if braces.startswith("}"):
        return "it has a } with no { before it; a blank line ends a question"
    if "}" not in braces or (braces != "{}" and "~" in body):
        return r"it has several braces: leave a blank line between questions, or write \{ and \}"
    return ""


def _type_of(answers: str) -> str:
    if not answers:
        return "essay"
    if answers.startswith("#"):
        return "numerical"
    if "~" in answers:
        return CHOICE
    if "=" in answers and "->" in answers:
        return "matching"
    is_truth = answers.partition("#")[0].strip() in ("T", "F", "TRUE", "FALSE")
    return "true or false" if is_truth else "short answer"
