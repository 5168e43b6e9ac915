"""The options that several `lexigraph collection` commands take."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from lexigraph.services.documents.index.filters import Filter
    from lexigraph.services.documents.service import Training

_FILE_NAME = re.compile(r"[\w~./\\-]{1,255}\.(txt|md|html?|docx?|odt|pdf)", re.IGNORECASE)


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


Name = Annotated[str, typer.Argument(help="The collection.")]
Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...",
        help="Folders, archives, text, HTML and Word files, JSON Lines, CSV and Excel.",
    ),
]
IndexMethod = Annotated[
    str | None, _option("NAME", "What search ranks by: best (default), lexical, paper or doc2vec.")
]
Topics = Annotated[int | None, _option("N", "How many topics. Default: by the size, up to 50.")]
TopWords = Annotated[int | None, _option("N", "The words that make a topic's vector. Default: 20.")]
Dictionary = Annotated[Path | None, _option("FILE", "Words to keep whole, one a line.")]
StopWords = Annotated[Path | None, _option("FILE", "More words to leave out, one a line.")]
Report = Annotated[Path | None, _option("FILE.html", "Write a page with a map of the topics.")]
ByLine = Annotated[bool, typer.Option("--lines", help="Each line of a text file is a document.")]
Columns = Annotated[list[str] | None, _option("NAME", "A table's column of texts. Repeat to join.")]
IdColumn = Annotated[str | None, _option("NAME", "A table's column of ids.")]
TitleColumn = Annotated[str | None, _option("NAME", "A table's column of titles.")]
DateColumn = Annotated[str | None, _option("NAME", "A table's column of dates.")]
DayFirst = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
]
Where = Annotated[
    list[str] | None, _option("FIELD=VALUE", "Only documents with this value. It can be repeated.")
]
Since = Annotated[str | None, _option("DATE", "Only from this day, month or year on.")]
Until = Annotated[str | None, _option("DATE", "Only up to this day, month or year.")]
Topic = Annotated[int | None, _option("N", "Only documents with this main topic.")]


def training_of(
    method: str | None,
    topics: int | None,
    top_words: int | None,
    dictionary: Path | None,
    stop_words: Path | None,
    encoding: str | None,
) -> Training:
    from lexigraph.services.documents.reading.folders import read_lines
    from lexigraph.services.documents.service import Training

    lists = (read_lines(path, encoding) if path else None for path in (dictionary, stop_words))
    return Training(method, topics, top_words, *lists)


def filter_of(
    where: list[str] | None, since: str | None, until: str | None, topic: int | None
) -> Filter:
    from lexigraph.services.documents.index.filters import Filter, conditions

    return Filter(conditions(where or ()), since, until, topic)


def text_of(argument: str, encoding: str | None) -> str:
    """The text itself, or that of the file which it names. A lone word is never a file."""
    is_path = "." in argument or os.sep in argument
    if not ((is_path and os.path.isfile(argument)) or _FILE_NAME.fullmatch(argument)):  # noqa: PTH113  Path's raises on a long text
        return argument
    from lexigraph.services.documents.reading.folders import read_text

    return read_text(argument, encoding)
