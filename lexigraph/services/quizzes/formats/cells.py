"""Reads a bank that is a table, and changes some of its cells in the original file."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from lexigraph import limits
from lexigraph.services.quizzes.formats import rows, workbooks
from lexigraph.services.quizzes.formats.items import Item, Parsed, malformed
from lexigraph.services.quizzes.formats.rows import Cell
from lexigraph.services.quizzes.formats.source import Source, Span, in_memory
from lexigraph.tables import Row, Table, open_table
from lexigraph.tables.json_rows import is_json
from lexigraph.tables.writing import as_csv

_DECODER = json.JSONDecoder(strict=False)
_PUNCTUATION = re.compile(r"[\s,:]*")
_OBJECT = re.compile(r'\{\s*"')
_Bounds = dict[str, tuple[int, int]]  # of each value, by its path


def read(path: str, content: bytes, source: Source | None, sheet: str | None) -> Parsed[Cell]:
    """`source` is the text of a file that is no workbook."""
    items: list[Item[Cell]] = []
    with open_table(
        in_memory(path, content),
        rows.EXPECTED,
        encoding=source.codec if source else None,
        sheet=sheet,
        reject=lambda line, cause: items.append(malformed(line, cause)),
    ) as table:
        layout, found = rows.Layout(table), []
        for row in table.rows:
            found.append(row)
            limits.BANK.check(len(found), path)
    items = sorted([*items, *layout.items(found)], key=lambda item: item.line)
    if source is None:
        write = partial(workbooks.rewrite, path, content, table.columns, sheet)
        return Parsed("Excel", items, lambda changes: write(_whole_cells(changes)))
    if is_json(source.text[:1000]):
        return Parsed("JSON Lines", items, partial(_rewrite_json, source, layout.stem or "", found))
    return Parsed("CSV", items, partial(_rewrite_csv, source, table))


def _whole_cells(changes: Mapping[Cell, str]) -> dict[Cell, str]:
    """The new text of each cell, where an option may be one entry of several."""
    texts: dict[Cell, str] = {}
    for cell, new in changes.items():
        whole = Cell(cell.row, cell.number, cell.column)
        if cell.index is not None:
            listed, separator = rows.entries(texts.get(whole, cell.row.cells[cell.column]))
            old = str(listed[cell.index])
            listed[cell.index] = old.replace(old.strip(), new, 1) if separator else new
            joined = separator.join(map(str, listed))
            new = joined if separator else json.dumps(listed, ensure_ascii=False)
        texts[whole] = new
    return texts


def _rewrite_csv(source: Source, table: Table, changes: Mapping[Cell, str]) -> bytes:
    separator = re.escape(table.separator or ",")
    field = re.compile(rf' *("(?:[^"]|"")*+"|[^{separator}\r\n]*){separator}?')
    spans = {}
    for cell, new in _whole_cells(changes).items():
        fields = field.finditer(source.text, source.line_starts[cell.row.line - 1])
        for column, found in zip(table.columns, fields, strict=False):
            if column == cell.column:
                spans[Span(*found.span(1))] = _field(new, table.separator, found[1][:1] == '"')
    return source.rewrite(spans)


def _field(text: str, separator: str | None, was_quoted: bool) -> str:
    written = as_csv([[text]], separator or ",").decode("utf-8-sig").removesuffix("\r\n")
    return f'"{written}"' if was_quoted and not written.startswith('"') else written


def _rewrite_json(
    source: Source, stem: str, table: Sequence[Row], changes: Mapping[Cell, str]
) -> bytes:
    spell = partial(json.dumps, ensure_ascii=not source.codec.startswith("utf"))
    in_strings = {
        c: new for c, new in changes.items() if not isinstance(c.row.cells[c.column], list)
    }
    in_lists = {cell: new for cell, new in changes.items() if cell not in in_strings}
    spans, found = {}, _rows_values(source, stem, table, {cell.row.line for cell in changes})
    for cell, new in (_whole_cells(in_strings) | in_lists).items():
        values = found.get(cell.number, {})
        path = cell.column if cell.index is None else f"{cell.column}/{cell.index}"
        if bounds := values.get(path.strip().casefold()):
            spans[Span(*bounds, spell)] = new
    return source.rewrite(spans)


def _rows_values(
    source: Source, stem: str, table: Sequence[Row], lines: set[int]
) -> dict[int, _Bounds]:
    """Where the values of the rows on some lines are written. One line may hold them all."""
    found, position = {}, 0
    for number, row in enumerate(table):
        if row.line in lines and row.text(stem):
            position = max(position, source.line_starts[row.line - 1])
            found[number], position = _next_row(source.text, position, stem, row.cells[stem])
    return found


def _next_row(text: str, start: int, column: str, stem: object) -> tuple[_Bounds, int]:
    """The first object that has this stem, and where to look for the one after it."""
    for opening in _OBJECT.finditer(text, start):
        try:
            values = dict(_values(text, opening.start()))
        except (ValueError, RecursionError):
            continue
        bounds = values.get(column.strip().casefold())
        if bounds and _DECODER.raw_decode(text, bounds[0])[0] == stem:
            return values, opening.end()
    return {}, len(text)


def _values(text: str, start: int, prefix: str = "") -> Iterator[tuple[str, tuple[int, int]]]:
    """The bounds of everything in an object or a list, by paths such as `options/2`."""
    position, index = _skip(text, start + 1), 0
    while not text.startswith(("}", "]"), position):
        name = str(index)
        if text[start] == "{":
            name, position = _DECODER.raw_decode(text, position)
            position = _skip(text, position)
        path, end = prefix + str(name).strip().casefold(), _DECODER.raw_decode(text, position)[1]
        yield path, (position, end)
        if text[position] in "{[":
            yield from _values(text, position, f"{path}/")
        position, index = _skip(text, end), index + 1


def _skip(text: str, position: int) -> int:
    gap = _PUNCTUATION.match(text, position)
    return gap.end() if gap else position
