"""A table of relations, with the columns source, relation, target and, optionally, weight and lang.

Keeps those columns, and drops any other. A relation that the relation table lacks keeps its name.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.own.claims import Claim, to_records
from lexigraph.records import About, NextFile, Record, Rejected
from lexigraph.tables import Row, Table, open_table

COLUMNS = {
    "source": ("source", "subject", "from", "start", "head", "sujet"),
    "relation": ("relation", "predicate", "type", "relationship", "prédicat"),
    "target": ("target", "object", "to", "end", "tail", "cible", "objet"),
    "weight": ("weight", "poids"),
    "lang": ("lang", "language", "langue"),
}
_GUARDED_FORMULA = re.compile(r"'[=+\-@]")  # how an export keeps a name from being a formula


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    for file in files:
        with open_table(file, chain(*COLUMNS.values()), encoding=options.encoding) as table:
            find_columns(table)
    yield About()
    for file in files:
        yield NextFile(file.path)
        yield from _read_file(file, options)


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    """Tables are told apart by their whole names, so that March's list does not replace May's."""
    return {file.name.rsplit(".", 1)[0] for file in files}


def find_columns(table: Table) -> list[str | None]:
    columns = [table.find(*names) for names in COLUMNS.values()]
    if None in columns[:3]:
        missing = list(COLUMNS)[columns.index(None)]
        raise InputError(
            f"{table.path}: no column is named {missing}; the header must name source, relation "
            f"and target, and has {', '.join(table.columns)[:200]}"
        )
    return columns


def _read_file(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    unreadable: list[Rejected] = []
    with open_table(
        file,
        chain(*COLUMNS.values()),
        encoding=options.encoding,
        reject=lambda line, cause: unreadable.append(Rejected(line, cause)),
    ) as table:
        columns = find_columns(table)
        claims = (_claim(row, columns) for row in table.rows)
        yield from to_records(claims, options.lang, options.graph)
    yield from unreadable


def _claim(row: Row, columns: list[str | None]) -> Claim:
    cells = map(row.text, columns)
    return Claim(
        row.line, *[c[1:] if c[:1] == "'" and _GUARDED_FORMULA.match(c) else c for c in cells]
    )
