"""`lexigraph setup`."""

from typing import Annotated

import typer

from lexigraph.cli.options import AsJson
from lexigraph.cli.output import print_json, print_table
from lexigraph.client import Lexigraph


def setup(
    lang: Annotated[str, typer.Argument(help="A language code: fr, en, zh...")],
    encoder: Annotated[
        bool, typer.Option(help="Fetch the sentence encoder, which only the method `best` needs.")
    ] = True,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what is missing and its size, and stop.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fetch and import what a language needs, saying first how large it is.

    Example: lexigraph setup fr
    """
    from lexigraph.downloads import in_words

    with Lexigraph() as lexigraph:
        result = lexigraph.setup(lang, encoder=encoder, dry_run=dry_run)
    if as_json:
        print_json(result)
        return
    outcome = "missing" if dry_run else "done"
    rows = [
        (step.name, "already there", "")
        if step.was_ready
        else (step.name, outcome, in_words(step.download_bytes))
        for step in result.steps
    ]
    print_table(["Part", "State", "Download"], rows)
