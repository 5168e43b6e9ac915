"""A document, and how a batch of them is checked before it is stored."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.services.documents.dates import iso_date
from lexigraph.words import WORD, mend_unicode, one_line


@dataclass(frozen=True, slots=True)
class Document:
    """One given without an id is named after its content."""

    text: str
    id: str = ""
    title: str | None = None
    date: str | None = None  # ISO 8601
    fields: Mapping[str, Any] = field(default_factory=dict)
    origin: str | None = None  # its file and line

    @property
    def content(self) -> str:
        """What is analysed."""
        if self.title and self.title not in self.text[: 2 * len(self.title)]:
            return f"{self.title}\n\n{self.text}"
        return self.text

    @property
    def place(self) -> str:
        return self.origin or f"id {self.id!r}"

    def fields_json(self) -> str:
        try:
            text = json.dumps(dict(self.fields), ensure_ascii=False, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"the fields are not plain JSON: {error}") from error
        return mend_unicode(text)

    @property
    def substance(self) -> tuple[str | None, ...]:
        """Equal for two documents that differ at most in their id and origin."""
        return self.text, self.title, self.date, json.dumps(dict(self.fields), sort_keys=True)


@dataclass(frozen=True)
class Notice:
    place: str  # a file, its line, or a document's rank in a request
    cause: str


@dataclass
class Batch:
    """Sound documents with distinct ids, and what was left out or changed on the way."""

    documents: list[Document] = field(default_factory=list)
    skipped: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    @classmethod
    def of(cls, found: Iterable[Document | Notice], warnings: Iterable[Notice] = ()) -> "Batch":
        batch = cls()
        for rank, item in enumerate(found, 1):
            if isinstance(item, Notice):
                batch.skipped.append(item)
                continue
            try:
                batch.documents.append(_checked(item))
            except InputError as error:
                batch.skipped.append(Notice(item.origin or f"document {rank}", str(error)))
            limits.COLLECTION.check(len(batch.documents), "the collection")
        batch.warnings += warnings
        batch._settle_ids()
        return batch

    def require_documents(self) -> None:
        if not self.documents:
            causes = "".join(f"; {notice.place}: {notice.cause}" for notice in self.skipped[:3])
            raise InputError(f"no document to read{causes}")

    def _settle_ids(self) -> None:
        given = {document.id for document in self.documents}
        copies: dict[str, int] = {}
        kept: dict[str, Document] = {}
        seen: set[tuple[str | None, ...]] = set()
        for document in self.documents:
            name = base = document.id or _digest(document.content)
            place = document.place
            if (said := (document.id, *document.substance)) in seen and document.id:
                self.skipped.append(Notice(place, "the same id and content as an earlier one"))
                continue
            seen.add(said)
            while name in kept or (name != document.id and name in given):
                copies[base] = copies.get(base, 1) + 1
                name = f"{base}~{copies[base]}"
            if document.id and name != document.id:
                self.warnings.append(Notice(place, f"the id {base!r} is taken; kept as {name!r}"))
            kept[name] = replace(document, id=name)
        self.documents = list(kept.values())


def check_name(name: str) -> None:
    limits.NAME.check(len(name), "the collection's name")
    if "/" in name or not name.isprintable() or not WORD.search(name):
        raise InputError(
            "a collection's name needs a letter or digit, and no slash or control code"
        )


def _checked(document: Document) -> Document:
    limits.DOCUMENT.check(len(document.content), "the text")
    limits.NAME.check(len(document.id), "the id")
    fields = document.fields_json()
    limits.METADATA.check(len(fields), "the size of the other fields")
    plain = json.loads(fields)
    limits.check_nesting(plain, "a field")
    if not WORD.search(document.text):
        raise InputError("no word in the text" if document.text.strip("\0 \t\r\n") else "no text")
    date = iso_date(document.date) if document.date else None
    if document.date and not date:
        raise InputError(f"{document.date[:40]!r} is not a date such as 2024-03-31")
    return Document(
        text=mend_unicode(document.text),
        id=mend_unicode(" ".join(document.id.strip().splitlines())),  # a route holds no line end
        title=mend_unicode(one_line(document.title or ""))[: limits.NAME.most] or None,
        date=date,
        fields=plain,
        origin=document.origin and mend_unicode(document.origin),
    )


def _digest(content: str) -> str:
    return hashlib.blake2b(content.encode(), digest_size=6).hexdigest()
