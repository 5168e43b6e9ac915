"""Each theme in figures: its size, its authors, its sides, and whether it is gaining ground."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.model.results import Neighbour, Theme
from lexigraph.services.debates.results import DebateTheme
from lexigraph.words import fold

STANCES = ("for", "neutral", "against")
_LEAST_DATED = 12
_LEAST_VOICES = 3
_GROWTH = 2
_SECONDARY_NEIGHBOURS = 2
_MOST_VALUES = 100


@dataclass(frozen=True)
class ThemeOverview:
    id: str
    label: str
    size: int
    authors: int  # distinct; 0 where nobody is named
    typical: str  # a contribution's id
    typical_text: str
    stances: dict[str, tuple[str, ...]]  # most typical first, without those that take no side
    emerging: bool
    secondary: tuple[str, ...] | None = None  # those of other themes that speak of it too


@dataclass(frozen=True)
class Crossing:
    """`counts[theme][value]`: the contributions of each theme with each value of a column."""

    column: str
    values: tuple[str, ...]  # most frequent first
    counts: tuple[tuple[int, ...], ...]

    def narrowed(self, most: int) -> "Crossing":
        """With `most` values at most: the rarest are counted together as `…`."""
        if len(self.values) <= most:
            return self
        counts = tuple((*row[: most - 1], sum(row[most - 1 :])) for row in self.counts)
        return Crossing(self.column, (*self.values[: most - 1], "…"), counts)


@dataclass(frozen=True)
class Overview:
    size: int
    authors: int
    themes: tuple[ThemeOverview, ...]
    crossings: tuple[Crossing, ...] = ()


def overview(
    contributions: Mapping[str, Contribution],
    themes: Sequence[DebateTheme],
    crossings: Iterable[Crossing] = (),
    similar: Mapping[str, Sequence[Neighbour]] | None = None,
) -> Overview:
    """Secondary themes need `similar`, each contribution's neighbours."""
    latest = _latest(contributions.values())
    guests: list[list[str]] = [[] for _ in themes]
    for id, places in secondary_themes(themes, similar).items() if similar else ():
        for place in places:
            guests[place].append(id)

    def summary(theme: DebateTheme, also: Sequence[str]) -> ThemeOverview:
        members = [contributions[id] for id in theme.members]
        sides = {side: tuple(c.id for c in members if c.stance == side) for side in STANCES}
        return ThemeOverview(
            id=theme.id,
            label=theme.label,
            size=len(members),
            authors=count_authors(members),
            typical=members[0].id,
            typical_text=members[0].text,
            stances={side: ids for side, ids in sides.items() if ids},
            emerging=_is_emerging(members, latest, len(contributions)),
            secondary=None if similar is None else tuple(also),
        )

    summaries = tuple(map(summary, themes, guests))
    authors = count_authors(contributions.values())
    return Overview(len(contributions), authors, summaries, tuple(crossings))


def count_authors(contributions: Iterable[Contribution]) -> int:
    return len({value_key(c.author) for c in contributions if c.author})


def secondary_themes(
    themes: Sequence[Theme], similar: Mapping[str, Sequence[Neighbour]]
) -> dict[str, list[int]]:
    """By id, the places in `themes` of the others that hold two of its five closest, or more."""
    theme_of = {id: number for number, theme in enumerate(themes) for id in theme.members}
    found = {}
    for id, own in theme_of.items():
        votes = Counter(theme_of[near.id] for near in similar[id][:5] if near.score > 0)
        del votes[own]
        is_telling = len(themes[own].members) >= 5  # a smaller one leaves two places to others
        found[id] = [n for n, v in votes.most_common() if is_telling and v >= _SECONDARY_NEIGHBOURS]
    return found


def cross(themes: Sequence[Theme], column: str, cells: Mapping[str, Any]) -> Crossing:
    """`cells` gives each id its value."""
    spelled: dict[str, str] = {}
    values = {id: spelled.setdefault(value_key(c), value_name(c)) for id, c in cells.items()}
    ranked = tuple(value for value, _ in Counter(values.values()).most_common())
    tallies = (Counter(values[id] for id in theme.members) for theme in themes)
    counts = tuple(tuple(tally[value] for value in ranked) for tally in tallies)
    return Crossing(column, ranked, counts).narrowed(_MOST_VALUES)


def value_name(cell: Any) -> str:
    return "" if cell is None else " ".join(str(cell).split())


def value_key(cell: Any) -> str:
    """`3e B` and `3E  b` are one value."""
    return fold(value_name(cell))


def _latest(contributions: Iterable[Contribution]) -> set[str]:
    """The last quarter of the dated contributions."""
    times = {c.id: _time(c.created_at) for c in contributions if c.created_at}
    if len(times) < _LEAST_DATED:
        return set()
    before = sorted(times.values())[-(len(times) // 4) - 1]
    return {id for id, time in times.items() if time > before}


def _time(written: str) -> datetime:
    time = datetime.fromisoformat(written)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _is_emerging(members: Sequence[Contribution], latest: Set[str], total: int) -> bool:
    recent = [c for c in members if c.id in latest]
    if len({value_key(c.author) or (c.id,) for c in recent}) < _LEAST_VOICES:
        return False
    earlier_share = (len(members) - len(recent)) / (total - len(latest))
    return len(recent) / len(latest) >= _GROWTH * earlier_share
