"""Tables with a document, or a labelled pair of texts, in each row."""

import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import InputFile, input_file
from lexigraph.services.debates.columns import column_named, find_columns
from lexigraph.services.documents.dates import is_ambiguous, iso_date, puts_day_first
from lexigraph.services.documents.reading.decoding import decoded
from lexigraph.services.documents.reading.options import ReadOptions
from lexigraph.services.documents.records import Document, Notice
from lexigraph.tables import Reject, Row, Table, column_key, open_table
from lexigraph.tables.cells import read_integer
from lexigraph.words import mend_unicode

# In order of preference. Case, accents and punctuation do not count.
_TEXT = (
    "text", "texte", "body", "content", "contenu", "corps", "full-text",
    "article-text", "正文", "内容", "文本", "全文", "內容", "内文", "內文",
)  # fmt: skip
_ID = (
    "id", "doc-id", "document-id", "article-id", "identifiant", "identifier", "uid",
    "编号", "編號", "序号",
)  # fmt: skip
_TITLE = ["title", "titre", "headline", "标题", "標題", "题目", "題目"]
_DATE = (
    "date", "published", "published-at", "published-date", "publish-date",
    "publication-date", "pub-date", "date-de-publication", "created-at", "datetime",
    "timestamp", "日期", "发布时间", "发布日期", "發布時間", "时间", "時間",
)  # fmt: skip
_FIRST = ["text1", "texte1", "text-a", "a", "sentence1", "document1", "source", "文本1"]
_SECOND = ["text2", "texte2", "text-b", "b", "sentence2", "document2", "target", "文本2"]
_LABEL = ["similar", "similaire", "label", "is-similar", "match", "same", "相似", "标签"]
_YES = ("true", "yes", "y", "similar", "oui", "vrai", "是", "相似")
_NO = ("false", "no", "n", "dissimilar", "different", "non", "faux", "否", "不相似")
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class LabelledPairs:
    pairs: list[tuple[str, str]]
    similar: list[bool]


def read_rows(
    file: InputFile, options: ReadOptions, warnings: list[Notice]
) -> list[Document | Notice]:
    """All of a table, or an InputError: half of one is never taken for the whole."""
    found: list[Document | Notice] = []

    def reject(line: int, cause: str) -> None:
        found.append(Notice(f"{file.path}, line {line}", cause))

    chosen = filter(None, [options.id_column, options.title_column, options.date_column])
    expected = [*_TEXT, *_ID, *_TITLE, *_DATE, *options.columns, *chosen]
    table, rows = _read(file, expected, options, reject)
    if not rows:
        return found or [Notice(file.path, "no row in this table")]
    id_ = _column(table, options.id_column, _ID, options.columns)
    title = _column(table, options.title_column, _TITLE, options.columns)
    date = _column(table, options.date_column, _DATE, options.columns)
    texts = _text_columns(table, rows[:_SAMPLE_ROWS], options.columns, [id_, title, date])
    days = _dates(file.path, rows, date, options.day_first, warnings)
    for row, day in zip(rows, days, strict=True):
        used = {*texts, id_, title, date if day else None}
        fields = {k: v for k, v in row.cells.items() if k not in used and v not in ("", None)}
        text = "\n\n".join(part for column in texts for part in _paragraphs(row, column))
        place = f"{file.path}, line {row.line}"
        found.append(Document(text, row.text(id_), row.text(title), day, fields, place))
    return found


