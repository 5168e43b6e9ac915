"""`lexigraph collection`: build and change collections, and search them."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from lexigraph.cli import collection_output as show
from lexigraph.cli import collection_pairs
from lexigraph.cli.collection_options import (
    ByLine,
    Columns,
    DateColumn,
    DayFirst,
    Dictionary,
    IdColumn,
    IndexMethod,
    Name,
    Paths,
    Report,
    Since,
    StopWords,
    TitleColumn,
    Topic,
    Topics,
    TopWords,
    Until,
    Where,
    filter_of,
    text_of,
    training_of,
)
from lexigraph.cli.options import AsJson, Encoding, Sheet
from lexigraph.cli.output import print_json, print_table
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError
from lexigraph.services.documents.reading.options import ReadOptions

app = typer.Typer(
    help="Similar documents, near duplicates and topics in a collection.", no_args_is_help=True
)


@app.command()
def build(
    name: Name,
    paths: Paths,
    method: IndexMethod = None,
    topics: Topics = None,
    top_words: TopWords = None,
    dictionary: Dictionary = None,
    stop_words: StopWords = None,
    report: Report = None,
    lines: ByLine = False,
    column: Columns = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    date_column: DateColumn = None,
    day_first: DayFirst = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Train on documents and index them. A collection of that name is replaced once all is done.

    Example: lexigraph collection build news articles/ --report news.html
    """
    _check_report(report, *paths)
    training = training_of(method, topics, top_words, dictionary, stop_words, encoding)
    columns = column or (), id_column, title_column, date_column
    reading = ReadOptions(*columns, day_first, encoding, sheet, lines)
    with Lexigraph() as lexigraph:
        show.changes(lexigraph.collections.build(name, paths, training, reading), as_json)
        if report:
            _write_report(lexigraph, name, report, None)


