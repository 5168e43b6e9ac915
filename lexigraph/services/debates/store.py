"""Debates in the graph.

Every contribution written takes the debate's next `revision`, so a reader asks only for what came
after the one that it holds. A change that cannot be told that way (a deletion, another order,
language or method) raises the debate's `layout`, and readers start again.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from neo4j import Record
from neo4j.exceptions import Neo4jError

from lexigraph import limits
from lexigraph.errors import NotFoundError, UnavailableError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.contributions import Contribution, check_label
from lexigraph.services.debates.model.results import Theme
from lexigraph.services.debates.results import Changes, Debate, Page
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method
from lexigraph.words import lookup_key

BATCH = 500
_FIRST_POSTED = 10**9  # posted contributions stand after the rows of any file
_DELETED_MEANWHILE = "Neo.ClientError.Statement.EntityNotFound"
_ATTEMPTS = 5


@dataclass(frozen=True)
class State:
    name: str
    uid: str  # tells a debate from an earlier one of the same name
    lang: str | None
    lang_detected: bool
    method: Method
    file: str | None
    revision: int
    layout: int
    themes_stamp: str | None  # the `stamp` at which its stored themes were found
    size: int
    graph_version: str

    @property
    def debate(self) -> Debate:
        return Debate(self.name, self.lang, self.method, self.size)

    @property
    def basis(self) -> str:
        return basis_of(self.lang, self.method)

    @property
    def epoch(self) -> tuple[str, int, str]:
        """Within one epoch, an index catches up by reading the later revisions."""
        return self.uid, self.layout, self.graph_version

    @property
    def stamp(self) -> str:
        return f"{self.revision} {self.layout} {self.graph_version}"


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored contribution as an index needs it."""

    id: str
    text: str
    hidden: bool
    position: int
    encoding: bytes | None
    basis: str | None
    graph_version: str | None


@dataclass(frozen=True, slots=True)
class Draft:
    """A contribution to write. With a position it is a file's row, and replaces every field."""

    contribution: Contribution
    features: Features | None
    position: int | None = None


@dataclass(frozen=True)
class Saved:
    state: State
    changes: Changes
    hidden: frozenset[str]


