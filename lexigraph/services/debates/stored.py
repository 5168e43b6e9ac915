"""A debate and its contributions as the graph holds them.

Every contribution written takes the debate's next `revision`, so a reader asks only for what came
after the one that it holds. A change that cannot be told that way (a deletion, another order,
language, method or stop list) raises the debate's `layout`, and readers start again. The
moderator's settings and corrections raise its `edition`.

Another application may have `Debate` nodes too. Ours are those that have `lang_detected`.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.results import Changes, Debate
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method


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
    edition: int
    closed: bool
    stop_words: Sequence[str]

    @property
    def debate(self) -> Debate:
        return Debate(self.name, self.lang, self.method, self.size)

    @property
    def basis(self) -> str:
        return basis_of(self.lang, self.method)

    @property
    def recipe(self) -> tuple[str, Sequence[str], str]:
        """All that a text's features depend on."""
        return self.basis, self.stop_words, self.graph_version

    @property
    def epoch(self) -> tuple[str, int, str]:
        """Within one epoch, an index catches up by reading the later revisions."""
        return self.uid, self.layout, self.graph_version

    @property
    def stamp(self) -> str:
        return f"{self.revision} {self.layout} {self.edition} {self.graph_version}"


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
    if_new: bool | None = None  # True: only if its id is not stored yet. False: only if it is
    ruling: Mapping[str, Any] = field(default_factory=dict)  # the moderator's marks


@dataclass(frozen=True)
class Saved:
    state: State
    changes: Changes
    written: int
    hidden: frozenset[str]


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the moderator did to a contribution, which its file must not undo."""

    hidden: bool | None
    edited_from: str | None  # the digest of the text that she replaced
    text: str

    def on(self, row: Contribution) -> Contribution:
        return replace(
            row,
            hidden=row.hidden if self.hidden is None else self.hidden,
            text=self.text if self.edited_from == text_digest(row.text) else row.text,
        )

    def lapses_with(self, row: Contribution) -> bool:
        """Whether the file no longer has the text that she edited."""
        return self.edited_from not in (None, text_digest(row.text))


def basis_of(lang: str | None, method: Method) -> str:
    """What a stored encoding depends on."""
    return f"{lang} {method}"


def text_digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
