"""A grammar as users write it, one predicate a line.

root answer
state(_) -> state
borders(state | country) -> state : border, next to
"""

import re
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import input_file
from lexigraph.services.parsing.grammar import ANY, Grammar, Predicate
from lexigraph.services.parsing.programs import LITERAL

_ROOT = re.compile(r"root (\S+)", re.IGNORECASE)
_PREDICATE = re.compile(
    r"(?P<name>[^\s(),:]+?) ?(?:\((?P<arguments>[^()]*)\))? ?(?:->|→) ?(?P<result>[\w-]+)"
    r"(?: ?:(?P<cues>.*))?"
)
_VALUE = "_"


def read_grammar(path: Path | str, encoding: str | None = None) -> Grammar:
    file, root = input_file(path), None
    found: list[tuple[int, Predicate]] = []
    for number, written in file.lines(encoding):
        line = " ".join(written.partition("#")[0].split())
        if match := _PREDICATE.fullmatch(line):
            found.append((number, _predicate(match)))
        elif match := _ROOT.fullmatch(line):
            root = match[1]
        elif line:
            raise InputError(
                f"{file.path}, line {number}: expected `name(type, type) -> type`, "
                f"found {line[:60]!r}"
            )
    if not found:
        raise InputError(f"{file.path}: there is no predicate in it")
    _check_types(file.path, found)
    predicates = [predicate for _, predicate in found]
    if root and not any(predicate.name == root for predicate in predicates):
        predicates.append(Predicate(root, ANY, (frozenset([ANY]),)))
    return Grammar(tuple(predicates), root)


def _predicate(match: re.Match[str]) -> Predicate:
    name, result, slots = match["name"], match["result"].lower(), _items(match["arguments"], ",")
    cues = tuple(_items(match["cues"], ","))
    if name == _VALUE or set(slots) == {_VALUE}:
        return Predicate(LITERAL if name == _VALUE else name, result, cues=cues, constant=True)
    return Predicate(name, result, tuple(frozenset(_items(slot, "|")) for slot in slots), cues)


def _items(text: str | None, separator: str) -> list[str]:
    return [item.strip().lower() for item in (text or "").split(separator) if item.strip()]


def _check_types(path: str, lines: list[tuple[int, Predicate]]) -> None:
    results = {ANY, *(predicate.result for _, predicate in lines)}
    for number, predicate in lines:
        if missing := frozenset().union(*predicate.arguments) - results:
            raise InputError(f"{path}, line {number}: no predicate has the type {min(missing)!r}")
