"""What a teacher, or any moderator, does to a debate."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from lexigraph import limits
from lexigraph.errors import ConflictError, InputError, NotFoundError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.contributions import check_label
from lexigraph.services.debates.live.corrections import Recorded
from lexigraph.services.debates.live.feed import Feed, feed
from lexigraph.services.debates.live.identity import new_id
from lexigraph.services.debates.live.settings import (
    DebateSettings,
    checked_list,
    checked_text,
    read_settings,
)
from lexigraph.services.debates.live.study import Study
from lexigraph.services.debates.report.reasons import reason
from lexigraph.services.debates.report.wording import wording
from lexigraph.services.debates.results import DebateTheme
from lexigraph.services.debates.service import Debates
from lexigraph.services.debates.store import DebateStore, no_debate
from lexigraph.words import language_code, one_line

Kind = Literal["rename", "merge", "split", "move"]
_MOST_POINTS = 3000


@dataclass(frozen=True)
class Correction:
    number: int
    kind: Kind
    labels: Sequence[str]  # of the themes concerned, at the time


@dataclass(frozen=True)
class Point:
    id: str
    x: float
    y: float


@dataclass(frozen=True)
class Closeness:
    score: float
    reason: str


class _Sheet:
    """The themes while a correction is made to them."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._shown = {theme.id: theme for theme in study.themes()}
        self.labels: list[str] = []
        self.themes = {id: Recorded(id, theme.members) for id, theme in self._shown.items()}
        for earlier in study.recorded():
            if earlier.kept:  # its hidden members come back to it if they are shown again
                shown = self._shown[earlier.id].members if earlier.id in self._shown else ()
                absent = [id for id in earlier.members if id not in study.features]
                self.themes[earlier.id] = replace(earlier, members=[*shown, *absent])

    def take(self, id: str) -> Recorded:
        """A theme, which is kept from now on."""
        if id not in self._shown:
            raise NotFoundError(f"the debate has no theme {id[:40]!r} now; list its themes again")
        self.labels.append(self._shown[id].label)
        return replace(self.themes.pop(id), kept=True)

    def put(self, theme: Recorded, **changes: Any) -> None:
        theme = replace(theme, **changes)
        if theme.members:
            self.themes[theme.id] = theme


