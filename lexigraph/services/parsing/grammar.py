"""Semantic grammars: which predicates exist, their types, and what arguments they take."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

from lexigraph.errors import InputError
from lexigraph.services.parsing.programs import Tree

ANY = "any"  # as a result it fits every argument, and as an argument it takes every result

_A_VALUE = "a value"

Signature = tuple[str, int, bool]  # name, valency, whether it is a constant


@dataclass(frozen=True)
class Predicate:
    """One way to use a name, of possibly several. A constant holds values: `state('ohio')`."""

    name: str
    result: str = ANY
    arguments: tuple[frozenset[str], ...] = ()  # the types that each one may have
    cues: tuple[str, ...] = ()  # words that tend to mean it
    constant: bool = False

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments), self.constant

    def accepts(self, slot: int, argument: "Predicate") -> bool:
        types = self.arguments[slot]
        return argument.result == ANY or ANY in types or argument.result in types


def signature(node: Tree) -> Signature:
    return node.predicate, len(node.children), bool(node.values)


@dataclass(frozen=True)
class Grammar:
    predicates: tuple[Predicate, ...]
    root: str | None = None  # a predicate that only wraps whole programs, such as `answer`

    def check(self, tree: Tree) -> None:
        """Raise an InputError that names a node at fault."""
        self.readings(tree)

    def readings(self, node: Tree) -> list[Predicate]:
        """The overloads of a node's predicate that its arguments fit."""
        fitting = self.overloads(node)
        for slot, child in enumerate(node.children):
            if child.predicate == self.root:
                raise InputError(f"{self.root} can only wrap a whole program")
            given, wanted = self.readings(child), {t for p in fitting for t in p.arguments[slot]}
            fitting = [p for p in fitting if any(p.accepts(slot, each) for each in given)]
            if not fitting:
                raise InputError(
                    f"argument {slot + 1} of {node.predicate} must be of type {_either(wanted)}, "
                    f"and {str(child)[:60]} is of type {_either({p.result for p in given})}"
                )
        return fitting

    def overloads(self, node: Tree) -> list[Predicate]:
        if found := self.by_signature.get(signature(node)):
            return found
        if not node.predicate:
            raise InputError(f"the value {str(node)[:60]} cannot stand alone")
        forms = [_takes(form) for form in self.by_signature if form[0] == node.predicate]
        if forms:
            given = _takes(signature(node))
            is_bare = node.children and not any(child.children for child in node.children)
            hint = "; put a text in quotes" if is_bare and _A_VALUE in forms else ""
            raise InputError(f"{node.predicate} takes {' or '.join(forms)}, not {given}{hint}")
        close = get_close_matches(node.predicate, [p.name for p in self.predicates], 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"the grammar has no predicate {node.predicate[:60]!r}{hint}")

    @cached_property
    def by_signature(self) -> dict[Signature, list[Predicate]]:
        grouped: dict[Signature, list[Predicate]] = {}
        for predicate in self.predicates:
            grouped.setdefault(predicate.signature, []).append(predicate)
        return grouped

    def to_json(self) -> dict[str, Any]:
        predicates = [
            asdict(p) | {"arguments": [*map(sorted, p.arguments)], "cues": [*p.cues]}
            for p in self.predicates
        ]
        return {"predicates": predicates, "root": self.root}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        predicates = (
            replace(
                Predicate(**p), arguments=(*map(frozenset, p["arguments"]),), cues=(*p["cues"],)
            )
            for p in saved["predicates"]
        )
        return cls(tuple(predicates), saved["root"])


def _either(types: Iterable[str]) -> str:
    return " or ".join(sorted(types))


def _takes(form: Signature) -> str:
    _, valency, constant = form
    if constant:
        return _A_VALUE
    return {0: "nothing", 1: "1 argument"}.get(valency, f"{valency} arguments")


def wrapper(trees: Iterable[Tree]) -> str | None:
    """The predicate of one argument that starts every program, and occurs nowhere else."""
    trees = list(trees)
    tops = {signature(tree) for tree in trees}
    if len(tops) != 1:
        return None
    name, valency, _ = tops.pop()
    uses = sum(node.predicate == name for tree in trees for node in tree.walk())
    return name if valency == 1 and uses == len(trees) else None


def induce_grammar(trees: Iterable[Tree]) -> Grammar:
    """Predicates that were seen in the same place share a type, named after the first of them."""
    trees = list(trees)
    fillers: dict[tuple[Signature, int], set[Signature]] = defaultdict(set)
    kin: dict[Signature, set[Signature]] = {}
    for node in (node for tree in trees for node in tree.walk()):
        kin.setdefault(signature(node), {signature(node)})
        for slot, child in enumerate(node.children):
            fillers[signature(node), slot].add(signature(child))
    for together in fillers.values():
        merged = set().union(*(kin[form] for form in together))
        kin.update(dict.fromkeys(merged, merged))
    arguments = set().union(*fillers.values())

    def type_of(form: Signature) -> str:
        """What was never an argument may yet be one."""
        name, valency, _ = min(kin[form])
        return f"like {name or 'a value'}/{valency}" if form in arguments else ANY

    def described(form: Signature) -> Predicate:
        name, valency, constant = form
        slots = (frozenset(map(type_of, fillers[form, slot])) for slot in range(valency))
        return Predicate(name, type_of(form), tuple(slots), constant=constant)

    return Grammar(tuple(map(described, sorted(kin))), wrapper(trees))
