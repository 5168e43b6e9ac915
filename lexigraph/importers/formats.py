"""The formats that `lexigraph import` reads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers import jeuxdemots, wordnet
from lexigraph.records import Record
from lexigraph.settings import Settings


@dataclass(frozen=True)
class Format:
    # A reader refuses a file that is not of its format before it yields its first record.
    read: Callable[[Sequence[InputFile], ReadOptions], Iterator[Record]]
    download: Callable[[Settings], list[Path]] | None = None


FORMATS = {
    "jeuxdemots": Format(jeuxdemots.read),
    "wordnet": Format(wordnet.read, wordnet.download),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"{name!r} is not a format; choose from {', '.join(FORMATS)}")
    return FORMATS[name]
