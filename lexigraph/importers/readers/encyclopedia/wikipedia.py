"""Wikipedia, as MediaWiki's XML dumps and exports or as the Wikispeedia files."""

import re
from collections.abc import Iterator, Sequence

from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.encyclopedia import wikispeedia
from lexigraph.importers.readers.encyclopedia.entities import Edition
from lexigraph.importers.readers.encyclopedia.mediawiki import Wikis
from lexigraph.importers.readers.recognition import (
    WrongFormatError,
    opening,
    recognised,
    undated_name,
)
from lexigraph.records import About, NextFile, Record

_MEDIAWIKI = "mediawiki"


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    found = recognised(files, _kind, options, warn=False)
    return {undated_name(file) if kind == _MEDIAWIKI else kind for file, kind in found}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    found = recognised(files, _kind, options)
    wikis = Wikis(options)
    for file, kind in found:
        if kind == _MEDIAWIKI:
            wikis.learn_redirects(file)
    kinds = {kind for _, kind in found}
    licences = {"CC BY-SA 3.0" if kind == _MEDIAWIKI else "GFDL" for kind in kinds}
    compilers = "; Wikispeedia: West, Pineau, Precup and Leskovec" if kinds != {_MEDIAWIKI} else ""
    yield About(None, ", ".join(sorted(licences)), f"Wikipedia's contributors{compilers}")
    selection = Edition(options.lang or "en")  # of 2007: today's redirects do not apply to it
    for file, kind in found:
        yield NextFile(file.path)
        if kind == _MEDIAWIKI:
            yield from wikis.records(file)
        else:
            yield from wikispeedia.READERS[kind](file, selection, options.encoding)


def _kind(file: InputFile) -> str:
    head = opening(file)
    if re.search(rb"<(!DOCTYPE\s+)?mediawiki\b", head):
        return _MEDIAWIKI
    if kind := wikispeedia.kind(file.name, head):
        return kind
    raise WrongFormatError("neither MediaWiki XML nor Wikispeedia's links, titles or texts")
