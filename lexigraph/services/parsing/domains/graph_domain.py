"""A domain whose programs run as Cypher."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from lexigraph import limits
from lexigraph.errors import InputError, LimitError, NotFoundError
from lexigraph.queries import cypher_guard, user_cypher
from lexigraph.queries.compiler import (
    ALL,
    EVERY,
    Chains,
    Statement,
    compile_program,
    presence,
    trial,
    values_used,
)
from lexigraph.queries.graph import Graph
from lexigraph.queries.json_values import JsonValues
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.domains.definition import (
    MEASURE,
    NUMBER,
    PICKING,
    TEXT,
    THING,
    VALUES,
    DomainDefinition,
    PredicateDefinition,
    takes_literals,
)
from lexigraph.services.parsing.grammar import Grammar, Predicate
from lexigraph.services.parsing.model.names import Lookup, name_index, name_key
from lexigraph.services.parsing.names import Name
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.results import Execution

_DECIMALS = 6
# Edits made in Browser leave the graph's version as it was, so names also expire: after this many
# seconds, or this many times what they took to read.
_NAMES_SECONDS, _NAMES_PATIENCE = 5, 100


class _Names(NamedTuple):
    version: str
    expiry: float
    listed: list[Name]
    lookup: Lookup


class GraphDomain(Domain):
    """Its Cypher can use `$imports`: the ids of the imports in use, or those that are given."""

    def __init__(
        self,
        name: str,
        definition: DomainDefinition,
        graph: Graph,
        imports: list[int] | None = None,
    ) -> None:
        self._imports = imports
        self.name, self.definition, self._graph = name, definition, graph
        self.grammar = _grammar(definition)
        self._names: _Names | None = None

    def check(self, tree: Tree) -> None:
        super().check(tree)
        if tree.predicate == ALL:
            raise InputError("`all` can only be the argument of a class, as in state(all)")
        for node in tree.walk():
            if node.values:
                _check_values(node, self.definition.predicates[node.predicate])

    def statement(self, tree: Tree) -> Statement:
        self.check(tree)
        return self._with_imports(compile_program(tree, self.definition.rules))

    def run(self, tree: Tree) -> Execution:
        statement = self.statement(tree)
        chained = self._chains.statement(tree)
        found = self._read(self._with_imports(chained) if chained else statement)[0]["answer"]
        if not any(found):
            self._check_presence()
        answer = self._written(found)
        most = limits.CYPHER_ROWS.most
        return Execution(
            str(tree), statement.text, statement.parameters, answer[:most], len(answer) > most
        )

    def lookups(self, questions: Sequence[str]) -> Sequence[Lookup | None]:
        return [self._current_names().lookup] * len(questions)

    def constants(self) -> list[Tree]:
        return [name.constant for name in self._current_names().listed]

    def verify(self, *, planning: bool) -> None:
        """Refuse Cypher that reaches beyond the graph and, if Neo4j plans it, any other fault."""
        for place, statement in self._trials():
            try:
                cypher_guard.check_text(statement.text, statement.parameters)
                if planning:
                    parameters = self._with_imports(statement).parameters
                    user_cypher.check_plan(self._graph, statement.text, parameters)
            except InputError as error:
                raise InputError(f"{place}: {_without_place(error)}") from None

    def _trials(self) -> Iterator[tuple[str, Statement]]:
        """Each piece of Cypher in a statement, with its place in the file."""
        path, rules = self.definition.path, self.definition.rules
        yield f"{path}: `all`", trial(EVERY, replace(rules, answer="x"))
        yield f"{path}: `answer`", trial(EVERY, rules)
        for predicate in self.definition.predicates.values():
            if predicate.names:
                yield predicate.place, Statement(predicate.names, {})
            if predicate.rule.cypher:
                yield predicate.place, trial(predicate.rule, rules)

    def _read(self, statement: Statement) -> Sequence[Any]:
        seconds = limits.PROGRAM_TIME.most
        return user_cypher.read(self._graph, statement.text, statement.parameters, seconds)

    def _with_imports(self, statement: Statement) -> Statement:
        if "$imports" not in statement.text:
            return statement
        imports = {"imports": self._imports or self._graph.state().imports}
        return Statement(statement.text, statement.parameters | imports)

    def _check_presence(self) -> None:
        if not self._read(Statement(presence(self.definition.rules), {}))[0][0]:
            remedy = self.definition.needs or "load its nodes first"
            raise NotFoundError(f"the graph holds nothing of the domain {self.name}; {remedy}")

    def _written(self, found: list[Any]) -> list[Any]:
        """In JSON's types, without repeats or nulls."""
        values: list[Any] | None = found
        if not all(type(value) is str for value in found):
            values = JsonValues().row(found)
        if values is None:
            raise LimitError(f"the answer is past {limits.CYPHER_RESULT.most:,} bytes")
        distinct = {repr(v): v for v in map(_rounded, values) if v is not None}.values()
        if self.definition.rules.is_ranked:
            return list(distinct)
        return sorted(distinct, key=lambda v: (0, v) if isinstance(v, int | float) else (1, str(v)))

    def _current_names(self) -> _Names:
        version, start = self._graph.state().version, time.monotonic()
        names = self._names
        if not names or names.version != version or names.expiry < start:
            self._check_presence()
            listed = list(self._read_names())
            life = max(_NAMES_SECONDS, _NAMES_PATIENCE * (time.monotonic() - start))
            names = self._names = _Names(version, start + life, listed, name_index(listed))
        return names

    def _read_names(self) -> Iterator[Name]:
        for predicate in self.definition.predicates.values():
            width = max(1, values_used(predicate.rule.cypher))
            aliases = [(phrase, *values) for phrase, values in predicate.aliases.items()]
            for phrase, *values in [*aliases, *self._named_in_graph(predicate)]:
                padded = (*(values or [phrase]), *[None] * width)[:width]
                yield Name(str(phrase), Tree(predicate.name, values=padded))

    def _named_in_graph(self, predicate: PredicateDefinition) -> Iterator[Sequence[Any]]:
        if not predicate.names:
            return
        statement = self._with_imports(Statement(predicate.names, {}))
        rows = self._read(statement)
        limits.ENTITY_NAMES.check(len(rows), f"the names of {predicate.name}")
        for row in map(tuple, rows):
            if any(type(value) not in (str, int, float, type(None)) for value in row):
                raise InputError(f"{predicate.place}: `names` must return texts or numbers")
            # A place called High Point must not hide the predicate.
            if row[0] is not None and name_key(str(row[0])) not in self._phrasal_cues:
                yield row

    @cached_property
    def _chains(self) -> Chains:
        return Chains(self.definition.rules)

    @cached_property
    def _phrasal_cues(self) -> set[str]:
        cues = (cue for each in self.grammar.predicates for cue in each.cues)
        return {key for key in map(name_key, cues) if " " in key}


