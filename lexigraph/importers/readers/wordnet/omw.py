"""The Open Multilingual Wordnet's `.tab` files, which give words to the synsets of WordNet 3.0.

Keeps the words: the Chinese `美丽+的` gives both `美丽的` and `美丽`.
Drops definitions and examples.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexigraph import downloads, progress
from lexigraph.errors import InputError, UnavailableError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.labels import label, language
from lexigraph.importers.readers.recognition import (
    WrongFormatError,
    opening,
    recognised,
    undated_name,
)
from lexigraph.importers.readers.wordnet.stored import synsets_by_code
from lexigraph.records import DEFAULT_WEIGHT, About, Concept, NextFile, Record, Rejected
from lexigraph.settings import Settings

_MEGABYTES = 3
_SITE = "https://raw.githubusercontent.com/omwn/omw-data/main/wns"
_PUBLISHED = {"fr": "fra/wn-data-fra.tab", "zh": "cow/wn-data-cmn.tab"}
_LINE = re.compile(r"(\d{8})-([nvasr])\t+(?:([\w-]+):(?=lemma|def|exe))?([\w:]+)\t+([^\t]+).*")
_ANY_LINE = re.compile(rb"^\d{8}-[nvasr]\t+(?:([\w-]+):)?lemma\t", re.M)
_PARTICLE = re.compile(r"(.+)\+([的地得])")


def download(settings: Settings, options: ReadOptions) -> list[Path]:
    if options.lang not in _PUBLISHED:
        raise InputError(f"give a .tab file, or --lang {' or '.join(_PUBLISHED)} to download one")
    published = _PUBLISHED[options.lang]
    path = _cached(settings, options.lang)
    with downloads.locked(path.parent):
        if not path.exists():
            with progress.step(f"Downloading {path.name} ({_MEGABYTES} MB, once)"):
                url = f"{(settings.omw_mirror or _SITE).rstrip('/')}/{published}"
                downloads.download(url, path, "LEXIGRAPH_OMW_MIRROR")
            if not _ANY_LINE.search(path.read_bytes()):
                path.unlink()
                raise UnavailableError(f"{path.name} arrived damaged; run the command again")
    return [path]


def to_fetch(settings: Settings, lang: str) -> int:
    """How many bytes `download` would fetch."""
    return 0 if _cached(settings, lang).exists() else _MEGABYTES * 10**6


def _cached(settings: Settings, lang: str) -> Path:
    return settings.cache / "downloads" / _PUBLISHED[lang].partition("/")[2]


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    found = recognised(files, _language, options, warn=False)
    return {re.sub(r"^wn-(data-)?", "", undated_name(file)) for file, _ in found}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    found = recognised(files, _language, options)
    for file, lang in found:
        if not lang and not options.lang:
            raise InputError(f"{file.path}: it does not name its language; give --lang")
    synsets = synsets_by_code(options)
    headers = [_header(file) for file, _ in found]
    credit, licence = (
        "; ".join(dict.fromkeys(filter(None, c))) for c in zip(*headers, strict=True)
    )
    yield About(None, licence or None, credit or "Open Multilingual Wordnet")
    for file, lang in found:
        yield NextFile(file.path)
        yield from _words(file, options.lang or lang or "", synsets, options)


def _language(file: InputFile) -> str | None:
    head = opening(file)
    if not (line := _ANY_LINE.search(head)):
        raise WrongFormatError(
            "not an OMW file (no line like `02084071-n<tab>fra:lemma<tab>chien`)"
        )
    header = re.match(rb"#[^\t\n]*\t([\w-]+)", head)
    return language((line[1] or (header[1] if header else b"")).decode())


def _header(file: InputFile) -> tuple[str, str]:
    """The project's name and its licence."""
    first = opening(file).partition(b"\n")[0].decode(errors="replace")
    cells = [*first[1:].split("\t"), "", "", ""] if first.startswith("#") else [""] * 4
    return cells[0].strip(), cells[3].strip()


def _words(
    file: InputFile, lang: str, synsets: Mapping[str, str], options: ReadOptions
) -> Iterator[Record]:
    for number, line in file.lines(options.encoding):
        found = _LINE.fullmatch(line.strip())
        if not found:
            if line.strip() and not line.startswith("#"):
                yield Rejected(number, f"not a synset, a kind and a word: {line[:60]}")
        elif found[4] == "lemma":
            code = f"{found[1]}-{found[2].replace('s', 'a')}"
            if code not in synsets:
                yield Rejected(number, f"{code} is not a synset of the WordNet 3.0 in the store")
                continue
            yield Concept(synsets[code], "Synset")
            word_lang = options.lang or language(found[3]) or lang
            for word in _forms(found[5].replace("_", " ").strip()):
                yield from label(word_lang, word, synsets[code], DEFAULT_WEIGHT, number)


def _forms(word: str) -> list[str]:
    if word in ("GAP!", "PSEUDOGAP!"):  # marks for a meaning that the language has no word for
        return []
    marked = _PARTICLE.fullmatch(word)
    return [marked[1] + marked[2], marked[1]] if marked else [word]
