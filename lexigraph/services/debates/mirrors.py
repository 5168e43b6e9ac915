"""Copies of debates in memory. The graph stays the record: a copy is checked before each use."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from lexigraph import limits
from lexigraph.services.debates.live.study import Study
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.store import FIRST_POSTED, DebateStore
from lexigraph.services.debates.stored import Draft, Saved, State
from lexigraph.services.debates.vectors import Vectoriser, Vectors
from lexigraph.services.text.features import Features, tidy

_MOST_DEBATES = 32
_MOST_CONTRIBUTIONS = limits.DEBATE.most // 2  # in all, beside the debate in use


class Mirror:
    """One debate's index for quick questions, and the state of the graph that it reflects."""

    def __init__(self, store: DebateStore, vectoriser: Vectoriser) -> None:
        self._store, self._vectoriser = store, vectoriser
        self.lock = threading.RLock()
        self.state: State | None = None
        self.index: DebateIndex
        self.features: dict[str, Features] = {}  # of the contributions shown
        self.positions: dict[str, int] = {}  # of the hidden ones too
        self.unsaved: list[dict[str, object]] = []  # encodings that the graph does not have yet
        self.study = Study(store, vectoriser)

    def catch_up(self, state: State, vectors: Vectors | None = None) -> State:
        """Read what `state` has and the index lacks. `vectors` saves making some again."""
        held, self.state = self.state, None  # a failure half-way leaves no index to trust
        if held is None or (held.uid, held.recipe) != (state.uid, state.recipe):
            self.index, self.features = self._vectoriser.index(state), {}
        revision = held.revision if held and held.epoch == state.epoch else 0
        if state.revision > revision and state.lang:
            entries = self._store.entries(state, after=revision)
            if not revision:
                self.positions = {}
            self.positions.update((entry.id, entry.position) for entry in entries)
            gone = [entry.id for entry in entries if entry.hidden]
            if not revision:
                gone += self.features.keys() - self.positions.keys()
            new = {e.id: e.text for e in entries if not e.hidden and not self._holds(e.id, e.text)}
            vectors = self._vectoriser.of(state, vectors)
            vectors.make(new.values(), entries)
            self._apply(new, gone, vectors)
        self.state = state
        return state

    def take_in(self, saved: Saved, drafts: Sequence[Draft], vectors: Vectors) -> None:
        """Follow our own write, with no further reading if nobody else wrote meanwhile."""
        held, state = self.state, saved.state
        is_next = held and (held.epoch, held.revision + len(drafts)) == (
            state.epoch,
            state.revision,
        )
        if held and is_next and saved.written == len(drafts):
            self.state = None
            texts = {draft.contribution.id: draft.contribution.text for draft in drafts}
            for change, id in enumerate(texts, held.revision + 1):
                self.positions.setdefault(id, FIRST_POSTED + change)
            shown = {id: text for id, text in texts.items() if id not in saved.hidden}
            vectors = self._vectoriser.of(state, vectors)
            vectors.make(shown.values())
            self._apply(shown, saved.hidden, vectors)
            self.state = state
        else:
            self.catch_up(state, vectors)

    def _holds(self, id: str, text: str) -> bool:
        return id in self.features and self.features[id].text == tidy(text)

    def _apply(self, shown: dict[str, str], gone: Iterable[str], vectors: Vectors) -> None:
        self.index.remove([id for id in sorted(gone) if self.features.pop(id, None)])
        features = {id: vectors.by_text[text] for id, text in shown.items()}
        self.index.put(list(features), list(features.values()))
        self.features.update(features)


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
        mirror = self._mirror(name)
        with mirror.lock:
            yield mirror

    @contextmanager
    def current(self, name: str) -> Iterator[tuple[Mirror, State]]:
        """A debate's mirror, locked and up to date. Posts wait for it, so be quick."""
        mirror = self._existing(name)
        with mirror.lock:
            yield mirror, mirror.catch_up(self._store.state(name))

    @contextmanager
    def study(self, name: str, vectors: Vectors | None = None) -> Iterator[Study]:
        """A debate's study, locked and up to date. Nested uses see the same moment."""
        mirror = self._existing(name)
        study = mirror.study
        with study.lock:
            was_in_use, study.is_in_use = study.is_in_use, True
            try:
                if not was_in_use:
                    self._update_study(name, mirror, vectors)
                yield study
            finally:
                study.is_in_use = was_in_use

    def reread(self, name: str, study: Study) -> None:
        """Bring a study that is in use up to date, even with changes made in Browser."""
        with self.locked(name) as mirror:
            mirror.state = None
            state = mirror.catch_up(self._store.state(name))
            study.follow(state, dict(mirror.features), mirror.positions)

    def forget(self, name: str) -> None:
        with self._lock:
            self._by_name.pop(name, None)

    def _update_study(self, name: str, mirror: Mirror, vectors: Vectors | None) -> None:
        with mirror.lock:
            state = mirror.catch_up(self._store.state(name), vectors)
            if mirror.study.reflects(state):
                mirror.study.state = state
                return
            features, positions = dict(mirror.features), dict(mirror.positions)
        mirror.study.follow(state, features, positions)

    def _existing(self, name: str) -> Mirror:
        if name not in self._by_name:
            self._store.state(name)  # so that unknown names push no debate out
        return self._mirror(name)

    def _mirror(self, name: str) -> Mirror:
        with self._lock:
            mirror = self._by_name.pop(name, None) or Mirror(self._store, self._vectoriser)
            self._make_room()
            self._by_name[name] = mirror
        return mirror

    def _make_room(self) -> None:
        mirrors = self._by_name
        while (
            len(mirrors) >= _MOST_DEBATES
            or sum(len(mirror.features) for mirror in mirrors.values()) > _MOST_CONTRIBUTIONS
        ):
            mirrors.popitem(last=False)
