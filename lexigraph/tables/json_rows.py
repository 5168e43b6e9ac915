"""JSON Lines, and JSON documents that hold one list of rows."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lexigraph.errors import InputError
from lexigraph.tables.table import Reject, Row, Table, unnamed

_SAMPLE_ROWS = 2000
_GAP = re.compile(r"[\s,]*")
_LIST_OF_OBJECTS = re.compile(r'"\s*:\s*(?=\[\s*\{)')


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def is_json(first_line: str) -> bool:
    """Tells `{"text": ...` and `[` from a sentence such as `[Edited] I agree`."""
    return bool(re.match(r'\s*(\{\s*("|$)|\[\s*([{"]|$))', first_line))


def read(path: str, lines: Iterator[str], reject: Reject) -> Table:
    start = list(islice(lines, _SAMPLE_ROWS))
    written = [line.strip() for line in start if line.strip()]
    several = len(written) > 1 or ".jsonl" in path.lower()
    by_line = several and any(map(_is_value, written[:2])) and written[0][0] != "["
    every_line = chain(start, lines)
    items = _by_line(every_line, reject) if by_line else _in_document(path, "".join(every_line))
    rows = _rows(items, reject)
    sample = list(islice(rows, _SAMPLE_ROWS))
    columns = dict.fromkeys(column for row in sample for column in row.cells)
    return Table(path, tuple(columns), chain(sample, rows))


def _is_value(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _by_line(lines: Iterable[str], reject: Reject) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                item = _DECODER.decode(line.removeprefix("\ufeff"))
            except (ValueError, RecursionError) as error:
                reject(number, _cause(error))
            else:
                yield number, item


def _in_document(path: str, text: str) -> Iterator[tuple[int, Any]]:
    """The items of an array, of an object's only list of rows, or objects laid end to end."""
    position = _skip(text, 0)
    line, counted = 1, 0
    try:
        if text.startswith("{", position):
            position = _wrapped_list(text, position) or position
        in_array = text.startswith("[", position)
        position = _skip(text, position + in_array)
        while not text.startswith("]", position) if in_array else position < len(text):
            line, counted = line + text.count("\n", counted, position), position
            item, end = _DECODER.raw_decode(text, position)
            yield line, item
            position = _skip(text, end)
        if text.lstrip().startswith("[") and text[position + 1 :].strip():
            raise json.JSONDecodeError("more follows the array", text, _skip(text, position + 1))
    except (ValueError, RecursionError) as error:
        place = getattr(error, "lineno", line)
        raise InputError(f"{path}, line {place}: {_cause(error)}") from error


def _wrapped_list(text: str, start: int) -> int | None:
    """Where the rows start in a document such as `{"comments": [{...}]}`."""
    document, end = _DECODER.raw_decode(text, start)
    lists = [v for v in document.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    if len(lists) != 1 or text[end:].strip():
        return None
    starts = (match.end() for match in _LIST_OF_OBJECTS.finditer(text))
    return next((at for at in starts if _DECODER.raw_decode(text, at)[0] == lists[0]), None)


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return (
            f"not valid JSON, or truncated ({error.msg.removesuffix(' at')}, column {error.colno})"
        )
    return "the JSON is nested too deeply, or a number is too long"


def _rows(items: Iterable[tuple[int, Any]], reject: Reject) -> Iterator[Row]:
    spellings: dict[str, str] = {}  # so that `Text` in one row is the `text` of another
    for line, item in items:
        if isinstance(item, str):
            item = {unnamed(0): item}
        if not isinstance(item, dict):
            reject(line, "a row must be a JSON object or a string")
            continue
        cells: dict[str, Any] = {}
        for name, value in _flattened(item):
            usual = spellings.setdefault(name.strip().casefold(), name)
            cells[name if usual in cells or usual in item else usual] = value
        if any(value not in (None, "") for value in cells.values()):
            yield Row(line, cells)


def _flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested objects become columns such as `author/name`, as in Decidim's CSV."""
    for name, value in item.items():
        if isinstance(value, dict) and prefix.count("/") < 4:
            yield from _flattened(value, f"{prefix}{name}/")
        else:
            yield prefix + name, value
