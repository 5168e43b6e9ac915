"""WordNet::Similarity's counts for the synsets of WordNet 3.0, such as `ic-brown.dat`.

Keeps each file as one table named after it, with the counts as they are, zeros included.
"""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.recognition import (
    WrongFormatError,
    opening,
    recognised,
    unicode_lines,
)
from lexigraph.importers.readers.wordnet.stored import synsets_by_code
from lexigraph.records import About, Attachment, NextFile, Record, Rejected

_LINE = re.compile(r"(\d{1,8})([nv])\s+(\d{1,15}(?:\.\d+)?(?:[eE]-\d{1,2})?)(\s+ROOT)?", re.ASCII)

log = logging.getLogger(__name__)


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    return {name.removeprefix("ic-") for _, name in recognised(files, _name, options, warn=False)}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    found = recognised(files, _name, options)
    synsets = synsets_by_code(options)
    tables = [list(_table(file, name, synsets, options)) for file, name in found]
    yield About("3.0", credit="WordNet::Similarity: Ted Pedersen")
    for records in tables:
        yield from records


def _name(file: InputFile) -> str:
    if not re.search(rb"^\d{1,8}[nv][ \t]+\d", opening(file), re.M):
        raise WrongFormatError("not an information-content file (no line like `1740n 1915712`)")
    return file.name.removesuffix(".dat")


def _table(
    file: InputFile, name: str, synsets: Mapping[str, str], options: ReadOptions
) -> Iterator[Record]:
    yield NextFile(file.path)
    rows: dict[str, str] = {}
    unknown = 0
    for number, line in unicode_lines(file, options.encoding):
        if not (found := _LINE.fullmatch(line.strip())):
            if line.strip() and not line.startswith("wnver"):
                yield Rejected(number, f"not a synset and a count: {line[:60]}")
        elif synset := synsets.get(code := f"{found[1]:0>8}-{found[2]}"):
            rows[synset] = f"{synset}\t{found[3]}" + ("\tROOT" if found[4] else "")
        else:
            unknown += 1
            yield Rejected(number, f"{code} is not a synset of the WordNet 3.0 in the store")
    if unknown > len(rows):  # the few offsets that match would do so by chance
        raise InputError(f"{file.path}: most of its synsets are not in the store's WordNet 3.0")
    log.info("The table %s has counts for %s synsets.", name, f"{len(rows):,}")
    yield Attachment("information-content", name, "\n".join(rows.values()))