@app.command()
def rebuild(
    name: Name,
    method: IndexMethod = None,
    topics: Topics = None,
    top_words: TopWords = None,
    dictionary: Dictionary = None,
    stop_words: StopWords = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Train again on the stored documents. Options that are left out stay as they were.

    Example: lexigraph collection rebuild news --topics 30
    """
    training = training_of(method, topics, top_words, dictionary, stop_words, encoding)
    with Lexigraph() as lexigraph:
        show.changes(lexigraph.collections.rebuild(name, training), as_json)


@app.command()
def add(
    name: Name,
    paths: Paths,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the documents that have the same ids.")
    ] = False,
    lines: ByLine = False,
    column: Columns = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    date_column: DateColumn = None,
    day_first: DayFirst = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Add documents without training again.

    Example: lexigraph collection add news today.csv
    """
    columns = column or (), id_column, title_column, date_column
    reading = ReadOptions(*columns, day_first, encoding, sheet, lines)
    with Lexigraph() as lexigraph:
        show.changes(lexigraph.collections.add(name, paths, reading, replace), as_json)


@app.command()
def remove(
    name: Name,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The documents to remove.")],
    as_json: AsJson = False,
) -> None:
    """Remove documents without training again.

    Example: lexigraph collection remove news sport/final.txt
    """
    with Lexigraph() as lexigraph:
        show.changes(lexigraph.collections.remove(name, ids), as_json)


@app.command()
def delete(name: Name) -> None:
    """Delete a collection, with its documents and its model.

    Example: lexigraph collection delete news
    """
    with Lexigraph() as lexigraph:
        lexigraph.collections.delete(name)


@app.command("list")
def list_collections(as_json: AsJson = False) -> None:
    """List the collections.

    Example: lexigraph collection list
    """
    with Lexigraph() as lexigraph:
        found = lexigraph.collections.all()
    if as_json:
        return print_json({"collections": found})
    rows = ([c.name, c.documents, c.topics, c.method, c.lang, c.built_at[:10]] for c in found)
    return print_table(["collection", "documents", "topics", "method", "language", "built"], rows)


@app.command()
def documents(
    name: Name,
    where: Where = None,
    since: Since = None,
    until: Until = None,
    topic: Topic = None,
    limit: Annotated[int, typer.Option(metavar="N", help="How many to show.")] = 20,
    offset: Annotated[int, typer.Option(metavar="N", help="How many to pass over.")] = 0,
    as_json: AsJson = False,
) -> None:
    """List a collection's documents.

    Example: lexigraph collection documents news --topic 3
    """
    wanted = filter_of(where, since, until, topic)
    with Lexigraph() as lexigraph:
        page = lexigraph.collections.documents(name, wanted, limit, offset)
    print_json(page) if as_json else show.page(page)


@app.command("show")
def show_document(
    name: Name, id: Annotated[str, typer.Argument(help="The document.")], as_json: AsJson = False
) -> None:
    """Show a document, with its topics and its nearest documents.

    Example: lexigraph collection show news sport/final.txt
    """
    with Lexigraph() as lexigraph:
        found = lexigraph.collections.document(name, id)
    print_json(found) if as_json else show.details(found)


@app.command()
def search(
    name: Name,
    text: Annotated[str | None, typer.Argument(help="A few words, a text, or its file.")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="ID", help="Search with a stored document instead.")
    ] = None,
    where: Where = None,
    since: Since = None,
    until: Until = None,
    topic: Topic = None,
    limit: Annotated[int, typer.Option(metavar="N", help="How many to show.")] = 10,
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="lexical, for the words alone. Default: the build's."),
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Find the documents closest to a text.

    Example: lexigraph collection search news "electric cars" --since 2024 --where folder=economy
    """
    if (text is None) == (like is None):
        raise InputError("give either a text to search for or --like ID")
    with Lexigraph() as lexigraph:
        if like is None and method in (None, "best"):
            _preload_encoder(lexigraph.settings.cache)
        wanted = filter_of(where, since, until, topic)
        if like is None:
            query = text_of(text or "", encoding)
            hits = lexigraph.collections.search(name, query, wanted, limit, method)
        else:
            hits = lexigraph.collections.like(name, like, wanted, limit, method)
    print_json({"similar": hits}) if as_json else show.hits(hits)


@app.command()
def duplicates(
    name: Name,
    least_overlap: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="How much of a partial copy is copied. Default: 0.4."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the groups of identical, near and partial copies.

    Example: lexigraph collection duplicates news
    """
    with Lexigraph() as lexigraph:
        groups = lexigraph.collections.duplicates(name, least_overlap)
    print_json({"groups": groups}) if as_json else show.duplicates(groups)


@app.command("topics")
def show_topics(name: Name, as_json: AsJson = False) -> None:
    """Show what the collection is about.

    Example: lexigraph collection topics news
    """
    with Lexigraph() as lexigraph:
        found = lexigraph.collections.topics(name)
    print_json({"topics": found}) if as_json else show.topics(found)


@app.command("report")
def write_report(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="The page to write.")],
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="en, fr or zh. Default: the documents'.")
    ] = None,
) -> None:
    """Write a page with a map of the topics, and the copies.

    Example: lexigraph collection report news news.html
    """
    _check_report(file)
    with Lexigraph() as lexigraph:
        _write_report(lexigraph, name, file, lang)


app.command()(collection_pairs.compare)
app.command()(collection_pairs.evaluate)
app.command()(collection_pairs.calibrate)


def _preload_encoder(cache: Path) -> None:
    """It loads on another core while Python imports the rest. Nothing is downloaded for it."""
    from lexigraph.services.text.encoder import shared_encoder
    from lexigraph.services.text.encoder_files import model_folder

    if model_folder(cache).is_dir():
        shared_encoder(cache).start(["warm"])


def _check_report(report: Path | None, *sources: Path) -> None:
    if report:
        from lexigraph.services.reports import check_report_path

        around = report.resolve(), *report.resolve().parents
        if report.exists() and any(source.resolve() in around for source in sources):
            raise InputError(f"{report}: this is among the documents; write the report elsewhere")
        check_report_path(report)


def _write_report(lexigraph: Lexigraph, name: str, path: Path, lang: str | None) -> None:
    from lexigraph.services.reports import save_report

    save_report(path, lexigraph.collections.report(name, lang))
    show.log.info("Wrote %s", path)
