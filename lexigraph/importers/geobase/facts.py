"""Geobase as Prolog facts or as JSON. Keeps every fact; drops Prolog's rules and directives."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.records import Rejected
from lexigraph.words import one_line

FIELDS = {
    "country": ("name", "population", "area"),
    "state": ("name", "abbreviation", "capital", "population", "area"),
    "city": ("state", "abbreviation", "name", "population"),
    "river": ("name", "length", "states"),
    "border": ("state", "abbreviation", "states"),
    "highlow": (
        "state",
        "abbreviation",
        "high_point",
        "high_elevation",
        "low_point",
        "low_elevation",
    ),
    "mountain": ("state", "abbreviation", "name", "height"),
    "road": ("number", "states"),
    "lake": ("name", "area", "states"),
}
_NUMBERS = {"population", "area", "length", "height", "high_elevation", "low_elevation"}
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_LARGEST = 1e15
_TOKEN = re.compile(
    rf"""\s+|%[^\n]*|/\*.*?(?:\*/|\Z)
      | (?P<atom>'(?:''|\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+"|{_NUMBER.pattern}(?!\w)|\w+)
      | (?P<mark>:-|.)""",
    re.VERBOSE | re.DOTALL,
)
_ATOMS = r"a(?:,a)*"
_ARGUMENT = rf"(?:a|\[(?:{_ATOMS})?\])"
_FACT = re.compile(rf"a\({_ARGUMENT}(?:,{_ARGUMENT})*\)")  # over one letter for each token


class Fact(NamedTuple):
    kind: str
    fields: dict[str, Any]
    line: int  # in JSON, its rank among the facts of its kind


def read_facts(file: InputFile, encoding: str | None) -> Iterator[Fact | Rejected]:
    most = limits.GEOBASE.most
    limits.GEOBASE.check(len(file.head(most + 1)), file.path)
    text = file.text(encoding).replace("\r\n", "\n").replace("\r", "\n")
    is_json = text.lstrip().startswith("{")
    for found in _json_facts(file.path, text) if is_json else _prolog_facts(file.path, text):
        try:
            yield found if isinstance(found, Rejected) else _checked(found)
        except InputError as error:
            yield Rejected(found.line, str(error))


def _json_facts(path: str, text: str) -> Iterator[Fact | Rejected]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}, line {line}: not valid JSON, or truncated") from error
    for written, rows in document.items():
        if (kind := written.strip().lower()) not in FIELDS:
            yield Rejected(1, f"{written[:40]!r} is not a kind of fact")
            continue
        for rank, row in enumerate(rows if isinstance(rows, list) else [rows], 1):
            fields = row if isinstance(row, dict) else {}
            yield Fact(kind, {name.strip().lower(): cell for name, cell in fields.items()}, rank)


def _prolog_facts(path: str, text: str) -> Iterator[Fact | Rejected]:
    clause: list[re.Match[str]] = []
    line, counted, has_facts = 1, 0, False
    for token in _TOKEN.finditer(text):
        if not token.lastgroup:
            continue
        if not clause:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token[0] != "." or text[token.end() : token.end() + 1].strip("% \t\n"):
            clause.append(token)
            continue
        if not any(each[0] == ":-" for each in clause):
            found = _prolog_fact(clause, line)
            has_facts |= isinstance(found, Fact)
            yield found
        clause = []
    if clause and has_facts:
        raise InputError(f"{path}, line {line}: the last fact has no full stop; is it truncated?")


def _prolog_fact(clause: list[re.Match[str]], line: int) -> Fact | Rejected:
    if not _FACT.fullmatch("".join("a" if token["atom"] else token[0] for token in clause)):
        return Rejected(line, "not a fact such as city('texas','tx','austin',345496).")
    if (kind := clause[0][0]) not in FIELDS:
        return Rejected(line, f"{kind[:40]!r} is not a kind of fact")
    arguments: list[Any] = []
    filling = arguments
    for token in clause[1:]:
        if token["atom"]:
            filling.append(_unquoted(token[0]))
        elif token[0] == "[":
            arguments.append(filling := [])
        elif token[0] == "]":
            filling = arguments
    # A state's rank and its four largest cities follow, and no predicate reads them.
    if len(arguments) > len(FIELDS[kind]) and kind != "state":
        return Rejected(line, f"a {kind} has only {', '.join(FIELDS[kind])}")
    return Fact(kind, dict(zip(FIELDS[kind], arguments, strict=False)), line)


def _unquoted(atom: str) -> str:
    if atom[0] not in "'\"":
        return atom
    return re.sub(r"\\(.)|'(')", lambda escape: escape[1] or escape[2], atom[1:-1])


def _checked(fact: Fact) -> Fact:
    fields: dict[str, Any] = {}
    for field in FIELDS[fact.kind]:
        value, what = fact.fields.get(field), f"the {field} of a {fact.kind}"
        if field in _NUMBERS:
            fields[field] = _number(value, what)
        elif field != "states":
            fields[field] = _name(value, what)
        elif isinstance(value, list):
            fields[field] = [_name(state, f"a state of a {fact.kind}") for state in value]
        else:
            raise InputError(f"the states of a {fact.kind} are not a list")
    return fact._replace(fields=fields)


def _number(value: object, what: str) -> int | float:
    written = str(value).strip()
    if not _NUMBER.fullmatch(written) or abs(number := float(written)) > _LARGEST:
        raise InputError(f"{what} is {'missing' if value is None else 'not a number'}")
    return int(number) if number.is_integer() else number


def _name(value: object, what: str) -> str:
    if type(value) not in (str, int) or not (name := one_line(str(value)).lower()):
        raise InputError(f"{what} is {'missing' if value is None else 'not a name'}")
    limits.NAME.check(len(name), what)
    return name.encode(errors="replace").decode()
