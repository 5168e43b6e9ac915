"""Writes docs/reference.md from the commands, routes and limits. A test keeps it current."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import typer

from lexigraph import Lexigraph, limits
from lexigraph.api.app import create_app
from lexigraph.cli import app

PAGE = Path(__file__).with_name("reference.md")
_TEMPLATE = """\
# Reference

Written by `python docs/make_reference.py`. [Settings](neo4j.md#settings) are with the installation.

## Commands

Results go to standard output, as tables or, with `--json`, as one JSON value. Progress and
messages go to standard error. A fault in the input exits 1 with one line. `--help` gives each
command's options.

| Command | Does |
|---|---|
{commands}

## REST

`lexigraph serve` serves these routes, and their typed documentation at `/docs`. Those under `/v1`
need `Authorization: Bearer TOKEN`, which `lexigraph db credentials` gives; under
`/v1/participation`, a participant's key takes its place. An error is `{{"detail": "..."}}`:
4xx for the caller's fault, and 503 when Neo4j or the sentence encoder is away.

    curl -H "Authorization: Bearer $TOKEN" --json '{{"pairs": [["Cars pollute", "Dirty air"]]}}' \\
         http://127.0.0.1:8000/v1/similarity

| Route | Does |
|---|---|
{routes}

## Limits

Past one, the refusal is immediate and names the limit. An imported file can be of any size.

| Of | At most |
|---|---|
{limits}
"""


def reference() -> str:
    with tempfile.TemporaryDirectory() as home:
        paths = create_app(Lexigraph(home)).openapi()["paths"]
    routes = (
        f"| `{verb.upper()} {path}` | {_first_sentence(route.get('description') or name)} |"
        for path, verbs in paths.items()
        for verb, route in verbs.items()
        if (name := route["summary"])
    )
    stated = (each for each in vars(limits).values() if isinstance(each, limits.Limit))
    return _TEMPLATE.format(
        commands="\n".join(_commands(typer.main.get_command(app), "lexigraph")),
        routes="\n".join(routes),
        limits="\n".join(f"| {each.of} | {each.most:,} {each.unit} |" for each in stated),
    )


def _commands(group, prefix: str) -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix} {name}")
        else:
            arguments = [p.name.upper() for p in command.params if p.param_type_name == "argument"]
            yield f"| `{' '.join([prefix, name, *arguments])}` | {_first_sentence(command.help)} |"


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=\.) ", " ".join(text.split()))[0].removesuffix(".")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
