"""`lexigraph quiz`."""

from __future__ import annotations

import logging
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexigraph.cli.options import AsJson, Encoding, Lang, Sheet
from lexigraph.cli.output import print_json, print_table, printable
from lexigraph.cli.quiz_output import print_review, warn_of_faults
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError

if TYPE_CHECKING:
    from lexigraph.services.quizzes.banks.results import Review
    from lexigraph.services.quizzes.banks.saving import Outputs

app = typer.Typer(
    help="Check the wrong options of multiple-choice questions, and suggest better ones.",
    no_args_is_help=True,
)
log = logging.getLogger(__name__)

_FORMATS = "GIFT, Aiken, Moodle XML, QTI 1.2 or 2.1 (also zipped), CSV, Excel or JSON Lines."
File = Annotated[Path, typer.Argument(help=_FORMATS)]
Name = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="The bank to make or update. Default: the file's."),
]
Document = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The course text, as plain text or HTML.")
]
Method = Annotated[str, typer.Option(metavar="NAME", help="best, lexical or paper.")]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page to hand round.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite a file that exists.")]
Problems = Annotated[list[str], typer.Argument(metavar="ID...", help="As `quiz check` shows them.")]


@app.command()
def check(
    file: File,
    document: Document = None,
    report: Report = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the bank back, with what the web page accepted."),
    ] = None,
    force: Force = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every question, and dismissed problems.")
    ] = False,
    name: Name = None,
    method: Method = "best",
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Store a bank, and show the options that may be right too or that give themselves away.

    Example: lexigraph quiz check biology.gift --report biology.html
    """
    from lexigraph.services.quizzes.banks.saving import Outputs

    outputs = Outputs(output, report, force)
    with Lexigraph() as lexigraph:
        review = _checked(lexigraph, file, outputs, document, name, method, lang, sheet, encoding)
        outputs.write(review, lambda: lexigraph.quizzes.banks.download(review.name))
    print_json(review) if as_json else print_review(review, everything)


@app.command()
def suggest(
    file: File,
    document: Document = None,
    limit: Annotated[int, typer.Option(metavar="N", help="Suggestions for each question.")] = 3,
    flagged: Annotated[
        bool,
        typer.Option("--flagged", help="Only for questions with a serious problem or a warning."),
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the bank with its faulty distractors replaced."),
    ] = None,
    replace: Annotated[
        str,
        typer.Option(metavar="SEVERITY", help="What --output replaces: serious, warning or note."),
    ] = "serious",
    force: Force = False,
    report: Report = None,
    name: Name = None,
    method: Method = "best",
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Check a bank, and suggest new distractors with their reasons.

    Example: lexigraph quiz suggest biology.gift --document course.txt --output better.gift
    """
    from lexigraph.services.quizzes.banks.saving import Outputs
    from lexigraph.services.quizzes.checking.results import severity_named
    from lexigraph.services.quizzes.questions import check_suggestion_count

    check_suggestion_count(limit)
    outputs, severity = Outputs(output, report, force), severity_named(replace)
    with Lexigraph() as lexigraph:
        review = _checked(lexigraph, file, outputs, document, name, method, lang, sheet, encoding)
        review = lexigraph.quizzes.banks.with_suggestions(review, limit, flagged)
        outputs.write(review, lambda: lexigraph.quizzes.banks.repaired(review.name, severity))
    print_json(review) if as_json else print_review(review)


@app.command()
def train(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help=_FORMATS)] = None,
    document: Document = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Learn from nothing into a folder, not into the home."),
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the shipped weights.")] = False,
    method: Method = "best",
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Learn from your own banks what a good distractor is.

    Example: lexigraph quiz train biology.gift chemistry.xml
    """
    from lexigraph.services.quizzes.formats import read_bank, read_document

    if reset == bool(files):
        raise InputError("give either the banks to learn from, or --reset")
    banks = [read_bank(file, encoding, sheet) for file in files or ()]
    with Lexigraph() as lexigraph:
        if reset:
            forgotten = lexigraph.quizzes.forget_training()
            return (
                print_json({"reset": forgotten})
                if as_json
                else print("The shipped weights are in use.")
            )
        trained = lexigraph.quizzes.train(banks, read_document(document), method, lang, output)
    if trained.note:
        log.warning("%s", trained.note)
    summary = f"Trained on {trained.questions:,} questions in {trained.seconds} s: {trained.folder}"
    return print_json(trained) if as_json else print(printable(summary))


@app.command()
def evaluate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=_FORMATS)],
    document: Document = None,
    method: Method = "best",
    lang: Lang = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score how often a bank's own distractors are ranked first, and suggested.

    Example: lexigraph quiz evaluate biology.gift --method paper
    """
    from lexigraph.services.quizzes.formats import read_bank, read_document

    banks, text = [read_bank(file, encoding, sheet) for file in files], read_document(document)
    with Lexigraph() as lexigraph:
        found = [
            (bank.path, lexigraph.quizzes.evaluate(bank, text, method, lang)) for bank in banks
        ]
    for path, evaluation in found:
        if evaluation.note:
            log.warning("%s: %s", path, evaluation.note)
    if as_json:
        print_json({"evaluations": [{"file": path} | vars(each) for path, each in found]})
    else:
        columns = ["file", "task", "subset", "measure", "questions", "precision", "recall", "F"]
        print_table(
            columns, [(Path(p).name, *astuple(row)) for p, each in found for row in each.rows]
        )


@app.command()
def dismiss(
    problems: Problems,
    undo: Annotated[bool, typer.Option("--undo", help="Show the problems again.")] = False,
) -> None:
    """Dismiss problems. They stay dismissed when the bank is checked again.

    Example: lexigraph quiz dismiss 3f2a9c41d07b
    """
    with Lexigraph() as lexigraph:
        for problem in problems:
            (lexigraph.quizzes.banks.restore if undo else lexigraph.quizzes.banks.dismiss)(problem)


@app.command("list")
def list_banks(as_json: AsJson = False) -> None:
    """List the stored banks.

    Example: lexigraph quiz list
    """
    with Lexigraph() as lexigraph:
        banks = lexigraph.quizzes.banks.all()
    if as_json:
        print_json({"banks": banks})
    else:
        rows = [(*astuple(bank)[:-1], bank.updated_at[:10]) for bank in banks]
        print_table(["name", "file", "format", "language", "questions", "changed"], rows)


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)]) -> None:
    """Delete a stored bank. Its file is not touched.

    Example: lexigraph quiz remove biology
    """
    with Lexigraph() as lexigraph:
        lexigraph.quizzes.banks.remove(name)


def _checked(
    lexigraph: Lexigraph,
    path: Path,
    outputs: Outputs,
    document: Path | None,
    name: str | None,
    method: str,
    lang: str | None,
    sheet: str | None,
    encoding: str | None,
) -> Review:
    from lexigraph.services.quizzes.formats import read_bank, read_document

    file, text = read_bank(path, encoding, sheet), read_document(document)
    outputs.check(file)
    review = lexigraph.quizzes.banks.check(file, name, text, lang, method)
    warn_of_faults(file.path, review)
    return review
