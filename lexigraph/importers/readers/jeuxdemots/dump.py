"""The dump of the whole network: `eid=` lines for nodes, and `rid=` lines for relations."""

import re
from collections.abc import Iterator

import numpy as np

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.readers.jeuxdemots.nodes import BAD_BYTES, ENCODINGS, TypeNames, node
from lexigraph.importers.readers.jeuxdemots.reading import Reading
from lexigraph.records import Record, Rejected, Relation, RelationColumns

_TYPE_LINE = re.compile(r'rtid=(\d{1,9})\|name="([^"]*)"')
_NODE_LINE = re.compile(r'eid=(\d{1,18})\|n="(.*)"\|t=(-?\d{1,9})\|w=-?[\d.]+(?:\|nf="(.*)")?')
_RELATION_LINE = re.compile(
    r"rid=(\d{1,18})\|n1=(\d{1,18})\|n2=(\d{1,18})\|t=(\d{1,9})\|w=(-?\d{1,15}(?:\.\d+)?)"
)
# Nine lines in ten are plain relations: a run of them is parsed at once, as a table of numbers.
_RUN_OR_LINE = re.compile(
    r"((?:rid=\d{1,18}+\|n1=\d{1,18}+\|n2=\d{1,18}+\|t=\d{1,9}+\|w=-?\d{1,15}+\n){20,}+)|.*\n?",
    re.ASCII,
)


def read(file: InputFile, reading: Reading) -> Iterator[Record]:
    lang, type_names = reading.lang, reading.type_names
    is_official = is_complete = False
    for number, block in file.blocks(reading.encoding, ENCODINGS):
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
        return Rejected(number, BAD_BYTES)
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
