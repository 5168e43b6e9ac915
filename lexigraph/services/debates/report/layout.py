"""Chooses what the report shows of one debate."""

import colorsys
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexigraph.services.debates.insights.overview import Crossing, ThemeOverview, secondary_themes
from lexigraph.services.debates.insights.results import Findings
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Theme
from lexigraph.services.debates.report.overlap import Overlap
from lexigraph.services.debates.report.privacy import Anonymiser
from lexigraph.services.debates.report.reasons import reason
from lexigraph.services.text.results import Explanation

MOST_SHOWN = 1000  # contributions in full; past it, each theme shows its most typical
_NEIGHBOURS = 3
_MOST_DOTS = 4000
_EXCERPT, _TYPICAL_EXCERPT = 105, 210
MAP_WIDTH, MAP_HEIGHT, _MAP_MARGIN = 800, 520, 30
_GOLDEN_TURN = 0.382  # successive hues stay far apart
_MOST_VALUES = 10  # of a crossed column
_MOST_EXPLAINED = 24  # pairs whose score is taken apart, at 2 ms each


@dataclass(frozen=True)
class Close:
    number: int | None  # None if the page does not show it
    theme: int
    excerpt: str
    reason: str


@dataclass(frozen=True)
class Card:
    number: int
    text: str
    selection: str
    reformulation: str
    author: str | None
    stance: str | None
    votes: int | None
    parent: int | None
    closest: list[Close]
    also: list[int]  # its secondary themes


@dataclass(frozen=True)
class Section:
    number: int
    label: str
    colour: str
    size: int
    authors: int
    emerging: bool
    terms: list[str]
    stances: dict[str, int]
    cards: list[Card]
    typical: str
    dots: list[tuple[int, int, int | None]]  # x, y and the contribution's number

    @property
    def centre(self) -> tuple[int, int]:
        """The dot nearest to the others, so that a theme in two parts is marked on one of them."""
        dots = [dot[:2] for dot in self.dots[:100]]
        return min(dots, key=lambda a: sum(abs(a[0] - x) + abs(a[1] - y) for x, y in dots))


@dataclass(frozen=True)
class Chapter:
    title: str
    lang: str | None
    size: int
    authors: int
    sections: list[Section]
    crossings: list[Crossing]


