"""`lexigraph debate`."""

from __future__ import annotations

import logging
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson, Encoding, Lang
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph

if TYPE_CHECKING:
    from lexigraph.services.debates.results import Analysis

_NEIGHBOURS_PRINTED = 3
_MOST_PRINTED = 2000

app = typer.Typer(help="Analyse, list and remove debates.", no_args_is_help=True)
log = logging.getLogger(__name__)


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
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="The column of texts, by name or number. Repeat to join."
        ),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page to hand round.")
    ] = None,
    with_names: Annotated[
        bool, typer.Option("--with-names", help="Show the authors in the report.")
    ] = False,
    themes: Annotated[
        int | None, typer.Option(metavar="N", help="How many themes. Found when left out.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="best (for a new debate), lexical or paper.")
    ] = None,
    lang: Lang = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The workbook's sheet. Found when left out.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Store a debate, and show its themes and each contribution's neighbours.

    Example: lexigraph debate analyse comments.csv --report debate.html
    """
    with Lexigraph() as lexigraph:
        analysis = lexigraph.debates.analyse(
            file,
            name,
            column,
            lang,
            method,
            themes=themes,
            encoding=encoding,
            sheet=sheet,
            report=report,
            with_names=with_names,
        )
    if as_json:
        print_json(analysis.as_json())
    else:
        print_neighbours(analysis)
        print_themes(analysis)
    log.info(_summary(analysis))
    if report:
        log.info("The report is %s", report.resolve())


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
    """Delete a debate, with its contributions and themes."""
    with Lexigraph() as lexigraph:
        lexigraph.debates.remove(name)
    log.info("Removed %s.", name)


def print_themes(analysis: Analysis) -> None:
    """Each theme, with its size and its most typical contribution."""
    print("Themes")
    for number, theme in enumerate(analysis.themes, 1):
        _print_line(f"{number:>4}. {theme.label} ({len(theme.members):,})")
        _print_line(" " * 6, analysis.contributions[theme.members[0]].text)


def print_neighbours(analysis: Analysis) -> None:
    """Each theme's contributions, most typical first, with their closest neighbours."""
    contributions = analysis.contributions
    for number, theme in enumerate(analysis.themes, 1):
        _print_line(f"Theme {number}: {theme.label}")
        shown = -(-len(theme.members) * _MOST_PRINTED // len(contributions))
        for id in theme.members[:shown]:
            _print_line(f"  [{id}] ", contributions[id].text)
            for near in analysis.similar[id][:_NEIGHBOURS_PRINTED]:
                _print_line(f"      {near.score:.2f} [{near.id}] ", contributions[near.id].text)
        if shown < len(theme.members):
            print(f"  and {len(theme.members) - shown:,} more, which --json gives")
        print()


def _print_line(start: str, text: str = "") -> None:
    from rich.cells import cell_len, set_cell_size

    width = shutil.get_terminal_size((120, 0)).columns - 1
    line = printable(start + " ".join(text[: 4 * width].split()))
    print(line if cell_len(line) <= width else set_cell_size(line, width - 1) + "…")


def _summary(analysis: Analysis) -> str:
    debate, changes = analysis.debate, analysis.changes
    counts = {kind: count for kind, count in vars(changes).items() if count and kind != "total"}
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
    rejected = f" Rejected by a moderator and left out: {analysis.hidden:,}." * bool(
        analysis.hidden
    )
    return f"Stored as {debate.name!r} ({debate.lang}, {debate.method}): {parts}.{rejected}"
