"""Splits a file into several debates: one for each value of a column, or for each text column."""

from collections.abc import Sequence
from dataclasses import replace

from lexigraph import limits
from lexigraph.services.debates.columns import column_named
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.insights.overview import value_key, value_name
from lexigraph.services.debates.origins import LeftOut, Part
from lexigraph.services.debates.reader import DebateFile
from lexigraph.words import mend_unicode

_LONGEST_IN_A_NAME = 100


def by_value(file: DebateFile, column: str, name: str) -> list[DebateFile]:
    """In the file's order. Rows with an empty cell make a group too."""
    column = column_named(file.layout.columns, column, file.path)
    values: dict[str, str] = {}
    rows: dict[str, list[tuple[int, Contribution]]] = {}
    for rank, contribution in file.rows:
        cell = file.layout.cells(contribution).get(column)
        values.setdefault(key := value_key(cell), mend_unicode(value_name(cell)))
        rows.setdefault(key, []).append((rank, contribution))
        limits.GROUPS.check(len(rows), f"{file.path}: the column {column!r}")
    left_out: dict[str, list[LeftOut]] = {key: [] for key in rows}
    first = next(iter(left_out.values()))  # takes the rows of groups that have no text at all
    for row in file.left_out:
        left_out.get(value_key(row.cells.get(column)), first).append(row)
    parts = {key: Part(name, column, values[key], place) for place, key in enumerate(rows)}
    return [
        replace(file, rows=tuple(rows[key]), left_out=tuple(left_out[key]), part=part)
        for key, part in parts.items()
    ]


def by_column(files: Sequence[DebateFile], name: str) -> list[DebateFile]:
    """`files` are readings of one file, each for one text column."""
    return [replace(f, part=Part(name, f.text_columns[0], None, n)) for n, f in enumerate(files)]


def debate_names(parts: Sequence[Part]) -> list[str]:
    names: dict[str, None] = {}
    for part in parts:
        name = base = part_name(part.of, part.column if part.value is None else part.value)
        copies = 1
        while name in names:
            copies += 1
            name = f"{base}~{copies}"
        names[name] = None
    return list(names)


def part_name(whole: str, value: str) -> str:
    return f"{whole}:{name_safe(value)}"


def name_safe(text: str) -> str:
    printable = "".join(filter(str.isprintable, " ".join(text.split())))
    return printable.replace("/", "-")[:_LONGEST_IN_A_NAME].strip()
