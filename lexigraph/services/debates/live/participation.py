"""All that the holder of a debate's link can do: read it, take a pseudonym, and post.

The link's key is shared by the class. Each participant also has a secret, made on their device,
which ties them to their pseudonym and to the ids of their contributions.
"""

import hashlib
import threading
import unicodedata
from dataclasses import dataclass, replace

from lexigraph import limits
from lexigraph.errors import AccessError, ConflictError, InputError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.contributions import Contribution, check_label
from lexigraph.services.debates.live.feed import Feed, Message, feed
from lexigraph.services.debates.live.pacing import Pace
from lexigraph.services.debates.live.settings import checked_text, read_settings
from lexigraph.services.debates.results import Posted
from lexigraph.services.debates.service import Debates
from lexigraph.services.debates.store import DebateStore
from lexigraph.services.debates.stored import State
from lexigraph.words import lookup_key, one_line

_SHORTEST_SECRET = 16
_SUGGESTIONS = 3
_LEAST_SUGGESTED = 0.1  # below it, texts seldom share more than a common word


@dataclass(frozen=True)
class Visitor:
    """Someone whose key opens a debate."""

    debate: str
    uid: str
    digest: str | None  # of their secret
    pseudonym: str | None  # once they have joined


@dataclass(frozen=True)
class Room:
    name: str
    lang: str | None
    question: str
    source: str
    closed: bool
    pseudonym: str | None


@dataclass(frozen=True)
class Suggestions:
    similar: list[Message]
    drifts: bool | None


class Participation:
    def __init__(self, graph: Graph, debates: Debates) -> None:
        self._debates, self._store = debates, DebateStore(graph)
        # A class shares one address, so that only bounds how many can join from it.
        self._joining = Pace(burst=150, seconds_each=5)
        self._posting = Pace(burst=10, seconds_each=5)
        self._typing = Pace(burst=30, seconds_each=0.5)
        self._warming = threading.Lock()

    def admit(self, key: str, secret: str | None = None) -> Visitor:
        digest = _digest(secret) if secret and len(secret) >= _SHORTEST_SECRET else None
        for name, uid, pseudonym in self._store.read("admit", key=key[:100], digest=digest):
            return Visitor(name, uid, digest, pseudonym)
        raise _no_entry()

    def room(self, visitor: Visitor) -> Room:
        found = read_settings(self._store, visitor.debate)
        self._state(visitor)
        return Room(
            found.name, found.lang, found.question, found.source, found.closed, visitor.pseudonym
        )

    def feed(self, visitor: Visitor, cursor: str | None = None) -> Feed:
        return feed(self._store, self._state(visitor), cursor, with_hidden=False)

    def join(self, visitor: Visitor, pseudonym: str, address: str = "") -> Room:
        """Take a pseudonym that nobody else has in this debate. It cannot be changed."""
        if not visitor.digest:
            raise InputError(f"joining needs a secret of {_SHORTEST_SECRET} characters or more")
        pseudonym = one_line(checked_text(pseudonym, limits.PSEUDONYM, "the pseudonym"))
        pseudonym = "".join(c for c in pseudonym if unicodedata.category(c)[0] != "C").strip()
        if not pseudonym:
            raise InputError("the pseudonym is empty")
        self._joining.spend((visitor.uid, address))
        for (taken,) in self._store.write(
            "join",
            name=visitor.debate,
            uid=visitor.uid,
            digest=visitor.digest,
            pseudonym=pseudonym,
            folded=lookup_key(pseudonym),
        ):
            with self._warming:  # or a class that joins together would each load the models
                self._debates.warm_up(visitor.debate)
            return self.room(replace(visitor, pseudonym=taken))
        raise ConflictError("someone else has that pseudonym; choose another")

    def post(self, visitor: Visitor, written: Contribution) -> Posted:
        """Store a contribution once. Its id counts among the participant's own only."""
        self._posting.spend(_joined(visitor))
        check_label(written.id, "the id")
        written.check()
        if written.selection:
            source = read_settings(self._store, visitor.debate).source
            if one_line(written.selection) not in one_line(source):
                raise InputError("the selection is not a passage of the source text")
        contribution = Contribution(
            written.text,
            _digest(f"{visitor.digest} {written.id}")[:20] if written.id else "",
            visitor.pseudonym,
            parent=written.parent,
            stance=written.stance,
            selection=written.selection,
            reformulation=written.reformulation,
        )
        return self._debates.post(visitor.debate, contribution, replace_known=False)

    def suggest(self, visitor: Visitor, draft: Contribution) -> Suggestions:
        """For a contribution that is being typed: those like it, and whether it drifts."""
        self._typing.spend(_joined(visitor))
        replace(draft, text=draft.text.strip() or "…").check()
        near = self._debates.search(visitor.debate, draft.text, _SUGGESTIONS)
        ids = [neighbour.id for neighbour in near if neighbour.score >= _LEAST_SUGGESTED]
        found = self._store.contributions(visitor.uid, ids)
        similar = [Message.of(each.as_json()) for each in found if not each.hidden]
        return Suggestions(similar, self._debates.drifts(visitor.debate, draft))

    def _state(self, visitor: Visitor) -> State:
        state = self._store.find(visitor.debate)
        if state is None or state.uid != visitor.uid:
            raise _no_entry()
        return state


def _joined(visitor: Visitor) -> tuple[str, str | None]:
    if visitor.pseudonym is None:
        raise AccessError("take a pseudonym first, and send your secret with each request")
    return visitor.uid, visitor.digest


def _no_entry() -> AccessError:
    return AccessError("this link opens no debate; ask for the current one")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
