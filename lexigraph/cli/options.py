"""Options that mean the same in every command."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON value.")]
Lang = Annotated[
    str | None, typer.Option(metavar="CODE", help="Language code. Detected when left out.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding. Detected when left out.")
]
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="The workbook's sheet. Found when left out.")
]
