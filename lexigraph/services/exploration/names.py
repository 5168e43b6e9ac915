"""How a user names a node other than by a word: `dog.n.01`, `chat>mammifère`, `en:cat`."""

import re
from collections.abc import Container

from lexigraph.records import is_term

SYNSET = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")
PRINCETON = "wn30/"
_SENSE = re.compile(r"[^>]*[^>\s]>[^>\s].*")
_CONCEPT_ID = re.compile(r"[a-z][\w.-]*/\S.*")
_NAMESPACES = ("", PRINCETON, "oewn/", "jdm-fr/")  # may be left out of a concept's id


def is_concept_name(name: str) -> bool:
    """By its looks alone: `km/h` passes too."""
    return any(form.fullmatch(name) for form in (SYNSET, _SENSE, _CONCEPT_ID))


def is_synset(id: str) -> bool:
    """Whether it is a concept that words share. A sense of JeuxDeMots belongs to one word."""
    return not is_term(id) and not id.startswith("jdm")


def concept_ids(name: str) -> list[str]:
    """The ids that a name may stand for, the likeliest first."""
    return [namespace + name for namespace in _NAMESPACES]


def split_term_id(name: str, languages: Container[str]) -> tuple[str, str] | None:
    """`en:cat` gives its language and its name."""
    lang, _, rest = name.partition(":")
    return (lang, rest) if rest[:1].strip() and lang in languages else None
