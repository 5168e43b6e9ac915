"""What a debate's index returns. Light to import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Neighbour:
    id: str
    score: float


@dataclass(frozen=True)
class Theme:
    """Contributions that speak of one thing, the most typical first, and their key phrases."""

    label: str
    members: tuple[str, ...]
    terms: tuple[str, ...]
