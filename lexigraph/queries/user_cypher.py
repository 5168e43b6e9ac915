"""A user's own Cypher, which may reach the graph and nothing else.

Read mode alone stops writes, but not `LOAD CSV`, `SHOW SETTINGS` or most procedures. So both the
text and the plan are checked first: a plan does not list what runs inside an expression.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import neo4j
from neo4j.exceptions import (
    AuthError,
    BrokenRecordError,
    DatabaseUnavailable,
    Neo4jError,
)

from lexigraph import limits
from lexigraph.errors import InputError, LimitError
from lexigraph.queries.graph import Graph
from lexigraph.queries.json_values import JsonValues

PROCEDURES = (
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
)
_OWN_FUNCTIONS = re.compile(
    r"(?:date|duration|point|(?:local)?(?:date)?time|vector\.similarity)\.\w+", re.IGNORECASE
)
_REFUSED_OPERATORS = ("Load", "Show", "Terminate", "Administration")
_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")  # Neo4j decodes these before it reads a query
_NOT_CODE = re.compile(
    r"""//[^\r\n]*|/\*.*?(?:\*/|\Z)|'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|`((?:``|[^`])*+)`?""",
    re.DOTALL,
)
_GAP = r"[^\w.(),\[\]{}<>=+*/%^|&:;$!-]"  # whatever Neo4j may take for a space
_NAMESPACED_CALL = re.compile(rf"(?<!\w)(\w++(?:{_GAP}*+\.{_GAP}*+\w++)++){_GAP}*+(\(?)")
_LOAD_CSV = re.compile(rf"LOAD{_GAP}+CSV", re.IGNORECASE)
_ALTERATION = re.compile(r"\b(?:SET|DELETE|REMOVE)\b", re.IGNORECASE)
_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class CypherResult:
    """Rows in JSON's types. `changes` counts what a write did, such as `relationships_created`."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    changes: dict[str, int]


def run(graph: Graph, query: str, parameters: Mapping[str, Any], write: bool) -> CypherResult:
    limits.CYPHER_QUERY.check(len(query), "the query")
    if not query.strip():
        raise InputError("the query is empty")
    _check_code(_code(query))
    values = dict(parameters)
    with graph.session(default_access_mode=neo4j.READ_ACCESS) as session, _blaming_the_query():
        # On a line of its own, so that Neo4j's positions need only their line corrected.
        summary = session.run(_timed(f"EXPLAIN\n{query}"), values).consume()
    _check_plan(summary, write)
    mode = neo4j.READ_ACCESS if summary.query_type == "r" else neo4j.WRITE_ACCESS
    with (
        graph.session(default_access_mode=mode, fetch_size=_ROWS_AT_ONCE) as session,
        _blaming_the_query(),
    ):
        return _read(session.run(_timed(query), values))


def only_creates(query: str) -> bool:
    """Whether a query that writes leaves what was there as it was."""
    return not _ALTERATION.search(_code(query))


def _timed(query: str) -> neo4j.Query:
    return neo4j.Query(query, timeout=limits.CYPHER_TIME.most)


def _code(query: str) -> str:
    """The query without its comments and strings, and with quoted names as plain ones."""

    def plain(quoted: re.Match[str]) -> str:
        return f" {re.sub(r'[^A-Za-z0-9.]', '_', quoted[1])} " if quoted[1] else " "

    decoded = _ESCAPE.sub(lambda code: chr(int(code[1], 16)) if code[1] else code[0], query)
    return _NOT_CODE.sub(plain, decoded)


def _check_code(code: str) -> None:
    if _LOAD_CSV.search(code):
        raise InputError("LOAD CSV is not allowed; `lexigraph import relations` reads a table")
    for written, is_called in _NAMESPACED_CALL.findall(code):
        name = re.sub(_GAP, "", written)
        if is_called and not _OWN_FUNCTIONS.fullmatch(name):
            _check_procedure(name)


def _check_procedure(name: str) -> None:
    if name not in PROCEDURES:
        raise InputError(
            f"{name[:60]} is not allowed; a query may call Cypher's own functions, "
            f"and {', '.join(PROCEDURES)}"
        )


def _check_plan(summary: neo4j.ResultSummary, write: bool) -> None:
    for operator in _operators(summary.plan or {}):
        if operator["operatorType"].startswith(_REFUSED_OPERATORS):
            raise InputError("the query reaches beyond the graph; use Browser for that")
        if operator["operatorType"].startswith("ProcedureCall"):
            _check_procedure(operator["args"].get("Details", "").partition("(")[0])
    if summary.query_type not in ("r", "w", "rw") or not summary.plan:
        raise InputError("the query changes the schema or the server; use Browser for that")
    if summary.query_type != "r" and not write:
        raise InputError("the query writes; only `lexigraph cypher --write` may")


def _operators(plan: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    pending = [plan] if plan else []
    while pending:
        yield (operator := pending.pop())
        pending += operator.get("children", ())


def _read(result: neo4j.Result) -> CypherResult:
    """A write is carried out whole, however few of its rows are kept."""
    columns, rows, values = list(result.keys()), [], JsonValues()
    is_cut = False
    for record in islice(result, limits.CYPHER_ROWS.most + 1):
        row = None if len(rows) == limits.CYPHER_ROWS.most else values.row(record)
        if is_cut := row is None:
            break
        rows.append(row)
    counters = vars(result.consume().counters).items()
    changes = {name: count for name, count in counters if type(count) is int and count}
    return CypherResult(columns, rows, is_cut, changes)


@contextmanager
def _blaming_the_query() -> Iterator[None]:
    try:
        yield
    except (AuthError, DatabaseUnavailable):
        raise
    except Neo4jError as error:
        raise _fault(error.code or "", error.message or "") from error
    except BrokenRecordError as error:
        raise InputError(f"a value of the result cannot be read: {error.__cause__}") from error
    except (OverflowError, RecursionError, TypeError) as error:
        raise InputError(f"a value is too large, too deep or of no Neo4j type: {error}") from error


def _fault(code: str, message: str) -> InputError:
    if "TimedOut" in code:
        return LimitError(f"the query is past the limit of {limits.CYPHER_TIME.most} seconds")
    if "Memory" in code:
        return LimitError("the query is past Neo4j's limit of memory for a transaction")
    first_line = message.strip().partition("\n")[0] or code
    place = re.search(r"\(line (\d+), column (\d+) \(offset: \d+\)\)", first_line)
    if not place:
        return InputError(first_line[:300])
    cause = first_line[: place.start()].strip()
    cause = cause if len(cause) <= 200 else f"{cause[:200]}…"
    return InputError(f"line {max(1, int(place[1]) - 1)}, column {place[2]}: {cause}")
