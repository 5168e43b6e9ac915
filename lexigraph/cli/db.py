"""`lexigraph db`: the managed Neo4j."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

import typer

from lexigraph.cli.options import AsJson
from lexigraph.cli.output import print_json, print_table
from lexigraph.client import Lexigraph

if TYPE_CHECKING:
    from lexigraph.server.managed import Status

app = typer.Typer(
    help="Start, stop and open the Neo4j that Lexigraph manages.", no_args_is_help=True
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
