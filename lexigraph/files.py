"""Users' files as streams: folders and archives opened, compression undone, bytes decoded."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from lexigraph import limits, progress
from lexigraph.errors import InputError

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError)
_BLOCK = 1 << 22


@dataclass(frozen=True)
class InputFile:
    """A file on disk or a member of an archive."""

    path: str  # as messages show it
    size: int
    open_raw: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        """The base name in lower case, less its compression suffix."""
        name = PurePosixPath(self.path.replace("\\", "/").lower())
        return name.stem if name.suffix in _COMPRESSED_SUFFIXES else name.name

    @contextmanager
    def open(self, advance: progress.Advance | None = None) -> Iterator[IO[bytes]]:
        """The decompressed bytes. `advance` is told how many of `size` have been read."""
        try:
            with self.open_raw() as raw:
                stream = io.BufferedReader(_Metered(raw, advance), 1 << 16)
                magic = stream.peek(8)
                unpack = (f for start, f in _DECOMPRESSORS.items() if magic.startswith(start))
                yield next(unpack, lambda plain: plain)(stream)
        except _DAMAGE as error:
            raise _unreadable(self.path, error) from error

    def head(self, size: int = _BLOCK) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def text(self, encoding: str | None = None) -> str:
        """The whole text of a file that fits in memory."""
        data = self.head(-1)
        try:
            return data.decode(self.codec(encoding)).removeprefix("\ufeff")
        except UnicodeError as error:
            raise InputError(f"{self.path}: {error}; give its --encoding") from error

    def blocks(
        self, encoding: str | None = None, likely: Sequence[str] | None = None
    ) -> Iterator[tuple[int, str]]:
        """Stream runs of whole lines, each with the number of its first line, showing progress.

        `likely` narrows the detection of the encoding. A byte that does not decode reads as U+FFFD.
        """
        codec = self.codec(encoding, likely)
        with progress.step(f"Reading {self.name}", self.size) as advance, self.open(advance) as raw:
            text = io.TextIOWrapper(raw, codec, errors="replace")
            number = 1
            while block := text.read(_BLOCK):
                started = len(block) - block.rfind("\n") - 1
                rest = text.readline(limits.LINE.most + 1)
                place = f"{self.path}, line {number + block.count(chr(10))}:"
                limits.LINE.check(started + len(rest.rstrip("\n")), f"{place} the line")
                block += rest
                yield number, block.removeprefix("\ufeff")
                number += block.count("\n")

    def lines(
        self, encoding: str | None = None, likely: Sequence[str] | None = None
    ) -> Iterator[tuple[int, str]]:
        """Stream numbered lines, without their ends."""
        for first, block in self.blocks(encoding, likely):
            yield from enumerate(block.removesuffix("\n").split("\n"), first)

    def codec(self, given: str | None, likely: Sequence[str] | None = None) -> str:
        name = given
        if not name:
            sample = self._first_block_beyond_ascii()
            name = chardet.detect(
                sample, max_bytes=len(sample) + 1, prefer_superset=True, include_encodings=likely
            )["encoding"]
        if name is None:
            raise InputError(f"{self.path}: not a text file")
        try:
            return codecs.lookup(name).name
        except (LookupError, ValueError):
            raise InputError(f"{name!r} is not an encoding such as utf-8 or cp1252") from None

    def _first_block_beyond_ascii(self) -> bytes:
        """A large file's first accent can come late, and ASCII says nothing of the encoding."""
        with self.open() as stream:
            first = block = stream.read(_BLOCK)
            while block and block.isascii() and b"\0" not in block:
                block = stream.read(_BLOCK)
            return block + stream.read(_BLOCK) if block else first


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], advance: progress.Advance | None) -> None:
        self._stream, self._advance = stream, advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        if self._advance:
            self._advance(len(data))
        return len(data)


def input_file(path: Path | str) -> InputFile:
    """One file on disk, compressed or not."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    return InputFile(str(path), path.stat().st_size, lambda: path.open("rb"))


@contextmanager
def input_files(paths: Iterable[Path | str]) -> Iterator[list[InputFile]]:
    """Every file at or under the paths, with zip and tar archives replaced by their members."""
    with ExitStack() as archives:
        found: list[InputFile] = []
        for path in _walk(map(Path, paths)):
            try:
                found += _members(path, archives)
            except _DAMAGE as error:
                raise _unreadable(path, error) from error
        yield [file for file in found if not file.name.startswith(".")]


def _walk(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from _walk(sorted(path.glob("[!.]*")))
        else:
            yield path


def _members(path: Path, archives: ExitStack) -> list[InputFile]:
    file = input_file(path)
    if file.name.endswith((".zip", ".jar")):
        zipped = archives.enter_context(zipfile.ZipFile(path))
        return [
            InputFile(f"{path}/{member.filename}", member.file_size, partial(zipped.open, member))
            for member in zipped.infolist()
            if not member.is_dir()
        ]
    if file.name.endswith((".tar", ".tgz")):
        tar: Any = archives.enter_context(tarfile.open(path))  # noqa: SIM115
        return [
            InputFile(f"{path}/{member.name}", member.size, partial(tar.extractfile, member))
            for member in tar
            if member.isfile()
        ]
    return [file]


def _unreadable(path: Path | str, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or f"truncated or damaged ({error})"
    return InputError(f"{path}: {cause}")
