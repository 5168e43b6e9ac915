"""What every format is read into."""

import json
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lexigraph.words import WORD, fold

Reject = Callable[[int, str], None]  # told the line and the cause of a row that cannot be read


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where the row starts in the file
    cells: Mapping[str, Any]  # strings, except that JSON keeps its numbers and lists

    def text(self, column: str | None) -> str:
        """The cell as it was written; empty if the row has none, or if `column` is None."""
        value = None if column is None else self.cells.get(column)
        if value is None or isinstance(value, str):
            return value or ""
        return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Table:
    path: str
    columns: tuple[str, ...]  # distinct; `column 3` where the file gives no name
    rows: Iterator[Row]  # without the empty ones; can be read once
    separator: str | None = None  # of a CSV file with several columns

    def find(self, *names: str) -> str | None:
        """The column with the first of these names that exists, however it is cased or accented."""
        by_key = {column_key(column): column for column in reversed(self.columns)}
        matches = (name if name in self.columns else by_key.get(column_key(name)) for name in names)
        return next(filter(None, matches), None)


def column_key(name: str) -> str:
    """The form in which names are compared: `Créé_le` and `cree le` give `creele`."""
    letters = unicodedata.normalize("NFD", fold(name))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "".join(WORD.findall(bare)) or name.strip()


def unnamed(position: int) -> str:
    return f"column {position + 1}"
