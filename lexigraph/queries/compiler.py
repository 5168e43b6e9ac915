"""Turns a program into one statement. This is the only place where Cypher is put together.

Each predicate becomes one `WITH` that makes a list from the list of its argument. A program's
values are always parameters, so programs of one shape share their statement, and its plan.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, Self, get_args

ALL = "all"
Operator = Literal[
    "identity",
    "count",
    "sum",
    "average",
    "argmax",
    "argmin",
    "most",
    "fewest",
    "intersection",
    "union",
    "exclude",
]
Definition = Literal["find", "where", "follow", "value", "largest", "smallest", "test"]
OPERATORS: tuple[Operator, ...] = get_args(Operator)
DEFINITIONS: tuple[Definition, ...] = get_args(Definition)
_SUBQUERY = re.compile(
    r"\b(?:COLLECT|COUNT|EXISTS|CALL)\b[^{]*\{|\b(?:WITH|MATCH)\b", re.IGNORECASE
)
_VALUE = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|\$(\d+)""")


class Program(Protocol):
    @property
    def predicate(self) -> str: ...
    @property
    def children(self) -> Sequence[Self]: ...
    @property
    def values(self) -> Sequence[Any]: ...


@dataclass(frozen=True)
class Rule:
    """What a predicate does. In `cypher`, x is a member of the argument, and y a result."""

    form: Definition | Operator
    cypher: str = ""
    takes_nodes: bool = True
    takes_values: bool = False  # numbers or texts


EVERY = Rule("where", "true")


@dataclass(frozen=True)
class Rules:
    predicates: Mapping[str, Rule]
    all: str  # a pattern whose x is any node of the domain
    answer: str  # how the node x is written
    is_ranked: bool = False  # whether the order of a list means something


@dataclass(frozen=True)
class Statement:
    text: str
    parameters: dict[str, Any]


def compile_program(program: Program, rules: Rules) -> Statement:
    """The program must be well typed. Its statement returns one row, with the list `answer`."""
    return _Compilation(rules).statement(program)


def trial(rule: Rule, rules: Rules) -> Statement:
    """A statement that uses one rule, for Neo4j to check."""
    return _Compilation(rules).trial(rule)


def presence(rules: Rules) -> str:
    return f"RETURN EXISTS {{ MATCH {rules.all} }} AS present"


def values_used(cypher: str) -> int:
    """How many values a constant has: the highest n among its `$n`."""
    return max((int(place) for place in _VALUE.findall(cypher) if place), default=0)


class _List(NamedTuple):
    name: str
    of_nodes: bool


