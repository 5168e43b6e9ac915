"""Changes cells in the XML of an Excel workbook, so that styles, pictures and formulas stay."""

import html
import io
import posixpath
from collections.abc import Mapping, Sequence

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_rowcol_to_cell

from lexigraph.errors import InputError
from lexigraph.services.quizzes.formats import archives, xml_tree
from lexigraph.services.quizzes.formats.archives import Archive
from lexigraph.services.quizzes.formats.rows import Cell
from lexigraph.services.quizzes.formats.source import Source, Span
from lexigraph.services.quizzes.formats.xml_tree import Element

_BOOK = "xl/workbook.xml"


def is_workbook(archive: Archive) -> bool:
    return any(name.startswith("xl/workbook.") or name == "content.xml" for name in archive.names)


def rewrite(
    path: str,
    content: bytes,
    columns: Sequence[str],
    sheet: str | None,
    changes: Mapping[Cell, str],
) -> bytes:
    archive = Archive(path, content) if content.startswith(archives.MAGIC) else None
    if archive is None or _BOOK not in archive.names:
        raise InputError(f"{path}: of workbooks, only .xlsx can be written back; save it as that")
    sheet, first_column = _sheet_holding(content, sheet, columns, next(iter(changes)))
    member = _member(archive, sheet)
    source = Source(path, archive.read(member), "utf-8")
    elements = {each.get("r"): each for each in xml_tree.parse(source).all("c")}
    spans = {}
    for cell, new in changes.items():
        address = xl_rowcol_to_cell(cell.row.line - 1, first_column + columns.index(cell.column))
        element = elements.get(address)
        if element is None or element.child("f").name:
            raise InputError(f"{path}: the cell {address} is computed; change it in the workbook")
        spans[Span(element.start, element.end)] = _opened_text_cell(source, element, new)
    return archive.with_members({member: source.rewrite(spans)})


def _sheet_holding(
    content: bytes, wanted: str | None, columns: Sequence[str], cell: Cell
) -> tuple[str, int]:
    """The sheet that was read, known by one of its rows, and the first column that it uses."""
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        likeness = {}
        for about in book.sheets_metadata:
            is_shown = about.visible == SheetVisibleEnum.Visible
            is_read = about.name.casefold() == wanted.casefold() if wanted else is_shown
            if about.typ == SheetTypeEnum.WorkSheet and is_read:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                top, left = sheet.start or (0, 0)
                row = dict(enumerate(sheet.to_python(), top + 1)).get(cell.row.line, [])
                same = sum(
                    cell.row.text(c) == value for c, value in zip(columns, row, strict=False)
                )
                likeness[about.name, left] = same, sheet.height
    return max(likeness, key=likeness.__getitem__)


def _member(archive: Archive, sheet: str) -> str:
    book, links = (
        xml_tree.parse(Source(archive.path, archive.read(name), "utf-8"))
        for name in (_BOOK, "xl/_rels/workbook.xml.rels")
    )
    named = next(each for each in book.all("sheet") if each.get("name") == sheet)
    link = next(value for name, value in named.attributes.items() if name.endswith(":id"))
    target = next(
        each.get("Target") for each in links.all("Relationship") if each.get("Id") == link
    )
    return posixpath.normpath(posixpath.join("xl", target)).lstrip("/")


def _opened_text_cell(source: Source, cell: Element, text: str) -> str:
    """All but the end tag. An inline string leaves alone the cells that shared the old text."""
    prefix = source.text[cell.start + 1 : cell.end].split(None, 1)[0].removesuffix("c")
    kept = "".join(f' {name}="{html.escape(cell.get(name))}"' for name in "rs" if cell.get(name))
    string = f"<{prefix}is><{prefix}t>{html.escape(text, quote=False)}</{prefix}t></{prefix}is>"
    return f'<{prefix}c{kept} t="inlineStr">{string}'
