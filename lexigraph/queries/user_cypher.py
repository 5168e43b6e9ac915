"""Runs a user's own Cypher, within limits of time, rows and memory."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import AuthError, BrokenRecordError, DatabaseUnavailable, Neo4jError

from lexigraph import limits
from lexigraph.errors import InputError, LimitError, UnavailableError
from lexigraph.queries import cypher_guard
from lexigraph.queries.graph import Graph
from lexigraph.queries.json_values import JsonValues

_ROWS_AT_ONCE = 500
_GRACE_SECONDS = 3  # Neo4j looks for overdue transactions every two seconds
Value = TypeVar("Value")


@dataclass(frozen=True)
class CypherResult:
    """Rows in JSON's types. `changes` counts what a write did, such as `relationships_created`."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    changes: dict[str, int]


def run(graph: Graph, query: str, parameters: Mapping[str, Any], write: bool) -> CypherResult:
    """A write is one transaction: it is carried out whole, or not at all."""
    cypher_guard.check_text(query, parameters)
    graph.connect()
    seconds = limits.CYPHER_TIME.most

    def execute(text: str, mode: str, read: Callable[[neo4j.Result], Value]) -> Value:
        with (
            graph.session(default_access_mode=mode, fetch_size=_ROWS_AT_ONCE) as session,
            _blaming_the_query(seconds),
            session.begin_transaction(timeout=seconds) as transaction,
        ):
            return read(transaction.run(text, dict(parameters)))

    # EXPLAIN has a line of its own, so that the columns in Neo4j's messages stay right.
    plan = _in_time(
        partial(execute, f"EXPLAIN\n{query}", neo4j.READ_ACCESS, neo4j.Result.consume), seconds
    )
    cypher_guard.check_plan(plan, write)
    mode = neo4j.READ_ACCESS if plan.query_type == "r" else neo4j.WRITE_ACCESS
    try:
        return _in_time(partial(execute, query, mode, _read), seconds)
    except UnavailableError:
        if graph.server and _ran_out_of_memory(graph):
            graph.server.start()
            raise LimitError("the query took all of Neo4j's memory; Neo4j was restarted") from None
        raise


def read(
    graph: Graph, query: str, parameters: Mapping[str, Any], seconds: int
) -> list[neo4j.Record]:
    """In read mode and in one round trip, for a query whose parts have been checked before."""

    def execute() -> list[neo4j.Record]:
        with (
            graph.session(default_access_mode=neo4j.READ_ACCESS) as session,
            _blaming_the_query(seconds),
        ):
            return list(session.run(neo4j.Query(query, timeout=seconds), dict(parameters)))

    graph.connect()
    return _in_time(execute, seconds)


def check_plan(graph: Graph, query: str, parameters: Mapping[str, Any]) -> None:
    """Refuse a query that does more than read the graph, without running it."""
    with (
        graph.session(default_access_mode=neo4j.READ_ACCESS) as session,
        _blaming_the_query(limits.CYPHER_TIME.most),
    ):
        plan = session.run(f"EXPLAIN\n{query}", dict(parameters)).consume()
    if plan.query_type != "r":
        raise InputError("its Cypher may only read")
    cypher_guard.check_plan(plan, write=False)


def _in_time(work: Callable[[], Value], seconds: int) -> Value:
    """Neo4j cannot interrupt a single expression, so the caller stops waiting by itself."""
    outcome: Future[Value] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    try:
        return outcome.result(seconds + _GRACE_SECONDS)
    except TimeoutError:
        raise _fault("TimedOut", "", seconds) from None


def _ran_out_of_memory(graph: Graph) -> bool:
    last_words = (graph.settings.folder("logs") / "neo4j.log").read_bytes()[-500:]
    return b"Terminating due to java.lang.OutOfMemoryError" in last_words


def _read(result: neo4j.Result) -> CypherResult:
    columns, values = list(result.keys()), JsonValues()
    rows: list[list[Any]] = []
    is_cut = False
    for record in result:
        row = values.row(record) if len(rows) < limits.CYPHER_ROWS.most else None
        if row is None:
            is_cut = True
            break
        rows.append(row)
    counters = vars(result.consume().counters).items()
    changes = {name: count for name, count in counters if type(count) is int and count}
    return CypherResult(columns, rows, is_cut, changes)


@contextmanager
def _blaming_the_query(seconds: int) -> Iterator[None]:
    try:
        yield
    except (AuthError, DatabaseUnavailable):
        raise
    except Neo4jError as error:
        raise _fault(error.code or "", error.message or "", seconds) from error
    except BrokenRecordError as error:
        raise InputError(f"a value of the result cannot be read: {error.__cause__}") from error
    except (OverflowError, RecursionError, TypeError) as error:
        raise InputError(f"a value is too large, too deep or of no Neo4j type: {error}") from error


def _fault(code: str, message: str, seconds: int) -> InputError:
    if "TimedOut" in code:
        return LimitError(f"the query is past the limit of {seconds} seconds")
    if "Memory" in code:
        return LimitError("the query is past Neo4j's limit of memory for a transaction")
    first_line = message.strip().partition("\n")[0] or code
    place = re.search(r"\(line (\d+), column (\d+) \(offset: \d+\)\)", first_line)
    if not place:
        return InputError(first_line[:300])
    cause = first_line[: place.start()].strip()
    cause = cause if len(cause) <= 200 else f"{cause[:200]}…"
    return InputError(f"line {max(1, int(place[1]) - 1)}, column {place[2]}: {cause}")
