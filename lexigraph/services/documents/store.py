"""Collections in Neo4j. A change is written under a draft, then takes effect in one step."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from neo4j import Record

from lexigraph import limits, progress
from lexigraph.errors import ConflictError, NotFoundError
from lexigraph.queries.graph import Graph
from lexigraph.services.documents.records import Document
from lexigraph.services.documents.results import Collection

NEAREST = 5
Links = Mapping[int, Sequence[tuple[int, float]]]  # by a document's number: others, and scores

_THRESHOLD = "threshold_"
_ROWS_A_BATCH = 2000
_CHARACTERS_A_BATCH = 5_000_000


@dataclass(frozen=True)
class State:
    summary: Collection
    build: str  # names the model
    stamp: str  # random, and renewed whenever the documents change
    segments: tuple[str, ...]  # of the index
    removed: tuple[int, ...]  # documents that those segments still hold
    next_number: int

    @property
    def name(self) -> str:
        return self.summary.name


def new_stamp() -> str:
    return uuid.uuid4().hex[:16]


class Store:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def find(self, name: str) -> State | None:
        limits.NAME.check(len(name), "the collection's name")
        return next(map(_state, self._graph.read("collections/state", name=name)), None)

    def state(self, name: str) -> State:
        if found := self.find(name):
            return found
        raise NotFoundError(f"no collection {name[:80]!r}; `lexigraph collection list` names them")

    def states(self) -> list[State]:
        return [_state(record) for record in self._graph.read("collections/list")]

    def options(self, name: str) -> dict[str, Any]:
        found = self._graph.read("collections/options", name=name)
        return dict(json.loads(found[0]["options"])) if found else {}

    def numbers(self, name: str) -> list[int]:
        return list(self._graph.read("collections/numbers", name=name)[0]["numbers"])

    def documents(
        self, build: str, numbers: Sequence[int], length: int = limits.DOCUMENT.most
    ) -> dict[int, Document]:
        """In the order asked for, with the first `length` characters of each text."""
        found = {}
        for start in range(0, len(numbers), _ROWS_A_BATCH):
            keys = _keys(build, numbers[start : start + _ROWS_A_BATCH])
            for record in self._graph.read("collections/documents", keys=keys, length=length):
                number, text, id_, title, date, fields, origin = record
                found[number] = Document(text, id_, title, date, json.loads(fields or "{}"), origin)
        return {number: found[number] for number in numbers if number in found}

    def surroundings(self, build: str, number: int) -> Record | None:
        found = self._graph.read("collections/surroundings", key=_key(build, number))
        return found[0] if found else None

    def pointing_to(self, build: str, numbers: Sequence[int]) -> list[int]:
        found = self._graph.read("collections/pointing", keys=_keys(build, numbers))
        return list(found[0]["numbers"])

    def open_draft(self, name: str, topics: Sequence[Mapping[str, Any]] = ()) -> str:
        stamp = new_stamp()
        self._graph.write("collections/draft", name=name, stamp=stamp)
        if topics:
            self._graph.write("collections/save_topics", stamp=stamp, topics=topics)
        return stamp

    def save(self, stamp: str, build: str, rows: Sequence[dict[str, Any]]) -> None:
        """Each row has a document's `properties`, and its `topics` with their weights."""
        with progress.step("Storing the documents", len(rows)) as advance:
            for batch in _batches(rows):
                for row in batch:
                    row["properties"]["lexigraph_key"] = _key(build, row["properties"]["number"])
                self._graph.write(
                    "collections/save_documents", stamp=stamp, build=build, rows=batch
                )
                advance(len(batch))

    def link(self, build: str, links: Links) -> None:
        rows = [
            [_key(build, number), [[_key(build, other), score] for other, score in others]]
            for number, others in links.items()
        ]
        with progress.step("Storing the neighbours", len(rows)) as advance:
            for start in range(0, len(rows), _ROWS_A_BATCH):
                batch = rows[start : start + _ROWS_A_BATCH]
                self._graph.write("collections/link", rows=batch, most=NEAREST)
                advance(len(batch))

    def publish(self, name: str, stamp: str, documents: int, **properties: Any) -> State:
        self._graph.write(
            "collections/publish", stamp=stamp, documents=documents, properties=properties
        )
        return self._confirmed(name, stamp)

    def exchange(
        self, state: State, stamp: str, leaving: Sequence[int], **properties: Any
    ) -> State:
        self._graph.write(
            "collections/exchange",
            name=state.name,
            earlier=state.stamp,
            stamp=stamp,
            leaving=_keys(state.build, leaving),
            properties=properties,
        )
        return self._confirmed(state.name, stamp)

    def set_thresholds(self, state: State, thresholds: Mapping[str, float | None]) -> None:
        named = {_THRESHOLD + method: value for method, value in thresholds.items()}
        if not self._graph.write(
            "collections/calibrate", name=state.name, build=state.build, thresholds=named
        ):
            raise _changed(state.name)

    def retire(self, name: str) -> None:
        self._graph.write("collections/retire", name=name)

    def purge(self, name: str) -> None:
        """Delete what is out of use: an earlier build, removed documents, a killed draft."""
        self._graph.connect()  # a start is no part of this step
        with progress.step("Tidying up"):
            while found := self._graph.write("collections/purge", name=name, batch=_ROWS_A_BATCH):
                if terms := list({term for record in found for term in record["terms"]}):
                    self._graph.write("debates/sweep_terms", terms=terms)
            self._graph.write("collections/forget", name=name)

    def _confirmed(self, name: str, stamp: str) -> State:
        """Read back, since a write that the driver had to retry matches nothing the second time."""
        state = self.find(name)
        if state is None or state.stamp != stamp:
            raise _changed(name)
        return state


def _changed(name: str) -> ConflictError:
    return ConflictError(f"the collection {name!r} was changed meanwhile; try again")


def _state(record: Record) -> State:
    found = record["state"]
    summary = Collection(
        name=found["name"],
        documents=record["documents"],
        topics=found["topics"],
        method=found["method"],
        lang=found["lang"],
        built_at=found["built_at"],
        thresholds={
            key.removeprefix(_THRESHOLD): value
            for key, value in sorted(found.items())
            if key.startswith(_THRESHOLD)
        },
    )
    return State(
        summary=summary,
        build=found["build"],
        stamp=found["stamp"],
        segments=tuple(found["segments"]),
        removed=tuple(found["removed"]),
        next_number=found["next_number"],
    )


def _key(build: str, number: int) -> str:
    return f"{build}/{number}"


def _keys(build: str, numbers: Sequence[int]) -> list[str]:
    return [_key(build, number) for number in numbers]


def _batches(rows: Sequence[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row["properties"]["text"]) + len(row["properties"]["fields"] or "")
        if len(batch) == _ROWS_A_BATCH or size > _CHARACTERS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
