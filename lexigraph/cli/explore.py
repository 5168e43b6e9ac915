"""`lexigraph term`, `path`, `activate`, `cypher` and `export`."""

import json
import logging
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from lexigraph.cli.options import AsJson, Lang
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError

Word = Annotated[str, typer.Argument(metavar="WORD", show_default=False)]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="RELATION", help="Keep to this relation. May be repeated."),
]
Limit = Annotated[int, typer.Option(metavar="N", help="How many to show at most.")]
log = logging.getLogger(__name__)


def term(
    name: Word,
    lang: Lang = None,
    types: Types = None,
    direction: Annotated[str, typer.Option(metavar="WAY", help="out, in or both.")] = "out",
    limit: Limit = 30,
    offset: Annotated[int, typer.Option(metavar="N", help="How many to skip.")] = 0,
    as_json: AsJson = False,
) -> None:
    """List a term's relationships, heaviest first.

    Example: lexigraph term chat --type is_a
    """
    with Lexigraph() as lexigraph:
        page = lexigraph.explorer.term(
            name, lang, types, direction=direction, limit=limit, offset=offset
        )
    if as_json:
        return print_json(page)
    rows = [
        (f"-{r.type}->" if r.outgoing else f"<-{r.type}-", r.target, _number(r.weight), r.source)
        for r in page.relations
    ]
    print_table(["Relation", "Target", "Weight", "Source"], rows)
    return log.info("%s of the %s of %s.", f"{len(rows):,}", f"{page.total:,}", page.id)


def path(
    a: Word,
    b: Word,
    lang: Lang = None,
    types: Types = None,
    limit: Limit = 5,
    as_json: AsJson = False,
) -> None:
    """Show the best paths between two terms.

    Example: lexigraph path dog cat
    """
    with Lexigraph() as lexigraph:
        paths = lexigraph.explorer.paths(a, b, lang, types, limit)
    if as_json:
        print_json({"paths": paths})
    elif not paths:
        log.info("No path joins them, or only far-fetched ones.")
    else:
        for found in paths:
            print(f"{found.score:.3f}  {printable(str(found))}")


def activate(
    terms: Annotated[list[str], typer.Argument(metavar="WORD...", show_default=False)],
    lang: Lang = None,
    types: Types = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """Show what some terms bring to mind.

    Example: lexigraph activate avocat salade
    """
    with Lexigraph() as lexigraph:
        active = lexigraph.explorer.activate(terms, lang, types, limit)
    if as_json:
        print_json({"terms": active})
    else:
        print_table(["Term", "Activation"], [(each.term, each.activation) for each in active])


def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="Or - to read standard input.")],
    parameters: Annotated[
        list[str] | None,
        typer.Option("--param", metavar="NAME=VALUE", help="JSON, or else text. May be repeated."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow it to change the graph.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run a Cypher query on the graph.

    Example: lexigraph cypher "MATCH (s:Source) RETURN s.name, s.relations"
    """
    values = dict(map(_parameter, parameters or ()))
    text = sys.stdin.read() if query == "-" else query
    with Lexigraph() as lexigraph:
        result = lexigraph.explorer.cypher(text, values, write=write)
    if as_json:
        print_json(result)
    elif result.columns:
        print_table(result.columns, [list(map(_cell, row)) for row in result.rows])
    if result.truncated:
        log.warning("the result is cut after %s rows", f"{len(result.rows):,}")
    if write:
        counts = (f"{name.replace('_', ' ')}: {n:,}" for name, n in result.changes.items())
        log.info("%s.", ", ".join(counts).capitalize() or "Nothing changed")


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A name in .csv or .graphml.")],
    source: Annotated[str | None, typer.Option(metavar="NAME", help="A whole source.")] = None,
    around: Annotated[str | None, typer.Option(metavar="WORD", help="A neighbourhood.")] = None,
    depth: Annotated[int, typer.Option(metavar="N", help="The neighbourhood's steps.")] = 1,
    lang: Lang = None,
    types: Types = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a source or a term's neighbourhood to a file.

    Example: lexigraph export dog.graphml --around dog --depth 2
    """
    with Lexigraph() as lexigraph:
        if around is not None and source is None:
            part = lexigraph.explorer.export_neighbourhood(around, lang, types, depth)
        elif source is not None and (around, lang, types or None, depth) == (None, None, None, 1):
            part = lexigraph.explorer.export_source(source)
        else:
            raise InputError("give --source NAME alone, or --around WORD with its options")
        exported = part.save(file, overwrite=overwrite)
    if as_json:
        print_json(exported)
    else:
        print(f"Wrote {exported.relations:,} relations among {exported.nodes:,} nodes.")


def _number(weight: float) -> float:
    return int(weight) if float(weight).is_integer() else weight


def _parameter(written: str) -> tuple[str, Any]:
    name, is_given, value = written.partition("=")
    if not is_given:
        raise InputError(f"--param {written[:40]!r} is not NAME=VALUE")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value


def _cell(value: Any) -> str:
    """Numbers stay as they are: a query's may be years, ids or very small."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
