"""`lexigraph aren`."""

import logging
from typing import Annotated

import typer

from lexigraph.cli.options import AsJson
from lexigraph.cli.output import print_json
from lexigraph.client import Lexigraph

app = typer.Typer(help="Let an AREN server call Lexigraph.", no_args_is_help=True)
log = logging.getLogger(__name__)


@app.command()
def enable(
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where AREN reaches `lexigraph serve`."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn AREN's three routes on, and print its settings. They hold a secret key.

    Example: lexigraph aren enable --url https://lexigraph.example.org
    """
    settings = Lexigraph().aren_key.enable(url)
    if as_json:
        print_json(settings)
    else:
        print(*(f"{name} = {address}" for name, address in settings.items()), sep="\n")


@app.command()
def disable() -> None:
    """Turn AREN's routes off, and forget their key. Enabling them again makes another."""
    Lexigraph().aren_key.disable()
    log.info("AREN's routes are off.")
