"""Replies of the JeuxDeMots API: `{nodes, relations}`, one node, or a list of nodes or of types.

A reply names a sense by number only (`chat>63235`). It is spelled out (`chat>mammifère`) if any
file of the import has that sense or that number.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lexigraph.files import InputFile
from lexigraph.importers.readers.jeuxdemots.nodes import ENCODINGS, Node, node
from lexigraph.importers.readers.jeuxdemots.reading import Reading
from lexigraph.importers.readers.recognition import WrongFormatError
from lexigraph.records import Concept, NextFile, Record, Rejected, Relation, Term

_NUMBER = re.compile(r"(?<=>)\d{1,18}(?=>|$)")
_FAULTS = (LookupError, TypeError, ValueError, OverflowError)
Reply = dict[str, list[Any]]


def load(file: InputFile, encoding: str | None = None) -> Reply:
    """The reply's `nodes`, `relations` and `types`."""
    try:
        value = json.loads("".join(block for _, block in file.blocks(encoding, ENCODINGS)))
    except (ValueError, RecursionError) as error:
        raise WrongFormatError(f"truncated or malformed JSON ({error})") from error
    reply: Reply = {"nodes": [], "relations": [], "types": []}
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            continue
        if {"id", "name"} <= item.keys() and {"gpname", "type"} & item.keys():
            reply["types" if "gpname" in item else "nodes"].append(item)
        for key, part in (("nodes",) * 2, ("refinements", "nodes"), ("relations",) * 2):
            reply[part] += item[key] if isinstance(item.get(key), list) else []
    if not any(reply.values()):
        raise WrongFormatError(
            "JSON, but not a reply of the JeuxDeMots API with nodes or relations"
        )
    if reply["relations"] and not reply["nodes"]:
        raise WrongFormatError("the reply names none of its nodes; ask for it with its nodes")
    return reply


def declare_types(file: InputFile, reading: Reading) -> None:
    for item in load(file, reading.encoding)["types"]:
        if isinstance(item["id"], int) and isinstance(item["name"], str):
            reading.type_names.declare(item["id"], item["name"])


class Replies:
    def __init__(self, files: Sequence[InputFile], reading: Reading) -> None:
        self._files, self._reading = files, reading
        self._known: dict[int, Term | Concept | None] = {}  # by the numbers that senses need

    def survey(self) -> None:
        for file in self._files:
            for item in load(file, self._reading.encoding)["nodes"]:
                if isinstance(sense := self._node(item), Concept) and sense.number is not None:
                    numbers = map(int, _NUMBER.findall(sense.name or ""))
                    self._known.update(dict.fromkeys([sense.number, *numbers]))
        for file in self._files if self._known else ():
            for item in load(file, self._reading.encoding)["nodes"]:
                if isinstance(term := self._node(item), Term) and term.number in self._known:
                    self._known[term.number] = term

    def watch(self, records: Iterable[Record]) -> Iterator[Record]:
        """Pass on the records of other files, noting the names that the replies lack."""
        for record in records:
            if isinstance(record, Term | Concept) and record.number in self._known:
                self._known[record.number] = record
            yield record

    def records(self) -> Iterator[Record]:
        for file in self._files:
            reply = load(file, self._reading.encoding)
            yield NextFile(file.path)
            yield from map(self._spelled_node, reply["nodes"])
            yield from map(self._relation, reply["relations"])

    def _spelled_node(self, item: Any) -> Record:
        record = self._node(item)
        if not isinstance(record, Concept) or record.label != "Sense" or record.number is None:
            return record
        readable = _NUMBER.sub(self._name_of, item["name"])
        spelled = node(record.number, item["name"], item["type"], readable, self._reading.lang)
        return self._known.get(record.number) or spelled

    def _name_of(self, number: re.Match[str]) -> str:
        known = self._known.get(int(number[0]))
        return (known and known.name) or number[0]

    def _node(self, item: Any) -> Node | Rejected:
        try:
            if not isinstance(name := item["name"], str):
                raise TypeError(name)
            return node(_whole(item["id"]), name, item["type"], None, self._reading.lang)
        except _FAULTS:
            return Rejected(0, f"not a node with an id, a name and a type: {str(item)[:80]}")

    def _relation(self, item: Any) -> Record:
        try:
            start, end, type_id = (_whole(item[key]) for key in ("node1", "node2", "type"))
            name = self._reading.type_names[type_id]
            return Relation(start, name, end, float(item["w"]), 0, _whole(item.get("id") or 0))
        except _FAULTS:
            return Rejected(0, f"not a relation with node1, node2, type and w: {str(item)[:80]}")


def _whole(value: Any) -> int:
    if not 0 <= int(value) < 2**63:
        raise ValueError(value)
    return int(value)
