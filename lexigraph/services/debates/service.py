"""Debates: contributions stored in the graph, their neighbours and their themes."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from lexigraph import limits, progress
from lexigraph.errors import InputError, NotFoundError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates import loading
from lexigraph.services.debates.contributions import Contribution, check_debate_name, read_date
from lexigraph.services.debates.mirrors import Mirror, Mirrors
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Neighbour, Theme
from lexigraph.services.debates.reader import read_debate
from lexigraph.services.debates.report import check_report_path, render_report, save_report
from lexigraph.services.debates.results import Analysis, Changes, Debate, Page, Posted
from lexigraph.services.debates.store import BATCH, DebateStore, Draft, State
from lexigraph.services.debates.vectors import Vectoriser, Vectors
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Explanation, Method, method_named
from lexigraph.services.text.service import Texts
from lexigraph.words import language_code

NEIGHBOURS = 5
_LANGUAGE_SETTLES_AT = 30  # contributions; before that, a first "ok" could mislead for good
_LANGUAGE_SAMPLE = 500

Result = TypeVar("Result")


class Debates:
    """Safe to share between threads, and between processes that use the same Neo4j."""

    def __init__(self, graph: Graph, texts: Texts) -> None:
        self._texts = texts
        self._vectoriser = Vectoriser(graph, texts)
        self._store = DebateStore(graph)
        self._mirrors = Mirrors(self._store, self._vectoriser)

    def analyse(
        self,
        path: Path | str,
        name: str | None = None,
        column: str | Sequence[str] | None = None,
        lang: str | None = None,
        method: str | None = None,
        *,
        themes: int | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        report: Path | str | None = None,
        with_names: bool = False,
    ) -> Analysis:
        """Store a file's debate, or update the one of that name, and find its themes."""
        lang, chosen = _settings(name, lang, method)
        _check_count(themes)
        if report is not None:
            check_report_path(Path(report), Path(path))
        columns = [column] if isinstance(column, str) else column or ()
        file = read_debate(path, columns, encoding, sheet)
        name = name or loading.default_name(self._store, file)
        before = self._store.find(name)
        given = lang or (before.lang if before and not before.lang_detected else None)
        vectors = self._vectoriser.new(
            given or self._detect([contribution for _, contribution in file.rows]),
            chosen or (before.method if before else "best"),
        )
        changes = loading.load(self._store, name, file, vectors, lang_detected=not given)
        with self._mirrors.current(name, vectors) as (mirror, state):
            analysis = self._analysis(mirror, state, themes, changes)
            self._store.save_themes(state, analysis.themes)
            if report is not None:
                save_report(Path(report), render_report(analysis, mirror.index, with_names))
        return analysis

    def analysis(self, name: str, count: int | None = None) -> Analysis:
        """A stored debate, whole: its shown contributions, their neighbours and the themes."""
        _check_count(count)
        with self._mirrors.current(name) as (mirror, state):
            return self._analysis(mirror, state, count, Changes(total=state.size))

    def with_index(self, name: str, function: Callable[[DebateIndex], Result]) -> Result:
        """Run a function on the debate's current index, which it must not change or keep.

        It may be slow, since posts do not wait for it. It may call this service's other methods.
        """
        with self._mirrors.current(name) as (mirror, _):
            return function(mirror.index)

    def features(self, name: str, texts: Sequence[str]) -> Sequence[Features]:
        """Texts as the debate's index wants them: in its language, method and stop list."""
        state = self._store.state(name)
        vectors = self._vectoriser.of(replace(state, lang=state.lang or "en"))
        vectors.make(texts)
        return [vectors.by_text[text] for text in texts]

    def report(self, name: str, themes: int | None = None, with_names: bool = False) -> str:
        """A self-contained HTML page on a stored debate."""
        _check_count(themes)
        with self._mirrors.current(name) as (mirror, state):
            analysis = self._analysis(mirror, state, themes, Changes(total=state.size))
            return render_report(analysis, mirror.index, with_names)

    def put(self, name: str, lang: str | None = None, method: str | None = None) -> Debate:
        """Create a debate, or change the settings given. Its contributions stay."""
        return self._configure(name, *_settings(name, lang, method)).debate

    def get(self, name: str) -> Debate:
        return self._store.state(name).debate

    def list(self) -> Sequence[Debate]:
        return self._store.debates()

    def remove(self, name: str) -> None:
        self._mirrors.forget(name)
        self._store.remove(name)

    def post(self, name: str, contribution: Contribution | str) -> Posted:
        """Store a contribution durably, and give its neighbours. Its id, if known, is replaced."""
        posted = _ready(contribution)
        _, vectors = self._add(name, [posted])
        with self._mirrors.locked(name) as mirror:
            state = mirror.state or mirror.catch_up(self._store.state(name), vectors)
            return Posted(posted.id, self._nearest(mirror, state, posted, NEIGHBOURS, vectors))

    def add(self, name: str, contributions: Iterable[Contribution | str]) -> Changes:
        """Store many contributions. If one is refused, none is stored."""
        by_id: dict[str, Contribution] = {}
        for number, contribution in enumerate(contributions):
            try:
                limits.DEBATE.check(number + 1, "the debate")
                ready = _ready(contribution)
                if by_id.setdefault(ready.id, ready) != ready:
                    raise InputError(f"an earlier one has the id {ready.id[:80]!r}")
            except InputError as error:
                raise type(error)(f"contribution {number + 1}: {error}") from error
        if not by_id:
            return Changes(total=self._store.state(name).size)
        return self._add(name, list(by_id.values()))[0]

    def contributions(
        self, name: str, limit: int = 100, offset: int = 0, hidden: bool = False
    ) -> Page:
        """A page of the debate, in its order. `hidden` adds those that a moderator rejected."""
        _check_limit(limit)
        if offset < 0:
            raise InputError("the offset must not be negative")
        return self._store.page(name, limit, offset, hidden)

    def contribution(self, name: str, id: str) -> Contribution:
        return self._store.contribution(self._store.state(name), id)

    def remove_contribution(self, name: str, id: str) -> None:
        state = self._store.state(name)
        self._store.remove_contributions(state, [self._store.contribution(state, id).id])

    def similar(self, name: str, id: str, limit: int = NEIGHBOURS) -> Sequence[Neighbour]:
        """The other contributions, closest first."""
        _check_limit(limit)
        with self._mirrors.current(name) as (mirror, _):
            mirror.require(name, id)
            return mirror.index.similar(id, limit)

    def search(self, name: str, query: str, limit: int = NEIGHBOURS) -> Sequence[Neighbour]:
        """The contributions closest to a text, which is not stored."""
        _check_limit(limit)
        asked = Contribution(query)
        if query.strip():
            asked.check()
        with self._mirrors.current(name) as (mirror, state):
            return self._nearest(mirror, state, asked, limit) if query.strip() else ()

    def themes(self, name: str, count: int | None = None) -> Sequence[Theme]:
        """Largest first. With no `count`, their number is found, and they are kept in the graph."""
        _check_count(count)
        with self._mirrors.current(name) as (mirror, state):
            themes = mirror.index.themes(count)
            if count is None and state.themes_stamp != state.stamp:
                self._store.save_themes(state, themes)
            return themes

    def explain(self, name: str, id: str, other: str) -> Explanation:
        """Why two contributions have the score that `similar` gives them."""
        with self._mirrors.current(name) as (mirror, _):
            mirror.require(name, id, other)
            return mirror.index.explain(id, other)

    def _add(self, name: str, contributions: Sequence[Contribution]) -> tuple[Changes, Vectors]:
        """Trust the settings last seen, which saves a round trip; the write checks them."""
        seen = self._mirrors.last_state(name)
        if seen and not _is_undecided(seen):
            try:
                return self._add_to(seen, contributions)
            except NotFoundError:  # removed since, and perhaps made again
                self._mirrors.forget(name)
        state = self._store.state(name)
        if _is_undecided(state):
            earlier = self._store.page(name, _LANGUAGE_SETTLES_AT).contributions
            lang = self._detect([*earlier, *contributions])
            state = state if lang == state.lang else self._configure(name, lang, detected=True)
        return self._add_to(state, contributions)

    def _add_to(
        self, state: State, contributions: Sequence[Contribution]
    ) -> tuple[Changes, Vectors]:
        if state.size + len(contributions) > limits.DEBATE.most:
            ids = {entry.id for entry in self._store.entries(self._store.state(state.name))}
            limits.DEBATE.check(len(ids.union(c.id for c in contributions)), "the debate")
        vectors = self._vectoriser.of(state)
        vectors.make(contribution.text for contribution in contributions)
        drafts = [Draft(c, None if c.hidden else vectors.by_text[c.text]) for c in contributions]
        changes = Changes()
        for start in range(0, len(drafts), BATCH):
            batch = drafts[start : start + BATCH]
            with self._mirrors.locked(state.name) as mirror:
                saved = self._store.save(state, batch)
                mirror.take_in(saved, batch, vectors)
            changes = changes.then(saved.changes)
        if saved.state.basis != state.basis:
            self._renew(saved.state)
        return changes, vectors

    def _configure(
        self, name: str, lang: str | None, method: Method | None = None, detected: bool = False
    ) -> State:
        before = self._store.find(name)
        state = self._store.configure(name, lang, method, detected=detected)
        if before and before.basis != state.basis and state.size:
            self._renew(state)
        return state

    def _renew(self, state: State) -> None:
        vectors = self._vectoriser.of(state)
        loading.renew(self._store, state, self._store.entries(state), vectors)

    def _detect(self, contributions: Sequence[Contribution]) -> str:
        step = len(contributions) // _LANGUAGE_SAMPLE + 1
        return self._texts.detect_language([c.text for c in contributions[::step]])

    def _nearest(
        self,
        mirror: Mirror,
        state: State,
        to: Contribution,
        limit: int,
        vectors: Vectors | None = None,
    ) -> tuple[Neighbour, ...]:
        if not mirror.ids:
            return ()
        vectors = self._vectoriser.of(state, vectors)
        vectors.make([to.text])
        return tuple(mirror.index.nearest(vectors.by_text[to.text], limit, to.id or None))

    def _analysis(
        self, mirror: Mirror, state: State, count: int | None, changes: Changes
    ) -> Analysis:
        stored = self._store.page(state.name, limits.DEBATE.most, hidden=True).contributions
        shown = {c.id: c for c in stored if c.id in mirror.ids and not c.hidden}
        if len(shown) < len(mirror.ids):  # some were just hidden or deleted, in Browser perhaps
            mirror.state = None
            state = mirror.catch_up(self._store.state(state.name))
            return self._analysis(mirror, state, count, changes)
        with progress.step("Finding themes and neighbours", None):
            themes = tuple(mirror.index.themes(count))
            similar = {id: tuple(near) for id, near in mirror.index.neighbours(NEIGHBOURS).items()}
        return Analysis(state.debate, shown, similar, themes, changes)


def _settings(
    name: str | None, lang: str | None, method: str | None
) -> tuple[str | None, Method | None]:
    if name is not None:
        check_debate_name(name)
    return language_code(lang) if lang else None, method_named(method) if method else None


def _is_undecided(state: State) -> bool:
    return state.lang_detected and state.size < _LANGUAGE_SETTLES_AT


def _ready(contribution: Contribution | str) -> Contribution:
    ready = Contribution(contribution) if isinstance(contribution, str) else contribution
    ready.check()
    created_at = read_date(ready.created_at) if ready.created_at else None
    return replace(ready, id=ready.id or secrets.token_hex(8), created_at=created_at)


def _check_limit(limit: int) -> None:
    limits.PAGE.check(limit, "the limit asked for")
    if limit < 0:
        raise InputError("the limit must not be negative")


def _check_count(count: int | None) -> None:
    if count is not None:
        limits.PAGE.check(count, "the number of themes")
        if count < 1:
            raise InputError("the number of themes must be at least 1")