class _Compilation:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._clauses: list[str] = []
        self._parameters: dict[str, Any] = {}
        self._lists = 0
        self._first_values: Sequence[Any] = ()

    def statement(self, program: Program) -> Statement:
        return self._returning(self._list(program))

    def trial(self, rule: Rule) -> Statement:
        if rule.form == "find":
            return self._returning(self._constant(rule, ()))
        if rule.form == "test":
            return self._returning(self._tested(rule, "[]", "[]"))
        if not rule.takes_nodes:
            return self._returning(self._applied(rule, _List(self._parameter([]), False)))
        return self._returning(self._applied(rule, self._class([EVERY])))

    def _returning(self, result: _List) -> Statement:
        answer = result
        if result.of_nodes:
            written = self._bound(self._rules.answer, self._first_values)
            answer = _List(f"[x IN {result.name} | {written}]", False)
        text = "\n".join([*self._clauses, f"RETURN {answer.name} AS answer"])
        return Statement(text, self._parameters)

    def _list(self, program: Program) -> _List:
        rule = self._rules.predicates[program.predicate]
        match rule.form:
            case "identity":
                return self._operand(program)
            case "find":
                return self._constant(rule, program.values)
            case "where" if program.children[0].predicate == ALL:
                return self._class([rule])
            case "argmax" | "argmin":
                return self._owners(program.children[0], rule.form == "argmax")
            case "most" | "fewest":
                return self._most_linked(program.children[0], rule.form == "most")
            case "intersection" | "union" | "exclude" | "test":
                return self._combined(program, rule)
        return self._applied(rule, self._argument(program, rule))

    def _constant(self, rule: Rule, values: Sequence[Any]) -> _List:
        self._first_values = self._first_values or values
        found = _clauses(self._bound(rule.cypher, values))
        return self._emit(f"COLLECT {{ {found} RETURN DISTINCT y }}")

    def _operand(self, program: Program) -> _List:
        if program.children:
            return self._list(program.children[0])
        return _List(self._parameter(list(program.values)), False)

    def _argument(self, program: Program, rule: Rule) -> _List:
        """A predicate that is about nodes holds of no number, and the other way round."""
        operand = self._operand(program)
        fits = rule.takes_nodes if operand.of_nodes else rule.takes_values
        return operand if fits else _List("[]", rule.takes_nodes)

    def _applied(self, rule: Rule, argument: _List) -> _List:
        members, cypher = argument.name, rule.cypher
        key = cypher if argument.of_nodes else "x"  # a number is its own size
        each = f"UNWIND {members} AS x"
        match rule.form:
            case "where" if "{" in cypher:  # a subquery may not aggregate inside `[x IN ...]`
                kept = f"COLLECT {{ {each} WITH x WHERE {cypher} RETURN x }}"
                return self._emit(kept, argument.of_nodes)
            case "where":
                return self._emit(f"[x IN {members} WHERE {cypher}]", argument.of_nodes)
            case "follow":
                return self._emit(f"COLLECT {{ {each} {_related(cypher)} RETURN DISTINCT y }}")
            case "value" if "{" in key:
                values = f"COLLECT {{ {each} WITH {key} AS y WHERE y IS NOT NULL RETURN y }}"
                return self._emit(values, False)
            case "value":
                return self._emit(f"[x IN {members} WHERE ({key}) IS NOT NULL | {key}]", False)
            case "largest" | "smallest":
                return self._best(argument, cypher, rule.form == "largest")
            case "count" if argument.of_nodes:
                return self._emit(f"[size({members})]", False)
        total = {"count": "count(DISTINCT x)", "sum": "sum(x)", "average": "avg(x)"}[rule.form]
        return self._emit(f"COLLECT {{ {each} RETURN {total} }}", False)

    def _class(self, filters: Sequence[Rule]) -> _List:
        return self._emit(f"COLLECT {{ {self._members(filters)} RETURN x }}")

    def _members(self, filters: Sequence[Rule]) -> str:
        return f"MATCH {self._rules.all} WHERE {_all_of(filters)}"

    def _owners(self, measured: Program, is_largest: bool) -> _List:
        rule = self._rules.predicates[measured.predicate]
        if rule.form != "value":
            return self._emit("[]")
        return self._best(self._argument(measured, rule), rule.cypher, is_largest)

    def _best(self, among: _List, cypher: str, is_largest: bool) -> _List:
        """Every member that is tied for the best value."""
        key, each = cypher if among.of_nodes else "x", f"UNWIND {among.name} AS x"
        if "{" in key:
            return self._emit(_tied(each, key, is_largest))
        best = (
            f"COLLECT {{ {each} WITH {key} AS key WHERE key IS NOT NULL"
            f" RETURN key ORDER BY key{' DESC' * is_largest} LIMIT 1 }}"
        )
        tied = f"reduce(tied = [], best IN {best} | [x IN {among.name} WHERE ({key}) = best])"
        return self._emit(tied if among.of_nodes else best, among.of_nodes)

    def _most_linked(self, program: Program, is_most: bool) -> _List:
        """Of `filters(relation(X))`, those linked to most, or fewest, members of X.

        For the fewest, what passes the filters can win with no link at all. If X has members that
        pass them, as when states are compared with states, only those can.
        """
        filters: list[Rule] = []
        link = program
        while (rule := self._rules.predicates[link.predicate]).form == "where":
            if link.children[0].predicate == ALL:
                break
            filters.append(rule)
            link = link.children[0]
        if rule.form != "follow":
            return self._list(program)  # nothing is counted, so all are tied
        argument = self._argument(link, rule)
        members = argument.name
        rows = f"UNWIND {members} AS x {_related(rule.cypher)} WITH y AS x, count(DISTINCT x) AS n"
        if filters:
            rows += f" WHERE {_all_of(filters)}"
        if filters and not is_most:
            is_candidate = f"x IN {members} OR none(x IN {members} WHERE {_all_of(filters)})"
            rival = [Rule("where", is_candidate)] if argument.of_nodes else []
            unlinked = f"{self._members([*filters, *rival])} RETURN x, 0 AS n"
            scope = members if members.isidentifier() else ""
            rows = f"CALL ({scope}) {{ {rows} RETURN x, n UNION {unlinked} }} WITH x, max(n) AS n"
        return self._emit(_tied(rows, "n", is_most))

    def _combined(self, program: Program, rule: Rule) -> _List:
        """Each argument has its own branch. Neo4j would count a list that waits in scope once
        for each row that the other argument sorts, and run out of memory."""
        self._clauses.append("CALL () {")
        first = self._branch(program.children[0], 1)
        self._clauses.append("  UNION ALL")
        second = self._branch(program.children[1], 2)
        self._clauses.append("}")
        if rule.form == "intersection" and self._rules.is_ranked:
            self._clauses += [
                "UNWIND range(0, size(list) - 1) AS rank",
                "WITH list[rank] AS x, count(*) AS sides, sum(1.0 * rank / size(list)) AS cost"
                " ORDER BY cost WHERE sides = 2",
            ]
            return self._emit("collect(x)", first.of_nodes)
        sides = (f"collect(CASE side WHEN {side} THEN list END)[0]" for side in (1, 2))
        self._clauses.append("WITH {} AS first, {} AS second".format(*sides))
        others = "second" if first.of_nodes == second.of_nodes else "[]"
        if rule.form == "test":
            return self._tested(rule, "first" if first.of_nodes else "[]", others)
        combined = {
            "intersection": f"[x IN first WHERE x IN {others}]",
            "exclude": f"[x IN first WHERE NOT x IN {others}]",
            "union": f"first + [x IN {others} WHERE NOT x IN first]",
        }
        return self._emit(combined[rule.form], first.of_nodes)

    def _branch(self, program: Program, side: int) -> _List:
        start = len(self._clauses)
        result = self._list(program)
        self._clauses.append(f"RETURN {side} AS side, {result.name} AS list")
        self._clauses[start:] = [f"  {clause}" for clause in self._clauses[start:]]
        return result

    def _tested(self, rule: Rule, members: str, others: str) -> _List:
        return self._emit(
            f"[others IN [{others}] | any(x IN {members} WHERE {rule.cypher})]", False
        )

    def _emit(self, expression: str, of_nodes: bool = True) -> _List:
        self._lists += 1
        name = f"set{self._lists}"
        self._clauses.append(f"WITH {expression} AS {name}")
        return _List(name, of_nodes)

    def _bound(self, cypher: str, values: Sequence[Any]) -> str:
        """`$1` and `$2` become parameters. A value that the program leaves out is null."""
        names = [
            self._parameter(values[place] if place < len(values) else None)
            for place in range(values_used(cypher))
        ]
        return _VALUE.sub(lambda found: names[int(found[1]) - 1] if found[1] else found[0], cypher)

    def _parameter(self, value: Any) -> str:
        name = f"p{len(self._parameters) + 1}"
        self._parameters[name] = value
        return f"${name}"


