"""Chooses what the report shows, and writes it."""

import colorsys
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Theme
from lexigraph.services.debates.report.privacy import Anonymiser
from lexigraph.services.debates.report.reasons import reason
from lexigraph.services.debates.report.wording import wording
from lexigraph.services.debates.results import Analysis

MOST_SHOWN = 1000  # contributions in full; past it, each theme shows its most typical
_NEIGHBOURS = 3
_MOST_DOTS = 4000
_EXCERPT, _TYPICAL_EXCERPT = 105, 210
_MAP_WIDTH, _MAP_HEIGHT, _MAP_MARGIN = 800, 520, 30
_GOLDEN_TURN = 0.382  # successive hues stay far apart
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
    author: str | None
    stance: str | None
    votes: int | None
    parent: int | None
    closest: list[Close]


@dataclass(frozen=True)
class Section:
    number: int
    label: str
    colour: str
    size: int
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


def check_report_path(report: Path, source: Path) -> None:
    """Refuse at once what would fail at the end, or destroy a file that is no report."""
    if report.exists() and source.exists() and report.samefile(source):
        raise InputError(f"{report}: this is the debate's own file; give the report another name")
    if report.is_dir() or not report.parent.is_dir():
        cause = "this is a folder" if report.is_dir() else "no such folder"
        raise InputError(f"{report}: {cause}; give the report a name such as report.html")
    if (
        report.is_file()
        and report.stat().st_size
        and report.suffix.lower() not in (".html", ".htm")
    ):
        raise InputError(f"{report}: exists and is no HTML page; give the report another name")


def save_report(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def render_report(analysis: Analysis, index: DebateIndex, with_names: bool) -> str:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    with progress.step("Writing the report", None):
        sections = _Layout(analysis, index, with_names).sections()
    page = templates.get_template("report.html").render(
        words=wording(analysis.debate.lang),
        name=analysis.debate.name,
        lang=analysis.debate.lang,
        size=len(analysis.contributions),
        authors=len({c.author for c in analysis.contributions.values() if c.author}),
        hidden=analysis.hidden,
        with_names=with_names,
        sections=sections,
        map_size=(_MAP_WIDTH, _MAP_HEIGHT),
    )
    return _CONTROLS.sub("", page)


class _Layout:
    """Contributions are numbered in the page's order: ids and ranks in a file can name people."""

    def __init__(self, analysis: Analysis, index: DebateIndex, with_names: bool) -> None:
        self._analysis, self._index, self._with_names = analysis, index, with_names
        self._words = wording(analysis.debate.lang)
        lang = analysis.debate.lang or "en"
        anonymiser = None if with_names else Anonymiser(analysis.contributions.values(), lang)
        self._mask_text = anonymiser.text if anonymiser else str
        self._mask_term = anonymiser.term if anonymiser else str
        shown = (id for theme in analysis.themes for id in self._share(theme, MOST_SHOWN))
        self._numbers = {id: number for number, id in enumerate(shown, 1)}
        self._themes = {id: n for n, theme in enumerate(analysis.themes, 1) for id in theme.members}
        self._texts: dict[str, str] = {}

    def sections(self) -> list[Section]:
        places = _fitted(self._index.positions())
        return [self._section(n, theme, places) for n, theme in enumerate(self._analysis.themes, 1)]

    def _share(self, theme: Theme, most: int) -> Sequence[str]:
        return theme.members[: -(-len(theme.members) * most // len(self._analysis.contributions))]

    def _section(self, number: int, theme: Theme, places: Mapping[str, tuple[int, int]]) -> Section:
        stances = Counter(self._analysis.contributions[id].stance for id in theme.members)
        label = self._mask_term(theme.label)
        return Section(
            number=number,
            label=label[:1].upper() + label[1:],
            colour=_colour(number),
            size=len(theme.members),
            terms=[term for term in theme.terms if self._mask_term(term) == term],
            stances={s: stances[s] for s in ("for", "neutral", "against") if stances[s]},
            cards=[self._card(id) for id in self._share(theme, MOST_SHOWN)],
            typical=_excerpt(self._text(theme.members[0]), _TYPICAL_EXCERPT),
            dots=[(*places[id], self._numbers.get(id)) for id in self._share(theme, _MOST_DOTS)],
        )

    def _card(self, id: str) -> Card:
        contribution = self._analysis.contributions[id]
        closest = [n.id for n in self._analysis.similar[id][:_NEIGHBOURS] if n.score > 0]
        return Card(
            number=self._numbers[id],
            text=re.sub(r"\n\s*\n\s*", "\n\n", self._text(id).strip()),
            author=contribution.author if self._with_names else None,
            stance=contribution.stance,
            votes=contribution.votes_for,
            parent=self._numbers.get(contribution.parent or ""),
            closest=[self._close(id, other) for other in closest],
        )

    def _close(self, id: str, other: str) -> Close:
        if self._text(id).split() == self._text(other).split():
            why = self._words["identical"]
        else:
            texts = self._text(id), self._text(other)
            why = reason(
                self._index.explain(id, other, related=False), texts, self._words, self._mask_term
            )
        excerpt = _excerpt(self._text(other), _EXCERPT)
        return Close(self._numbers.get(other), self._themes[other], excerpt, why)

    def _text(self, id: str) -> str:
        if id not in self._texts:
            self._texts[id] = self._mask_text(self._analysis.contributions[id].text)
        return self._texts[id]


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

    xs = spread([x for x, _ in positions.values()], _MAP_WIDTH)
    ys = spread([y for _, y in positions.values()], _MAP_HEIGHT)
    return dict(zip(positions, zip(xs, ys, strict=True), strict=True))
