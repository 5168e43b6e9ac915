"""The XML formats, alone or zipped with their pictures."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from lexigraph.errors import InputError
from lexigraph.services.quizzes.formats import moodle, qti12, qti21, xml_tree
from lexigraph.services.quizzes.formats.archives import Archive
from lexigraph.services.quizzes.formats.items import Item, Parsed
from lexigraph.services.quizzes.formats.source import Source, Span

READERS = {"quiz": moodle.read, "questestinterop": qti12.read, "assessmentItem": qti21.read}

_Where = tuple[str, Span]


def read(archive: Archive, encoding: str | None) -> Parsed[_Where]:
    members = {}
    for name in filter(_is_xml, archive.names):
        content = archive.read(name)
        codec = encoding or xml_tree.declared_encoding(content)
        source = Source(f"{archive.path}/{name}", content, codec)
        reader = READERS.get(xml_tree.root_name(source.text))
        if reader and (parsed := reader(source)).items:  # Canvas names its settings <quiz> too
            members[name] = parsed
    if not members:
        raise InputError(f"{archive.path}: the archive holds no questions in QTI or Moodle XML")

    def rewrite(changes: Mapping[_Where, str]) -> bytes:
        by_member: dict[str, dict[Span, str]] = defaultdict(dict)
        for (name, span), text in changes.items():
            by_member[name][span] = text
        return archive.with_members({n: members[n].rewrite(c) for n, c in by_member.items()})

    items = [_in_member(item, name) for name, parsed in members.items() for item in parsed.items]
    return Parsed(f"{next(iter(members.values())).format}, zipped", items, rewrite)


def _is_xml(name: str) -> bool:
    path = PurePosixPath(name.lower())
    return path.suffix in (".xml", ".qti") and not path.name.startswith(".")


def _in_member(item: Item, name: str) -> Item[_Where]:  # type: ignore[type-arg]
    choices = tuple(replace(choice, where=(name, choice.where)) for choice in item.choices)
    return replace(item, choices=choices, member=name)
