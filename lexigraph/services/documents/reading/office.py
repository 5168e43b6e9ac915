"""Word and OpenDocument texts: their paragraphs, title, author and date."""

import io
import re
import zipfile
from functools import partial

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.readers.safe_xml import XmlFile
from lexigraph.services.documents.dates import iso_date
from lexigraph.services.documents.records import Document

_PARTS = {"word/document.xml": "docProps/core.xml", "content.xml": "meta.xml"}
_MARKS = {
    "p": "\n\n", "h": "\n\n", "br": "\n", "cr": "\n", "line-break": "\n",
    "tab": " ", "s": " ", "noBreakHyphen": "-",
}  # fmt: skip
# Deleted and moved text, field codes, comments, positions, and the second copy of a text box.
_UNSEEN = {
    "del", "moveFrom", "instrText", "tracked-changes", "annotation", "pPr", "Fallback",
    "positionH", "positionV", "sizeRelH", "sizeRelV",
}  # fmt: skip
_INDENTATION = re.compile(r"^\s*\n\s*$")  # of the XML itself
_MOST_XML = 100 * limits.DOCUMENT.most


def read_office(file: InputFile) -> Document:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.head(-1)))
    except zipfile.BadZipFile as error:
        raise InputError("damaged, protected by a password, or not a Word document") from error
    body = next((name for name in _PARTS if name in archive.namelist()), None)
    if body is None or not all(map(_is_plain, archive.infolist())):
        raise InputError("protected by a password, or not a Word document")
    about = (
        _properties(_part(file, archive, _PARTS[body]))
        if _PARTS[body] in archive.namelist()
        else {}
    )
    author = about.get("initial-creator") or about.get("creator")
    return Document(
        text=_paragraphs(_part(file, archive, body)),
        title=about.get("title"),
        date=iso_date(about.get("created") or about.get("creation-date") or ""),
        fields={"author": author} if author else {},
    )


def _is_plain(member: zipfile.ZipInfo) -> bool:
    is_encrypted = member.flag_bits & 1
    return not is_encrypted and member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def _part(file: InputFile, archive: zipfile.ZipFile, name: str) -> XmlFile:
    size = archive.getinfo(name).file_size
    if size > _MOST_XML:
        limits.DOCUMENT.check(size, "the text")
    return XmlFile(InputFile(file.path, size, partial(archive.open, name)))


def _paragraphs(xml: XmlFile) -> str:
    pieces: list[str] = []
    unseen = 0

    def start(tag: str, attributes: object) -> None:
        nonlocal unseen
        unseen += _local(tag) in _UNSEEN

    def end(tag: str) -> None:
        nonlocal unseen
        unseen -= _local(tag) in _UNSEEN
        keep(_MARKS.get(_local(tag), ""))

    def keep(text: str) -> None:
        if text and not unseen:
            pieces.append(text)

    xml.parser.StartElementHandler, xml.parser.EndElementHandler = start, end
    xml.parser.CharacterDataHandler = lambda text: keep(_INDENTATION.sub("", text))
    list(xml.chunks())
    return "\n\n".join(filter(None, map(str.strip, "".join(pieces).split("\n\n"))))


def _properties(xml: XmlFile) -> dict[str, str]:
    found: dict[str, str] = {}
    pieces: list[str] = []

    def end(tag: str) -> None:
        found[_local(tag)] = "".join(pieces).strip()
        pieces.clear()

    xml.parser.EndElementHandler, xml.parser.CharacterDataHandler = end, pieces.append
    list(xml.chunks())
    return found


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]
