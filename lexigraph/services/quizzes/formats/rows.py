"""Banks with a question to a row: CSV, Excel and JSON Lines.

Either `answer` holds the right option and other columns the distractors, or the columns hold all
the options and `answer` names one by its letter, its number or its text.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexigraph.errors import InputError
from lexigraph.services.quizzes.formats import markup
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, malformed
from lexigraph.tables import Row, Table, column_key

_STEMS = ("stem", "question text", "énoncé", "question", "prompt", "intitulé", "questions", "text")
_ANSWERS = (
    *("correct answer", "right answer", "bonne réponse", "réponse correcte", "correct option"),
    *("answer key", "answer", "réponse", "correct", "key", "solution", "correct answers"),
)
_DOCUMENTS = ("document", "passage", "support", "context")
_LETTERS = "abcdefghij"
EXPECTED = (*_STEMS, *_ANSWERS, *"ABCD", "distractors", "distractor 1", "options", "option A")

_LABEL = r"([a-j]|\d{1,2})"
_WRONG = re.compile(
    r"(?:distract(?:o|e|eu)rs?|(?:wrong|incorrect)(?:answers?|options?)?|mauvaises?reponses?)"
    rf"{_LABEL}?\d?"
)
_OPTION = re.compile(
    rf"(?:options?|choices?|choix|propositions?|alternatives?|answers){_LABEL}?"
    rf"|(?:answer|reponse){_LABEL}|([a-j])"
)
_LIST_SEPARATORS = "|\n;"


@dataclass(frozen=True)
class Cell:
    """Where an option stands: a cell, or the `index`th entry of the list that a cell holds."""

    row: Row = field(compare=False)
    number: int  # of the row among the table's
    column: str
    index: int | None = None


class _Option(NamedTuple):
    text: str
    cell: Cell
    label: int  # from 1


def entries(value: object) -> tuple[list[object], str]:
    """What a cell lists, and the separator that it does so with, if it is not JSON."""
    if isinstance(value, list):
        return value, ""
    text = "" if value is None else str(value)
    if text.lstrip().startswith('["'):
        try:
            return list(json.loads(text)), ""
        except (ValueError, RecursionError):
            pass
    separator = next((each for each in _LIST_SEPARATORS if each in text), ",")
    return list(text.split(separator)), separator


class Layout:
    def __init__(self, table: Table) -> None:
        keys = {column: column_key(column) for column in table.columns}
        self.stem, self._answer = table.find(*_STEMS), table.find(*_ANSWERS)
        self._document, self._title = table.find(*_DOCUMENTS), table.find("title", "id", "name")
        self._wrong = [column for column, key in keys.items() if _WRONG.fullmatch(key)]
        self._options = [column for column, key in keys.items() if _OPTION.fullmatch(key)]
        self._labels = {column: _label(keys[column]) for column in self._options}
        self._lists = {
            columns[0]
            for columns in (self._wrong, self._options)
            if len(columns) == 1 and keys[columns[0]].endswith(("s", "x"))
        }
        if not (self.stem and self._answer):
            found = ", ".join(map(repr, table.columns[:8]))[:150]
            raise InputError(
                f"{table.path}: not GIFT, Aiken, Moodle XML or QTI, nor a table with the columns "
                f"`question` and `answer`; it has {found or 'none'}"
            )

    def items(self, rows: Sequence[Row]) -> Iterator[Item[Cell]]:
        if self._wrong or not self._options:
            for number, row in enumerate(rows):
                answer = self._read(row, number, [self._answer or ""])
                options = answer + self._read(row, number, self._wrong)
                yield self._item(row, options, set(range(len(answer))))
            return
        listed = [self._read(row, number, self._options) for number, row in enumerate(rows)]
        keys = [_texts(row.cells.get(self._answer or "")) for row in rows]
        for row, options, right in zip(rows, listed, _right(keys, listed), strict=True):
            if isinstance(right, str):
                yield malformed(row.line, right, row.text(self.stem))
            else:
                yield self._item(row, options, right)

    def _read(self, row: Row, number: int, columns: Sequence[str]) -> list[_Option]:
        found = []
        for place, column in enumerate(columns, 1):
            value = row.cells.get(column)
            if isinstance(value, list) or column in self._lists:
                found += [
                    _Option(_text(entry), Cell(row, number, column, index), index + 1)
                    for index, entry in enumerate(entries(value)[0])
                ]
            else:
                label = self._labels.get(column) or place
                found.append(_Option(_text(value), Cell(row, number, column), label))
        return [option for option in found if option.text]

    def _item(self, row: Row, options: list[_Option], right: set[int]) -> Item[Cell]:
        stem = markup.plain_stem(row.text(self.stem))
        if not stem or not options:
            return malformed(row.line, f"it has no {'options' if stem else 'question'}", stem)
        choices = tuple(
            Choice(option.text, float(place in right), option.cell)
            for place, option in enumerate(options)
        )
        title, document = row.text(self._title).strip(), row.text(self._document)
        return Item(row.line, CHOICE, stem, choices, title, len(right) < 2, document=document)


def _text(value: object) -> str:
    if value is None or isinstance(value, str):
        return markup.plain_option(value or "")
    return json.dumps(value, ensure_ascii=False)


def _texts(value: object) -> list[str]:
    return [text for text in map(_text, value if isinstance(value, list) else [value]) if text]


def _label(key: str) -> int | None:
    """`option C` is the third, wherever its column stands."""
    found = _OPTION.fullmatch(key)
    letter = "".join(filter(None, found.groups())) if found else ""
    return _LETTERS.index(letter) + 1 if letter.isalpha() else None


def _right(keys: list[list[str]], listed: list[list[_Option]]) -> Iterator[set[int] | str]:
    """Each row's right options, or its fault. The whole file tells how a key is to be read."""
    readings = [
        (_by_text(key, options), _by_label(key, options, 1), _by_label(key, options, 0))
        for key, options in zip(keys, listed, strict=True)
    ]
    # Only a list is counted from 0: columns have their own labels.
    are_lists = any(option.cell.index is not None for each in listed for option in each)
    fits = [sum(bool(row[way]) for row in readings) for way in range(3 if are_lists else 2)]
    for key, row in zip(keys, readings, strict=True):
        best = max((count for way, count in enumerate(fits) if row[way]), default=0)
        meant = [row[way] for way, count in enumerate(fits) if row[way] and count == best]
        shown = ", ".join(key)[:40]
        if not key:
            yield set()
        elif not meant:
            yield f"its answer {shown!r} is neither one of its options nor the letter of one"
        elif any(each != meant[0] for each in meant) and shown[0].isdigit():
            yield f"its answer {shown!r} could mean two different options; give the option's letter"
        else:
            yield meant[-1]


def _by_text(key: list[str], options: list[_Option]) -> set[int]:
    """Of two options that are alike, the first: the other is then reported as its duplicate."""
    for spelt in (str, str.casefold):
        texts = [spelt(option.text) for option in options]
        if all(spelt(each) in texts for each in key):
            return {texts.index(spelt(each)) for each in key}
    return set()


def _by_label(key: list[str], options: list[_Option], first: int) -> set[int]:
    written = re.sub(
        r"option|choice|answer|choix|réponse|\band\b|\bet\b", " ", " ".join(key).lower()
    )
    names = re.findall(r"[^\s,;&|/().]+", written)
    if not all(re.fullmatch(_LABEL, name, re.A) for name in names):
        return set()
    labels = {
        int(name) + 1 - first if name.isdigit() else _LETTERS.index(name) + 1 for name in names
    }
    found = {place for place, option in enumerate(options) if option.label in labels}
    return found if len(found) == len(labels) else set()
