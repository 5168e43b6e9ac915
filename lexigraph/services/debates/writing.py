"""The way of a contribution into the graph and into this process's mirror."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from weakref import WeakValueDictionary

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.debates import loading
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.live.batching import Batcher
from lexigraph.services.debates.mirrors import Mirrors
from lexigraph.services.debates.results import Changes, Posted
from lexigraph.services.debates.store import BATCH, DebateStore
from lexigraph.services.debates.stored import Draft, Saved, State
from lexigraph.services.debates.vectors import Vectoriser, Vectors
from lexigraph.services.text.results import Method

NEIGHBOURS = 5
_LANGUAGE_SETTLES_AT = 30  # contributions; before that, a first "ok" could mislead for good
_LANGUAGE_SAMPLE = 500
_SECONDS_GIVEN_TO_POSTS = 0.5


class Writer:
    def __init__(self, store: DebateStore, vectoriser: Vectoriser, mirrors: Mirrors) -> None:
        self._store, self._vectoriser, self._mirrors = store, vectoriser, mirrors
        self._batchers: WeakValueDictionary[str, Batcher[Draft, Posted]] = WeakValueDictionary()
        self._lock = threading.Lock()

    def post(self, name: str, draft: Draft) -> Posted:
        with self._lock:
            batcher = self._batchers.setdefault(name, Batcher(partial(self._post_all, name)))
        return batcher.run(draft)

    def give_way(self, name: str) -> None:
        """Let a burst of posts pass before slow work, which would compete for the interpreter."""
        if batcher := self._batchers.get(name):
            batcher.give_way(_SECONDS_GIVEN_TO_POSTS)

    def add(
        self, name: str, drafts: Sequence[Draft], are_awaited: bool = False
    ) -> tuple[Changes, Vectors]:
        """Trust the settings last seen, which saves a round trip; the write checks them."""
        seen = self._mirrors.last_state(name)
        if seen and not _is_undecided(seen):
            try:
                return self._add_to(seen, drafts, are_awaited)
            except NotFoundError:  # removed since, and perhaps made again
                self._mirrors.forget(name)
        state = self._store.state(name)
        if _is_undecided(state):
            earlier = self._store.page(name, _LANGUAGE_SETTLES_AT).contributions
            lang = self.detect([*earlier, *(draft.contribution for draft in drafts)])
            state = state if lang == state.lang else self.configure(name, lang, detected=True)
        return self._add_to(state, drafts, are_awaited)

    def configure(
        self, name: str, lang: str | None, method: Method | None = None, detected: bool = False
    ) -> State:
        before = self._store.find(name)
        state = self._store.configure(name, lang, method, detected=detected)
        if before and before.basis != state.basis:
            self.renew(state)
        return state

    def renew(self, state: State, all: bool = False) -> None:
        if state.size:
            vectors = self._vectoriser.of(state)
            loading.renew(self._store, state, self._store.entries(state), vectors, all)

    def detect(self, contributions: Sequence[Contribution]) -> str:
        step = len(contributions) // _LANGUAGE_SAMPLE + 1
        return self._vectoriser.texts.detect_language([c.text for c in contributions[::step]])

    def _post_all(self, name: str, drafts: Sequence[Draft]) -> list[Posted]:
        posts = [draft.contribution for draft in drafts]
        if len({post.id for post in posts}) < len(posts):
            raise InputError("a post and its retry came together")  # the batcher parts them
        _, vectors = self.add(name, drafts, are_awaited=True)
        with self._mirrors.locked(name) as mirror:
            state = mirror.state or mirror.catch_up(self._store.state(name), vectors)
            if not mirror.features:
                return [Posted(post.id, (), post.drifts) for post in posts]
            vectors = self._vectoriser.of(state, vectors)
            vectors.make(post.text for post in posts)
            vectors.read_synonyms(vectors.by_text[post.text] for post in posts)
            nearest = mirror.index.nearest
            return [
                Posted(p.id, tuple(nearest(vectors.by_text[p.text], NEIGHBOURS, p.id)), p.drifts)
                for p in posts
            ]

    def _add_to(
        self, state: State, drafts: Sequence[Draft], are_awaited: bool
    ) -> tuple[Changes, Vectors]:
        if state.size + len(drafts) > limits.DEBATE.most:
            ids = {entry.id for entry in self._store.entries(self._store.state(state.name))}
            limits.DEBATE.check(len(ids.union(d.contribution.id for d in drafts)), "the debate")
        vectors = self._vectoriser.of(state)
        are_shown = not any(draft.contribution.hidden for draft in drafts)
        if are_awaited and are_shown and state.method == "best":
            saves = [self._save_while_encoding(state, drafts, vectors)]
        else:
            vectors.make(d.contribution.text for d in drafts if not d.contribution.hidden)
            starts = range(0, len(drafts), BATCH)
            saves = [self._save(state, drafts[at : at + BATCH], vectors) for at in starts]
        saved, changes = saves[-1], reduce(Changes.then, (each.changes for each in saves))
        if saved.state.basis != state.basis:
            self.renew(saved.state)
        if saved.state.stop_words != state.stop_words:
            self._mend(saved.state, [draft.contribution for draft in drafts])
        return changes, vectors

    def _save(self, state: State, drafts: Sequence[Draft], vectors: Vectors) -> Saved:
        batch = [_with_features(draft, vectors) for draft in drafts]
        with self._mirrors.locked(state.name) as mirror:
            saved = self._store.save(state, batch)
            mirror.take_in(saved, batch, vectors)
        return saved

    def _save_while_encoding(
        self, state: State, drafts: Sequence[Draft], vectors: Vectors
    ) -> Saved:
        """An encoding can be made again from its text, so it may wait for the next post's write."""
        posts = [draft.contribution for draft in drafts]
        terms, finish = vectors.begin([post.text for post in posts])
        batch = [replace(draft, features=each) for draft, each in zip(drafts, terms, strict=True)]
        with self._mirrors.locked(state.name) as mirror:
            saved = self._store.save(state, batch, late=mirror.unsaved)
            mirror.unsaved = [
                {"id": post.id, "text": post.text, "encoding": encoding}
                for post, encoding in zip(posts, finish(), strict=True)
            ]
            mirror.take_in(saved, drafts, vectors)
        return saved

    def _mend(self, state: State, contributions: Sequence[Contribution]) -> None:
        """Store again vectors that were made with a stop list that had just been replaced."""
        ids = {contribution.id for contribution in contributions}
        entries = self._store.entries(state, after=max(state.revision - BATCH - len(ids), 0))
        own = [entry for entry in entries if entry.id in ids]
        loading.renew(self._store, state, own, self._vectoriser.of(state), all=True)


def _with_features(draft: Draft, vectors: Vectors) -> Draft:
    written = draft.contribution
    return draft if written.hidden else replace(draft, features=vectors.by_text[written.text])


def _is_undecided(state: State) -> bool:
    return state.lang_detected and state.size < _LANGUAGE_SETTLES_AT