class DebateStore:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def debates(self) -> list[Debate]:
        return [Debate(**record) for record in self._graph.read("debates/list")]

    def find(self, name: str) -> State | None:
        check_label(name, "the debate's name")
        found = self._graph.read("debates/state", name=name)
        return State(**found[0]["state"]) if found else None

    def state(self, name: str) -> State:
        if state := self.find(name):
            return state
        raise no_debate(name)

    def configure(
        self,
        name: str,
        lang: str | None = None,
        method: Method | None = None,
        *,
        detected: bool = False,
        file: str | None = None,
    ) -> State:
        """Create or change a debate. A `detected` language never replaces one that was given."""
        self._write("configure", name=name, lang=lang, method=method, detected=detected, file=file)
        return self.state(name)

    def save(self, state: State, drafts: Sequence[Draft], reordered: bool = False) -> Saved:
        """One durable transaction."""
        from_file = drafts[0].position is not None
        found = self._write(
            "save",
            name=state.name,
            uid=state.uid,
            lang=state.lang,
            rows=[_row(draft, state) for draft in drafts],
            reordered=reordered,
            most=limits.DEBATE.most,
            first_posted=_FIRST_POSTED,
            now=None if from_file else datetime.now(UTC).isoformat(),
        )
        if not found:
            current = self.state(state.name)
            if current.uid == state.uid:
                limits.DEBATE.check(current.size + len(drafts), "the debate")
            raise no_debate(state.name)
        added, unchanged, hidden, dropped, after = found[0]
        self._sweep_terms(dropped)
        changes = Changes(added, len(drafts) - added - unchanged, unchanged, total=after["size"])
        return Saved(State(**after), changes, frozenset(hidden))

    def save_vectors(self, state: State, vectors: Mapping[str, tuple[str, Features]]) -> None:
        """Replace vectors, given by id with the text that each was made of."""
        rows = [
            {"id": id, "text": text, **_vector(features, state)}
            for id, (text, features) in vectors.items()
        ]
        found = self._write(
            "save_vectors", name=state.name, uid=state.uid, lang=state.lang, rows=rows
        )
        self._sweep_terms(record[0] for record in found)

    def entries(self, state: State, after: int = 0) -> list[Entry]:
        found = self._graph.read("debates/changes", uid=state.uid, revision=after)
        return [Entry(**record[0]) for record in found]

    def page(self, name: str, limit: int, offset: int = 0, hidden: bool = False) -> Page:
        rows, total = self._page(name, limit, offset, hidden)
        return Page(tuple(map(_contribution, rows)), total)

    def by_origin(self, name: str) -> tuple[dict[str, Contribution], dict[str, Contribution]]:
        """All the contributions by id: those read from a file, and those posted."""
        from_file: dict[str, Contribution] = {}
        posted: dict[str, Contribution] = {}
        for row in self._page(name, limits.DEBATE.most, 0, hidden=True)[0]:
            (from_file if row["from_file"] else posted)[row["id"]] = _contribution(row)
        return from_file, posted

    def contribution(self, state: State, id: str) -> Contribution:
        check_label(id, "the id")
        if found := self._graph.read("debates/contribution", uid=state.uid, id=id):
            return _contribution(found[0][0])
        raise no_contribution(state.name, id)

    def save_themes(self, state: State, themes: Iterable[Theme]) -> None:
        rows = [
            {"label": theme.label, "members": list(theme.members), "terms": list(theme.terms)}
            for theme in themes
        ]
        self._write(
            "save_themes",
            name=state.name,
            uid=state.uid,
            revision=state.revision,
            stamp=state.stamp,
            themes=rows,
        )

    def remove_contributions(self, state: State, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            found = self._write("remove_contributions", name=state.name, uid=state.uid, ids=batch)
            self._sweep_terms(record[0] for record in found)

    def remove(self, name: str) -> None:
        """Remove a debate, and finish any earlier removal that was interrupted."""
        check_label(name, "the debate's name")
        existed = self._write("retire", name=name)
        while found := self._write("purge", batch=BATCH):
            self._sweep_terms(record[0] for record in found)
        self._write("forget")
        if not existed:
            raise no_debate(name)

    def _sweep_terms(self, dropped: Iterable[Sequence[str]]) -> None:
        if distinct := sorted({term for terms in dropped for term in terms}):
            self._write("sweep_terms", terms=distinct)

    def _page(
        self, name: str, limit: int, offset: int, hidden: bool
    ) -> tuple[list[dict[str, Any]], int]:
        check_label(name, "the debate's name")
        offset = min(offset, limits.DEBATE.most)
        found = self._graph.read(
            "debates/page", name=name, limit=limit, offset=offset, hidden=hidden
        )
        if not found:
            raise no_debate(name)
        return found[0]["contributions"], found[0]["total"]

    def _write(self, statement: str, /, **parameters: Any) -> list[Record]:
        """Runs again if a node that it had matched was deleted before it could lock it."""
        for _ in range(_ATTEMPTS):
            try:
                return self._graph.write(f"debates/{statement}", **parameters)
            except Neo4jError as error:
                if error.code != _DELETED_MEANWHILE:
                    raise
        raise UnavailableError("debates are being removed just now; try again")


def basis_of(lang: str | None, method: Method) -> str:
    """What a stored encoding depends on."""
    return f"{lang} {method}"


def no_debate(name: str) -> NotFoundError:
    return NotFoundError(f"there is no debate named {name[:80]!r}")


def no_contribution(name: str, id: str) -> NotFoundError:
    return NotFoundError(f"the debate {name[:80]!r} shows no contribution {id[:80]!r}")


def _row(draft: Draft, state: State) -> dict[str, Any]:
    contribution = draft.contribution
    given = contribution.as_json()
    given["metadata"] = contribution.metadata_json() if contribution.metadata else None
    if draft.position is None:  # a post leaves alone what it does not mention
        given = {k: v for k, v in given.items() if v is not None and v is not False}
    row = {"id": contribution.id, "given": given, **_vector(draft.features, state)}
    row["derived"]["from_file"] = draft.position is not None
    if draft.position is not None:
        row["derived"]["position"] = draft.position
    return row


def _vector(features: Features | None, state: State) -> dict[str, Any]:
    # In one order, so that two writers do not wait for each other's new terms.
    weights = sorted(features.terms.items()) if features else []
    terms = [[name, lookup_key(name), float(weight)] for name, weight in weights]
    return {
        "terms": [t for t in terms if max(len(str(t[0])), len(str(t[1]))) <= limits.NAME.most],
        "derived": {
            "encoding": features.encoding if features else None,
            "basis": state.basis,
            "graph_version": state.graph_version,
        },
    }


def _contribution(row: Mapping[str, Any]) -> Contribution:
    fields = {key: value for key, value in row.items() if key not in ("metadata", "from_file")}
    return Contribution(**fields, metadata=json.loads(row["metadata"] or "{}"))
