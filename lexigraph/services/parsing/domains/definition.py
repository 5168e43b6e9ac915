"""A domain file: TOML that gives each predicate its Cypher and its types."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.queries.compiler import ALL, DEFINITIONS, OPERATORS, Rule, Rules
from lexigraph.services.parsing.programs import Value

THING = "thing"  # a node whose type is not known in advance; it fits wherever a node does
NUMBER, MEASURE, TEXT = "number", "measure", "text"  # a measure is a number that has an owner
NUMBERS = frozenset({NUMBER, MEASURE})
TRUTH = "truth"
VALUES = NUMBERS | {TEXT, TRUTH}

PICKING = ("where", "largest", "smallest", "most", "fewest", "intersection", "exclude")

_FORMS = (*DEFINITIONS, "operator")
_DOMAIN_KEYS: dict[str, type] = {
    "all": str,
    "answer": str,
    "needs": str,
    "ranked": bool,
    "types": list,
    "shared": dict,
    "predicates": dict,
}
_PREDICATE_KEYS: dict[str, type] = dict.fromkeys(_FORMS, str) | {
    "takes": list,
    "gives": str,
    "numbers": bool,
    "cues": list,
    "names": str,
    "aliases": dict,
}
_SHAPES = {str: "a text", bool: "true or false", list: "a list of texts", dict: "a table"}
_IDENTIFIER = re.compile(r"[^\W\d]\w{0,99}")
_PIECE = re.compile(r"\{\{\s*(\w+)((?:\s+[\w|]+)*)\s*\}\}")
_MOST_PIECES, _LONGEST = 10, 20_000


@dataclass(frozen=True)
class PredicateDefinition:
    name: str
    rule: Rule
    arguments: tuple[frozenset[str], ...]
    result: str
    cues: tuple[str, ...]
    names: str | None  # a query whose rows are a phrase, and the values that it stands for
    aliases: Mapping[str, tuple[Value, ...]]
    place: str  # in the file, for messages


@dataclass(frozen=True)
class DomainDefinition:
    predicates: Mapping[str, PredicateDefinition]
    rules: Rules
    needs: str | None  # what to tell a user whose graph has none of its nodes
    path: str
    text: str


def read_definition(text: str, path: str) -> DomainDefinition:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    return define(table, path, text)


def define(table: Mapping[str, Any], path: str, text: str = "") -> DomainDefinition:
    try:
        settings = _checked(table, _DOMAIN_KEYS)
        shared = settings.get("shared", {})
        _checked(shared, dict.fromkeys(shared, str))
        nodes = frozenset({THING, *settings.get("types", ())})
        if taken := sorted(nodes & VALUES):
            raise InputError(f"the type {taken[0]!r} is built in; leave it out of `types`")
        if not settings.get("predicates"):
            raise InputError("there is no [predicates.NAME] table in it")
        limits.DOMAIN_PREDICATES.check(len(settings["predicates"]), "the domain")
        every = _expanded(settings.get("all", "(x)"), shared)
        answer = _expanded(settings.get("answer", "x.name"), shared)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    predicates = {}
    for name, entry in settings["predicates"].items():
        place = f"{path}{_line_of(name, text)}: predicate {name[:100]}"
        try:
            predicates[name] = _predicate(name, entry, nodes, shared, place)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    rules = Rules(
        {name: each.rule for name, each in predicates.items()},
        every,
        answer,
        settings.get("ranked", False),
    )
    return DomainDefinition(predicates, rules, settings.get("needs"), path, text)


def _predicate(
    name: str, entry: object, nodes: frozenset[str], shared: Mapping[str, str], place: str
) -> PredicateDefinition:
    if not _IDENTIFIER.fullmatch(name) or name in (ALL, "_"):
        raise InputError("a name is made of letters, digits and _, and is not `all`")
    keys = _checked(entry, _PREDICATE_KEYS)
    forms = [form for form in _FORMS if form in keys]
    if len(forms) != 1:
        raise InputError(f"give it exactly one of {', '.join(_FORMS)}")
    form: Any = keys.get("operator", forms[0])
    if "operator" in keys and form not in OPERATORS:
        raise InputError(f"{form[:40]!r} is not an operator; choose from {', '.join(OPERATORS)}")
    arguments, result = _signature(form, keys, nodes)
    taken = frozenset().union(*arguments)
    cypher = "" if "operator" in keys else _expanded(keys[form], shared)
    rule = Rule(form, cypher, takes_nodes=THING in taken, takes_values=bool(taken & VALUES))
    aliases = {phrase: _values(values) for phrase, values in keys.get("aliases", {}).items()}
    if (aliases or "names" in keys) and not takes_literals(rule):
        raise InputError("only a constant has names and aliases")
    cues = tuple(cue.lower() for cue in keys.get("cues", ()))
    names = _expanded(keys["names"], shared) if "names" in keys else None
    return PredicateDefinition(name, rule, arguments, result, cues, names, aliases, place)


def takes_literals(rule: Rule) -> bool:
    return rule.form == "find" or (rule.form == "follow" and rule.takes_values)


def _signature(
    form: str, keys: Mapping[str, Any], nodes: frozenset[str]
) -> tuple[tuple[frozenset[str], ...], str]:
    """The types that each argument may have, and the type of the result."""
    declared = frozenset(keys.get("takes", ()))
    for written in [*sorted(declared), keys.get("gives", THING)]:
        if written not in nodes | VALUES:
            raise InputError(f"{written[:40]!r} is not among the `types` of the domain")
    takes = declared or nodes
    if takes & nodes:
        takes |= nodes if THING in declared else {THING}
    if NUMBER in takes or keys.get("numbers"):
        takes |= NUMBERS
    same = next(iter(declared)) if len(declared) == 1 else THING
    signatures: dict[str, tuple[tuple[frozenset[str], ...], str]] = {
        "find": ((), THING),
        "follow": ((takes,), THING),
        "value": ((takes,), MEASURE),
        "test": ((nodes, nodes), TRUTH),
        "identity": ((nodes | VALUES,), THING),
        "count": ((nodes | VALUES - {TRUTH},), NUMBER),
        **dict.fromkeys(("sum", "average"), ((NUMBERS,), NUMBER)),
        **dict.fromkeys(("argmax", "argmin"), ((frozenset({MEASURE}),), THING)),
        **dict.fromkeys(("intersection", "union", "exclude"), ((takes - VALUES,) * 2, same)),
    }
    arguments, result = signatures.get(form, ((takes,), same))
    gives = keys.get("gives", result)
    if (gives in VALUES) != (result in VALUES):
        raise InputError(f"it cannot give {gives}")
    return arguments, gives


def _checked(table: object, shapes: Mapping[str, type]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError("it must be a table")
    checked = {}
    for written, value in table.items():
        key = written if written in shapes else written.lower()
        if (shape := shapes.get(key)) is None:
            close = get_close_matches(key, shapes, 1) or shapes
            raise InputError(f"{written[:40]!r} is not a key here; try {', '.join(close)}")
        value = [value] if shape is list and isinstance(value, str) else value
        texts = value if isinstance(value, list) else []
        if not isinstance(value, shape) or not all(isinstance(each, str) for each in texts):
            raise InputError(f"`{key}` must be {_SHAPES[shape]}")
        checked[key] = value
    return checked


def _values(written: object) -> tuple[Value, ...]:
    values: list[Any] = written if isinstance(written, list) else [written]
    if not values or not all(type(value) in (str, int, float) for value in values):
        raise InputError("an alias stands for a text, a number, or a list of them")
    return tuple(values)


def _expanded(cypher: str, shared: Mapping[str, str]) -> str:
    """`{{piece A B}}` is the shared piece of that name, with A for `<1>` and B for `<2>`."""

    def piece(use: re.Match[str]) -> str:
        if use[1] not in shared:
            raise InputError(f"[shared] has no {use[1]}")
        text = shared[use[1]].strip()
        for place, argument in enumerate(use[2].split(), 1):
            text = _short(text).replace(f"<{place}>", argument)
        return _short(text)

    for _ in range(_MOST_PIECES):
        if not _PIECE.search(_short(cypher)):
            # A comment at its end must not swallow what the compiler writes next.
            return cypher.strip() + "\n" * ("//" in cypher.strip().rpartition("\n")[2])
        cypher = _PIECE.sub(piece, cypher)
    raise InputError("its shared pieces hold each other")


def _short(cypher: str) -> str:
    if len(cypher) > _LONGEST:
        raise InputError(f"its Cypher, with its shared pieces, is over {_LONGEST:,} characters")
    return cypher


def _line_of(name: str, text: str) -> str:
    heading = re.search(
        rf"(?m)^[ \t]*(\[ *predicates\.)?\"?{re.escape(name)}\"? *(\]|= *\{{)", text
    )
    return f", line {text.count(chr(10), 0, heading.start()) + 1}" if heading else ""
