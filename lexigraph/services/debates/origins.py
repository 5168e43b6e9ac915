"""What is kept of a debate's file beside its contributions, so that its rows can be given back."""

import json
import logging
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from lexigraph.queries.graph import Graph
from lexigraph.services.debates.columns import Columns
from lexigraph.services.debates.contributions import Contribution

Cells = Mapping[str, Any]

_MOST_BYTES = 50_000_000  # compressed; one property, written in one transaction

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...]
    roles: Columns
    separator: str | None = None

    def cells(self, contribution: Contribution) -> dict[str, Any]:
        """The row that a contribution was read from, with the text that it has now."""
        given = {self.roles.id: contribution.id, self.roles.author: contribution.author}
        known = {column: value for column, value in given.items() if column and value}
        return known | dict(contribution.metadata) | self._text_cells(contribution)

    def _text_cells(self, contribution: Contribution) -> dict[str, Any]:
        *heads, last = self.roles.text
        kept = (str(contribution.metadata.get(column, "")) for column in self.roles.text)
        start = "\n\n".join(dict.fromkeys(cell for cell in kept if cell.strip()))
        if contribution.text == start:
            return {}
        if last not in contribution.metadata and contribution.text.startswith(f"{start}\n\n"):
            return {last: contribution.text.removeprefix(start and f"{start}\n\n")}
        return dict.fromkeys(heads, "") | {last: contribution.text}  # what was edited out stays out


class LeftOut(NamedTuple):
    """A row that made no contribution: it has no text, or it `repeats` the row with that id."""

    rank: int
    cells: Cells
    repeats: str | None = None


@dataclass(frozen=True)
class Part:
    """A debate's place among those made from one file."""

    of: str  # the name of the whole
    column: str
    value: str | None  # None if the debate is the column itself
    place: int


@dataclass(frozen=True)
class Origin:
    layout: Layout
    ranks: Mapping[str, int]  # by id
    renamed: Mapping[str, str]  # the id as written, where the contribution got another
    left_out: tuple[LeftOut, ...]
    part: Part | None

    def packed(self) -> bytes:
        return zlib.compress(json.dumps(vars(self), default=asdict).encode(), 1)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        fields = json.loads(zlib.decompress(packed))
        layout, part = fields["layout"], fields["part"]
        roles = Columns(**layout["roles"] | {"text": tuple(layout["roles"]["text"])})
        return cls(
            Layout(tuple(layout["columns"]), roles, layout["separator"]),
            fields["ranks"],
            fields["renamed"],
            tuple(LeftOut(*row) for row in fields["left_out"]),
            Part(**part) if part else None,
        )


class Origins:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def save(self, name: str, origin: Origin) -> None:
        if len(packed := origin.packed()) > _MOST_BYTES:
            log.warning("the rows with no text are too large to keep: an export will lack them")
            packed = replace(origin, left_out=()).packed()
        part_of = origin.part.of if origin.part else None
        self._graph.write("origins/save", name=name, origin=packed, part_of=part_of)

    def of(self, name: str) -> Origin | None:
        found = self._graph.read("origins/read", name=name)
        return Origin.unpacked(found[0]["origin"]) if found and found[0]["origin"] else None

    def parts(self, name: str) -> dict[str, str]:
        """The file of each debate that a grouped analysis made."""
        return {each["name"]: each["file"] for each in self._graph.read("origins/parts", name=name)}