class Layout:
    """Contributions are numbered in the page's order: ids and ranks in a file can name people."""

    def __init__(
        self, findings: Findings, words: Mapping[str, Any], mask: Anonymiser | None, share: float
    ) -> None:
        """`share` is this debate's part of the whole report."""
        self._findings, self._analysis, self._words = findings, findings.analysis, words
        self._with_names, self._page_share = mask is None, share
        self._mask_text = mask.text if mask else str
        self._mask_term = mask.term if mask else str
        themes = self._analysis.themes
        shown = (id for theme in themes for id in self._share(theme, MOST_SHOWN))
        self._numbers = {id: number for number, id in enumerate(shown, 1)}
        self._themes = {id: n for n, theme in enumerate(themes, 1) for id in theme.members}
        self._secondary = secondary_themes(themes, self._analysis.similar)
        self._texts: dict[str, str] = {}
        self._reasons: dict[tuple[str, str], str] = {}

    def chapter(self, index: DebateIndex, overlap_of: Callable[[list[str]], Overlap]) -> Chapter:
        pairs = [_pair(id, other) for id in self._numbers for other in self._closest(id)]
        overlap = overlap_of(sorted({id for pair in pairs for id in pair}))
        self._reasons = self._explained(list(dict.fromkeys(pairs)), index, overlap)
        places, figures = _fitted(index.positions()), self._findings.overview
        themes = enumerate(zip(self._analysis.themes, figures.themes, strict=True), 1)
        return Chapter(
            title=self._mask_text(self._findings.title) or self._words["no_value"],
            lang=self._analysis.debate.lang,
            size=figures.size,
            authors=figures.authors,
            sections=[self._section(number, *theme, places) for number, theme in themes],
            crossings=[self._crossing(crossing) for crossing in figures.crossings],
        )

    def _share(self, theme: Theme, most: int) -> Sequence[str]:
        share = most * self._page_share / len(self._analysis.contributions)
        return theme.members[: math.ceil(round(len(theme.members) * share, 6))]

    def _closest(self, id: str) -> list[str]:
        return [near.id for near in self._analysis.similar[id][:_NEIGHBOURS] if near.score > 0]

    def _explained(
        self, pairs: Sequence[tuple[str, str]], index: DebateIndex, overlap: Overlap
    ) -> dict[tuple[str, str], str]:
        """The pairs that share least, which puzzle a reader most, have their score taken apart."""
        shared = {pair: overlap.shared(*pair) for pair in pairs}
        weakest = sorted(pairs, key=lambda pair: sum(term.weight for term in shared[pair]))
        in_full = set(weakest[: math.ceil(_MOST_EXPLAINED * self._page_share)])
        found = {}
        for pair in pairs:
            texts = [self._text(id) for id in pair]
            if texts[0].split() == texts[1].split():
                found[pair] = self._words["identical"]
            elif pair in in_full or shared[pair]:
                quick = Explanation(0, {}, shared[pair])
                explanation = index.explain(*pair, related=False) if pair in in_full else quick
                found[pair] = reason(explanation, texts, self._words, self._mask_term)
            else:
                found[pair] = self._words["wordless"]
        return found

    def _section(
        self,
        number: int,
        theme: Theme,
        figures: ThemeOverview,
        places: Mapping[str, tuple[int, int]],
    ) -> Section:
        label = self._mask_term(theme.label)
        return Section(
            number=number,
            label=label[:1].upper() + label[1:],
            colour=_colour(number),
            size=figures.size,
            authors=figures.authors,
            emerging=figures.emerging,
            terms=[term for term in theme.terms if self._mask_term(term) == term],
            stances={side: len(ids) for side, ids in figures.stances.items()},
            cards=[self._card(id) for id in self._share(theme, MOST_SHOWN)],
            typical=_excerpt(self._text(theme.members[0]), _TYPICAL_EXCERPT),
            dots=[(*places[id], self._numbers.get(id)) for id in self._share(theme, _MOST_DOTS)],
        )

    def _card(self, id: str) -> Card:
        contribution = self._analysis.contributions[id]
        return Card(
            number=self._numbers[id],
            text=re.sub(r"\n\s*\n\s*", "\n\n", self._text(id).strip()),
            selection=_excerpt(self._mask_text(contribution.selection or ""), _TYPICAL_EXCERPT),
            reformulation=self._mask_text(contribution.reformulation or ""),
            author=contribution.author if self._with_names else None,
            stance=contribution.stance,
            votes=contribution.votes_for,
            parent=self._numbers.get(contribution.parent or ""),
            closest=[self._close(id, other) for other in self._closest(id)],
            also=[place + 1 for place in self._secondary[id]],
        )

    def _close(self, id: str, other: str) -> Close:
        excerpt, why = _excerpt(self._text(other), _EXCERPT), self._reasons[_pair(id, other)]
        return Close(self._numbers.get(other), self._themes[other], excerpt, why)

    def _crossing(self, crossing: Crossing) -> Crossing:
        crossing = crossing.narrowed(_MOST_VALUES)
        names = (self._mask_text(value) or self._words["no_value"] for value in crossing.values)
        return replace(crossing, values=tuple(_excerpt(name, 40) for name in names))

    def _text(self, id: str) -> str:
        if id not in self._texts:
            self._texts[id] = self._mask_text(self._analysis.contributions[id].text)
        return self._texts[id]


def _pair(a: str, b: str) -> tuple[str, str]:
    return (a, b) if a < b else (b, a)


def _excerpt(text: str, length: int) -> str:
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    cut = line.rfind(" ", length // 2, length)
    return line[: cut if cut > 0 else length].rstrip(",;:. ") + "…"


def _colour(number: int) -> str:
    hue = (0.58 + (number - 1) * _GOLDEN_TURN) % 1
    lightness = 0.31 if 0.1 < hue < 0.55 else 0.45  # so that white reads on yellows and greens
    return "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, 0.62)).hex()


def _fitted(positions: Mapping[str, tuple[float, float]]) -> dict[str, tuple[int, int]]:
    def spread(values: list[float], length: int) -> list[int]:
        low, high = min(values, default=0), max(values, default=0)
        shares = [(value - low) / (high - low) if high > low else 0.5 for value in values]
        return [round(_MAP_MARGIN + share * (length - 2 * _MAP_MARGIN)) for share in shares]

    xs = spread([x for x, _ in positions.values()], MAP_WIDTH)
    ys = spread([y for _, y in positions.values()], MAP_HEIGHT)
    return dict(zip(positions, zip(xs, ys, strict=True), strict=True))
