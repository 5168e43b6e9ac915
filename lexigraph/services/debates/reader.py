"""Reads a debate from a Polis or Decidim export, any table with a text column, or plain lines."""

import logging
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.files import InputFile, input_files
from lexigraph.services.debates.columns import EXPECTED, Columns, find_column, find_columns
from lexigraph.services.debates.contributions import Contribution, read_stance
from lexigraph.services.debates.origins import Cells, Layout, LeftOut, Origin, Part
from lexigraph.tables import Row, open_table
from lexigraph.tables.cells import read_date, read_integer
from lexigraph.words import mend_unicode

_SAMPLE_ROWS = 2000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DebateFile:
    path: str
    layout: Layout
    rows: tuple[tuple[int, Contribution], ...]  # each with its rank; an id may be empty or repeated
    left_out: tuple[LeftOut, ...] = ()
    part: Part | None = None

    @property
    def text_columns(self) -> tuple[str, ...]:
        return self.layout.roles.text

    def origin(self, stored: Sequence[Contribution]) -> Origin:
        """What gives the rows back, from their `contributions`."""
        pairs = list(zip(self.rows, stored, strict=True))
        ranks = {c.id: rank for (rank, _), c in pairs}
        renamed = {c.id: row.id for (_, row), c in pairs if c.id != row.id and self.layout.roles.id}
        return Origin(self.layout, ranks, renamed, self.left_out, self.part)

    def contributions(
        self, taken: Container[str] = (), kept: Mapping[int, str] | None = None
    ) -> list[Contribution]:
        """With distinct ids. A row without one gets its rank, or `rank~2` if that is `taken`.

        `kept` gives some of those rows, by rank, the id that they had.
        """
        own = {rank: contribution.id for rank, contribution in self.rows} | dict(kept or {})
        given = set(own.values())
        copies: dict[str, int] = {}
        found: dict[str, Contribution] = {}
        for rank, contribution in self.rows:
            name = base = own[rank] or str(rank)
            while name in found or (name != own[rank] and (name in given or name in taken)):
                copies[base] = copies.get(base, 1) + 1
                name = f"{base}~{copies[base]}"
            found[name] = replace(contribution, id=name)
        return list(found.values())


def read_debate(
    path: Path | str,
    columns: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    *,
    group_by: Sequence[str] = (),
    besides: Sequence[str] = (),
) -> DebateFile:
    """Read the whole file, or raise an InputError that names the place and the cause.

    Ids may repeat from one group to another. The groups' column is the first of `group_by` that
    exists. Neither it nor a column of `besides` is taken for the texts.
    """
    expected = (*EXPECTED, *columns, *group_by, *besides)
    with input_files([path]) as files:
        file = _debate_among(path, files)
        with open_table(file, expected, encoding=encoding, sheet=sheet) as table:
            sample = list(islice(table.rows, _SAMPLE_ROWS))
            if not sample:
                raise InputError(f"{file.path}: no contribution in this file")
            group = find_column(table.columns, *group_by)
            others = filter(None, [group, *(find_column(table.columns, name) for name in besides)])
            roles = find_columns(table, sample, columns, list(others))
            rows, left_out = _contributions(file.path, chain(sample, table.rows), roles, group)
    layout = Layout(table.columns, roles, table.separator)
    return DebateFile(file.path, layout, tuple(rows), tuple(left_out))


def _debate_among(path: Path | str, files: Sequence[InputFile]) -> InputFile:
    """The only file of a folder or an archive, or the comments of a Polis export."""
    comments = [file for file in files if file.name.endswith("comments.csv")]
    if len(chosen := comments or files) != 1:
        raise InputError(f"{path}: holds {len(files)} files; give the one with the contributions")
    return chosen[0]


def _contributions(
    path: str, rows: Iterable[Row], columns: Columns, group: str | None
) -> tuple[list[tuple[int, Contribution]], list[LeftOut]]:
    found: list[tuple[int, Contribution]] = []
    left_out: list[LeftOut] = []
    first_with_id: dict[tuple[str, str], Contribution] = {}
    empty, repeated, reused = [], [], []
    for rank, row in enumerate(rows, 1):
        contribution = _contribution(row, columns)
        key = row.text(group), contribution.id
        earlier = first_with_id.get(key)
        if not contribution.text:
            empty.append(row.line)
            left_out.append(LeftOut(rank, _filled(row)))
            continue
        if earlier == contribution:
            repeated.append(row.line)
            left_out.append(
                LeftOut(rank, {group: row.cells.get(group)} if group else {}, earlier.id)
            )
            continue
        if earlier:
            reused.append(row.line)
        elif contribution.id:
            first_with_id[key] = contribution
        try:
            contribution.check()
            limits.DEBATE.check(len(found) + 1, "the debate")
        except InputError as error:
            raise type(error)(f"{path}, line {row.line}: {error}") from error
        found.append((rank, contribution))
    if not found:
        raise InputError(f"{path}: no text in the column {columns.text[-1]!r}")
    _warn(path, empty, "no text, so left out")
    _warn(path, repeated, "the same as an earlier row, so read once")
    _warn(path, reused, "the id of an earlier row, so kept with a suffix such as ~2")
    return found, left_out


def _contribution(row: Row, columns: Columns) -> Contribution:
    def label(column: str | None) -> str:
        return mend_unicode(row.text(column).strip())

    parts = dict.fromkeys(row.text(column) for column in columns.text if label(column))
    answers_comment = not columns.parent_kind or label(columns.parent_kind).endswith("Comment")
    verbatim = {c for c in (columns.id, columns.author) if label(c) == row.text(c)}
    if len(parts) == sum(bool(row.text(column)) for column in columns.text):
        verbatim.add(columns.text[-1])
    return Contribution(
        text=mend_unicode("\n\n".join(parts)),
        id=label(columns.id),
        author=label(columns.author) or None,
        created_at=read_date(label(columns.date)),
        parent=(label(columns.parent) or None) if answers_comment else None,
        stance=read_stance(label(columns.stance)),
        votes_for=_count(label(columns.votes_for)),
        votes_against=_count(label(columns.votes_against)),
        hidden=read_integer(label(columns.moderated)) == -1,
        metadata={k: v for k, v in _filled(row).items() if k not in verbatim},
    )


def _filled(row: Row) -> Cells:
    return {column: cell for column, cell in row.cells.items() if cell not in ("", None)}


def _count(written: str) -> int | None:
    count = read_integer(written)
    return None if count is None or count < 0 else count


def _warn(path: str, lines: Sequence[int], what: str) -> None:
    if lines:
        more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
        places = ", ".join(map(str, lines[:5]))
        log.warning("%s, line%s %s%s: %s", path, "s" * (len(lines) > 1), places, more, what)
