"""CSV in its usual dialects, and plain lines, which are a table of one column."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain, islice

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.tables import header
from lexigraph.tables.header import Record
from lexigraph.tables.table import Reject, Table

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\uffff"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_LINES = 2000
_OPEN_QUOTE = "unexpected end of data"  # as the csv module words it

csv.field_size_limit(max(csv.field_size_limit(), limits.LINE.most))


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quote: str | None = '"'
    escape: str | None = None
    padded: bool = False  # a space follows each separator
    wrapped: bool = False  # a spreadsheet took whole rows for cells, and saved them in quotes

    def records(self, lines: Iterable[str], start: int = 1) -> Iterator[Record]:
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=self.escape,
            skipinitialspace=self.padded,
            strict=True,
        )
        line = start
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield line, self._unwrapped(cells) if self.wrapped else cells
                line = start + reader.line_num
        except csv.Error as error:
            raise _QuoteError(line, str(error)) from error

    def _unwrapped(self, cells: list[str]) -> list[str]:
        if len(cells) > 1:
            return cells
        inner = next(csv.reader(cells, delimiter=self.separator))
        is_sentence = "".join(inner[1:2]).startswith(" ")
        return cells if is_sentence else inner


class _QuoteError(Exception):
    def __init__(self, line: int, reason: str) -> None:
        self.line, self.at_end = line, reason == _OPEN_QUOTE

    def worded(self, path: str) -> InputError:
        cause = (
            "the file ends inside a quoted cell: it is truncated, or a quote is not closed"
            if self.at_end
            else 'a quote is not closed, or one inside a quoted cell is not doubled ("")'
        )
        return InputError(f"{path}, line {self.line}: {cause}")


@dataclass(frozen=True)
class _Trial:
    """The first lines of a file as one dialect reads them."""

    dialect: _Dialect
    records: list[Record]
    broken: bool  # by a misplaced quote

    @classmethod
    def of(cls, dialect: _Dialect, lines: Sequence[str]) -> "_Trial":
        records: list[Record] = []
        try:
            records.extend(dialect.records(lines))
        except _QuoteError as error:
            return cls(dialect, records, broken=not error.at_end)
        return cls(dialect, records, broken=False)

    def merit(self, expected: Set[str]) -> tuple[int, float, int] | None:
        """How well this reads as several columns, or None if it does not."""
        if not self.records:
            return None
        start, has_header = header.locate(self.records, expected)
        rows = [cells for _, cells in self.records[start:]]
        width = len(rows[0]) if has_header else Counter(map(len, rows)).most_common(1)[0][0]
        regular = sum(len(cells) == width for cells in rows) / len(rows)
        names = header.expected_names(rows[0], expected) if has_header else 0
        if width == 1:
            return None
        if names > 1:
            return names, regular, width
        divided = [cells for cells in rows if len(cells) > 1]
        terse = all(len(name.split()) <= 2 for name in rows[0])
        if self._is_prose(divided) and not (names and terse and regular > 0.9):
            return None
        enough = len(divided) > len(rows) / 2 if has_header else regular > 0.8 and len(rows) > 1
        return (names, regular, width) if enough else None

    def has_named_header(self, expected: Set[str]) -> bool:
        return bool(self.records and header.expected_names(self.records[0][1], expected))

    def is_plainly_a_table(self, expected: Set[str]) -> bool:
        """Rather than lines that each happen to have a comma."""
        first = self.records[header.locate(self.records, expected)[0]][1]
        numbered = all(cells[0].isdigit() for _, cells in self.records[1:])
        named = header.expected_names(first, expected) > 0
        return self.dialect.separator not in ",;" or numbered or named

    def _is_prose(self, rows: Sequence[list[str]]) -> bool:
        """Whether the separators are sentences' own commas and semicolons."""
        spaced = sum(cells[1].startswith(" ") for cells in rows)
        numbered = all(cells[0].strip().isdigit() for cells in rows[1:]) and len(rows) > 2
        return self.dialect.separator in ",;" and spaced > len(rows) / 2 and not numbered


def read(path: str, lines: Iterator[str], expected: Set[str], reject: Reject, plain: bool) -> Table:
    """`plain` says that the file's name promises no CSV: a lone column then keeps its quotes."""
    sample = list(islice(lines, _SAMPLE_LINES))
    declared = _SEPARATOR_LINE.fullmatch(sample[0]) if sample else None
    if declared:
        sample[0] = "\n"
    trial = _columns(sample, declared[1] if declared else _SEPARATORS, expected)
    if trial is None or (plain and not declared and not trial.is_plainly_a_table(expected)):
        trial = _one_column(sample, expected, plain)
    start, has_header = header.locate(trial.records, expected) if trial.records else (0, False)
    if plain and trial.dialect.separator == _NO_SEPARATOR:  # no title, and no guessed header
        start, has_header = 0, trial.has_named_header(expected)
    names = trial.records[start][1] if has_header else []
    header.note_guesses(path, trial.records[:start], names, expected)
    widths = Counter(len(cells) for _, cells in trial.records)
    width = len(names) or max(widths, key=widths.__getitem__, default=1)
    source = _Lines(chain(sample, lines))
    records = islice(trial.dialect.records(source), start + has_header, None)
    columns = header.column_names(names, width)
    fitted = _fitted(path, records, source, width, trial.dialect.separator, reject)
    separator = trial.dialect.separator if width > 1 else None
    return Table(path, columns, header.rows_under(names, columns, fitted), separator)


