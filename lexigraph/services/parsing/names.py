"""Names files: the phrases by which questions name a program's constants."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.services.parsing.examples import Example, required
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.programs import Tree, Value, read_number, read_program
from lexigraph.tables import column_key, open_table
from lexigraph.words import lookup_key

_PHRASE = ("phrase", "name", "alias", "text")
_CONSTANT = ("constant", "program", "value", "entity")
_KIND = ("kind", "type", "predicate")
_LONGEST_JOINT = 2  # words between a city and its state

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Name:
    phrase: str
    constant: Tree


class _Slot(NamedTuple):
    """One of the values of a constant."""

    predicate: str
    position: int
    width: int


def merged(first: Lookup | None, second: Lookup | None) -> Lookup | None:
    if not first or not second:
        return first or second

    def lookup(keys: Sequence[str]) -> dict[str, list[Tree]]:
        some, more = first(keys), second(keys)
        return {key: [*some.get(key, ()), *more.get(key, ())] for key in {*some, *more}}

    return lookup


def read_names(
    path: Path | str, constants: Sequence[Tree], examples: Sequence[Example], encoding: str | None
) -> list[Name]:
    """A row's `constant` is whole, as `stateid('texas')`, or a value of some `kind`.

    A kind is a predicate, or any word: its values then tell, among the known `constants`, which
    predicate it means.
    """
    names, by_kind = _rows(path, encoding)
    slots = _slots(constants)
    phrases: dict[_Slot, list[tuple[str, Value]]] = defaultdict(list)
    for kind, entries in by_kind.items():
        if slot := _slot_of(kind, {value for _, value in entries}, slots):
            is_numeric = not any(isinstance(value, str) for value in slots[slot])
            phrases[slot] += [(phrase, _typed(value, is_numeric)) for phrase, value in entries]
        else:
            log.warning("%s: left out the kind %r, which fits no known constant", path, kind[:40])
    if not names and not phrases:
        raise InputError(f"{path}: none of its names is of a constant that the examples use")
    for slot, named in phrases.items():
        if slot.position == 0:
            rest = (None,) * (slot.width - 1)
            names += [Name(text, Tree(slot.predicate, values=(one, *rest))) for text, one in named]
        elif slot.width == 2:
            firsts = phrases.get(slot._replace(position=0), [])
            limits.ENTITY_NAMES.check(len(firsts) * len(named), f"{path}, with its pairs,")
            names += _pairs(slot.predicate, firsts, named, examples)
    return list(dict.fromkeys(names))


def _rows(
    path: Path | str, encoding: str | None
) -> tuple[list[Name], dict[str, list[tuple[str, str]]]]:
    whole: list[Name] = []
    by_kind: dict[str, list[tuple[str, str]]] = defaultdict(list)
    with open_table(path, _PHRASE + _CONSTANT + _KIND, encoding=encoding) as table:
        columns = required(table, *_PHRASE), required(table, *_CONSTANT), table.find(*_KIND)
        for count, row in enumerate(table.rows, 1):
            limits.ENTITY_NAMES.check(count, table.path)
            phrase, constant, kind = (" ".join(row.text(column).split()) for column in columns)
            try:
                limits.NAME.check(max(len(phrase), len(constant)), "the name")
                if not phrase or not constant:
                    raise InputError(f"the {'constant' if phrase else 'phrase'} is empty")
                if kind:
                    by_kind[kind].append((phrase, constant))
                else:
                    whole.append(Name(phrase, _whole_constant(constant)))
            except InputError as error:
                raise type(error)(f"{table.path}, line {row.line}: {error}") from None
    return whole, by_kind


def _whole_constant(written: str) -> Tree:
    if "(" in written and (tree := read_program(written)).values:
        return tree
    raise InputError("give the row a kind, or write its constant whole, as in stateid('texas')")


def _typed(value: str, is_numeric: bool) -> Value:
    number = read_number(value) if is_numeric else None
    return value if number is None else number


def _slots(constants: Sequence[Tree]) -> dict[_Slot, set[Value]]:
    slots: dict[_Slot, set[Value]] = defaultdict(set)
    for constant in constants:
        for position, value in enumerate(constant.values):
            if value is not None:
                slots[_Slot(constant.predicate, position, len(constant.values))].add(value)
    return slots


def _slot_of(kind: str, values: set[str], slots: Mapping[_Slot, set[Value]]) -> _Slot | None:
    """The slot of that name; else the one that shares most values, or else its name's start."""
    key = column_key(kind)

    def fit(slot: _Slot) -> tuple[bool, float, bool]:
        name, known = column_key(slot.predicate), set(map(str, slots[slot]))
        shared = len(values & known) / (len(values) * len(known)) ** 0.5
        is_first = slot.position == 0
        return is_first and name == key, shared, is_first and name[:4] == key[:4]

    best = max(slots, key=fit, default=None)
    return best if best and any(fit(best)) else None


def _pairs(
    predicate: str,
    firsts: Sequence[tuple[str, Value]],
    seconds: Sequence[tuple[str, Value]],
    examples: Sequence[Example],
) -> Iterator[Name]:
    """Names such as "austin texas", put together in each way that the examples show."""
    forms = Counter({"{0} {1}": 1})
    for example in examples:
        for node in example.tree.walk():
            if node.predicate == predicate and len(node.values) == 2:
                first = [phrase for phrase, value in firsts if value == node.values[0]]
                second = [phrase for phrase, value in seconds if value == node.values[1]]
                forms.update(_forms(example.question, first, second))
    for form, (first_phrase, a), (second_phrase, b) in product(forms, firsts, seconds):
        yield Name(form.format(first_phrase, second_phrase), Tree(predicate, values=(a, b)))


def _forms(question: str, firsts: Sequence[str], seconds: Sequence[str]) -> Iterator[str]:
    words = f" {lookup_key(question)} "
    for first, second in product(map(lookup_key, firsts), map(lookup_key, seconds)):
        for left, right, form in ((first, second, "{0} %s{1}"), (second, first, "{1} %s{0}")):
            _, found, rest = words.partition(f" {left} ")
            joint, found_too, _ = f" {rest}".partition(f" {right} ")
            if found and found_too and len(joint.split()) <= _LONGEST_JOINT:
                yield form % "".join(f"{word} " for word in joint.split())
