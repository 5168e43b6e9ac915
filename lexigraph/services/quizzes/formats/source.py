"""A file's text, which can be changed in places and saved as it was encoded."""

import codecs
import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from lexigraph.errors import InputError
from lexigraph.files import InputFile

_LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = {  # Python's own codecs would drop the mark, or write it in this machine's byte order
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Span(NamedTuple):
    start: int
    end: int
    spell: Callable[[str], str] = str  # how a plain text is written there


def in_memory(path: str, content: bytes) -> InputFile:
    return InputFile(path, len(content), lambda: io.BytesIO(content))


class Source:
    def __init__(self, path: str, content: bytes, encoding: str | None = None) -> None:
        self.path = path
        self._mark = next((mark for mark in _MARKS if content.startswith(mark)), b"")
        is_ascii = content.isascii() and b"\0" not in content  # then accents go in as UTF-8
        given = _MARKS.get(self._mark) or encoding or ("utf-8" if is_ascii else None)
        self.codec = in_memory(path, content).codec(given).removesuffix("-sig")
        try:
            self.text = content[len(self._mark) :].decode(self.codec)
        except (UnicodeError, LookupError) as error:
            cause = f"not {self.codec} text: the file is damaged, or needs its --encoding"
            raise InputError(f"{path}: {cause}") from error

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's offset and its text, with its end."""
        ends = [*self.line_starts[1:], len(self.text)]
        return ((a, self.text[a:b]) for a, b in zip(self.line_starts, ends, strict=True))

    def rewrite(self, changes: Mapping[Span, str]) -> bytes:
        parts, done = [], 0
        for span in sorted(changes, key=lambda span: span.start):
            parts += [self.text[done : span.start], span.spell(changes[span])]
            done = span.end
        try:
            return self._mark + "".join([*parts, self.text[done:]]).encode(self.codec)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self.path}: its encoding, {self.codec}, has no {error.object[error.start]!r}; "
                "save the bank as UTF-8"
            ) from error


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of `text[start:end]` without the blanks around it."""
    part = text[start:end]
    if not part.strip():
        return start, start
    return start + len(part) - len(part.lstrip()), start + len(part.rstrip())
