"""Files, folders and archives as documents. What cannot be read is skipped and named."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePosixPath

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.files import InputFile, input_file, input_files
from lexigraph.services.documents.reading.decoding import decoded
from lexigraph.services.documents.reading.options import ReadOptions
from lexigraph.services.documents.reading.rows import read_rows
from lexigraph.services.documents.records import Batch, Document, Notice

_TABLES = (
    ".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx", ".xlsm", ".xlsb", ".xls",
    ".ods",
)  # fmt: skip
_OFFICE = (".docx", ".docm", ".odt")
_PAGES = (".html", ".htm", ".xhtml", ".shtml")
_PAGE_PARTS = (".css", ".js", ".svg", ".download")  # that a browser saves beside a page
_OTHER_FORMATS = {
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an old or protected Office document",
}
_MARKUP = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_HEADING = re.compile(r"\s*# +(.+)")
_MOST_BYTES = 25 * limits.DOCUMENT.most  # a page is mostly markup


def read_documents(
    sources: Sequence[Document | Path | str], options: ReadOptions | None = None
) -> Batch:
    """A table or an archive that is named by itself must be sound; one in a folder is skipped."""
    warnings: list[Notice] = []
    given = [source for source in sources if isinstance(source, Document)]
    paths = [Path(source) for source in sources if not isinstance(source, Document)]
    return Batch.of(chain(given, _found(paths, options or ReadOptions(), warnings)), warnings)


def read_text(path: Path | str, encoding: str | None = None) -> str:
    """The content of one text, page or Word file."""
    file = input_file(path)
    try:
        return _document(file, ReadOptions(encoding=encoding)).content
    except InputError as error:
        raise InputError(f"{path}: {_cause(file.path, error)}") from error


def read_lines(path: Path | str, encoding: str | None = None) -> list[str]:
    """A list of words, one a line."""
    file = input_file(path)
    lines = map(str.strip, decoded(file, file.head(-1), encoding).splitlines())
    return [line for line in lines if line]


def _found(
    paths: Sequence[Path], options: ReadOptions, warnings: list[Notice]
) -> Iterator[Document | Notice]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    seen: set[Path] = set()
    listed = [(root, path) for root in paths for path in _under(root, seen)]
    folders = sum(path.is_dir() for path in paths)
    with progress.step("Reading the documents", len(listed)) as advance:
        for root, path in listed:
            base = root if root.is_dir() and folders == 1 else root.parent
            try:
                yield from _in_file(path, base, options, warnings)
            except InputError as error:
                if path == root:
                    raise
                yield _notice(str(path), error)
            advance(1)


def _under(path: Path, seen: set[Path]) -> Iterator[Path]:
    """Each file once, however many links or arguments lead to it."""
    if (real := path.resolve()) not in seen:
        seen.add(real)
        if not (path.is_dir() and os.access(path, os.R_OK | os.X_OK)):
            yield path
            return
        for child in sorted(path.glob("[!.]*")):
            yield from _under(child, seen)


def _in_file(
    path: Path, base: Path, options: ReadOptions, warnings: list[Notice]
) -> Iterator[Document | Notice]:
    if path.is_dir():
        raise InputError(f"{path}: no permission to read this folder")
    with input_files([path]) as files:
        for file in files:
            is_table = file.name.endswith(_TABLES) and file.size > 0
            try:
                _check_opens(file)
                if is_table:
                    yield from read_rows(file, options, warnings)
                else:
                    document = _named(_document(file, options), file, base)
                    yield from _by_line(document) if options.by_line else [document]
            except InputError as error:
                if is_table and file.path == str(path):
                    raise
                yield _notice(file.path, error)


def _check_opens(file: InputFile) -> None:
    try:
        file.head(1)
    except RuntimeError as error:  # as zipfile refuses a member
        raise InputError("protected by a password, or packed in an unusual way") from error


def _by_line(whole: Document) -> Iterator[Document]:
    for number, line in enumerate(_LINE_END.split(whole.text), 1):
        if line.strip():
            place = f"{whole.origin}, line {number}"
            yield Document(line, f"{whole.id}:{number}", None, whole.date, whole.fields, place)


def _document(file: InputFile, options: ReadOptions) -> Document:
    if file.name.endswith(_PAGE_PARTS):
        raise InputError("a page's script, style or picture")
    if file.size and file.name.endswith(_OFFICE):
        from lexigraph.services.documents.reading.office import read_office

        return read_office(file)
    data = file.head(-1 if options.by_line else _MOST_BYTES + 1)
    if len(data) > _MOST_BYTES and not options.by_line:
        limits.DOCUMENT.check(len(data), "the file")
    if not data.strip():
        raise InputError("the file is empty")
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{kind}; save it as .docx or plain text")
    text = decoded(file, data, options.encoding)
    if file.name.endswith(_PAGES) or _MARKUP.match(text):
        from lexigraph.services.documents.reading.web import read_page

        return read_page(text)
    heading = _HEADING.match(text)
    return Document(text, title=heading[1] if heading else None)


def _named(document: Document, file: InputFile, base: Path) -> Document:
    """A file's id is its path from the folder that was given, and its subfolder is a field."""
    relative = PurePosixPath(Path(file.path).relative_to(base).as_posix())
    folder = {"folder": str(relative.parent)} if relative.parent.name else {}
    return replace(
        document, id=str(relative), fields={**document.fields, **folder}, origin=file.path
    )


def _notice(path: str, error: InputError) -> Notice:
    return Notice(path, _cause(path, error))


def _cause(path: str, error: InputError) -> str:
    return str(error).removeprefix(path).lstrip(":, ")
