"""What the moderator sets for a debate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lexigraph import limits
from lexigraph.services.debates.contributions import check_label
from lexigraph.services.debates.store import DebateStore, no_debate
from lexigraph.services.text.results import Method
from lexigraph.words import check_unicode, lookup_key, one_line


@dataclass(frozen=True)
class DebateSettings:
    name: str
    method: Method
    lang: str | None = None
    question: str = ""
    source: str = ""  # the text under debate
    closed: bool = False
    stop_words: Sequence[str] = ()
    expected: Sequence[str] = ()  # themes that she hopes to see, each in a few words


def read_settings(store: DebateStore, name: str) -> DebateSettings:
    check_label(name, "the debate's name")
    for (found,) in store.read("settings", name=name):
        return DebateSettings(**{key: value for key, value in found.items() if value is not None})
    raise no_debate(name)


def checked_text(text: str, limit: limits.Limit, what: str) -> str:
    limit.check(len(text), what)
    check_unicode(text, what)
    return text.strip()


def checked_list(entries: Iterable[str], limit: limits.Limit, what: str) -> list[str]:
    """Without blanks or repeats."""
    distinct: dict[str, str] = {}
    for entry in entries:
        if entry := one_line(checked_text(entry, limits.LABEL, f"an entry of {what}")):
            distinct.setdefault(lookup_key(entry), entry)
            limit.check(len(distinct), what)
    return list(distinct.values())
