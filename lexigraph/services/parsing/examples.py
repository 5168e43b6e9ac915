"""Files of examples: a `question` and its `program` in each row of any table."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.services.parsing.programs import Notation, Tree, read_program
from lexigraph.tables import Table, open_table

_QUESTION = ("question", "sentence", "utterance", "text", "input", "command", "phrase")
_PROGRAM = ("program", "programme", "logical form", "funql", "mr", "output", "target")


@dataclass(frozen=True)
class Example:
    question: str
    tree: Tree
    line: int = 0


@dataclass(frozen=True)
class Examples:
    path: str
    rows: list[Example]
    notation: Notation


def read_examples(path: Path | str, encoding: str | None = None) -> Examples:
    rows: list[Example] = []
    programs: list[str] = []
    with open_table(path, _QUESTION + _PROGRAM, encoding=encoding) as table:
        question, program = required(table, *_QUESTION), required(table, *_PROGRAM)
        for row in table.rows:
            limits.EXAMPLES.check(len(rows) + 1, table.path)
            try:
                text = checked_question(row.text(question))
                rows.append(Example(text, read_program(row.text(program)), row.line))
            except InputError as error:
                raise type(error)(f"{table.path}, line {row.line}: {error}") from None
            programs.append(row.text(program))
    if not rows:
        raise InputError(f"{table.path}: there is no example in it")
    return Examples(table.path, rows, Notation.of(programs))


def checked_question(question: str) -> str:
    limits.QUESTION.check(len(question), "the question")
    words = question.split()
    limits.QUESTION_WORDS.check(len(words), "the question")
    if not words:
        raise InputError("the question is empty")
    return " ".join(words)


def required(table: Table, *names: str) -> str:
    """The column with one of these names."""
    if column := table.find(*names):
        return column
    found = ", ".join(table.columns)[:100] or "none"
    raise InputError(f"{table.path}: no column is named {names[0]}; its columns are: {found}")


def check_programs(examples: Examples, check: Callable[[Tree], None]) -> None:
    for example in examples.rows:
        try:
            check(example.tree)
        except InputError as error:
            raise type(error)(f"{examples.path}, line {example.line}: {error}") from None
