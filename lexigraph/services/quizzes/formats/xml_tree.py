"""XML as elements that know where they stand in the text. Declared entities are refused."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from xml.parsers import expat

from lexigraph.errors import InputError
from lexigraph.services.quizzes.formats.items import Item, malformed
from lexigraph.services.quizzes.formats.source import Source, Span

_START_TAG = re.compile(r"""<([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.S
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["'](?!utf)([\w-]+)""", re.I)


@dataclass
class Element:
    name: str  # without its prefix
    attributes: dict[str, str]
    start: int  # of its start tag
    end: int = 0  # of its content
    children: list["Element"] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Its own character data."""
        return "".join(self.parts)

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def all(self, *names: str, outside: str = "") -> list["Element"]:
        """It and its descendants of these names, in order, without entering `outside`."""
        found, waiting = [], [self]
        while waiting:
            element = waiting.pop()
            if element.name in names:
                found.append(element)
            if element.name != outside:
                waiting += reversed(element.children)
        return found

    def child(self, name: str) -> "Element":
        """The first one, or an empty element."""
        return next((each for each in self.children if each.name == name), Element("", {}, 0))

    def content(self, source: Source) -> Span:
        """Where its content is written. An empty-element tag is opened to take some."""
        tag = _START_TAG.match(source.text, self.start)
        assert tag  # the parser saw it
        if tag[0].endswith("/>"):
            return Span(tag.end() - 2, tag.end(), lambda new: f">{new}</{tag[1]}>")
        return Span(tag.end(), self.end)

    def markup(self, source: Source) -> str:
        if not (self.children or self.parts):
            return ""
        return source.text[slice(*self.content(source)[:2])]

    def data_span(self, source: Source, spell: Callable[[str], str]) -> Span:
        """Where to write character data, in a CDATA section if it had one."""
        content = self.content(source)
        had_section = self.markup(source).lstrip().startswith("<![CDATA[")

        def written(new: str) -> str:
            data = spell(new)
            if had_section and "]]>" not in data and encodable(data, source) == data:
                return f"<![CDATA[{data}]]>"
            return content.spell(encodable(html.escape(data, quote=False), source))

        return content._replace(spell=written)


class MalformedXmlError(InputError):
    def __init__(self, path: str, line: int, reason: str) -> None:
        self.line, self.cause = line, f"the XML is malformed or cut short ({reason})"
        super().__init__(f"{path}: {self.cause}")


def declared_encoding(content: bytes) -> str | None:
    """Unless it is a UTF, which shows in the bytes and is often declared wrongly."""
    found = _DECLARED.match(content)
    return found[1].decode() if found else None


def root_name(text: str) -> str:
    found = _ROOT.match(text, 0, 100_000)
    return found[1].rpartition(":")[2] if found else ""


def encodable(markup: str, source: Source) -> str:
    return markup.encode(source.codec, "xmlcharrefreplace").decode(source.codec)


def read_items(
    source: Source, name: str, read: Callable[[Source, Element], Item[Span] | None]
) -> list[Item[Span]]:
    """An item for each element of that name. If the XML is broken, they are parsed one by one."""
    try:
        found: list[Element | Item[Span]] = [*parse(source).all(name, outside=name)]
    except MalformedXmlError as error:
        found = list(_one_by_one(source, name))
        if all(isinstance(each, Element) for each in found):
            found.append(malformed(error.line, error.cause))
    items = (read(source, each) if isinstance(each, Element) else each for each in found)
    return [item for item in items if item]


def _one_by_one(source: Source, name: str) -> Iterator[Element | Item[Span]]:
    text = re.sub(r"<!--.*?(?:-->|\Z)", lambda found: " " * len(found[0]), source.text, flags=re.S)
    starts = [found.start() for found in re.finditer(rf"<(?:\w+:)?{name}[\s>]", text)]
    closing = re.compile(rf"</(?:\w+:)?{name}\s*>")
    for start, limit in pairwise([*starts, len(text)]):
        closed = closing.search(text, start, limit)
        try:
            yield parse(source, start, closed.end() if closed else limit)
        except MalformedXmlError as error:
            yield malformed(error.line, error.cause)


def parse(source: Source, start: int = 0, end: int | None = None) -> Element:
    text = source.text[start:end]
    return _Builder(source, start + len(text) - len(text.lstrip()), text.lstrip()).root()


class _Builder:
    def __init__(self, source: Source, start: int, text: str) -> None:
        self._source, self._start, self._data = source, start, text.encode(errors="replace")
        self._bytes_read, self._offset = 0, start
        self._open = [Element("", {}, 0)]
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.EntityDeclHandler = self._refuse_entity
        parser.StartElementHandler = self._begin
        parser.EndElementHandler = self._finish
        parser.CharacterDataHandler = lambda data: self._open[-1].parts.append(data)

    def root(self) -> Element:
        try:
            self._parser.Parse(self._data, True)
        except expat.ExpatError as error:
            line = self._source.line_at(self._start) + error.lineno - 1
            raise MalformedXmlError(
                self._source.path, line, expat.ErrorString(error.code)
            ) from error
        return self._open[0].children[0]

    def _begin(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(name.rpartition(":")[2], attributes, self._position())
        self._open[-1].children.append(element)
        self._open.append(element)

    def _finish(self, name: str) -> None:
        self._open.pop().end = self._position()

    def _position(self) -> int:
        """In characters, where the parser counts bytes."""
        index = self._parser.CurrentByteIndex
        self._offset += len(self._data[self._bytes_read : index].decode())
        self._bytes_read = index
        return self._offset

    def _refuse_entity(self, *declaration: object) -> None:
        cause = "XML entity declarations are refused; write the file out without them"
        raise InputError(f"{self._source.path}: {cause}")


def number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"\s*[-+]?(\d{1,9}\.?\d*|\.\d+)\s*", text) else None
