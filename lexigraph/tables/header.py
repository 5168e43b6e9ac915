"""Finds the header among a grid's first rows, and turns the rows under it into a table."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from statistics import median_high

from lexigraph.tables.table import Row, column_key, unnamed

Record = tuple[int, list[str]]  # a line number, and the cells that start on it

_TITLE_ROWS = 30
_LONGEST_NAME = 300
_FIGURE = re.compile(r"[-+]?\d[\d\s.,:/+TZ-]*(?:[AP]M|UTC)?")  # a number or a date

log = logging.getLogger(__name__)


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def expected_names(cells: Sequence[str], expected: Set[str]) -> int:
    return len({column_key(cell) for cell in cells if len(cell) <= _LONGEST_NAME} & expected)


def locate(records: Sequence[Record], expected: Set[str]) -> tuple[int, bool]:
    """The index of the first record that is no title, and whether it is a header."""
    rows = [cells for _, cells in records]
    usual = median_high(map(filled, rows))
    least = 1 if usual == 1 else max(2, usual // 2 + 1)
    first_wide = next(index for index, cells in enumerate(rows) if filled(cells) >= least)
    named = _named_header(records, expected, min(usual, 2))
    if named is not None:
        return named, True
    if usual == 1:
        wide = filled(rows[0]) > 1  # names above columns that are mostly left empty
        return 0, _reads_as_header(rows[0], rows[1:]) if wide else _asks_a_question(rows)
    if first_wide < min(_TITLE_ROWS, len(rows) - 1) and _reads_as_header(
        rows[first_wide], rows[first_wide + 1 :]
    ):
        return first_wide, True
    return 0, False


def _named_header(records: Sequence[Record], expected: Set[str], least: int) -> int | None:
    """The row with most of the expected names, if what stands above it can be a title."""
    counts = [
        expected_names(cells, expected) if filled(cells) + _has_index(cells) >= least else 0
        for _, cells in records[:_TITLE_ROWS]
    ]
    best = counts.index(max(counts))
    if not counts[best]:
        return None
    line, cells = records[best]
    if counts[best] == 1 and any(map(_is_figure, cells)) and not _is_numbered(cells):
        return None
    narrower = all(filled(above) < filled(cells) for _, above in records[:best])
    set_apart = 0 < best <= 3 and line > records[best - 1][0] + 1
    lone_title = best == 1 and filled(cells) == 1
    return best if counts[best] > 1 or narrower or set_apart or lone_title else None


def _has_index(cells: Sequence[str]) -> bool:
    """Whether a header starts with the nameless index that pandas and R write."""
    return len(cells) == 2 and not cells[0]


def _asks_a_question(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a lone column is a survey's question above its answers."""
    asking = ["".join(cells).rstrip().endswith(("?", ":")) for cells in rows]
    return asking[0] and len(rows) > 2 and sum(asking[1:]) < len(rows) / 20


def _is_numbered(cells: Sequence[str]) -> bool:
    """Whether the figures of a row follow its names, as years or question numbers do."""
    return not _is_figure(cells[0]) and all(_is_figure(c) or _is_label(c) for c in cells)


def _reads_as_header(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    above_figures = []
    for position, cell in enumerate(cells):
        column = [row[position] for row in below[:50] if filled(row[position : position + 1])]
        if column and sum(map(_is_figure, column)) > 0.8 * len(column):
            above_figures.append(cell)
    if above_figures:
        return not all(map(_is_figure, above_figures))
    repeated = any(a and a == b for row in below[:50] for a, b in zip(cells, row, strict=False))
    return not repeated and all(map(_is_label, cells))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip()))


def _is_label(cell: str) -> bool:
    """A few words, or a survey's question."""
    name = cell.strip()
    return name.endswith(("?", ":")) or (len(name.split()) <= 4 and not name.endswith((".", "!")))


def column_names(header: Sequence[str], width: int) -> tuple[str, ...]:
    """Distinct names: a second `text` becomes `text (2)`."""
    names: dict[str, None] = {}
    for position in range(width):
        given = " ".join(header[position].split()) if position < len(header) else ""
        name = base = given or unnamed(position)
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return tuple(names)


def note_guesses(
    path: str, titles: Sequence[Record], names: Sequence[str], expected: Set[str]
) -> None:
    """Say which lines were set aside, unless they are plainly the header."""
    if titles:
        log.info("%s: took what stands down to line %d for a title", path, titles[-1][0])
    if names and not expected_names(names, expected):
        log.info("%s: took %r for the header", path, ", ".join(filter(None, names))[:100])


def rows_under(
    header: Sequence[str], columns: Sequence[str], records: Iterable[Record]
) -> Iterator[Row]:
    """Rows by column name. A header that comes again, as in files joined end to end, is dropped."""
    for line, cells in records:
        if cells != header:
            yield Row(line, dict(zip(columns, cells, strict=False)))
