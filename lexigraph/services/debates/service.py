"""Debates: contributions stored in the graph, their neighbours and their themes."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from lexigraph import limits, progress
from lexigraph.errors import InputError, LexigraphError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates import loading
from lexigraph.services.debates.contributions import Contribution, check_debate_name
from lexigraph.services.debates.insights.drift import drifts
from lexigraph.services.debates.live.study import Study
from lexigraph.services.debates.mirrors import Mirrors
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.debates.reader import DebateFile, read_debate
from lexigraph.services.debates.report import Reports
from lexigraph.services.debates.results import Analysis, Changes, Debate, DebateTheme, Page, Posted
from lexigraph.services.debates.store import DebateStore
from lexigraph.services.debates.stored import Draft
from lexigraph.services.debates.vectors import ANY_LANGUAGE, Vectoriser
from lexigraph.services.debates.writing import NEIGHBOURS, Writer
from lexigraph.services.reports import check_report_path, save_report
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Explanation, Method, method_named
from lexigraph.services.text.service import Texts
from lexigraph.tables.cells import read_date
from lexigraph.words import language_code

Result = TypeVar("Result")


class Debates:
    """Safe to share between threads, and between processes that use the same Neo4j."""

    def __init__(self, graph: Graph, texts: Texts) -> None:
        self._texts = texts
        self._vectoriser = Vectoriser(graph, texts)
        self._store = DebateStore(graph)
        self._reports = Reports(graph, texts)
        self._mirrors = Mirrors(self._store, self._vectoriser)
        self._writer = Writer(self._store, self._vectoriser, self._mirrors)

    def analyse(
        self,
        path: Path | str | DebateFile,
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
        columns = [column] if isinstance(column, str) else column or ()
        file = path if isinstance(path, DebateFile) else read_debate(path, columns, encoding, sheet)
        if report is not None:
            check_report_path(Path(report), Path(file.path))
        name = name or loading.default_name(self._store, file)
        before = self._store.find(name)
        given = lang or (before.lang if before and not before.lang_detected else None)
        vectors = self._vectoriser.new(
            given or self._writer.detect([contribution for _, contribution in file.rows]),
            chosen or (before.method if before else "best"),
            before.stop_words if before else (),
        )
        changes = loading.load(self._store, name, file, vectors, lang_detected=not given)
        with self._mirrors.study(name, vectors) as study:
            analysis = self._analysis(study, themes, changes)
            self._store.save_themes(study.state, analysis.themes, lasting=themes is None)
            if report is not None:
                save_report(
                    Path(report), self._reports.of_debate(analysis, study.index, with_names)
                )
        return analysis

    def analysis(self, name: str, count: int | None = None) -> Analysis:
        """A stored debate, whole: its shown contributions, their neighbours and the themes."""
        _check_count(count)
        with self.study(name) as study:
            return self._analysis(study, count)

    def study(self, name: str) -> AbstractContextManager[Study]:
        """The debate at this moment, for slow work: posts go on meanwhile."""
        self._writer.give_way(name)
        return self._mirrors.study(name)

    def with_index(self, name: str, function: Callable[[DebateIndex], Result]) -> Result:
        """Run a function on the debate's current index, which it must not change or keep.

        It may be slow, since posts do not wait for it. It may call this service's other methods.
        """
        with self.study(name) as study:
            return function(study.index)

    def features(self, name: str, texts: Sequence[str]) -> Sequence[Features]:
        """Texts as the debate's index wants them: in its language, method and stop list."""
        state = self._store.state(name)
        vectors = self._vectoriser.of(replace(state, lang=state.lang or ANY_LANGUAGE))
        vectors.make(texts)
        return [vectors.by_text[text] for text in texts]

    def report(self, name: str, themes: int | None = None, with_names: bool = False) -> str:
        """A self-contained HTML page on a stored debate."""
        _check_count(themes)
        with self.study(name) as study:
            return self._reports.of_debate(self._analysis(study, themes), study.index, with_names)

    def put(self, name: str, lang: str | None = None, method: str | None = None) -> Debate:
        """Create a debate, or change the settings given. Its contributions stay."""
        return self._writer.configure(name, *_settings(name, lang, method)).debate

    def get(self, name: str) -> Debate:
        return self._store.state(name).debate

    def list(self) -> Sequence[Debate]:
        return self._store.debates()

    def remove(self, name: str) -> None:
        self._mirrors.forget(name)
        self._store.remove(name)

    def post(
        self, name: str, contribution: Contribution | str, *, replace_known: bool = True
    ) -> Posted:
        """Store a contribution durably, and give its neighbours. An id is stored once."""
        ready = self._with_drift(name, _ready(contribution))
        return self._writer.post(name, Draft(ready, None, if_new=None if replace_known else True))

    def warm_up(self, name: str) -> None:
        """Have Neo4j plan the write, and load the models, before a first post waits for them."""
        with suppress(LexigraphError):  # that post will say what is wrong
            self._store.save(self._store.state(name), [])
            self.features(name, [name])

    def add(self, name: str, contributions: Iterable[Contribution | str]) -> Changes:
        """Store many contributions. If one is refused, none is stored."""
        by_id: dict[str, Contribution] = {}
        number = 1
        try:
            for contribution in contributions:  # making one can fail too
                limits.DEBATE.check(number, "the debate")
                ready = _ready(contribution)
                if by_id.setdefault(ready.id, ready) != ready:
                    raise InputError(f"an earlier one has the id {ready.id[:80]!r}")
                number += 1
        except InputError as error:
            raise type(error)(f"contribution {number}: {error}") from error
        if not by_id:
            return Changes(total=self._store.state(name).size)
        drafts = [Draft(self._with_drift(name, ready), None) for ready in by_id.values()]
        return self._writer.add(name, drafts)[0]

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

    def amend(
        self, name: str, id: str, *, text: str | None = None, hidden: bool | None = None
    ) -> Contribution:
        """A moderator edits, hides or shows again. Analysing the file again does not undo it."""
        state = self._store.state(name)
        draft = self._store.amendment(state, id, text, hidden)
        draft.contribution.check()
        if draft.ruling:
            self._writer.add(name, [draft])
        return self._store.contribution(state, id)

    def drifts(self, name: str, contribution: Contribution) -> bool | None:
        """Whether a reformulation strays from its selection. None if either is missing."""
        selection, reformulation = contribution.selection or "", contribution.reformulation or ""
        if not (selection.strip() and reformulation.strip()):
            return None
        state = self._store.state(name)
        return drifts(self._texts, selection, reformulation, state.lang, state.method).drifts

    def renew(self, name: str) -> None:
        """Store every contribution's terms again, as the debate's settings now give them."""
        self._writer.renew(self._store.state(name), all=True)

    def remove_contribution(self, name: str, id: str) -> None:
        state = self._store.state(name)
        self._store.remove_contributions(state, [self._store.contribution(state, id).id])

    def similar(self, name: str, id: str, limit: int = NEIGHBOURS) -> Sequence[Neighbour]:
        """The other contributions, closest first."""
        _check_limit(limit)
        with self.study(name) as study:
            study.require(id)
            return study.index.similar(id, limit)

    def search(self, name: str, query: str, limit: int = NEIGHBOURS) -> Sequence[Neighbour]:
        """The contributions closest to a text, which is not stored."""
        _check_limit(limit)
        if not query.strip():
            self._store.state(name)
            return ()
        Contribution(query).check()
        seen = self._mirrors.last_state(name)
        vectors = self._vectoriser.of(seen) if seen and seen.lang else None
        if vectors:  # before the lock, which posts need
            vectors.make([query])
        with self._mirrors.current(name) as (mirror, state):
            if not mirror.features:
                return ()
            vectors = self._vectoriser.of(state, vectors)
            vectors.make([query])
            return tuple(mirror.index.nearest(vectors.by_text[query], limit))

    def themes(self, name: str, count: int | None = None) -> Sequence[DebateTheme]:
        """Largest first. With no `count`: the lasting themes, with the moderator's corrections."""
        _check_count(count)
        with self.study(name) as study:
            themes = study.themes(count)
            if count is None and study.state.themes_stamp != study.state.stamp:
                self._store.save_themes(study.state, themes)
            return themes

    def explain(self, name: str, id: str, other: str) -> Explanation:
        """Why two contributions have the score that `similar` gives them."""
        with self.study(name) as study:
            study.require(id, other)
            return study.index.explain(id, other)

    def _with_drift(self, name: str, contribution: Contribution) -> Contribution:
        found = self.drifts(name, contribution)
        return contribution if found is None else replace(contribution, drifts=found)

    def _analysis(
        self, study: Study, count: int | None, changes: Changes | None = None
    ) -> Analysis:
        state = study.state
        stored = self._store.page(state.name, limits.DEBATE.most, hidden=True).contributions
        shown = {c.id: c for c in stored if c.id in study.features and not c.hidden}
        if len(shown) < len(study.features):  # some were just hidden or deleted, in Browser perhaps
            self._mirrors.reread(state.name, study)
            return self._analysis(study, count, changes)
        with progress.step("Finding themes and neighbours", None):
            themes = tuple(study.themes(count))
            similar = {id: tuple(near) for id, near in study.index.neighbours(NEIGHBOURS).items()}
        return Analysis(state.debate, shown, similar, themes, changes or Changes(total=state.size))


def _settings(
    name: str | None, lang: str | None, method: str | None
) -> tuple[str | None, Method | None]:
    if name is not None:
        check_debate_name(name)
    return language_code(lang) if lang else None, method_named(method) if method else None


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