def _grammar(definition: DomainDefinition) -> Grammar:
    predicates, root = [], None
    for each in definition.predicates.values():
        if each.rule.form == "identity":
            root = root or each.name
        if takes_literals(each.rule):
            predicates.append(Predicate(each.name, each.result, cues=each.cues, constant=True))
        if each.arguments:
            predicates += (Predicate(each.name, *typed, each.cues) for typed in _overloads(each))
    return Grammar((*predicates, Predicate(ALL, ALL)), root)


def _overloads(predicate: PredicateDefinition) -> Iterator[tuple[str, tuple[frozenset[str], ...]]]:
    """A predicate that picks among its argument has the type of that argument."""
    takes, count = predicate.arguments[0], len(predicate.arguments)
    everything = {ALL} if predicate.rule.form == "where" and THING in takes else set()
    if predicate.result != THING or predicate.rule.form not in PICKING:
        yield predicate.result, (takes | everything, *predicate.arguments[1:])
        return
    for kind in sorted(takes):
        same = frozenset({kind, *everything} if kind == THING else {kind})
        others = takes - VALUES if kind == THING else same | {THING}
        yield NUMBER if kind == MEASURE else kind, (same, *[others] * (count - 1))


def _check_values(node: Tree, predicate: PredicateDefinition) -> None:
    is_numeric = all(isinstance(value, int | float) for value in node.values)
    if predicate.rule.form == "find":
        if len(node.values) > (most := max(1, values_used(predicate.rule.cypher))):
            raise InputError(
                f"{node.predicate} takes {most} at most, not {len(node.values)} values"
            )
    elif TEXT not in predicate.arguments[0] and not is_numeric:
        raise InputError(f"{node.predicate} takes a {NUMBER}, unlike in {str(node)[:60]}")


def _rounded(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    rounded = round(value, _DECIMALS) or value
    return int(rounded) if rounded.is_integer() and abs(rounded) < 2**53 else rounded


def _without_place(error: InputError) -> str:
    """Neo4j counts lines and columns in a statement that the user never saw."""
    return re.sub(r"^line \d+, column \d+: ", "", str(error))
