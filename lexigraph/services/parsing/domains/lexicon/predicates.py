"""The predicates of `lexicon`: those of its files, and two for each other relation of the table."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from lexigraph import relations
from lexigraph.relations import RelationType
from lexigraph.services.parsing.domains.definition import DomainDefinition, define

Style = Literal["wordnet", "jeuxdemots"]
# Of no use in a question, or asked in the same words as a predicate of the file.
_LEFT_OUT = {
    *("HAS_SENSE", "GLOSSED_AS", "STRICT_SYNONYM", "SEE_ALSO", "VERB_GROUP", "USAGE", "LINKS_TO"),
    *("WIKI_ASSOCIATED", "GAME_CLUE", "COOCCURS", "TRANSLATION", "INSTANCE_OF", "HAS_PROPERTY"),
    *("ASSOCIATED", "SYNONYM", "IS_A", "LOCATED_IN", "HAS_COLOUR", "HAS_INSTRUMENT", "SIMILAR"),
    *("HAS_AGENT", "EATS", "SUBSTANCE_OF", "USED_TO"),
}


def read_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def other_relations() -> dict[str, tuple[RelationType, bool]]:
    """By predicate, its relation, and whether it goes from the start of that to its end."""
    written = set(re.findall(r"[A-Z][A-Z_]+", str(read_file("predicates"))))
    found = {}
    for name, kind in relations.TYPES.items():
        if kind.is_primary and not kind.role and name not in written | _LEFT_OUT:
            found[f"{name.lower()}_1"] = kind, True
            if kind.inverse != name:
                found[f"{name.lower()}_2"] = kind, False
    return found


@cache
def definition(style: Style) -> DomainDefinition:
    predicates = read_file("predicates")["predicates"]
    for predicate, (kind, is_forward) in other_relations().items():
        types = (kind.name, kind.inverse) if is_forward else (kind.inverse, kind.name)
        cues = [max(phrase.replace("'", " ").split(), key=len) for phrase in kind.phrases.values()]
        predicates[predicate] = {"follow": f"{{{{linked {' '.join(types)}}}}}", "cues": cues}
    return define(read_file(style) | {"predicates": predicates}, f"{style}.toml")
