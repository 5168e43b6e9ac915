"""Tells a bank's format from its content, and writes the bank back with some options changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Any

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.files import input_file
from lexigraph.services.quizzes.formats import (
    aiken,
    archives,
    cells,
    gift,
    packages,
    workbooks,
    xml_tree,
)
from lexigraph.services.quizzes.formats.items import Choice, Item, Parsed, Place, malformed
from lexigraph.services.quizzes.formats.source import Source, in_memory
from lexigraph.services.quizzes.questions import Question, as_text, check_texts
from lexigraph.tables.json_rows import is_json
from lexigraph.words import one_line

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")


@dataclass(frozen=True)
class BankFile:
    path: str  # as messages show it
    format: str
    items: tuple[Item[Any], ...]  # questions of every type, malformed ones too
    content: bytes = field(repr=False)
    encoding: str | None
    sheet: str | None
    _rewrite: Callable[[Mapping[Any, str]], bytes] = field(repr=False, compare=False)

    @property
    def filename(self) -> str:
        """Without its folder, and without the suffix of a compression, which was undone."""
        path = PurePosixPath(self.path.replace("\\", "/"))
        is_plain = path.name.lower() == in_memory(self.path, b"").name
        return as_text(path.name if is_plain else path.stem)

    @property
    def questions(self) -> list[Question]:
        """Those of multiple choice that have a right answer."""
        return [question for item in self.items if (question := item.question())]

    def choice(self, place: Place) -> Choice[Any]:
        is_question = 1 <= place.question <= len(self.items)
        choices = self.items[place.question - 1].choices if is_question else ()
        if not 1 <= place.option <= len(choices):
            raise NotFoundError(f"question {place.question} has no option {place.option}")
        return choices[place.option - 1]

    def rewritten(self, texts: Mapping[Place, str]) -> bytes:
        """The file with these options changed. It is read again, to prove that nothing else is."""
        content, refused = self._written(texts)
        if refused:
            line, text = self.items[refused[0].question - 1].line, texts[refused[0]]
            raise InputError(
                f"{self.path}, line {line}: {text[:60]!r} "
                "cannot be written there without changing something else; edit the file itself"
            )
        return content

    def unwritable(self, texts: Mapping[Place, str]) -> list[Place]:
        """The changes that `rewritten` would refuse, such as a comma in a list of options."""
        return self._written(texts)[1]

    def _written(self, texts: Mapping[Place, str]) -> tuple[bytes, list[Place]]:
        texts = {place: one_line(text) for place, text in texts.items()}
        texts = {place: text for place, text in texts.items() if text != self.choice(place).text}
        if not texts:
            return self.content, []
        content = self._rewrite({self.choice(place).where: text for place, text in texts.items()})
        expected = self.with_texts(texts)
        try:
            found = parse_bank(self.path, content, self.encoding, self.sheet).items
        except InputError:
            found = ()
        if found == expected:
            return content, []
        wrong = {n for n, (a, b) in enumerate(zip_longest(found, expected), 1) if a != b}
        return content, [place for place in texts if place.question in wrong] or list(texts)

    def with_texts(self, texts: Mapping[Place, str]) -> tuple[Item[Any], ...]:
        items = list(self.items)
        for place, text in texts.items():
            new = replace(self.choice(place), text=text)
            item = items[place.question - 1]
            choices = (*item.choices[: place.option - 1], new, *item.choices[place.option :])
            items[place.question - 1] = replace(item, choices=choices)
        return tuple(items)


def read_bank(path: Path | str, encoding: str | None = None, sheet: str | None = None) -> BankFile:
    file = input_file(path)
    limits.BANK_FILE.check(file.size, file.path)
    return parse_bank(file.path, file.head(limits.BANK_FILE.most + 1), encoding, sheet)


def parse_bank(
    path: str, content: bytes, encoding: str | None = None, sheet: str | None = None
) -> BankFile:
    content = in_memory(path, content).head(limits.BANK_FILE.most + 1)
    limits.BANK_FILE.check(len(content), path)
    parsed, encoding = _parse(path, content, encoding, sheet)
    limits.BANK.check(len(parsed.items), path)
    if not parsed.items:
        raise InputError(f"{path}: it holds no questions")
    items = tuple(map(_storable, parsed.items))
    return BankFile(path, parsed.format, items, content, encoding, sheet, parsed.rewrite)


def _parse(
    path: str, content: bytes, encoding: str | None, sheet: str | None
) -> tuple[Parsed[Any], str | None]:
    if content.startswith(archives.MAGIC):
        archive = archives.Archive(path, content)
        if not workbooks.is_workbook(archive):
            return packages.read(archive, encoding), encoding
    if content.startswith((archives.MAGIC, _OLD_WORKBOOK)):
        return cells.read(path, content, None, sheet), None
    source = Source(path, content, encoding or xml_tree.declared_encoding(content))
    if not source.text.strip():
        raise InputError(f"{path}: the file is empty")
    reader = _reader(in_memory(path, content).name, source)
    return reader(source) if reader else cells.read(path, content, source, sheet), source.codec


def _reader(name: str, source: Source) -> Callable[[Source], Parsed[Any]] | None:
    """None for a table."""
    text, root = source.text, xml_tree.root_name(source.text)
    if root in packages.READERS:
        return packages.READERS[root]
    if name.endswith(".xml") or text.lstrip().startswith("<?xml"):
        raise InputError(
            f"{source.path}: neither Moodle XML nor the questions of QTI 1.2 or 2.1; "
            "of a QTI package, give the whole zip"
        )
    if name.endswith(".gift"):
        return gift.read
    if name.endswith(_TABLE_SUFFIXES) or is_json(text[:1000]):
        return None
    if aiken.looks_like(text) or (".aiken" in name and not gift.looks_like(text)):
        return aiken.read
    return gift.read if gift.looks_like(text) else None


def _storable(item: Item[Any]) -> Item[Any]:
    """Other types of question are not checked, so they may be of any length."""
    options = [choice.text for choice in item.choices]
    try:
        limits.OPTIONS.check(len(options), "it")
        if options:
            check_texts(item.stem, options, item.document)
    except InputError as error:
        return replace(malformed(item.line, str(error), item.stem), member=item.member)
    return replace(item, title=as_text(item.title))
