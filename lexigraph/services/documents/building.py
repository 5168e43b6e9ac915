"""Builds a collection, and adds and removes documents. Each change is whole or nothing."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict

import numpy as np

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError, UnavailableError
from lexigraph.services.documents.index.neighbours import nearest
from lexigraph.services.documents.index.search import Index, Ranking
from lexigraph.services.documents.index.segment import Rows, Segment
from lexigraph.services.documents.indexing import Indexed, analyse, index_documents, topic_node
from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.model import FEWEST_DOCUMENTS, Model, Options
from lexigraph.services.documents.model.training import train
from lexigraph.services.documents.records import Batch, Notice
from lexigraph.services.documents.results import Changes
from lexigraph.services.documents.shelf import Shelf
from lexigraph.services.documents.store import NEAREST, State, Store, new_stamp
from lexigraph.settings import Settings

_MOST_REMOVED = 0.1  # of an index's rows, before it is written again without them


class Builder:
    def __init__(self, store: Store, shelf: Shelf, settings: Settings) -> None:
        self._store, self._shelf, self._cache = store, shelf, settings.cache

    def build(self, name: str, batch: Batch, method: str, options: Options) -> Changes:
        batch.require_documents()
        with self._changing(name):
            return self._build(name, batch, analyse(batch, options.segmenter), method, options)

    def rebuild(self, name: str, method: str, options: Options) -> Changes:
        with self._changing(name):
            stored = self._store.documents(self._store.state(name).build, self._store.numbers(name))
            batch = Batch.of(stored.values())
            analysed = analyse(batch, options.segmenter)
            if batch.skipped:
                lost = {d.id for d in stored.values()} - {d.id for d in batch.documents}
                ids = ", ".join(repr(id_[:80]) for id_ in sorted(lost)[:5])
                cause = batch.skipped[0].cause
                raise InputError(f"a rebuild would lose {ids} ({cause}); mend or remove them first")
            return self._build(name, batch, analysed, method, options)

    def add(self, name: str, batch: Batch, replace: bool) -> Changes:
        batch.require_documents()
        with self._changing(name):
            state = self._store.state(name)
            model, index = self._shelf.model(state), self._shelf.index(state)
            taken = index.numbered([document.id for document in batch.documents])
            self._leave_out_known(state, batch, taken, replace)
            analysed = analyse(batch, model.segmenter)
            leaving = [taken[document.id] for document in batch.documents if document.id in taken]
            added = len(analysed) - len(leaving)
            limits.COLLECTION.check(state.summary.documents + added, "the collection")
            if analysed:
                method = state.summary.method
                coming = index_documents(
                    batch.documents, analysed, state.next_number, model, method, self._cache
                )
                state = self._exchange(state, index, coming, leaving)
        return Changes(state.summary, added, len(leaving), 0, batch.skipped, batch.warnings)

    def remove(self, name: str, ids: Sequence[str]) -> Changes:
        with self._changing(name):
            state = self._store.state(name)
            index = self._shelf.index(state)
            leaving = index.numbered(ids)
            if unknown := [id_ for id_ in ids if id_ not in leaving]:
                raise NotFoundError(f"no document {unknown[0][:80]!r} in the collection {name!r}")
            state = self._exchange(state, index, None, list(leaving.values()))
        return Changes(state.summary, removed=len(leaving))

    def delete(self, name: str) -> None:
        with self._changing(name):
            self._store.state(name)
            self._store.retire(name)

    @contextmanager
    def _changing(self, name: str) -> Iterator[None]:
        with self._shelf.changing(name):
            self._tidy(name)  # after a process that was killed
            try:
                yield
            finally:
                with suppress(UnavailableError):  # or else the next change does it
                    self._tidy(name)

    def _tidy(self, name: str) -> None:
        self._store.purge(name)
        self._shelf.sweep(name, self._store.find(name))

    def _build(
        self, name: str, batch: Batch, analysed: list[Analysed], method: str, options: Options
    ) -> Changes:
        batch.require_documents()
        build = new_stamp()
        model = self._shelf.save_model(name, build, train(analysed, options))
        indexed = index_documents(batch.documents, analysed, 0, model, method, self._cache)
        segment = Segment.of(indexed.rows)
        neighbours = nearest(Index([segment]), indexed.rows.numbers.tolist())
        stamp = self._store.open_draft(name, [topic_node(topic) for topic in model.topics])
        self._store.save(stamp, build, indexed.nodes)
        self._store.link(build, {number: near[:NEAREST] for number, near in neighbours.items()})
        earlier = self._store.find(name)
        state = self._store.publish(
            name,
            stamp,
            len(analysed),
            build=build,
            method=method,
            lang=Counter(text.lang for text in analysed).most_common(1)[0][0],
            topics=len(model.topics),
            options=json.dumps(asdict(options), ensure_ascii=False),
            segments=[self._shelf.save_segment(name, build, segment)],
            removed=[],
            next_number=len(analysed),
        )
        batch.warnings += [Notice(name, cause) for cause in _caveats(model, earlier)]
        return Changes(state.summary, len(analysed), 0, 0, batch.skipped, batch.warnings)

    def _leave_out_known(
        self, state: State, batch: Batch, taken: dict[str, int], replace: bool
    ) -> None:
        stored = {d.id: d for d in self._store.documents(state.build, [*taken.values()]).values()}
        kept = []
        for document in batch.documents:
            if document.id in stored and stored[document.id].substance == document.substance:
                batch.skipped.append(Notice(document.place, "already in the collection"))
            elif document.id in stored and not replace:
                cause = f"another document has the id {document.id!r}; ask to replace it"
                batch.skipped.append(Notice(document.place, cause))
            else:
                kept.append(document)
        batch.documents = kept

    def _exchange(
        self, state: State, index: Index, coming: Indexed | None, leaving: list[int]
    ) -> State:
        stamps, after = self._segments(state, index, coming.rows if coming else None, leaving)
        new = coming.rows.numbers.tolist() if coming else []
        bereft = np.intersect1d(
            self._store.pointing_to(state.build, leaving), after.numbers[after.is_present]
        )
        neighbours = nearest(after, [*bereft.tolist(), *new])
        stamp = self._store.open_draft(state.name)
        self._store.save(stamp, state.build, coming.nodes if coming else [])
        self._store.link(state.build, {number: neighbours[number][:NEAREST] for number in new})
        state = self._store.exchange(
            state,
            stamp,
            leaving,
            segments=stamps,
            removed=after.removed,
            next_number=state.next_number + len(new),
        )
        self._store.purge(state.name)  # first, or edges to those that left would hold places
        self._store.link(state.build, _links_back(neighbours, set(new)))
        return state

    def _segments(
        self, state: State, index: Index, coming: Rows | None, leaving: list[int]
    ) -> tuple[list[str], Index]:
        """A segment joins the one before when it is half as large, so there are few."""
        removed, kept = [*state.removed, *leaving], len(index.segments)
        size = len(coming) if coming else 0
        while kept and 2 * size >= len(index.segments[kept - 1].rows):
            kept -= 1
            size += len(index.segments[kept].rows)
        if len(removed) > _MOST_REMOVED * len(index.numbers):
            kept = 0
        stamps, segments = list(state.segments[:kept]), list(index.segments[:kept])
        parts = [Index([segment], removed).rows() for segment in index.segments[kept:]]
        if parts := [*parts, coming] if coming else parts:
            segments.append(Segment.of(Rows.join(parts)))
            stamps.append(self._shelf.save_segment(state.name, state.build, segments[-1]))
        return stamps, Index(
            segments, np.intersect1d(removed, Index(segments).numbers).astype(int).tolist()
        )


def _caveats(model: Model, earlier: State | None) -> Iterator[str]:
    made, asked = len(model.topics), model.options.topics
    if not made:
        yield (
            f"too few documents for topics, which take {FEWEST_DOCUMENTS} different ones with "
            "words in common; comparing, searching and finding duplicates work without them"
        )
    elif asked and made < asked:
        yield f"these documents make {made} topics, not {asked}"
    if earlier and earlier.summary.thresholds:
        yield "its scores are new: calibrate it again"


def _links_back(neighbours: dict[int, Ranking], new: set[int]) -> dict[int, Ranking]:
    """For the earlier documents: each new one is offered to its neighbours."""
    links = {n: dict(near[:NEAREST]) for n, near in neighbours.items() if n not in new}
    for number in new:
        for other, score in neighbours[number]:
            if other not in neighbours:
                links.setdefault(other, {})[number] = score
    return {number: list(near.items()) for number, near in links.items()}
