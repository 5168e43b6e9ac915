"""Copies of debates in memory. The graph stays the record: a copy is checked before each use."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lexigraph import limits
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.store import DebateStore, Draft, Saved, State, no_contribution
from lexigraph.services.debates.vectors import Vectoriser, Vectors

_MOST_DEBATES = 32
_MOST_CONTRIBUTIONS = limits.DEBATE.most // 2  # in all, beside the debate in use
_ANY_LANGUAGE = "en"  # for the empty index of a debate that has no language yet


class Mirror:
    """One debate's index, and the state of the graph that it reflects."""

    def __init__(self, store: DebateStore, vectoriser: Vectoriser) -> None:
        self._store, self._vectoriser = store, vectoriser
        self.lock = threading.RLock()
        self.state: State | None = None
        self.index: DebateIndex
        self.ids: set[str] = set()

    def catch_up(self, state: State, vectors: Vectors | None = None) -> State:
        """Read what `state` has and the index lacks. `vectors` saves making some again."""
        held, self.state = self.state, None  # a failure half-way leaves no index to trust
        if held is None or held.epoch != state.epoch:
            self.index = DebateIndex(
                self._vectoriser.texts, state.lang or _ANY_LANGUAGE, state.method
            )
            self.ids, revision = set(), 0
        else:
            revision = held.revision
        if state.revision > revision and state.lang:
            entries = self._store.entries(state, after=revision)
            shown = [entry for entry in entries if not entry.hidden]
            vectors = self._vectoriser.of(state, vectors)
            vectors.make((entry.text for entry in shown), entries)
            self._apply({e.id: e.text for e in shown}, {e.id for e in entries if e.hidden}, vectors)
        self.state = state
        return state

    def take_in(self, saved: Saved, drafts: Sequence[Draft], vectors: Vectors) -> None:
        """Follow our own write, with no further reading if nobody else wrote meanwhile."""
        held, state = self.state, saved.state
        if held and held.epoch == state.epoch and held.revision + len(drafts) == state.revision:
            self.state = None
            texts = {draft.contribution.id: draft.contribution.text for draft in drafts}
            shown = {id: text for id, text in texts.items() if id not in saved.hidden}
            vectors = self._vectoriser.of(state, vectors)
            vectors.make(shown.values())
            self._apply(shown, set(saved.hidden), vectors)
            self.state = state
        else:
            self.catch_up(state, vectors)

    def require(self, name: str, *ids: str) -> None:
        for id in ids:
            if id not in self.ids:
                raise no_contribution(name, id)

    def _apply(self, shown: dict[str, str], hidden: set[str], vectors: Vectors) -> None:
        if gone := sorted(hidden & self.ids):
            self.index.remove(gone)
            self.ids -= hidden
        if shown:
            self.index.put(list(shown), [vectors.by_text[text] for text in shown.values()])
            self.ids.update(shown)


class Mirrors:
    """The mirrors of the debates last used, bounded in number and in size."""

    def __init__(self, store: DebateStore, vectoriser: Vectoriser) -> None:
        self._store, self._vectoriser = store, vectoriser
        self._by_name: OrderedDict[str, Mirror] = OrderedDict()
        self._lock = threading.Lock()

    def last_state(self, name: str) -> State | None:
        """What this process last saw of a debate, which may be out of date."""
        mirror = self._by_name.get(name)
        return mirror.state if mirror else None

    @contextmanager
    def locked(self, name: str) -> Iterator[Mirror]:
        with self._lock:
            mirror = self._by_name.pop(name, None) or Mirror(self._store, self._vectoriser)
            self._make_room()
            self._by_name[name] = mirror
        with mirror.lock:
            yield mirror

    @contextmanager
    def current(self, name: str, vectors: Vectors | None = None) -> Iterator[tuple[Mirror, State]]:
        """A debate's mirror, locked and up to date."""
        if name not in self._by_name:
            self._store.state(name)  # so that unknown names push no debate out
        with self.locked(name) as mirror:
            yield mirror, mirror.catch_up(self._store.state(name), vectors)

    def forget(self, name: str) -> None:
        with self._lock:
            self._by_name.pop(name, None)

    def _make_room(self) -> None:
        mirrors = self._by_name
        while (
            len(mirrors) >= _MOST_DEBATES
            or sum(len(mirror.ids) for mirror in mirrors.values()) > _MOST_CONTRIBUTIONS
        ):
            mirrors.popitem(last=False)
