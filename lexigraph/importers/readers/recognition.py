"""Telling by their content which of the given files are of a format, before any is read."""

import logging
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions

_DOCUMENTATION = re.compile(r"(read_?me|licen[cs]e|copying|citation).*|.*\.(md|bib|dtd)")
_DATE = re.compile(r"(?<![a-z0-9])(\d{8}|\d{4}-\d\d(-\d\d)?|latest)(?![a-z0-9])")

log = logging.getLogger(__name__)
Kind = TypeVar("Kind")


class WrongFormatError(InputError):
    """Says, without naming the file, why it is not of the format."""


def recognised(
    files: Sequence[InputFile],
    kind_of: Callable[[InputFile], Kind],
    options: ReadOptions,
    warn: bool = True,
) -> list[tuple[InputFile, Kind]]:
    """The files of the format, each with its kind.

    A wrong file that the user named is refused. One found in a folder or an archive is left out,
    as long as something else is there.
    """
    found: list[tuple[InputFile, Kind]] = []
    faults: list[tuple[InputFile, WrongFormatError]] = []
    for file in files:
        try:
            found.append((file, kind_of(file)))
        except WrongFormatError as fault:
            faults.append((file, fault))
    for file, cause in sorted(faults, key=lambda entry: _is_documentation(entry[0])):
        if not found or (file.path in options.named and not _is_documentation(file)):
            raise InputError(f"{file.path}: {cause}")
        if warn and not _is_documentation(file):
            log.warning("left out %s: %s", file.path, cause)
    return found


def opening(file: InputFile, size: int = 1 << 16) -> bytes:
    """The first bytes, in which ASCII marks can be looked for even if the file is UTF-16."""
    head = file.head(size).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return head.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def unicode_lines(file: InputFile, encoding: str | None) -> Iterator[tuple[int, str]]:
    """For formats that are defined as Unicode: a dump's first megabytes can be ASCII."""
    is_wide = file.head(2) in (BOM_UTF16_LE, BOM_UTF16_BE)
    return file.lines(encoding or ("utf-16" if is_wide else "utf-8"))


def undated_name(file: InputFile) -> str:
    """What stays the same from one release of a file to the next: `labels-en`."""
    return "-".join(re.findall(r"[^\W_]+", _DATE.sub("", file.name.rsplit(".", 1)[0]))) or "file"


def _is_documentation(file: InputFile) -> bool:
    return bool(_DOCUMENTATION.fullmatch(file.name))
