"""Excel and OpenDocument workbooks."""

import io
import logging
from collections.abc import Set
from datetime import date, time

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.tables import header
from lexigraph.tables.header import Record
from lexigraph.tables.table import Table

_SAMPLE_ROWS = 2000

log = logging.getLogger(__name__)


def read(file: InputFile, expected: Set[str], sheet: str | None) -> Table:
    """Read the named sheet, or else the visible one that looks most like the wanted table."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(file.head(-1))) as book:
            grids = {name: _records(book, name) for name in _candidates(file.path, book, sheet)}
    except PasswordError as error:
        raise InputError(f"{file.path}: protected by a password; save a copy without") from error
    except CalamineError as error:
        raise InputError(f"{file.path}: not a spreadsheet, or truncated ({error})") from error
    grids = {name: records for name, records in grids.items() if records}
    if not grids:
        return Table(file.path, (), iter(()))
    chosen = max(grids, key=lambda name: _merit(grids[name], expected))
    if len(grids) > 1:
        others = ", ".join(repr(name) for name in grids if name != chosen)
        log.warning("%s: read the sheet %r, not %s; --sheet chooses", file.path, chosen, others)
    return _table(file.path, grids[chosen], expected)


def _candidates(path: str, book: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    named = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
    if not named:
        names = ", ".join(repr(sheet.name) for sheet in sheets)
        raise InputError(f"{path}: no sheet {wanted!r}; it has {names}")
    return named


def _records(book: CalamineWorkbook, name: str) -> list[Record]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    first_line = sheet.start[0] + 1 if sheet.start else 1
    rows = ([_as_text(cell) for cell in row] for row in sheet.to_python())
    return [(line, cells) for line, cells in enumerate(rows, first_line) if header.filled(cells)]


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def _merit(records: list[Record], expected: Set[str]) -> tuple[bool, int]:
    start, has_header = header.locate(records[:_SAMPLE_ROWS], expected)
    named = has_header and header.expected_names(records[start][1], expected) > 0
    return named, sum(len(cell) for _, cells in records[start + 1 :] for cell in cells)


def _table(path: str, records: list[Record], expected: Set[str]) -> Table:
    start, has_header = header.locate(records[:_SAMPLE_ROWS], expected)
    names = records[start][1] if has_header else []
    header.note_guesses(path, records[:start], names, expected)
    columns = header.column_names(names, len(records[start][1]))
    return Table(path, columns, header.rows_under(names, columns, records[start + has_header :]))
