"""The course text that a bank is about."""

import logging
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.files import input_file
from lexigraph.services.quizzes.formats import archives, markup
from lexigraph.services.quizzes.formats.source import Source

_NOT_TEXT = (b"%PDF-", archives.MAGIC, b"\xd0\xcf\x11\xe0", b"{\\rtf")

log = logging.getLogger(__name__)


def read_document(path: Path | str | None) -> str:
    """From a file of plain text or a web page. No path gives no text."""
    if path is None:
        return ""
    file = input_file(path)
    return course_text(file.path, file.head(limits.BANK_FILE.most))


def course_text(path: str, content: bytes) -> str:
    if content.startswith(_NOT_TEXT):
        raise InputError(f"{path}: save the course text as plain text (.txt) or as a web page")
    text = Source(path, content).text
    if path.lower().endswith((".html", ".htm")):
        text = markup.from_html(text)
    limits.DOCUMENT.check(len(text), path)
    if not text.strip():
        log.warning("%s: the document is empty, so it is not used", path)
    return text.strip()
