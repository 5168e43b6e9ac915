"""What every reader yields, whatever its format. Records may come in any order, and may repeat."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

DEFAULT_WEIGHT = 50  # a sound relation, on the scale of JeuxDeMots
HEAVIEST = 10**15

# A relation names its ends by their `id`, or by the `number` that the file gives them.
Reference = str | int
ConceptLabel = Literal["Sense", "Synset", "Class", "Entity", "Tag"]


class Term(NamedTuple):
    lang: str
    name: str
    number: int | None = None

    @property
    def id(self) -> str:
        return f"{self.lang}:{self.name}"


class Concept(NamedTuple):
    id: str  # namespace/local, as in wn30/dog.n.01
    label: ConceptLabel
    name: str | None = None  # a field left out keeps what another record or source says
    lang: str | None = None
    pos: str | None = None
    gloss: str | None = None
    code: str | None = None  # the source's own identifier, as in 02084071-n
    number: int | None = None


class Relation(NamedTuple):
    start: Reference
    type: str
    end: Reference
    weight: float = DEFAULT_WEIGHT
    line: int = 0
    number: int = 0


class RelationColumns(NamedTuple):
    """Many relations between numbered nodes, for dumps too large to handle line by line."""

    starts: NDArray[np.int64]
    type_names: Sequence[str]
    types: NDArray[np.int64]  # positions in `type_names`
    ends: NDArray[np.int64]
    weights: NDArray[np.float64]
    lines: NDArray[np.int64]
    numbers: NDArray[np.int64]

    @classmethod
    def of(
        cls,
        starts: ArrayLike,
        types: Sequence[str],
        ends: ArrayLike,
        weights: ArrayLike,
        lines: ArrayLike = 0,
        numbers: ArrayLike = 0,
    ) -> "RelationColumns":
        positions = {name: position for position, name in enumerate(dict.fromkeys(types))}
        return cls(
            np.asarray(starts),
            list(positions),
            np.array([positions[name] for name in types]),
            np.asarray(ends),
            np.asarray(weights, np.float64),
            np.full(len(types), lines),
            np.full(len(types), numbers),
        )


class Omitted(NamedTuple):
    """A node that is left out on purpose: its relations are skipped, and not rejected.

    If it stands for a relation, the names that it points to become that relation's `annotations`.
    """

    number: int
    relation_number: int | None = None


class Attachment(NamedTuple):
    """Bulky text that lives and goes with its import, such as an article or a table of counts."""

    kind: str
    of: str  # what it belongs to: a node's id, a language...
    text: str


class Rejected(NamedTuple):
    line: int
    cause: str


class NextFile(NamedTuple):
    """The line numbers of the records that follow are in this file."""

    path: str


class About(NamedTuple):
    """What the source says of itself."""

    version: str | None = None
    licence: str | None = None
    credit: str | None = None
    lang: str | None = None  # the language it is a network for; if None, that of each of its terms


Record = (
    Term | Concept | Relation | RelationColumns | Omitted | Attachment | Rejected | NextFile | About
)


def is_term(node_id: str) -> bool:
    return "/" not in node_id.partition(":")[0]


def local_name(node_id: str) -> str:
    """`fr:chat` gives `chat`, and `wn30/dog.n.01` gives `dog.n.01`."""
    return node_id.partition(":" if is_term(node_id) else "/")[2]
