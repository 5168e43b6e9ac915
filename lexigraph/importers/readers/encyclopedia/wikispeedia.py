"""The files of Wikispeedia, a selection of 4,600 English articles.

Keeps titles, links, texts less their header and licence footer, and subjects, to which articles
are tied by `DOMAIN`. Drops the players' paths.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from urllib.parse import unquote

from lexigraph.files import InputFile
from lexigraph.importers.readers.encyclopedia.entities import Edition, spaced
from lexigraph.importers.readers.recognition import unicode_lines
from lexigraph.records import Attachment, Concept, Record, Rejected, Relation

_FORMAT_LINE = re.compile(rb"^# FORMAT:\s+(\w+(?:[ \t]+\w+)*)", re.M)
_COLUMNS = {
    b"linkSource linkTarget": "links",
    b"article category": "subjects",
    b"article": "titles",
}
_HEADER = re.compile(r"\s*#copyright\s+(?:.*?2007 Schools Wikipedia Selection\..*?\n\n)?", re.S)
_FOOTER = re.compile(r'Retrieved from "|This reference article is mainly selected')


def kind(name: str, head: bytes) -> str | None:
    if head.lstrip().startswith(b"#copyright"):
        return "texts"
    if columns := _FORMAT_LINE.search(head):
        return _COLUMNS.get(b" ".join(columns[1].split()))
    if head.lstrip().startswith(b"{") and re.search(rb'"text"\s*:', head):
        return "articles" if re.search(rb'"title"\s*:|"id"\s*:\s*"', head) else None
    if re.search(rb"^\S+\tsubject\.", head, re.M):
        return "subjects"
    return "links" if "link" in name and re.search(rb"^\S+\t\S+$", head, re.M) else None


def _titles(file: InputFile, edition: Edition, encoding: str | None) -> Iterator[Record]:
    for row in _rows(file, encoding, 1):
        yield from [row] if isinstance(row, Rejected) else edition.declare(row[1][0], row[0])


def _links(file: InputFile, edition: Edition, encoding: str | None) -> Iterator[Record]:
    for row in _rows(file, encoding, 2):
        if isinstance(row, Rejected):
            yield row
            continue
        line, (start, end) = row
        yield from edition.declare(start, line) + edition.declare(end, line)
        if start != end:
            yield Relation(edition.id(start), "LINKS_TO", edition.id(end), line=line)


def _subjects(file: InputFile, edition: Edition, encoding: str | None) -> Iterator[Record]:
    for row in _rows(file, encoding, 2):
        if isinstance(row, Rejected):
            yield row
            continue
        line, (title, subject) = row
        yield from edition.declare(title, line)
        member, path = edition.id(title), subject.removeprefix("subject.")
        while path:
            broader, _, name = path.rpartition(".")
            concept = Concept(f"wikispeedia/{path.replace(' ', '_')}", "Class", name, edition.lang)
            yield from (concept, Relation(member, "DOMAIN", concept.id, line=line))
            member, path = concept.id, broader


def _articles(file: InputFile, edition: Edition, encoding: str | None) -> Iterator[Record]:
    for number, line in unicode_lines(file, encoding):
        try:
            if line.strip():
                article = json.loads(line)
                title = spaced(article.get("title") or unquote(article["id"]))
                yield from _article(title, article["text"], edition, number)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            yield Rejected(number, f"not a JSON object with a title and a text: {line[:60]}")


def _text(file: InputFile, edition: Edition, encoding: str | None) -> Iterator[Record]:
    stem = PurePath(file.path).name.rsplit(".txt", 1)[0]
    text = file.text(encoding)
    yield from _article(spaced(unquote(stem)), text, edition, 1)


def _article(title: str, text: str, edition: Edition, line: int) -> tuple[Record, ...]:
    header, footer = _HEADER.match(text, 0, 2000), _FOOTER.search(text, max(0, len(text) - 1000))
    body = text[header.end() if header else 0 : footer.start() if footer else None].strip()
    return *edition.declare(title, line), Attachment("article", edition.id(title), body)


def _rows(
    file: InputFile, encoding: str | None, width: int
) -> Iterator[tuple[int, list[str]] | Rejected]:
    for number, line in unicode_lines(file, encoding):
        if line.strip() and not line.startswith("#"):
            # A title's own quotes are encoded: bare ones are a spreadsheet's.
            cells = [spaced(unquote(cell.strip('"'))) for cell in line.split("\t") if cell.strip()]
            if len(cells) == width and all(cells) and "\ufffd" not in line:
                yield number, cells
            else:
                yield Rejected(number, f"not {width} tab-separated name(s): {line[:60]}")


READERS: dict[str, Callable[[InputFile, Edition, str | None], Iterator[Record]]] = {
    "titles": _titles,
    "links": _links,
    "subjects": _subjects,
    "articles": _articles,
    "texts": _text,
}
