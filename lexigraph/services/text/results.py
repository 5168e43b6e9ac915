"""What the text services return. Light to import: the command line reads it at start-up."""

from dataclasses import dataclass
from typing import Literal, get_args

from lexigraph.errors import InputError

Method = Literal["best", "lexical", "paper"]
METHODS: tuple[Method, ...] = get_args(Method)


def method_named(name: str) -> Method:
    for method in METHODS:
        if name == method:
            return method
    raise InputError(f"{name[:40]!r} is not a method; choose among {', '.join(METHODS)}")


@dataclass(frozen=True)
class WeightedTerm:
    term: str
    weight: float


@dataclass(frozen=True)
class SenseChoice:
    """One sense of a word of the text, and whether its context kept it."""

    word: str
    sense: str
    kept: bool


@dataclass(frozen=True)
class Vector:
    """A text as weighted terms, heaviest first, of unit length."""

    terms: tuple[WeightedTerm, ...]
    senses: tuple[SenseChoice, ...] = ()


@dataclass(frozen=True)
class SharedTerm:
    """A term of the first text, its match in the other, and their share of the score."""

    term: str
    weight: float
    other: str
    via: Literal["same", "network", "spelling"]


@dataclass(frozen=True)
class Path:
    """A chain in the network. `relations[i]` joins `terms[i]` to `terms[i + 1]`.

    `forward[i]` is false where that relation points from the later term to the earlier one.
    """

    terms: tuple[str, ...]
    relations: tuple[str, ...]
    forward: tuple[bool, ...]

    def __str__(self) -> str:
        steps = zip(self.relations, self.forward, self.terms[1:], strict=True)
        return self.terms[0] + "".join(
            f" -{relation}-> {term}" if forward else f" <-{relation}- {term}"
            for relation, forward, term in steps
        )


@dataclass(frozen=True)
class Surroundings:
    """The contributions closest to both of two texts, and the terms that set them apart."""

    terms: tuple[str, ...]
    contributions: tuple[str, ...]  # ids


@dataclass(frozen=True)
class Explanation:
    """Why two texts have their score. `parts` sum to it; `related` paths did not count."""

    score: float
    parts: dict[str, float]
    shared: tuple[SharedTerm, ...] = ()
    paths: tuple[Path, ...] = ()
    related: tuple[Path, ...] = ()
    around: Surroundings | None = None  # what is behind the part `neighbourhood`
