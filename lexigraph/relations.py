"""The relation table, `relations.tsv`: each type's inverse, polarity and name in each source.

A row's `role` is empty for a relation of meaning, `exclusion` where a positive weight says that
two things do not go together, and `form` for grammar, which takes no part in similarity.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.words import lookup_key

INCOMING = "<"  # before a type, in a stored neighbourhood: the relationship points at this node


@dataclass(frozen=True)
class RelationType:
    name: str
    inverse: str  # its own name if it is symmetric
    role: str
    is_primary: bool  # of a pair of inverses, the one that a source stores if it stores only one
    jeuxdemots_id: int | None
    wordnet_pointer: str
    aliases: tuple[str, ...]
    phrases: dict[str, str]  # by language; they read "start PHRASE end" for the primary type


def _read_table() -> Iterator[RelationType]:
    lines = Path(__file__).with_name("relations.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        sides = [(row["name"], row["inverse"], row["jdm"], row["wordnet"], row["aliases"])]
        if row["inverse"] != row["name"]:
            inverse_names = row["jdm_inverse"], row["wordnet_inverse"], row["inverse_aliases"]
            sides.append((row["inverse"], row["name"], *inverse_names))
        for name, inverse, jdm, pointer, aliases in sides:
            yield RelationType(
                name=name,
                inverse=inverse,
                role=row["role"],
                is_primary=name == row["name"],
                jeuxdemots_id=int(jdm) if jdm else None,
                wordnet_pointer=pointer,
                aliases=tuple(aliases.split()),
                phrases={"en": row["en"], "fr": row["fr"]},
            )


TYPES = {kind.name: kind for kind in _read_table()}
EXCLUSIONS = [name for name, kind in TYPES.items() if kind.role == "exclusion"]
FORMS = [name for name, kind in TYPES.items() if kind.role == "form"]
# `<IS_A` and `HAS_KIND` say the same thing of a node, so either can deny the other.
READ_AS = {INCOMING + name: kind.inverse for name, kind in TYPES.items()}
_BY_ALIAS = {
    lookup_key(alias): name for name, kind in TYPES.items() for alias in (name, *kind.aliases)
}


def type_name(written: str) -> str:
    """The relationship type for a relation as a user or a source names it: `is a` gives `IS_A`."""
    key = lookup_key(written)
    if not key[:1].isalnum():
        raise InputError(f"{written[:40]!r} is not the name of a relation")
    return _BY_ALIAS.get(key) or key.upper().replace(" ", "_")


def sentence(start: str, relation: str, end: str, lang: str) -> str:
    """A relationship in words: `cat is a kind of animal`."""
    kind = TYPES.get(relation)
    if kind is None:
        return f"{start} {relation.lower().replace('_', ' ')} {end}"
    if not kind.is_primary:
        start, end = end, start
    return f"{start} {kind.phrases.get(lang, kind.phrases['en'])} {end}"
