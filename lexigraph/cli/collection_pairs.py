"""`lexigraph collection compare`, `evaluate` and `calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from lexigraph.cli import collection_output as show
from lexigraph.cli.collection_options import Name, text_of
from lexigraph.cli.options import AsJson, Encoding, Sheet
from lexigraph.cli.output import print_json
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError
from lexigraph.services.documents.reading.options import ReadOptions

Method = Annotated[str, typer.Option(metavar="NAME", help="best, lexical, paper or doc2vec.")]


def compare(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="[NAME] A B", help="Two texts or files, after the collection if there is one."
        ),
    ],
    ids: Annotated[
        bool, typer.Option("--ids", help="A and B are the ids of stored documents.")
    ] = False,
    method: Method = "best",
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Say whether two documents cover the same story, and what they share.

    Example: lexigraph collection compare news a.docx b.html
    """
    if len(arguments) not in ((3,) if ids else (2, 3)):
        raise InputError("give a collection, if any, then two texts in quotes, two files or --ids")
    name = arguments[0] if len(arguments) == 3 else None
    with Lexigraph() as lexigraph:
        collections = lexigraph.collections
        a, b = (
            collections.content(arguments[0], given) if ids else text_of(given, encoding)
            for given in arguments[-2:]
        )
        [found] = collections.explain(name, [(a, b)], method)
    print_json(found) if as_json else show.explanation(found)


def evaluate(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="[NAME] FILE", help="A table with the columns text1, text2 and similar."
        ),
    ],
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Default: all. It can be repeated.")
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Measure each method's precision, recall, F and AUC on labelled pairs.

    Example: lexigraph collection evaluate news pairs.csv
    """
    from lexigraph.services.documents.reading.rows import read_pairs

    if len(arguments) > 2:
        raise InputError("give a collection, if any, then one file of pairs")
    name = arguments[0] if len(arguments) == 2 else None
    read = read_pairs(arguments[-1], ReadOptions(encoding=encoding, sheet=sheet))
    with Lexigraph() as lexigraph:
        found = lexigraph.collections.evaluate(name, read.pairs, read.similar, method or ())
    print_json({"evaluations": found}) if as_json else show.evaluations(found)


def calibrate(
    name: Name,
    file: Annotated[
        Path | None, typer.Argument(help="A table with the columns text1, text2 and similar.")
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Go back to every method's own threshold.")
    ] = False,
    method: Method = "best",
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Fit the yes-or-no answer to your labelled pairs. Scores do not change.

    Example: lexigraph collection calibrate news pairs.csv
    """
    from lexigraph.services.documents.reading.rows import read_pairs

    if reset == bool(file):
        raise InputError("give either a file of pairs or --reset")
    with Lexigraph() as lexigraph:
        if file is None:
            collection = lexigraph.collections.reset_calibration(name)
            return print_json(collection) if as_json else None
        read = read_pairs(file, ReadOptions(encoding=encoding, sheet=sheet))
        found = lexigraph.collections.calibrate(name, read.pairs, read.similar, method)
    return print_json(found) if as_json else show.calibration(found)
