"""What a user may say of their files. Each is found when left out."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    columns: Sequence[str] = ()  # of the text, joined in this order
    id_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    day_first: bool | None = None  # whether 01/02/2024 is in February
    encoding: str | None = None
    sheet: str | None = None
    by_line: bool = False  # each line of a text file is a document
