"""Tells a table's format from its content, and hands it to that format's reader."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.files import InputFile, input_file
from lexigraph.tables import delimited, json_rows
from lexigraph.tables.table import Reject, Table, column_key

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = {
    b"%pdf-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"<?xml": "an XML document",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


@contextmanager
def open_table(
    source: InputFile | Path | str,
    expected: Iterable[str] = (),
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    reject: Reject | None = None,
) -> Iterator[Table]:
    """Open a table, compressed or not. CSV and JSON Lines are streamed.

    `expected` holds names that its columns may have: they help to find the separator, the header
    and the sheet. A row that cannot be read goes to `reject`; without one, it is an InputError.
    """
    file = source if isinstance(source, InputFile) else input_file(source)
    keys = {column_key(name) for name in expected}

    def refuse(line: int, cause: str) -> None:
        raise InputError(f"{file.path}, line {line}: {cause}")

    if _is_workbook(file):
        from lexigraph.tables import sheets

        yield sheets.read(file, keys, sheet)
        return
    codec = file.codec(encoding)
    with progress.step(f"Reading {file.name}", file.size) as advance, file.open(advance) as raw:
        first, lines = _peek(_lines(file.path, raw, codec))
        if json_rows.is_json(first) or (first and file.name.endswith(_JSON_SUFFIXES)):
            yield json_rows.read(file.path, lines, reject or refuse)
        else:
            plain = not file.name.endswith((".csv", ".tsv"))
            yield delimited.read(file.path, lines, keys, reject or refuse, plain)


def _is_workbook(file: InputFile) -> bool:
    start = file.head(64)
    if not start.strip():
        if len(start) < 64:
            raise InputError(f"{file.path}: the file is empty")
        return False
    for magic, kind in _DOCUMENTS.items():
        if start.lstrip().lower().startswith(magic):
            raise InputError(f"{file.path}: {kind}, not a table; save it as CSV or plain text")
    return start.startswith(_WORKBOOKS)


def _lines(path: str, raw: IO[bytes], codec: str) -> Iterator[str]:
    """Lines with their ends untouched, since a cell's own line breaks belong to it."""
    number = 0
    try:
        text = io.TextIOWrapper(raw, codec, newline="")
        while line := text.readline(limits.LINE.most + len("\r\n")):
            number += 1
            if len(line) > limits.LINE.most:
                limits.LINE.check(len(line.rstrip("\r\n")), f"{path}, line {number}: the line")
            yield line.removeprefix("\ufeff") if number == 1 else line
    except (UnicodeError, LookupError) as error:
        cause = f"not {codec} text: the file is truncated or damaged, or needs its --encoding"
        raise InputError(f"{path}, after line {number}: {cause}") from error


def _peek(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first line that is not blank, and all the lines."""
    seen = []
    for line in lines:
        seen.append(line)
        if line.strip():
            return line, chain(seen, lines)
    return "", iter(())
