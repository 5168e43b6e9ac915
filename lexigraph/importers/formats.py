"""The formats that `lexigraph import` reads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.own import table
from lexigraph.importers.readers.jeuxdemots import forms, site
from lexigraph.importers.readers.wordnet import information_content, omw, wordnets
from lexigraph.records import Record
from lexigraph.settings import Settings


@dataclass(frozen=True)
class Format:
    # A reader refuses a file that is not of its format before it yields its first record.
    read: Callable[[Sequence[InputFile], ReadOptions], Iterator[Record]]
    download: Callable[[Settings, ReadOptions], list[Path]] | None = None
    # What the files hold, in names that outlast a release. See `naming`.
    parts: Callable[[Sequence[InputFile], ReadOptions], set[str]] | None = None
    plain_parts: frozenset[str] | None = None  # if given, only these get the format's bare name


def _on_demand(module: str) -> Format:
    """A reader whose libraries are loaded only when its format is used."""
    name = f"lexigraph.importers.readers.{module}"
    return Format(
        read=lambda files, options: import_module(name).read(files, options),
        parts=lambda files, options: import_module(name).parts(files, options),
    )


FORMATS = {
    "jeuxdemots": Format(forms.read, site.download, forms.parts),
    "wordnet": Format(wordnets.read, wordnets.download, wordnets.parts, frozenset({"wn30"})),
    "omw": Format(omw.read, omw.download, omw.parts, frozenset()),
    "wordnet-ic": Format(information_content.read, None, information_content.parts, frozenset()),
    "dbpedia": _on_demand("encyclopedia.dbpedia"),
    "wikipedia": _on_demand("encyclopedia.wikipedia"),
    "rdf": _on_demand("rdf.vocabularies"),
    "relations": Format(table.read, parts=table.parts),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"{name!r} is not a format; choose from {', '.join(FORMATS)}, geobase")
    return FORMATS[name]