def _columns(sample: Sequence[str], separators: str, expected: Set[str]) -> _Trial | None:
    """The best reading of the sample as several columns."""
    text = "".join(sample)
    best: tuple[tuple[int, float, int], _Trial] | None = None
    for separator in filter(text.__contains__, separators.replace('"', "")):
        trial = _best_quoting(_Dialect(separator), sample, text, expected)
        merit = trial.merit(expected)
        if merit and (best is None or merit > best[0]):
            best = merit, trial
    return best[1] if best else None


def _best_quoting(usual: _Dialect, sample: Sequence[str], text: str, expected: Set[str]) -> _Trial:
    separator = usual.separator
    first = _Trial.of(usual, sample[:60])
    if first.records and first.merit(expected):
        names = first.records[header.locate(first.records, expected)[0]][1]
        usual = replace(usual, padded=all(name.startswith(" ") for name in names[1:]))
    dialects = [usual]
    if '\\"' in text or f"\\{separator}" in text:
        dialects.append(replace(usual, escape="\\"))
    if f"{separator}'" in text or f"'{separator}" in text:
        dialects.append(replace(usual, quote="'"))
    trials = [_Trial.of(dialect, sample) for dialect in dialects]
    if trials[0].broken:
        bare = _Trial.of(replace(usual, quote=None), sample)
        cells = [cell for _, row in bare.records for cell in row]
        quoted = any(cell.startswith('"') and cell.endswith('"') for cell in cells)
        if len({len(row) for _, row in bare.records}) == 1 and (separator == "\t" or not quoted):
            trials.append(bare)
    if any(len(cells) == 1 and separator in cells[0] for _, cells in trials[0].records):
        unwrapped = _Trial.of(replace(usual, wrapped=True), sample)
        if (unwrapped.merit(expected) or (0,))[0] > 1:
            trials.insert(1, unwrapped)
    if trials[-1].dialect.quote == "'" and _all_wrapped(trials[0], "'"):
        return trials[-1]
    return max(trials, key=lambda trial: (not trial.broken, trial.merit(expected) or (0, 0, 0)))


def _all_wrapped(trial: _Trial, quote: str) -> bool:
    return all(any(c[:1] == quote for c in cells) for _, cells in trial.records)


def _one_column(sample: Sequence[str], expected: Set[str], plain: bool) -> _Trial:
    quoted = _Trial.of(_Dialect(_NO_SEPARATOR), sample)
    if not quoted.broken and (quoted.has_named_header(expected) or not plain):
        return quoted
    return _Trial.of(_Dialect(_NO_SEPARATOR, quote=None), sample)


class _Lines:
    """Lines that remember whether the last one read stops short. A footer stands apart."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines, self.stops_short = lines, False

    def __iter__(self) -> Iterator[str]:
        previous = ""
        for line in self._lines:
            self.stops_short = not line.endswith(("\n", "\r")) and not previous.isspace()
            previous = line
            yield line


def _fitted(
    path: str, records: Iterator[Record], source: _Lines, width: int, separator: str, reject: Reject
) -> Iterator[Record]:
    """Records of at most `width` cells."""
    ragged = False
    try:
        for count, (line, cells) in enumerate(records):
            if len(cells) < width:
                if count and not ragged and source.stops_short:
                    cause = f"the file ends after {len(cells)} of {width} cells: it is truncated"
                    raise InputError(f"{path}, line {line}: {cause}")
                ragged = True
            elif len(cells) > width and header.filled(cells[width:]):
                if mended := _rejoined(cells, width, separator):
                    yield line, mended
                else:
                    advice = f"quote the cell that holds {separator!r}, or name every column"
                    reject(line, f"{len(cells)} cells for {width} columns: {advice}")
                continue
            yield line, cells[:width]
    except _QuoteError as error:
        raise error.worded(path) from error


def _rejoined(cells: Sequence[str], width: int, separator: str) -> list[str] | None:
    """Mend a sentence typed without quotes: its own commas are those that a space follows."""
    joined = [cells[0]]
    for cell in cells[1:]:
        if cell.startswith(" "):
            joined[-1] += separator + cell
        else:
            joined.append(cell)
    return joined if len(joined) == width else None
