"""The lists: one relation (`chat ; félin ; 50`), or the entries (`150;chat;`)."""

import re
from collections.abc import Iterator

import numpy as np

from lexigraph import relations
from lexigraph.files import InputFile
from lexigraph.importers.readers.jeuxdemots import nodes
from lexigraph.importers.readers.jeuxdemots.nodes import BAD_BYTES, ENCODINGS, Node
from lexigraph.importers.readers.jeuxdemots.reading import Reading
from lexigraph.importers.readers.recognition import WrongFormatError
from lexigraph.records import Concept, Record, Rejected, RelationColumns

_TYPE_IN_NAME = re.compile(r"(?<![a-z0-9])r(\d{1,6})(?![a-z0-9])[^/]*$")
_TYPE_IDS = {
    alias: kind.jeuxdemots_id for kind in relations.TYPES.values() for alias in kind.aliases
}
# Their targets are the game's own nodes, which a name alone does not tell from words.
_SERVICE_RELATIONS = {12, 18, 36, 128, 139, 140, 200, 444, 996, 997, 998}
_WEIGHT = re.compile(r"\s*(-?\d{1,15}(?:\.\d+)?)[\s;]*", re.ASCII)
_ENTRY = re.compile(r'(\d{1,18});(?:"(.*)"|(.*?));?')
_COMMENT = ("****", "//")


def relation_id(file: InputFile) -> int:
    found = _TYPE_IN_NAME.search(file.name)
    type_id = int(found[1]) if found else _TYPE_IDS.get(file.name.removesuffix(".txt"))
    if type_id is None:
        raise WrongFormatError("its name must tell its relation, as R5.txt does for synonyms")
    if type_id in _SERVICE_RELATIONS:
        raise WrongFormatError(f"relation {type_id} joins the game's service nodes, not words")
    return type_id


class _Numbers(dict[str, int]):
    """Numbers each name when it is first met, so that relations can go on as columns."""

    def __init__(self, reading: Reading, may_be_tag: bool, new_nodes: list[Node]) -> None:
        self._reading, self._may_be_tag, self._new_nodes = reading, may_be_tag, new_nodes

    def __missing__(self, name: str) -> int:
        number = self[name] = next(self._reading.spare_numbers)
        node = nodes.named_node(number, name.strip(), self._reading.lang, self._may_be_tag)
        self._new_nodes.append(node)
        return number


def read_relation(file: InputFile, reading: Reading) -> Iterator[Record]:
    type_name = reading.type_names[relation_id(file)]
    new_nodes: list[Node] = []
    starts = ends = _Numbers(reading, False, new_nodes)
    if type_name == "PART_OF_SPEECH":
        ends = _Numbers(reading, True, new_nodes)
    for first, block in file.blocks(reading.encoding, ENCODINGS):
        numbers: list[int] = []  # three for each relation
        weights: list[str] = []
        for number, line in enumerate(block.split("\n"), first):
            cells = line.split(" ; ")
            if len(cells) == 3 and "\ufffd" not in line and (weight := _WEIGHT.fullmatch(cells[2])):
                numbers += starts[cells[0]], ends[cells[1]], number
                weights.append(weight[1])
            elif line.strip() and not line.lstrip().startswith(_COMMENT):
                yield _rejected(number, line, "not `term ; term ; weight`")
        yield from new_nodes
        new_nodes.clear()
        if weights:
            yield _columns(type_name, numbers, weights)


def _columns(type_name: str, numbers: list[int], weights: list[str]) -> RelationColumns:
    starts, ends, lines = np.array(numbers, np.int64).reshape(-1, 3).T
    zeros = np.zeros(len(weights), np.int64)
    return RelationColumns(starts, [type_name], zeros, ends, np.array(weights, float), lines, zeros)


def read_entries(file: InputFile, reading: Reading) -> Iterator[Record]:
    for number, line in file.lines(reading.encoding, ENCODINGS):
        line = line.strip()
        if (found := _ENTRY.fullmatch(line)) and "\ufffd" not in line:
            entry = nodes.named_node(int(found[1]), found[2] or found[3] or "", reading.lang)
            if not isinstance(entry, Concept):  # a sense means nothing without its relations
                yield entry
        elif line and not line.startswith((*_COMMENT, "id;")):
            yield _rejected(number, line, "not `number;term;`")


def _rejected(number: int, line: str, cause: str) -> Rejected:
    return Rejected(number, BAD_BYTES if "\ufffd" in line else f"{cause}: {line[:60]}")
