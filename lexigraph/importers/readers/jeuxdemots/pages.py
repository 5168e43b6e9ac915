"""A rezo-dump page: one term's neighbours, inside the `<CODE>` of a web page."""

import logging
import re
from collections.abc import Iterator

from lexigraph.files import InputFile
from lexigraph.importers.readers.jeuxdemots.nodes import BAD_BYTES, ENCODINGS, node
from lexigraph.importers.readers.jeuxdemots.reading import Reading
from lexigraph.records import Record, Rejected, Relation

_NODE = re.compile(r"e;(\d{1,18});'(.*?)';(-?\d{1,9});-?[\d.]+(?:;'(.*)')?")
_RELATION = re.compile(
    r"r;(\d{1,18});(\d{1,18});(\d{1,18});(\d{1,9});(-?\d{1,15}(?:\.\d+)?)(?:;[^;]*){0,2}"
)
_TYPE = re.compile(r"rt;(\d{1,9});'([^']*)'")
_DATA = re.compile(r"[er];\d")

log = logging.getLogger(__name__)


def read(file: InputFile, reading: Reading) -> Iterator[Record]:
    for number, line in file.lines(reading.encoding, ENCODINGS):
        line = line.strip()
        if _DATA.match(line):
            yield _record(line, number, reading)
        elif found := _TYPE.match(line):
            reading.type_names.declare(int(found[1]), found[2])
        if "TOOBIG_USE_DUMP" in line:
            log.warning("%s: JeuxDeMots cut this page short; its dump has the rest", file.path)


def _record(line: str, number: int, reading: Reading) -> Record:
    if "\ufffd" in line:
        return Rejected(number, BAD_BYTES)
    if found := _RELATION.fullmatch(line):
        rid, start, end, type_id = map(int, found.groups()[:4])
        return Relation(start, reading.type_names[type_id], end, float(found[5]), number, rid)
    if found := _NODE.fullmatch(line):
        return node(int(found[1]), found[2], int(found[3]), found[4], reading.lang)
    return Rejected(number, f"neither a node nor a relation: {line[:60]}")
