"""What exploration returns. Light to import."""

from dataclasses import dataclass

from lexigraph.services.text.results import Path


@dataclass(frozen=True)
class Node:
    """A term (`fr:chat`) or a concept (`wn30/cat.n.01`). `kind` is its label in the graph."""

    id: str
    name: str
    kind: str
    gloss: str | None = None


@dataclass(frozen=True)
class WeightedPath(Path):
    """A path with its nodes' ids, its relationships' raw weights, and a score from 0 to 1."""

    ids: tuple[str, ...]
    weights: tuple[float, ...]
    score: float


@dataclass(frozen=True)
class Activation:
    term: str
    activation: float


@dataclass(frozen=True)
class Relationship:
    """One relationship of a node. `target` is the other end, whichever way it points."""

    type: str
    target: str
    weight: float
    source: str | None
    outgoing: bool
    target_id: str


@dataclass(frozen=True)
class TermPage:
    """One page of a node's relationships, and how many there are in all."""

    name: str
    id: str
    relations: tuple[Relationship, ...]
    total: int


@dataclass(frozen=True)
class Neighbour:
    """A node, and the relations that join it to the centre, each read from the centre."""

    node: Node
    relations: tuple[str, ...]
    weight: float


@dataclass(frozen=True)
class Neighbourhood:
    centre: Node
    neighbours: tuple[Neighbour, ...]
    types: tuple[str, ...]  # all that the centre has, the commonest first