class Chains:
    """One statement for all of a domain's programs that are a plain chain, given as a parameter.

    Neo4j takes tens of milliseconds to plan each new shape of program, and plans this one once.
    Its cases are the very expressions of those programs' own statements. Its variables start
    with `_`, since a domain's pattern can well name a node `step`.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        fits = not rules.is_ranked and not values_used(rules.answer) and "{" not in rules.answer
        steps = dict.fromkeys(_Chain(rules).every_step() if fits else ())
        self._codes = {step: code for code, step in enumerate(steps)}
        cases = "".join(f"  WHEN {code} THEN {step}\n" for step, code in self._codes.items())
        self._text = (
            f"WITH reduce(_set = [], _step IN $steps | CASE _step[0]\n{cases}END) AS _set\n"
            f"RETURN CASE WHEN $of_nodes THEN [x IN _set | {rules.answer}] ELSE _set END"
            " AS answer"
        )

    def statement(self, program: Program) -> Statement | None:
        chain = _Chain(self._rules)
        of_nodes = chain.follow(program)
        if of_nodes is None or any(step not in self._codes for step, _ in chain.steps):
            return None
        steps = [[self._codes[step], *values] for step, values in chain.steps]
        return Statement(self._text, {"steps": steps, "of_nodes": of_nodes})


class _Chain(_Compilation):
    """Notes each expression with its values, where a compilation would write a clause."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.steps: list[tuple[str, list[Any]]] = []
        self._values: list[Any] = []

    def follow(self, program: Program) -> bool | None:
        """Whether it gives nodes; None if it branches."""
        result = self._list(program)
        return None if self._clauses else result.of_nodes

    def every_step(self) -> list[str]:
        """A subquery may not aggregate inside `reduce`, so only plain patterns are taken."""
        members = _List("_set", True)
        for rule in self._rules.predicates.values():
            is_pattern = rule.cypher.startswith("(") or rule.form not in ("find", "follow")
            if not is_pattern or _SUBQUERY.search(rule.cypher) or rule.form == "test":
                continue
            if rule.form == "find":
                self._constant(rule, ())
            elif rule.takes_nodes and (rule.cypher or rule.form == "count"):
                self._applied(rule, members)
                if rule.form == "where":
                    self._class([rule])
                if rule.form == "value":
                    self._best(members, rule.cypher, is_largest=True)
                    self._best(members, rule.cypher, is_largest=False)
        return [step for step, _ in self.steps if "collect(" not in step]

    def _emit(self, expression: str, of_nodes: bool = True) -> _List:
        self.steps.append((expression, self._values))
        self._values = []
        return _List("_set", of_nodes)

    def _parameter(self, value: Any) -> str:
        self._values.append(value)
        return f"_step[{len(self._values)}]"


def _clauses(cypher: str) -> str:
    return f"MATCH {cypher}" if cypher.startswith("(") else cypher


def _related(cypher: str) -> str:
    """Whole clauses run apart for each x, so that their `WITH` and `LIMIT` mean what they say."""
    return f"MATCH {cypher}" if cypher.startswith("(") else f"CALL (x) {{ {cypher} RETURN y }}"


def _all_of(filters: Sequence[Rule]) -> str:
    if len(filters) == 1:
        return filters[0].cypher
    return " AND ".join(f"({rule.cypher})" for rule in filters)


def _tied(rows: str, key: str, is_largest: bool) -> str:
    """Every x that is tied for the best key."""
    return (
        f"COLLECT {{ {rows} WITH x, {key} AS key WHERE key IS NOT NULL"
        f" WITH key, collect(DISTINCT x) AS tied ORDER BY key{' DESC' * is_largest} LIMIT 1"
        " UNWIND tied AS y RETURN y }"
    )