class Moderation:
    def __init__(self, graph: Graph, debates: Debates) -> None:
        self._debates, self._store = debates, DebateStore(graph)

    def settings(self, name: str) -> DebateSettings:
        return read_settings(self._store, name)

    def configure(
        self,
        name: str,
        *,
        question: str | None = None,
        source: str | None = None,
        closed: bool | None = None,
        stop_words: Iterable[str] | None = None,
        expected: Iterable[str] | None = None,
    ) -> DebateSettings:
        """Change the settings that are given."""
        check_label(name, "the debate's name")
        given: dict[str, Any] = {} if closed is None else {"closed": closed}
        if question is not None:
            given["question"] = checked_text(question, limits.NAME, "the question")
        if source is not None:
            given["source"] = checked_text(source, limits.SOURCE_TEXT, "the source text")
        if stop_words is not None:
            given["stop_words"] = checked_list(stop_words, limits.STOP_WORDS, "the stop list")
        if expected is not None:
            given["expected"] = checked_list(expected, limits.EXPECTED_THEMES, "the expected list")
        for (reworded,) in self._store.write("save_settings", name=name, settings=given):
            if reworded:
                self._debates.renew(name)
        return self.settings(name)

    def key(self, name: str, renew: bool = False) -> str:
        """The key of the participants' link. Renewing it shuts out whoever has the old one."""
        check_label(name, "the debate's name")
        for (key,) in self._store.write("key", name=name, key=secrets.token_hex(16), renew=renew):
            return str(key)
        raise no_debate(name)

    def feed(self, name: str, cursor: str | None = None) -> Feed:
        return feed(self._store, self._store.state(name), cursor, with_hidden=True)

    def map(self, name: str) -> list[Point]:
        """Points of the unit square, close for close contributions. A sample if they are many."""
        with self._debates.study(name) as study:
            points = study.index.positions()
            sample = list(study.rank)[:: len(points) // _MOST_POINTS + 1]
        return [Point(id, *points[id]) for id in sample]

    def why(self, name: str, a: str, b: str, lang: str | None = None) -> Closeness:
        """Why two contributions are close, in plain French or English."""
        with self._debates.study(name) as study:
            study.require(a, b)
            explanation = study.index.explain(a, b, related=False)
            texts = study.features[a].text, study.features[b].text
            words = wording(language_code(lang) if lang else study.state.lang)
        said = (
            words["identical"] if texts[0] == texts[1] else reason(explanation, texts, words, str)
        )
        return Closeness(explanation.score, said)

    def rename(self, name: str, theme: str, label: str | None) -> Sequence[DebateTheme]:
        """Without a label, the theme is named after its words again."""
        given = _label(label)
        return self._correct(name, "rename", lambda s: s.put(s.take(theme), label=given))

    def merge(
        self, name: str, themes: Sequence[str], label: str | None = None
    ) -> Sequence[DebateTheme]:
        """The first theme takes in the others, and keeps its id."""
        given = _label(label)
        if len(set(themes)) < 2:
            raise InputError("merging needs two different themes or more")

        def merge(sheet: _Sheet) -> None:
            merged = [sheet.take(id) for id in dict.fromkeys(themes)]
            sheet.put(
                merged[0],
                members=[member for theme in merged for member in theme.members],
                label=given or next((theme.label for theme in merged if theme.label), None),
            )

        return self._correct(name, "merge", merge)

    def split(
        self, name: str, theme: str, members: Sequence[str] = (), label: str | None = None
    ) -> Sequence[DebateTheme]:
        """Some members leave for a new theme: those given, or else the smaller of two halves."""
        given = _label(label)

        def split(sheet: _Sheet) -> None:
            whole, study = sheet.take(theme), sheet.study
            shown = [id for id in whole.members if id in study.features]
            leaving = set(members or study.group(shown, 2)[-1])
            if not leaving.issubset(shown):
                raise InputError("the contributions that leave must be members of the theme")
            if len(leaving) == len(shown):
                raise InputError("splitting needs two different texts, and one that stays")
            sheet.put(whole, members=[id for id in whole.members if id not in leaving])
            id = new_id(leaving, study.rank, sheet.themes)
            sheet.put(Recorded(id, sorted(leaving), kept=True, label=given))

        return self._correct(name, "split", split)

    def move(self, name: str, contribution: str, theme: str) -> Sequence[DebateTheme]:
        def move(sheet: _Sheet) -> None:
            sheet.study.require(contribution)
            home = next(id for id, each in sheet.themes.items() if contribution in each.members)
            if home == theme:
                raise ConflictError("the contribution is in that theme already")
            source, target = sheet.take(home), sheet.take(theme)
            sheet.put(source, members=[id for id in source.members if id != contribution])
            sheet.put(target, members=[*target.members, contribution])

        return self._correct(name, "move", move)

    def corrections(self, name: str) -> list[Correction]:
        """The latest first."""
        state = self._store.state(name)
        return [Correction(**row) for row in self._store.read("corrections", name=state.name)]

    def undo(self, name: str, number: int | None = None) -> Sequence[DebateTheme]:
        """Undo the latest correction. With its `number`, asking twice does not undo two."""
        numbers = [correction.number for correction in self.corrections(name)]
        if not numbers or (number is not None and number not in numbers):
            raise NotFoundError("there is no such correction to undo")
        if not self._store.write("undo", name=name, number=number or numbers[0]):
            raise ConflictError("later corrections build on that one; undo them first")
        return self._debates.themes(name)

    def _correct(
        self, name: str, kind: Kind, change: Callable[[_Sheet], None]
    ) -> Sequence[DebateTheme]:
        is_recorded = False
        while not is_recorded:  # again if another correction came first
            with self._debates.study(name) as study:
                change(sheet := _Sheet(study))
                is_recorded = bool(
                    self._store.write(
                        "correct",
                        name=name,
                        uid=study.state.uid,
                        edition=study.state.edition,
                        kind=kind,
                        labels=sheet.labels,
                        themes=_as_json(sheet.themes),
                    )
                )
        return self._debates.themes(name)


def _label(label: str | None) -> str | None:
    return one_line(checked_text(label or "", limits.LABEL, "the theme's name")) or None


def _as_json(themes: Mapping[str, Recorded]) -> str:
    return json.dumps([vars(theme) for theme in themes.values()], ensure_ascii=False)
