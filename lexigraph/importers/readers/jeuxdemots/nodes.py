"""What JeuxDeMots's nodes and relation types become, whatever the form of the file."""

import html
import re

from lexigraph import relations
from lexigraph.records import Concept, Omitted, Term

ENCODINGS = ("cp1252", "utf-8", "utf-8-sig", "utf-16")
BAD_BYTES = "bytes that are not in the file's encoding"
_WORD, _PART_OF_SPEECH = 1, 4  # node types
_WORD_NODE_TYPES = {_WORD, 2, 666, 777}  # also inflected forms, and terms from a game or Wikipedia
_TYPES_BY_ID = {
    998: "ANNOTATION",
    **{k.jeuxdemots_id: name for name, k in relations.TYPES.items() if k.jeuxdemots_id is not None},
}
_SERVICE_NAME = re.compile(r"_[A-Z]|::|:[rgG]\w|(?:an|bn|dbnary|umls|wiki):\S|[0-9a-f]{32}$")
_REIFIED_RELATION = re.compile(r":r(\d{1,18})")
_NUMBERED_SENSE = re.compile(r".+>\d+")
_READING = re.compile(r"([^>]+)>[A-Z][a-z]+:[^>\s]*")
# For the lists, which give names but no node types.
_SPELLED_SENSE = re.compile(r"[^>]*[^>\s=-]>[^>\s].*")
_TAG = re.compile(r"(?:Nom|Ver|Adj|Adv|Pro|Det|Pre|Con|Conj|Int|Gender|Number|Verbal\w+):\S*")
_SPELLED_SERVICE_NAME = re.compile(  # the game's phrases, its questions and its thesaurus heads
    r" \[(?:peut|sujet|objet|objet pour|endroit|lieu|lieu pour|se faire|avec|utilisant|carac"
    r"|contexte|afin de|durant|manière|matière|\+)\] | pourrai.{1,200}\?$|^c\d:"
)

Node = Term | Concept | Omitted


class TypeNames(dict[int, str]):
    """Relationship types by id, since JeuxDeMots renames its relations over the years."""

    def __init__(self) -> None:
        super().__init__(_TYPES_BY_ID)

    def __missing__(self, type_id: int) -> str:
        return f"JDM_{type_id}"

    def declare(self, type_id: int, name: str) -> None:
        if type_id not in self and re.match(r"[a-zA-Z0-9]", name.removeprefix("r_")):
            self[type_id] = relations.type_name(name.removeprefix("r_")[:100])


def node(number: int, name: str, node_type: int, readable: str | None, lang: str) -> Node:
    """The record for a node. `readable` spells out a sense: `chat>mammifère` for `chat>63235`."""
    if node_type == _PART_OF_SPEECH and not _SERVICE_NAME.match(name):
        return Concept(f"jdm-tag/{name}", "Tag", name, number=number)
    if node_type not in _WORD_NODE_TYPES or not name.strip() or _SERVICE_NAME.match(name):
        reified = _REIFIED_RELATION.fullmatch(name)
        return Omitted(number, int(reified[1]) if reified else None)
    is_sense = ">" in name and bool(readable == name or _NUMBERED_SENSE.fullmatch(name))
    name = unescaped(readable or name if is_sense else name)
    if name.startswith("en:"):
        lang, name = "en", name.removeprefix("en:")
    if not is_sense:
        return Term(lang, name, number)
    if reading := _READING.fullmatch(name):
        return Term(lang, reading[1], number)
    return Concept(f"jdm-{lang}/{name}", "Sense", name, lang, number=number)


def named_node(number: int, name: str, lang: str, may_be_tag: bool = False) -> Node:
    """The record for a node of which a list gives only the name."""
    if (" " in name or ":" in name) and _SPELLED_SERVICE_NAME.search(name):
        return Omitted(number)
    is_tag = ":" in name and ">" not in name and (may_be_tag or _TAG.fullmatch(name))
    readable = name if ">" in name and _SPELLED_SENSE.fullmatch(name) else None
    return node(number, name, _PART_OF_SPEECH if is_tag else _WORD, readable, lang)


def unescaped(name: str) -> str:
    if "&" in name:  # only whole entities: `AT&T` and `R&D&copy` are plain text
        name = re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), name)
    return name.replace("\\'", "'")
