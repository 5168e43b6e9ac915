"""What the user can tell a reader."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    lang: str | None = None
    encoding: str | None = None
