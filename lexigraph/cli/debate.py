"""`lexigraph debate`."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.debate_output import print_evaluation, print_findings
from lexigraph.cli.options import AsJson, Encoding, Lang, Sheet
from lexigraph.cli.output import print_json, print_table
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError

if TYPE_CHECKING:
    from lexigraph.services.debates.results import Analysis

_MOST_PRINTED = 2000

app = typer.Typer(help="Analyse, export and evaluate debates.", no_args_is_help=True)
log = logging.getLogger(__name__)

Column = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="The column of texts, by name or number. Repeat to join."),
]
By = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="Cross the themes with this column. It can be repeated."),
]
Themes = Annotated[
    int | None, typer.Option(metavar="N", help="How many themes. Found when left out.")
]
WithNames = Annotated[bool, typer.Option("--with-names", help="Show the authors in the report.")]


@app.command()
def analyse(
    file: Annotated[
        Path, typer.Argument(help="A Polis or Decidim export, CSV, Excel, JSON Lines or lines.")
    ],
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="The debate to make or update. Default: the file's name."
        ),
    ] = None,
    column: Column = None,
    separately: Annotated[
        bool, typer.Option("--separately", help="Make a debate of each --column.")
    ] = False,
    group_by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Make a debate of each of its values.")
    ] = None,
    by: By = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page to hand round.")
    ] = None,
    with_names: WithNames = False,
    themes: Themes = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="best (for a new debate), lexical or paper.")
    ] = None,
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Store a debate, and show its themes and each contribution's neighbours.

    Example: lexigraph debate analyse comments.csv --report debate.html
    """
    with Lexigraph() as lexigraph:
        whole = lexigraph.insights.analyse(
            file,
            name,
            column,
            lang,
            method,
            group_by=group_by,
            separately=separately,
            by=by,
            themes=themes,
            encoding=encoding,
            sheet=sheet,
            report=report,
            with_names=with_names,
        )
    if as_json:
        print_json(whole.as_json())
    for findings in whole.parts:
        if not as_json:
            print_findings(findings, _MOST_PRINTED // len(whole.parts))
        log.info("%s", _summary(findings.analysis))
    if whole.parts[0].part:
        log.info("`debate export` and `debate remove` take them together as %r.", whole.name)
    if themes:
        log.info("To export these themes, give `debate export` the same --themes.")
    if report:
        log.info("The report is %s", report.resolve())


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="A debate, or an analysis by groups.")],
    file: Annotated[
        Path | None, typer.Argument(help="A .csv, .xlsx or .html file. Default: standard output.")
    ] = None,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="csv, xlsx or html, if no suffix says it.")
    ] = None,
    by: By = None,
    themes: Themes = None,
    with_names: WithNames = False,
) -> None:
    """Give back a debate's rows with their themes, or write its report.

    Example: lexigraph debate export comments themes.xlsx
    """
    with Lexigraph() as lexigraph:
        insights = lexigraph.insights
        if file:
            insights.save_export(name, file, format, by=by, themes=themes, with_names=with_names)
            log.info("Wrote %s", file.resolve())
            return
        if sys.stdout.isatty():
            raise InputError("name a file to write, such as themes.xlsx, or redirect the output")
        found = insights.export(name, format or "csv", by=by, themes=themes, with_names=with_names)
    sys.stdout.buffer.write(found.content)


@app.command()
def evaluate(
    file: Annotated[Path, typer.Argument(help="A table of texts and their themes, joined by |.")],
    column: Column = None,
    labels: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of themes. Default: theme.")
    ] = None,
    group_by: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="The column that tells debates apart. Default: debate."
        ),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="best, lexical or paper. Default: all three."),
    ] = None,
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score the methods against your own themes. Nothing is stored.

    Example: lexigraph debate evaluate labelled.csv
    """
    with Lexigraph() as lexigraph:
        evaluation = lexigraph.insights.evaluate(
            file,
            column,
            lang,
            method,
            labels=labels,
            group_by=group_by,
            encoding=encoding,
            sheet=sheet,
        )
    if as_json:
        print_json(evaluation)
    else:
        print_evaluation(evaluation)


@app.command("list")
def list_debates(as_json: AsJson = False) -> None:
    """List the stored debates."""
    with Lexigraph() as lexigraph:
        debates = lexigraph.debates.list()
    if as_json:
        print_json(debates)
    elif not debates:
        print("No debate yet. `lexigraph debate analyse FILE` stores one.")
    else:
        rows = [(debate.name, debate.lang, debate.method, debate.size) for debate in debates]
        print_table(["Name", "Language", "Method", "Contributions"], rows)


@app.command()
def remove(name: str) -> None:
    """Delete a debate, or those of an analysis by groups, with its contributions and themes."""
    with Lexigraph() as lexigraph:
        lexigraph.insights.remove(name)
    log.info("Removed %s.", name)


def _summary(analysis: Analysis) -> str:
    debate, changes = analysis.debate, analysis.changes
    counts = {kind: count for kind, count in vars(changes).items() if count and kind != "total"}
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
    said = f"Stored as {debate.name!r} ({debate.lang}, {debate.method}): {parts}."
    if analysis.hidden:
        said += f" Rejected by a moderator and left out: {analysis.hidden:,}."
    return said
