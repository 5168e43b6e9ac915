"""Writes tables for spreadsheets, in which users' text must never run as a formula."""

import csv
import io
import json
import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

Grid = Sequence[Sequence[Any]]  # the header, then the rows

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?")
_EXACT_NUMBER = re.compile(r"0|-?[1-9]\d{0,10}")  # not 007, nor what Excel would show as 1.5E+12
_LONGEST_CELL = 32_767
_WIDTHS = 8, 60

log = logging.getLogger(__name__)


def as_csv(grid: Grid, separator: str = ",") -> bytes:
    """UTF-8 with the mark that Excel needs. An apostrophe disarms what would be a formula."""
    written = io.StringIO()
    rows = ([_disarmed(_text(cell)) for cell in row] for row in grid)
    csv.writer(written, delimiter=separator).writerows(rows)
    return written.getvalue().encode("utf-8-sig", errors="replace")


def as_workbook(sheets: Mapping[str, Grid]) -> bytes:
    """Each cell is typed as text or as a whole number, so texts need no change."""
    import xlsxwriter

    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"constant_memory": True, "use_zip64": True}) as book:
        bold = book.add_format({"bold": True})
        for name, grid in sheets.items():
            sheet = book.add_worksheet(name)
            for column, cells in enumerate(zip(*grid[:200], strict=True)):
                longest = max(len(_text(cell)) for cell in cells) + 3
                sheet.set_column(column, column, min(max(longest, _WIDTHS[0]), _WIDTHS[1]))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(grid) - 1, len(grid[0]) - 1)
            for row, cells_of_row in enumerate(grid):
                for column, cell in enumerate(cells_of_row):
                    _write(sheet, row, column, _text(cell), None if row else bold)
    return written.getvalue()


def _write(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > _LONGEST_CELL:
        log.warning("row %d: a cell is cut to the 32,767 characters that Excel holds", row + 1)
        text = text[:_LONGEST_CELL]
    if _EXACT_NUMBER.fullmatch(text) and text.isascii():
        sheet.write_number(row, column, int(text), style)
    elif text:
        sheet.write_string(row, column, text.encode(errors="replace").decode(), style)


def _text(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return json.dumps(cell, ensure_ascii=False)


def _disarmed(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
