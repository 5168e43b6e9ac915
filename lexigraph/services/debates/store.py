"""Reads and writes debates in the graph."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from neo4j import Record
from neo4j.exceptions import Neo4jError

from lexigraph import limits
from lexigraph.errors import ConflictError, NotFoundError, UnavailableError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.contributions import Contribution, check_label
from lexigraph.services.debates.origins import Origins
from lexigraph.services.debates.results import Changes, Debate, DebateTheme, Page
from lexigraph.services.debates.stored import Draft, Entry, Ruling, Saved, State, text_digest
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method
from lexigraph.words import lookup_key

BATCH = 500
FIRST_POSTED = 10**9  # posted contributions stand after the rows of any file
_DELETED_MEANWHILE = "Neo.ClientError.Statement.EntityNotFound"
_ATTEMPTS = 5


class DebateStore:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.origins = Origins(graph)

    def debates(self) -> list[Debate]:
        return [Debate(**record) for record in self.read("list")]

    def find(self, name: str) -> State | None:
        check_label(name, "the debate's name")
        found = self.read("state", name=name)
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
        settings = {"lang": lang, "method": method, "detected": detected, "file": file}
        if not self.write("configure", name=name, **settings):
            raise ConflictError(
                f"another application has a Debate named {name[:80]!r} in this Neo4j; "
                "choose another name"
            )
        return self.state(name)

    def save(
        self,
        state: State,
        drafts: Sequence[Draft],
        reordered: bool = False,
        late: Sequence[Mapping[str, object]] = (),
    ) -> Saved:
        """One durable transaction. `late` holds the id, text and encoding of earlier posts."""
        from_file = any(draft.position is not None for draft in drafts)
        found = self._write(
            self._graph.write_repeatable,
            "save",
            name=state.name,
            uid=state.uid,
            lang=state.lang or "",  # a null would have its own plan
            rows=[_row(draft, state) for draft in drafts],
            reordered=reordered,
            late=late,
            most=limits.DEBATE.most,
            posted=not from_file,
            first_posted=FIRST_POSTED,
            now=None if from_file else datetime.now(UTC).isoformat(),
        )
        if not found:
            current = self.state(state.name)
            if current.uid == state.uid:
                if current.closed and not from_file:
                    raise ConflictError("the debate is closed: it takes no new contribution")
                limits.DEBATE.check(current.size + len(drafts), "the debate")
            raise no_debate(state.name)
        written, added, unchanged, hidden, dropped, after = found[0]
        self._sweep_terms(dropped)
        changes = Changes(added, written - added - unchanged, unchanged, total=after["size"])
        return Saved(State(**after), changes, written, frozenset(hidden))

    def save_vectors(self, state: State, vectors: Mapping[str, tuple[str, Features]]) -> None:
        """Replace vectors, given by id with the text that each was made of."""
        rows = [
            {"id": id, "text": text, **_vector(features, state)}
            for id, (text, features) in vectors.items()
        ]
        found = self.write(
            "save_vectors", name=state.name, uid=state.uid, lang=state.lang, rows=rows
        )
        self._sweep_terms(record[0] for record in found)

    def entries(self, state: State, after: int = 0) -> list[Entry]:
        found = self.read("changes", uid=state.uid, revision=after)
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

    def rulings(self, name: str) -> dict[str, Ruling]:
        return {id: Ruling(*ruling) for id, *ruling in self.read("rulings", name=name)}

    def contribution(self, state: State, id: str) -> Contribution:
        return _contribution(self._stored(state, id))

    def contributions(self, uid: str, ids: Sequence[str]) -> list[Contribution]:
        """Those of these ids that exist."""
        return [_contribution(row) for (row,) in self.read("contribution", uid=uid, ids=ids)]

    def amendment(self, state: State, id: str, text: str | None, hidden: bool | None) -> Draft:
        """A moderator's change to a stored contribution, without its features."""
        row = self._stored(state, id)
        ruling: dict[str, Any] = {}
        if hidden is not None:
            ruling |= {"hidden": hidden, "ruled_hidden": hidden}
        if text is not None:
            ruling |= {"edited_from": row["edited_from"] or text_digest(row["text"])}
        amended = Contribution(
            row["text"] if text is None else text, id, hidden=ruling.get("hidden", row["hidden"])
        )
        return Draft(amended, None, if_new=False, ruling=ruling)

    def save_themes(
        self, state: State, themes: Iterable[DebateTheme], lasting: bool = True
    ) -> None:
        rows = [vars(theme) for theme in themes]
        self.write(
            "save_themes",
            name=state.name,
            uid=state.uid,
            revision=state.revision,
            edition=state.edition,
            stamp=state.stamp if lasting else None,
            themes=rows,
        )

    def remove_contributions(self, state: State, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            found = self.write("remove_contributions", name=state.name, uid=state.uid, ids=batch)
            self._sweep_terms(record[0] for record in found)

    def remove(self, name: str) -> None:
        """Remove a debate, and finish any earlier removal that was interrupted."""
        check_label(name, "the debate's name")
        existed = self.write("retire", name=name)
        while found := self.write("purge", batch=BATCH):
            self._sweep_terms(record[0] for record in found)
        self.write("forget")
        if not existed:
            raise no_debate(name)

    def _stored(self, state: State, id: str) -> dict[str, Any]:
        check_label(id, "the id")
        if found := self.read("contribution", uid=state.uid, ids=[id]):
            return dict(found[0][0])
        raise no_contribution(state.name, id)

    def _sweep_terms(self, dropped: Iterable[Sequence[str]]) -> None:
        if distinct := sorted({term for terms in dropped for term in terms}):
            self.write("sweep_terms", terms=distinct)

    def _page(
        self, name: str, limit: int, offset: int, hidden: bool
    ) -> tuple[list[dict[str, Any]], int]:
        check_label(name, "the debate's name")
        offset = min(offset, limits.DEBATE.most)
        found = self.read("page", name=name, limit=limit, offset=offset, hidden=hidden)
        if not found:
            raise no_debate(name)
        return found[0]["contributions"], found[0]["total"]

    def read(self, statement: str, /, **parameters: Any) -> list[Record]:
        return self._graph.read(f"debates/{statement}", **parameters)

    def write(self, statement: str, /, **parameters: Any) -> list[Record]:
        return self._write(self._graph.write, statement, **parameters)

    def _write(
        self, write: Callable[..., list[Record]], statement: str, /, **parameters: Any
    ) -> list[Record]:
        """Runs again if a node that it had matched was deleted before it could lock it."""
        for _ in range(_ATTEMPTS):
            try:
                return write(f"debates/{statement}", **parameters)
            except Neo4jError as error:
                if error.code != _DELETED_MEANWHILE:
                    raise
        raise UnavailableError("debates are being removed just now; try again")


def no_debate(name: str) -> NotFoundError:
    return NotFoundError(f"there is no debate named {name[:80]!r}")


def no_contribution(name: str, id: str) -> NotFoundError:
    return NotFoundError(f"the debate {name[:80]!r} shows no contribution {id[:80]!r}")


def _row(draft: Draft, state: State) -> dict[str, Any]:
    contribution = draft.contribution
    given = contribution.as_json()
    given["metadata"] = contribution.metadata_json() if contribution.metadata else None
    if draft.position is None:  # a post leaves alone what it does not mention
        given["hidden"] = contribution.hidden or None
        given = {name: value for name, value in given.items() if value is not None}
    row = {"id": contribution.id, "given": given, **_vector(draft.features, state)}
    row["if_new"] = draft.if_new
    row["derived"] |= draft.ruling
    if draft.position is not None:
        row["derived"] |= {"from_file": True, "position": draft.position}
    elif not draft.ruling:
        row["derived"]["from_file"] = False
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
    fields = {name: row[name] for name in Contribution.__dataclass_fields__}
    return Contribution(**fields | {"metadata": json.loads(row["metadata"] or "{}")})
