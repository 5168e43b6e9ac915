"""Which documents a search may give: by field, date and main topic."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexigraph.errors import InputError
from lexigraph.services.documents.dates import day_numbers, iso_date
from lexigraph.services.documents.index.segment import Rows
from lexigraph.services.documents.records import Document
from lexigraph.services.text.matrices import Dense
from lexigraph.tables import column_key
from lexigraph.words import fold, one_line


@dataclass(frozen=True)
class Filter:
    """Every condition must hold. A field given a list may have any of its values."""

    where: Mapping[str, Any] = field(default_factory=dict)
    since: str | None = None  # a day, a month or a year; both ends are included
    until: str | None = None
    topic: int | None = None

    def admits(self, rows: Rows) -> Dense:
        admitted = np.ones(len(rows), bool)
        for name, wanted in self.where.items():
            matches = np.zeros(len(rows), bool)
            matches[rows.facets.rows_with([_facet(name, v) for v in _values(wanted)])] = True
            admitted &= matches
        if self.since:
            admitted &= rows.days >= _period(self.since)[0]
        if self.until:
            admitted &= (rows.days > 0) & (rows.days <= _period(self.until)[1])
        if self.topic is not None:
            admitted &= rows.topics == self.topic
        return admitted

    def check(self, parts: Sequence[Rows], topics: int) -> None:
        """A slip in a name must not read as "no such document"."""
        for name in self.where:
            if not any(len(rows.facets.rows_with([_facet(name, None)])) for rows in parts):
                raise InputError(f"no document has the field {name[:80]!r}")
        if self.topic is not None and not 0 <= self.topic < topics:
            raise InputError(f"no topic {self.topic}: there are {topics}, numbered from 0")


def conditions(written: Iterable[str]) -> dict[str, list[str]]:
    """From `field=value`, as a command or an address gives them."""
    found: dict[str, list[str]] = {}
    for condition in written:
        name, equals, value = condition.partition("=")
        if not equals:
            raise InputError(f"{condition[:80]!r} is not a condition such as section=sport")
        found.setdefault(name.strip(), []).append(value)
    return found


def facets(document: Document) -> Dense:
    """The id comes first."""
    found = [id_facet(document.id)]
    own = {"id": document.id, "title": document.title}
    for name, value in [*own.items(), *document.fields.items()]:
        if value is not None:
            found += [_facet(name, text) for text in (None, *_values(value))]
    return np.array(found, np.uint64)


def id_facet(id_: str) -> int:
    return _hash(f"\0{id_}")


def _facet(name: str, value: str | None) -> int:
    """Case and spacing do not count. With no value, it says that the field is there."""
    key = column_key(name)
    return _hash(key if value is None else f"{key}\0{fold(one_line(value))}")


def _values(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list | tuple) else [value]:
        whole = int(item) if isinstance(item, float) and item.is_integer() else item
        yield whole if isinstance(whole, str) else json.dumps(whole, ensure_ascii=False)


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())


def _period(written: str) -> tuple[int, int]:
    if iso := iso_date(written):
        return day_numbers(iso)
    raise InputError(f"{written[:40]!r} is not a date such as 2024, 2024-03 or 2024-03-31")
