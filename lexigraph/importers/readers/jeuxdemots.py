"""The JeuxDeMots dump.

Keeps terms, their senses (`chat>mammifère`), parts of speech, and every relation between those,
with its annotations. `en:cat` is an English term. A grammatical reading (`pie>Nom:`) is folded
into its term. Drops the game's service nodes (`_COM`, `:r123`, `::>…`, hashes), with their
relations.
"""

import html
import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexigraph import relations
from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.records import (
    About,
    Concept,
    NextFile,
    Omitted,
    Record,
    Rejected,
    Relation,
    RelationColumns,
    Term,
)

ENCODINGS = ("cp1252", "utf-8", "utf-8-sig", "utf-16")
ABOUT = About(licence="CC0", credit="JeuxDeMots: Mathieu Lafourcade, LIRMM, and the players")
_TYPES_BY_ID = {
    kind.jeuxdemots_id: name
    for name, kind in relations.TYPES.items()
    if kind.jeuxdemots_id is not None
}
_WORD_NODE_TYPES = {1, 2, 666, 777}  # terms, inflected forms, and terms from a game or Wikipedia
_PART_OF_SPEECH_NODE_TYPE = 4
_SERVICE_NAME = re.compile(r"_[A-Z]|::>|:[rgG]\w|(?:an|bn|dbnary|umls|wiki):\S|[0-9a-f]{32}$")
_REIFIED_RELATION = re.compile(r":r(\d{1,18})")
_SENSE = re.compile(r".+>\d+")
_READING = re.compile(r"([^>]+)>[A-Z][a-z]+:[^>\s]*")

_TYPE_LINE = re.compile(r'rtid=(\d+)\|name="([^"]*)"')
_NODE_LINE = re.compile(r'eid=(\d{1,18})\|n="(.*)"\|t=(-?\d+)\|w=-?[\d.]+(?:\|nf="(.*)")?')
_RELATION_LINE = re.compile(
    r"rid=(\d{1,18})\|n1=(\d{1,18})\|n2=(\d{1,18})\|t=(\d{1,9})\|w=(-?\d{1,15}(?:\.\d+)?)"
)
_DUMP_LINE = re.compile(rb"(?:rtid|eid|rid)=\d+\|")
# Nine lines in ten are plain relations: a run of them is parsed at once, as a table of numbers.
_RUN_OR_LINE = re.compile(
    r"((?:rid=\d{1,18}+\|n1=\d{1,18}+\|n2=\d{1,18}+\|t=\d{1,9}+\|w=-?\d{1,15}+\n){20,}+)|.*\n?",
    re.ASCII,
)


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    for file in files:
        if not _DUMP_LINE.search(file.head().replace(b"\0", b"")):
            raise InputError(f"{file.path}: not a JeuxDeMots dump (no eid= or rid= line)")
    lang = options.lang or "fr"
    yield ABOUT._replace(lang=lang)
    type_names = TypeNames()
    for file in files:
        yield NextFile(file.path)
        yield from _read_dump(file, options.encoding, lang, type_names)


class TypeNames(dict[int, str]):
    """Relationship types by id, since JeuxDeMots renames its relations over the years."""

    def __init__(self) -> None:
        super().__init__(_TYPES_BY_ID)

    def __missing__(self, type_id: int) -> str:
        return f"JDM_{type_id}"

    def declare(self, type_id: int, name: str) -> None:
        if type_id not in self and re.search(r"[a-zA-Z0-9]", name.removeprefix("r_")):
            self[type_id] = relations.type_name(name.removeprefix("r_"))


def node(number: int, name: str, node_type: int, readable: str | None, lang: str) -> Record:
    """The record for a JeuxDeMots node. `readable` spells out a sense's name."""
    if node_type == _PART_OF_SPEECH_NODE_TYPE:
        return Concept(f"jdm-tag/{name}", "Tag", name, number=number)
    if node_type not in _WORD_NODE_TYPES or not name.strip() or _SERVICE_NAME.match(name):
        reified = _REIFIED_RELATION.fullmatch(name)
        return Omitted(number, int(reified[1]) if reified else None)
    is_sense = ">" in name and _SENSE.fullmatch(name)
    name = _unescaped(readable or name if is_sense else name)
    if name.startswith("en:"):
        lang, name = "en", name.removeprefix("en:")
    if not is_sense:
        return Term(lang, name, number)
    if reading := _READING.fullmatch(name):
        return Term(lang, reading[1], number)
    return Concept(f"jdm-{lang}/{name}", "Sense", name, lang, number=number)


def _unescaped(name: str) -> str:
    if "&" in name:  # only whole entities: `AT&T` and `R&D&copy` are plain text
        name = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), name)
    return name.replace("\\'", "'")


def _read_dump(
    file: InputFile, encoding: str | None, lang: str, type_names: TypeNames
) -> Iterator[Record]:
    is_official = is_complete = False
    for number, block in file.blocks(encoding, ENCODINGS):
        for match in _RUN_OR_LINE.finditer(block):
            if match[1]:
                columns = _relation_columns(match[1], number, type_names)
                number += len(columns.lines)
                yield columns
                continue
            line = match[0].strip()
            if line.startswith("//"):
                is_official |= "MAX RELATION ID" in line
                is_complete |= line.replace(" ", "") == "//EOF"
            elif line and (record := _read_line(line, number, lang, type_names)):
                yield record
            number += 1
    if is_official and not is_complete:
        raise InputError(f"{file.path}: truncated: the dump ends without its //EOF line")


def _read_line(line: str, number: int, lang: str, type_names: TypeNames) -> Record | None:
    if "\ufffd" in line:
        return Rejected(number, "bytes that are not in the file's encoding")
    if found := _NODE_LINE.fullmatch(line):
        return node(int(found[1]), found[2], int(found[3]), found[4], lang)
    if found := _RELATION_LINE.fullmatch(line):
        rid, start, end, type_id = map(int, found.groups()[:4])
        return Relation(start, type_names[type_id], end, float(found[5]), number, rid)
    if found := _TYPE_LINE.match(line):
        type_names.declare(int(found[1]), found[2])
    elif not line.startswith("ntid="):
        return Rejected(number, f"neither a node nor a relation: {line[:60]}")
    return None


def _relation_columns(run: str, first_line: int, type_names: TypeNames) -> RelationColumns:
    numbers = run.encode().translate(bytes.maketrans(b"|=", b"  "), b"ridntw")
    rids, _, starts, _, ends, type_ids, weights = (  # the blanks are the digits of `n1` and `n2`
        np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 7).T
    )
    used, types = np.unique(type_ids, return_inverse=True)
    names = [type_names[type_id] for type_id in used.tolist()]
    lines = np.arange(first_line, first_line + len(rids))
    return RelationColumns(starts, names, types, ends, weights.astype(np.float64), lines, rids)
