"""What a user's Cypher may do: reach the graph, and nothing else.

Read mode alone stops writes, but not `LOAD CSV`, `SHOW SETTINGS` or most procedures. Both the
text and the plan are checked, since a plan does not list what runs inside an expression.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

import neo4j

from lexigraph import limits
from lexigraph.errors import InputError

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
_LISTED_RANGE = re.compile(r"(\bUNWIND\s+)?\brange\s*\(([^()]{0,200})", re.IGNORECASE)


def check_text(query: str, parameters: Mapping[str, Any]) -> None:
    limits.CYPHER_QUERY.check(len(query), "the query")
    code = _code(query)
    if not code.strip():
        raise InputError("the query is empty")
    depths = accumulate((sign in "([{") - (sign in ")]}") for sign in code)
    limits.CYPHER_DEPTH.check(max(depths), "the query")  # Neo4j's parser has no time limit
    _check_calls(code)
    # Neo4j counts neither the time nor the memory of a list that is built inside an expression.
    for is_unwound, bounds in _LISTED_RANGE.findall(code):
        numbers = [int(digits[:30]) for digits in re.findall(r"\b[0-9]+\b", bounds)]
        numbers += [parameters.get(name, 0) for name in re.findall(r"\$(\w+)", bounds)]
        if not is_unwound:
            largest = max((abs(n) for n in numbers if isinstance(n, int)), default=0)
            limits.CYPHER_RANGE.check(largest, "a range() outside UNWIND")


def only_creates(query: str) -> bool:
    """Whether a query that writes leaves what was there as it was."""
    return not _ALTERATION.search(_code(query))


def _code(query: str) -> str:
    """The query without its comments and strings, and with quoted names as plain ones."""

    def plain(quoted: re.Match[str]) -> str:
        return f" {re.sub(r'[^A-Za-z0-9.]', '_', quoted[1])} " if quoted[1] else " "

    decoded = _ESCAPE.sub(lambda code: chr(int(code[1], 16)) if code[1] else code[0], query)
    return _NOT_CODE.sub(plain, decoded)


def _check_calls(code: str) -> None:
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


def check_plan(summary: neo4j.ResultSummary, write: bool) -> None:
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
