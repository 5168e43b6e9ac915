"""Programs as trees, and the notation `count(river(loc_2(stateid('texas'))))` that writes them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lexigraph import limits
from lexigraph.errors import InputError

Value = str | int | float | None  # None is `_`, which stands for any value
LITERAL = ""  # the predicate of a value that stands beside other arguments: `above(age(x), 30)`

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<mark>[(),])
      | (?P<text>'(?:\\.|''|[^'\\])*+'|"(?:\\.|""|[^"\\])*+"|‘[^’]*+’|“[^”]*+”)
      | (?P<word>[^\s(),'"‘’“”]+)
      | (?P<open>\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_LARGEST_INTEGER = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Tree:
    """A predicate with either arguments or, if it is a constant, values.

    `anchor` is the position of its word in the question, and takes no part in comparisons.
    """

    predicate: str
    children: tuple[Tree, ...] = ()
    values: tuple[Value, ...] = ()
    anchor: int | None = field(default=None, compare=False)

    def walk(self) -> Iterator[Tree]:
        """Every node, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def __str__(self) -> str:
        return Notation().write(self)


@dataclass(frozen=True)
class Notation:
    """The habits of a training file, so that programs come back as they were written."""

    spaced: bool = False  # `f ( a , b )` rather than `f(a, b)`
    quote: str = "'"
    called: tuple[str, ...] = ()  # the leaves that are written with empty brackets

    @classmethod
    def of(cls, programs: Iterable[str]) -> Notation:
        spaced = False
        called: set[str] = set()
        quotes = {"'": 0, '"': 0}
        for program in programs:
            tokens = _tokens(program)
            for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
                spaced |= token.text == "(" and program[token.start - 1] == " "
                if (token.text, after.text) == ("(", ")"):
                    called.add(before.text)
                elif token.text[:1] in quotes and "'" not in token.text[1:-1]:
                    quotes[token.text[0]] += 1
        quote = max(quotes, key=quotes.__getitem__)
        return cls(spaced, quote, tuple(sorted(called)))

    def write(self, tree: Tree) -> str:
        arguments = [*map(self.write, tree.children), *map(self._value, tree.values)]
        if tree.predicate == LITERAL:
            return arguments[0]
        if not arguments and tree.predicate not in self.called:
            return tree.predicate
        if not self.spaced:
            return f"{tree.predicate}({', '.join(arguments)})"
        inside = (", " if tree.values else " , ").join(arguments)
        return f"{tree.predicate} ( {inside} )" if inside else f"{tree.predicate} ( )"

    def _value(self, value: Value) -> str:
        if not isinstance(value, str):
            return "_" if value is None else repr(value)
        escaped = value.replace("\\", "\\\\").replace(self.quote, f"\\{self.quote}")
        return f"{self.quote}{escaped}{self.quote}"


def read_program(program: str) -> Tree:
    """Raises an InputError that names the character at fault."""
    limits.PROGRAM.check(len(program), "the program")
    tokens = _tokens(program)
    if len(tokens) == 1:
        raise InputError("the program is empty")
    tree, position = _read(tokens, 0, 1)
    if (rest := tokens[position]).kind != "end":
        raise rest.fault("this bracket closes nothing" if rest.text == ")" else "the end")
    return tree


def read_number(written: str) -> int | float | None:
    """None if it is no number, or one too large for Neo4j."""
    match = _NUMBER.fullmatch(written)
    if not match or not math.isfinite(number := float(written)):
        return None
    is_whole = not match[1] and not match[2] and abs(number) < _LARGEST_INTEGER
    return int(written) if is_whole and len(written) < 22 else number


class _Token(NamedTuple):
    kind: str
    text: str
    start: int

    def fault(self, expected: str) -> InputError:
        found = "the end" if self.kind == "end" else repr(self.text[:40])
        cause = expected if expected.startswith("this") else f"expected {expected}, found {found}"
        return InputError(f"character {self.start + 1} of the program: {cause}")


def _tokens(program: str) -> list[_Token]:
    matches = _TOKEN.finditer(program.rstrip())
    tokens = [_Token(kind := str(m.lastgroup), m[kind], m.start(kind)) for m in matches]
    return [*tokens, _Token("end", "", len(program))]


def _read(tokens: list[_Token], position: int, depth: int) -> tuple[Tree, int]:
    head = tokens[position]
    if head.kind == "open":
        raise head.fault("this quote is never closed")
    if head.kind not in ("text", "word"):
        raise head.fault("a predicate or a value")
    if head.kind == "text" or head.text == "_" or _NUMBER.fullmatch(head.text):
        return Tree(LITERAL, values=(_value(head),)), position + 1
    limits.PROGRAM_DEPTH.check(depth, "the program")
    if tokens[position + 1].text != "(":
        return Tree(head.text), position + 1
    arguments, position = _read_arguments(tokens, position + 1, depth)
    if all(argument.predicate == LITERAL for argument in arguments):
        return Tree(head.text, values=tuple(each.values[0] for each in arguments)), position
    return Tree(head.text, tuple(arguments)), position


def _read_arguments(tokens: list[_Token], position: int, depth: int) -> tuple[list[Tree], int]:
    opening = tokens[position]
    arguments: list[Tree] = []
    position += 1
    while tokens[position].text != ")":
        if tokens[position].kind == "end":
            raise opening.fault("this bracket is never closed")
        if arguments:
            if tokens[position].text != ",":
                raise tokens[position].fault("a comma or a closing bracket")
            position += 1
        argument, position = _read(tokens, position, depth + 1)
        arguments.append(argument)
    return arguments, position + 1


def _value(token: _Token) -> Value:
    if token.kind == "text":
        quote, inside = token.text[0], token.text[1:-1]
        if quote not in "'\"":
            return inside
        return re.sub(rf"(?s)\\(.)|{quote}{quote}", lambda escape: escape[1] or quote, inside)
    if token.text == "_":
        return None
    if (number := read_number(token.text)) is None:
        raise token.fault("this number is too large")
    return number