def read_pairs(path: Path | str, options: ReadOptions) -> LabelledPairs:
    """A table with the columns `text1`, `text2` and `similar`."""
    table, rows = _read(input_file(path), [*_FIRST, *_SECOND, *_LABEL], options, None)
    first, second, label = (table.find(*names) for names in (_FIRST, _SECOND, _LABEL))
    if not (first and second and label and rows):
        raise InputError(f"{path}: needs the columns text1, text2 and similar, and some rows")
    found = LabelledPairs([], [])
    for row in rows:
        written = row.text(label)
        answer = {1: True, 0: False, None: _ANSWERS.get(column_key(written))}.get(
            read_integer(written)
        )
        if answer is None:
            cause = f"{label} must be 1 or 0, true or false, yes or no, not {written[:40]!r}"
            raise InputError(f"{path}, line {row.line}: {cause}")
        a, b = mend_unicode(row.text(first)), mend_unicode(row.text(second))
        if not (a.strip() and b.strip()):
            raise InputError(f"{path}, line {row.line}: one of the two texts is empty")
        found.pairs.append((a, b))
        found.similar.append(answer)
    return found


def _read(
    file: InputFile, expected: Iterable[str], options: ReadOptions, reject: Reject | None
) -> tuple[Table, list[Row]]:
    data = file.head(-1)
    if not data.startswith(_WORKBOOKS):
        text = decoded(file, data, options.encoding)
        is_one_row = _is_one_article(text, [*_TEXT, *options.columns])
        data = (f"[{text}]" if is_one_row else text).encode(errors="replace")
    mended = InputFile(file.path, len(data), lambda: io.BytesIO(data))
    with open_table(
        mended, expected, encoding="utf-8", sheet=options.sheet, reject=reject
    ) as table:
        return table, list(table.rows)


def _is_one_article(text: str, columns: Iterable[str]) -> bool:
    """A JSON object that has a text is the row, though it may also list comments or pictures."""
    try:
        found = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return False
    names = set(map(column_key, columns))
    return isinstance(found, dict) and any(
        column_key(name) in names and value and _is_prose(value) for name, value in found.items()
    )


def _is_prose(cell: object) -> bool:
    """JSON may give a text as the list of its paragraphs."""
    return all(isinstance(part, str) for part in (cell if isinstance(cell, list) else [cell]))


def _paragraphs(row: Row, column: str) -> Iterable[str]:
    cell = row.cells.get(column)
    parts = cell if isinstance(cell, list) and _is_prose(cell) else [row.text(column)]
    return filter(str.strip, parts)


def _column(
    table: Table, chosen: str | None, usual: Sequence[str], texts: Sequence[str]
) -> str | None:
    if chosen:
        return column_named(table.columns, chosen, table.path)
    found = table.find(*usual)
    return None if found == table.find(*texts) or len(table.columns) == 1 else found


def _text_columns(
    table: Table, sample: Sequence[Row], chosen: Sequence[str], others: Sequence[str | None]
) -> tuple[str, ...]:
    besides = list(filter(None, others))
    filled = (c for name in _TEXT if (c := table.find(name)) and any(r.text(c) for r in sample))
    if usual := next(filled, None):  # a summary beside the body is not the text
        besides = [c for c in table.columns if c not in (usual, f"{usual} (2)")]
    return find_columns(table, sample, chosen, besides).text


def _dates(
    path: str,
    rows: Sequence[Row],
    column: str | None,
    day_first: bool | None,
    warnings: list[Notice],
) -> list[str | None]:
    cells = [row.text(column) for row in rows]
    day_first = puts_day_first(cells) if day_first is None else day_first
    days = [iso_date(cell, day_first) if cell else None for cell in cells]
    unread = [(r, c) for r, c, day in zip(rows, cells, days, strict=True) if c.strip() and not day]
    for row, cell in unread:
        if is_ambiguous(cell):
            cause = f"the date {cell[:40]!r} reads in two ways; give --day-first or --month-first"
            raise InputError(f"{path}, line {row.line}: {cause}")
    if unread:
        row, cell = unread[0]
        more = f", nor are {len(unread) - 1:,} more" if len(unread) > 1 else ""
        cause = f"{cell[:40]!r} is not a date{more}; kept as the field {column!r}"
        warnings.append(Notice(f"{path}, line {row.line}", cause))
    return days
