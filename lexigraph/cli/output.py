"""Results go to standard output; messages and progress go to standard error."""

from __future__ import annotations

import dataclasses
import io
import json
import logging
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from lexigraph import progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_SECONDS_BEFORE_A_LOGGED_STEP = 2
_bars_lock = threading.Lock()


def printable(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


@cache
def console(stderr: bool = False) -> Console:
    """A console that reads no markup in what it prints."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 120
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def print_json(result: Any) -> None:
    """Print a result made of dataclasses, mappings and lists."""
    text = json.dumps(result, default=_as_json, ensure_ascii=False, allow_nan=False)
    print(_CONTROLS.sub(lambda controls: json.dumps(controls[0])[1:-1], text))


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], header: bool = True
) -> None:
    from rich.table import Table

    rows = list(rows)
    table = Table(box=None, pad_edge=False, show_header=header)
    for position, column in enumerate(columns):
        is_numeric = any(type(row[position]) in (int, float) for row in rows)
        table.add_column(
            printable(column), justify="right" if is_numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_as_cell, row))
    console().print(table)


def show_messages_and_progress() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to ANSI
    logger = logging.getLogger("lexigraph")
    logger.setLevel(logging.INFO)
    logger.handlers = [_Messages()]
    logging.getLogger("neo4j").addHandler(logging.NullHandler())  # our own error says it once
    progress.show_with(_bar if sys.stderr.isatty() else _logged_step)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + printable(record.getMessage()), file=sys.stderr)


def _as_json(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return str(value)


def _as_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else f"{value:,}" if type(value) is int else printable(str(value))


@cache
def _bars() -> Progress:
    from rich import progress as bars

    return bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


@contextmanager
def _bar(description: str, total: float | None) -> Iterator[progress.Advance]:
    with _bars_lock:
        bars = _bars()
        task = bars.add_task(printable(description), total=total)
        bars.start()
    try:
        yield lambda amount: bars.advance(task, amount)
    finally:
        with _bars_lock:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()


@contextmanager
def _logged_step(description: str, total: float | None) -> Iterator[progress.Advance]:
    """With no terminal, a step that takes a while gets one line."""
    log = logging.getLogger(__name__)
    timer = threading.Timer(_SECONDS_BEFORE_A_LOGGED_STEP, log.info, ["%s…", description])
    timer.daemon = True
    timer.start()
    try:
        yield lambda amount: None
    finally:
        timer.cancel()
