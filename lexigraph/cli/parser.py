"""`lexigraph ask`, `lexigraph parser` and `lexigraph domain`."""

from __future__ import annotations

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson, Encoding
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError

if TYPE_CHECKING:
    from lexigraph.services.parsing.results import Execution, Reply

app = typer.Typer(help="Train and evaluate parsers of questions.", no_args_is_help=True)
domain_app = typer.Typer(help="Give predicates a meaning in Cypher.", no_args_is_help=True)
log = logging.getLogger(__name__)

Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]
File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Limit = Annotated[int, typer.Option(metavar="N", min=1, help="How many items to show.")]
_SKIPPED_SHOWN = 10
_CYPHER_SHOWN, _CYPHER_START = 20, 5  # lines: a longer statement shows only its start


def ask(
    name: Name,
    question: Annotated[str, typer.Argument(metavar="QUESTION", show_default=False)],
    limit: Limit = 40,
    as_json: AsJson = False,
) -> None:
    """Ask a parser a question: prints its program, its Cypher, a confidence and the answer.

    Example: lexigraph ask lexicon "which birds have a beak and live in water?"
    """
    with Lexigraph() as lexigraph:
        reply = lexigraph.parsers.ask(name, question)
    if as_json:
        print_json(reply)
    if not reply.understood:
        raise InputError(str(reply.message))
    if not as_json:
        _print_run(reply, limit)
        _print_field("Note", [reply.message] if reply.message else [])


@app.command()
def train(
    name: Name,
    train: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of `question` and `program`.")
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More of them, to score the parser on.")
    ] = None,
    domain: Annotated[
        str | None,
        typer.Option(metavar="D", help="A domain's name or file. Default: the one named NAME."),
    ] = None,
    names: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of `phrase`, `kind`, `constant`.")
    ] = None,
    grammar: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: the domain's, or else induced.")
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="best or paper.")] = "best",
    projective: Annotated[
        bool, typer.Option("--projective", help="With `paper`, allow no crossing arcs.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed, the same parser.")] = 0,
    epochs: Annotated[
        int | None, typer.Option(metavar="N", help="Default: from the number of examples.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Train a parser, replacing any of that name. It needs the extra `parser`.

    Example: lexigraph parser train geo --train examples.csv --domain geography
    """
    with Lexigraph() as lexigraph:
        done = lexigraph.parsers.train(
            name,
            train,
            dev=dev,
            domain=domain,
            names=names,
            grammar=grammar,
            method=method,
            projective=projective,
            seed=seed,
            epochs=epochs,
            encoding=encoding,
        )
    for skipped in done.skipped[:_SKIPPED_SHOWN]:
        log.warning("%s, line %d: left out, since %s", train, skipped.line, skipped.cause)
    if as_json:
        print_json(done)
        return
    left_out = f", and left out {len(done.skipped):,}" if done.skipped else ""
    print(f"Trained {printable(name)} on {done.examples:,} examples in {done.seconds} s{left_out}.")
    if done.dev_exact is not None:
        print(f"Exact match on the dev examples: {done.dev_exact:.3f}")


@app.command()
def evaluate(
    name: Name,
    file: File,
    mistakes: Annotated[int, typer.Option(metavar="N", min=0, help="How many to show.")] = 5,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score a parser: exact match, and denotation accuracy if it has a domain.

    Example: lexigraph parser evaluate geo test.csv
    """
    with Lexigraph() as lexigraph:
        scores = lexigraph.parsers.evaluate(name, file, encoding)
    if as_json:
        print_json(scores)
        return
    rows = [
        ("Examples", scores.examples),
        ("Exact match", scores.exact),
        ("Denotation accuracy", scores.denotation),
        ("Understood", scores.understood),
        ("Exact match among those", scores.exact_if_understood),
    ]
    print_table(["", ""], [row for row in rows if row[1] is not None], header=False)
    for mistake in scores.mistakes[:mistakes]:
        print(f"\nLine {mistake.line}: {printable(mistake.question)}")
        print(printable(f"  expected  {mistake.expected}"))
        print(printable(f"  parsed    {mistake.parsed or 'nothing'}"))


@app.command("list")
def list_parsers(as_json: AsJson = False) -> None:
    """List the parsers."""
    with Lexigraph() as lexigraph:
        parsers = lexigraph.parsers.list()
    if as_json:
        print_json(parsers)
        return
    rows = [(p.name, p.domain, p.method, p.examples, p.dev_exact, p.trained_at) for p in parsers]
    print_table(["name", "domain", "method", "examples", "dev", "trained"], rows)


@app.command("remove")
def remove_parser(name: Name) -> None:
    """Delete a parser, with its grammar and its stored trees."""
    with Lexigraph() as lexigraph:
        lexigraph.parsers.remove(name)
    log.info("Removed %s.", name)


@domain_app.command("add")
def add_domain(
    file: File,
    name: Annotated[str | None, typer.Option(metavar="D", help="Default: the file's.")] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Check a domain file and store it, replacing any domain of that name.

    Example: lexigraph domain add films.toml
    """
    with Lexigraph() as lexigraph:
        added = lexigraph.domains.add(file, name, encoding)
    if as_json:
        print_json(added)
    else:
        print(printable(f"Added {added.name}: {', '.join(added.predicates)}."))


@domain_app.command()
def execute(
    name: Name,
    program: Annotated[str, typer.Argument(metavar="PROGRAM", show_default=False)],
    limit: Limit = 40,
    as_json: AsJson = False,
) -> None:
    """Run a program.

    Example: lexigraph domain execute geography "count(river(loc_2(stateid('texas'))))"
    """
    with Lexigraph() as lexigraph:
        execution = lexigraph.domains.execute(name, program)
    if as_json:
        print_json(execution)
    else:
        _print_run(execution, limit)


@domain_app.command("list")
def list_domains(as_json: AsJson = False) -> None:
    """List the domains, with their predicates."""
    with Lexigraph() as lexigraph:
        domains = lexigraph.domains.list()
    if as_json:
        print_json(domains)
    else:
        print_table(["name", "predicates"], [(d.name, ", ".join(d.predicates)) for d in domains])


@domain_app.command("remove")
def remove_domain(name: Name) -> None:
    """Delete a domain that no parser uses. Its graph stays."""
    with Lexigraph() as lexigraph:
        lexigraph.domains.remove(name)
    log.info("Removed %s.", name)


def _print_run(run: Reply | Execution, limit: int) -> None:
    """The answer comes last, where a terminal leaves it in sight."""
    if run.cypher:
        lines = run.cypher.splitlines()
        if len(lines) > _CYPHER_SHOWN:
            lines[_CYPHER_START:] = [f"… and {len(lines) - _CYPHER_START} more lines; see --json"]
        _print_field("Cypher", lines)
        _print_field("Parameters", [json.dumps(run.parameters, ensure_ascii=False)])
    _print_field("Program", [str(run.program)])
    _print_field("Confidence", [f"{run.confidence:.2f}"])
    if run.answer is not None:
        items = [*map(_written, run.answer[:limit])] or ["(nothing)"]
        if more := max(0, len(run.answer) - limit):
            items.append(f"… and {'over ' * run.truncated}{more:,} more; see --limit")
        _print_field("Answer", items)


def _written(item: object) -> str:
    if isinstance(item, bool):
        return "yes" if item else "no"
    return item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)


def _print_field(label: str, lines: list[str]) -> None:
    for place, line in enumerate(lines):
        print(f"{'' if place else label:<12}{printable(line)}")
