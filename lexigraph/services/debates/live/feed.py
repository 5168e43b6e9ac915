"""What a page needs to follow a debate: its settings, and what changed since it last asked."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexigraph.services.debates.contributions import Stance
from lexigraph.services.debates.store import DebateStore
from lexigraph.services.debates.stored import State

MOST_CHANGES = 2000


@dataclass(frozen=True)
class Message:
    """All that a participant may see of a contribution."""

    id: str
    text: str
    author: str | None
    created_at: str | None
    parent: str | None
    stance: Stance | None
    selection: str | None
    reformulation: str | None
    drifts: bool | None

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Message":
        return cls(**{name: fields[name] for name in cls.__dataclass_fields__})


@dataclass(frozen=True)
class Feed:
    cursor: str  # to send with the next request; it changes whenever anything does
    edition: int  # changes with the debate's settings
    restart: bool  # what follows replaces all that came before, and holds the latest 2,000
    contributions: Sequence[Message]  # new or changed, in the debate's order
    hidden: Sequence[str]  # the ids of those that are now hidden


def feed(store: DebateStore, state: State, cursor: str | None, with_hidden: bool) -> Feed:
    """The cursor names a state of the graph, so it holds for any worker, and after a restart."""
    epoch = hashlib.blake2b(repr(state.epoch).encode(), digest_size=6).hexdigest()
    now = f"{epoch}.{state.revision}.{state.edition}"
    seen_epoch, _, rest = (cursor or "").partition(".")
    seen = rest.partition(".")[0][:18]
    revision = int(seen) if seen_epoch == epoch and seen.isdecimal() else -1
    restart = revision < 0 or not 0 <= state.revision - revision <= MOST_CHANGES
    if not restart and revision == state.revision:
        return Feed(now, state.edition, False, (), ())
    found = store.read(
        "feed", uid=state.uid, revision=0 if restart else revision, limit=MOST_CHANGES
    )
    rows = sorted((row for (row,) in found), key=lambda row: (row["position"], row["id"]))
    shown = [Message.of(row) for row in rows if with_hidden or not row["hidden"]]
    hidden = [row["id"] for row in rows if row["hidden"] and (with_hidden or not restart)]
    return Feed(now, state.edition, restart, shown, hidden)
