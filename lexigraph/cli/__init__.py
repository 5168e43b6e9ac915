"""The command line: one module for each group of commands."""

import errno
import gc
import sys
from typing import Annotated

import typer

import lexigraph
from lexigraph.cli import (
    aren,
    collection,
    db,
    debate,
    demo,
    explore,
    output,
    parser,
    quiz,
    relate,
    serve,
    setup,
    sources,
    texts,
)
from lexigraph.errors import LexigraphError
from lexigraph.tuning import tune_process

app = typer.Typer(
    help="How texts and words are related, and why. Start with `lexigraph demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # plain help starts twice as fast
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.add_typer(debate.app, name="debate")
app.add_typer(quiz.app, name="quiz")
app.add_typer(collection.app, name="collection")
app.command()(texts.similarity)
app.command()(texts.explain)
app.command()(texts.vector)
app.command()(relate.relate)
app.command()(explore.path)
app.command()(explore.term)
app.command()(explore.activate)
app.command()(explore.cypher)
app.command()(explore.export)
app.command()(parser.ask)
app.add_typer(parser.app, name="parser")
app.add_typer(parser.domain_app, name="domain")
app.command()(setup.setup)
app.command()(demo.demo)
app.command("import")(sources.import_source)
app.add_typer(sources.app, name="sources")
app.command()(sources.refresh)
app.command()(relate.train_links)
app.command()(serve.serve)
app.add_typer(aren.app, name="aren")
app.add_typer(db.app, name="db")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"lexigraph {lexigraph.__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    output.show_messages_and_progress()


def main() -> None:
    tune_process()
    try:
        app(prog_name="lexigraph")
    except (LexigraphError, OSError, UnicodeError) as error:
        is_full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = "; make room on the disk, and run the command again" if is_full else ""
        sys.exit(f"error: {output.printable(str(error))}{remedy}")
    finally:
        gc.freeze()  # or the interpreter walks them all once more as it ends
