"""`lexigraph import` and `lexigraph sources`."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson, Encoding
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph

if TYPE_CHECKING:
    from lexigraph.importers.pipeline import ImportReport
    from lexigraph.importers.sources import Source

app = typer.Typer(help="List and remove imported sources.", no_args_is_help=True)
log = logging.getLogger(__name__)


def import_source(
    format: Annotated[
        str,
        typer.Argument(
            help="jeuxdemots, wordnet, omw, wordnet-ic, dbpedia, wikipedia, rdf, relations "
            "or geobase."
        ),
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files or folders, compressed or not. With none, it is downloaded."),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The source's name. Default: after the format and files."
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The terms' language, if not the usual one.")
    ] = None,
    encoding: Encoding = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import a lexical network, replacing the last import of that source.

    Example: lexigraph import jeuxdemots dump.txt.zip
    """
    with Lexigraph() as lexigraph:
        report = lexigraph.import_source(
            format, *paths or [], source=source, lang=lang, encoding=encoding, dry_run=dry_run
        )
    if as_json:
        print_json(report)
    else:
        print_report(report)


def print_report(report: ImportReport) -> None:
    verb = "Would import" if report.changes else "Imported"
    print(
        f"{verb} {printable(report.source)}: {report.nodes:,} nodes, "
        f"{report.relations:,} relations, {report.rejected:,} rejected."
    )
    if report.skipped:
        print(f"Skipped {report.skipped:,} relations of the source's service nodes.")
    for rejection in report.rejected_lines:
        print(printable(f"  {rejection}"))
    if report.rejected > len(report.rejected_lines):
        print(f"  All are listed in {report.rejected_file}")
    if changes := report.changes:
        print(
            f"{changes.added:,} added, {changes.removed:,} removed, "
            f"{changes.reweighted:,} reweighted."
        )
        rows = [
            (c.change, c.source, c.relation, c.target, f"{c.weight:g}") for c in changes.examples
        ]
        print_table([""] * 5, rows, header=False)


def refresh(as_json: AsJson = False) -> None:
    """Take in edits made in Neo4j Browser, by working out the derived data again."""
    with Lexigraph() as lexigraph:
        refreshed = lexigraph.refresh()
    if as_json:
        print_json(refreshed)
    else:
        print(f"Refreshed: {refreshed.neighbourhoods:,} neighbourhoods had changed.")


@app.command("list")
def list_sources(as_json: AsJson = False) -> None:
    """List the sources, with their size and licence."""
    with Lexigraph() as lexigraph:
        sources = lexigraph.sources.list()
    if as_json:
        print_json(sources)
    elif not sources:
        print("No source yet. `lexigraph import wordnet` brings one.")
    else:
        print_table(
            ["Name", "State", "Languages", "Nodes", "Relations", "Licence", "Credit"],
            [
                (
                    s.name,
                    _state(s),
                    " ".join(s.languages),
                    s.nodes,
                    s.relations,
                    s.licence,
                    s.credit,
                )
                for s in sources
            ],
        )


@app.command()
def remove(name: str) -> None:
    """Remove what a source brought. Other sources and debates are not touched."""
    with Lexigraph() as lexigraph:
        lexigraph.sources.remove(name)
    log.info("Removed %s.", name)


def _state(source: Source) -> str:
    if source.state == "ready":
        return "ready"
    return "unfinished; the last import is in use" if source.in_use else "unfinished, unused"
