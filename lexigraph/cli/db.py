"""`lexigraph db`: the managed Neo4j."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson
from lexigraph.cli.output import print_json, print_table
from lexigraph.client import Lexigraph

if TYPE_CHECKING:
    from lexigraph.server.managed import Status

app = typer.Typer(
    help="Start, stop, open and back up the Neo4j that Lexigraph manages.", no_args_is_help=True
)
log = logging.getLogger(__name__)


@app.command()
def start(as_json: AsJson = False) -> None:
    """Start Neo4j and leave it running. The first start downloads it."""
    with Lexigraph() as lexigraph:
        _print_status(_started(lexigraph), as_json)


@app.command()
def stop() -> None:
    """Stop Neo4j. Nothing is lost."""
    log.info("Neo4j is stopped." if Lexigraph().server.stop() else "Neo4j was not running.")


@app.command()
def status(as_json: AsJson = False) -> None:
    """Say whether Neo4j is running, and where."""
    with Lexigraph() as lexigraph:
        _print_status(lexigraph.status(), as_json)


@app.command()
def browse() -> None:
    """Open Neo4j Browser on the graph, with a guide of examples to run."""
    import webbrowser

    with Lexigraph() as lexigraph:
        address = _started(lexigraph).sign_in_url
    print(address)
    log.info("`lexigraph db credentials` gives the password. The guide opens once you sign in.")
    webbrowser.open(address)


@app.command()
def credentials(as_json: AsJson = False) -> None:
    """Show Neo4j's user and password, and the REST token."""
    secrets = Lexigraph().credentials()
    if as_json:
        print_json(secrets)
    else:
        print_table(["", ""], secrets.items(), header=False)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Write over that file.")] = False,
    models_only: Annotated[
        bool, typer.Option("--models-only", help="Leave the graph out, as for your own Neo4j.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Save the graph and the trained models as one file. Neo4j pauses meanwhile.

    Example: lexigraph db backup monday.zip
    """
    with Lexigraph() as lexigraph:
        made = lexigraph.backups.save(file, replace=replace, models_only=models_only)
    log.info("Saved %s (%.1f MB).", made.path, made.bytes / 1e6)
    if as_json:
        print_json(made)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `db backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what this home holds, with no question.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring back a backup. A home that holds data is replaced only if you say so.

    Example: lexigraph db restore monday.zip
    """

    def ask() -> bool:
        question = f"Discard what {lexigraph.settings.home} holds, for good?"
        return sys.stdin.isatty() and typer.confirm(question, err=True)

    with Lexigraph() as lexigraph:
        made = lexigraph.backups.restore(file, replace=replace or ask)
    log.info("Restored the backup of %s.", made.made_at)
    if as_json:
        print_json(made)


def _started(lexigraph: Lexigraph) -> Status:
    lexigraph.server.start()
    lexigraph.graph.connect()  # checks the schema's version
    return lexigraph.status()


def _print_status(status: Status, as_json: bool) -> None:
    if as_json:
        print_json(status)
    elif not status.running:
        print("Neo4j is not running.")
    else:
        places = {"Process": status.pid, "Bolt": status.bolt_uri, "Browser": status.browser_url}
        print("Neo4j is running.")
        print_table(["", ""], [(k, str(v)) for k, v in places.items() if v], header=False)
