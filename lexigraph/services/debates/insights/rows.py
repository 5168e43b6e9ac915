"""A debate as a table again: the rows of its file, then what was posted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexigraph.services.debates.columns import column_named
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.insights.overview import Crossing, cross
from lexigraph.services.debates.model.results import Theme
from lexigraph.services.debates.origins import Cells, Origin


class Line(NamedTuple):
    rank: int | None  # in the file; None if it was posted
    cells: Cells
    id: str | None  # None for a row with no text


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, contributions: Iterable[Contribution], origin: Origin | None) -> "Rows":
        lines = [_line(contribution, origin) for contribution in contributions]
        if origin:
            lines += _left_out(origin, lines)
        first = origin.layout.columns if origin else ("id", "text")
        columns = dict.fromkeys([*first, *(column for line in lines for column in line.cells)])
        return cls(tuple(columns), tuple(lines))


def crossings(
    name: str,
    contributions: Mapping[str, Contribution],
    origin: Origin | None,
    themes: Sequence[Theme],
    by: Sequence[str],
) -> list[Crossing]:
    """The themes against columns of the file, keys of the metadata, or `stance` or `author`."""
    if not by:
        return []
    rows = Rows.of(contributions.values(), origin)
    found = []
    for wanted in by:
        column = crossed_column(rows.columns, wanted, name)
        if column in rows.columns:
            cells = {line.id: line.cells.get(column) for line in rows.lines if line.id}
        else:
            cells = {id: getattr(each, column) for id, each in contributions.items()}
        found.append(cross(themes, column, cells))
    return found


def crossed_column(columns: Sequence[str], wanted: str, place: str) -> str:
    return column_named(list(dict.fromkeys([*columns, "stance", "author"])), wanted, place)


def _line(contribution: Contribution, origin: Origin | None) -> Line:
    id = contribution.id
    if not origin or id not in origin.ranks:
        return Line(None, _posted_cells(contribution, origin), id)
    cells = origin.layout.cells(contribution)
    if (column := origin.layout.roles.id) and id in origin.renamed:
        cells[column] = contribution.metadata.get(column, origin.renamed[id])
    return Line(origin.ranks[id], cells, id)


def _posted_cells(contribution: Contribution, origin: Origin | None) -> Cells:
    """Each field goes to the file's column for it, if there is one."""
    roles: dict[str, Any] = {}
    if origin:
        roles = vars(origin.layout.roles)
        roles = roles | {"text": roles["text"][-1], "created_at": roles["date"]}
    fields = contribution.as_json()
    del fields["metadata"], fields["hidden"]
    cells = {roles.get(name) or name: value for name, value in fields.items() if value is not None}
    return cells | {
        f"metadata/{k}" if k in cells else k: v for k, v in contribution.metadata.items()
    }


def _left_out(origin: Origin, lines: Sequence[Line]) -> list[Line]:
    """A repeated row follows its first: it has that one's theme and edits, and goes with it."""
    by_id = {line.id: line for line in lines}
    return [
        by_id[repeats]._replace(rank=rank) if repeats else Line(rank, cells, None)
        for rank, cells, repeats in origin.left_out
        if not repeats or repeats in by_id
    ]
