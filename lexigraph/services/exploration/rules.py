"""How much a step along each type of relation says. Paths and activation share these rules."""

from collections.abc import Iterable
from typing import Any

from lexigraph.errors import InputError
from lexigraph.relations import EXCLUSIONS, FORMS, INCOMING, READ_AS, TYPES, type_name

FAIR_WEIGHT = 10.0  # a relationship of this weight counts for half
HUB_STRENGTH = 500.0  # a node much stronger than this is a hub
HUB_DAMPING = 0.22  # an exponent, paid on entering a node and again on leaving it
_ANCESTOR_DAMPING = 0.07  # `animal` is a hub, yet a good reason to join a cat and a horse
UPWARDS = frozenset({"IS_A", "INSTANCE_OF"})
INHIBITIONS = ["INHIBITS", "INHIBITED_BY"]
_USUAL_TRUST = 0.75
_UNLISTED_TRUST = 0.65
_TRUST = {
    **dict.fromkeys(["HAS_SENSE", "SENSE_OF", "SYNONYM", "STRICT_SYNONYM", "VARIANT"], 1.0),
    **dict.fromkeys(UPWARDS, 0.95),
    **dict.fromkeys(["HAS_KIND", "HAS_INSTANCE"], 0.6),
    **dict.fromkeys(["LOCATED_IN", "LOCATION_OF", "HAS_TRAIT", "TRAIT_OF"], 0.55),
    **dict.fromkeys(["EVOKES", "EVOKED_BY", "LINKS_TO", "LINKED_FROM"], 0.5),
    **dict.fromkeys(["USAGE", "USAGE_OF", "REGION", "REGION_OF"], 0.3),
    **dict.fromkeys(["WIKI_ASSOCIATED", "GAME_CLUE", "COOCCURS"], 0.3),
    **dict.fromkeys(EXCLUSIONS, 0.0),
}


def claim(stored_type: str) -> str:
    """A link as its owner would say it: `<IS_A` is `HAS_KIND`."""
    return READ_AS.get(stored_type, stored_type)


def reverse(stored_type: str) -> str:
    """The same relationship, seen from its other end."""
    return stored_type[1:] if stored_type.startswith(INCOMING) else INCOMING + stored_type


def chosen_types(written: Iterable[str] | str | None) -> list[str]:
    """Relation types as a user names them: `is a`, `r_syn`. None, or none, stands for all."""
    return [type_name(name) for name in ([written] if isinstance(written, str) else written or ())]


def step_rules(types: Iterable[str] | str | None) -> dict[str, Any]:
    """The parameters by which a statement weighs each stored link.

    Choosing a type chooses its inverse too, and the senses without which no word reaches a synset.
    """
    chosen = set(chosen_types(types))
    if unwalkable := sorted(chosen.intersection(FORMS + EXCLUSIONS)):
        raise InputError(f"{unwalkable[0]} is grammar or an exclusion: it is never followed")
    if chosen:
        chosen.add("HAS_SENSE")
        chosen |= {TYPES[name].inverse for name in chosen if name in TYPES}
    rules = {
        stored: _rule(claim(stored), not chosen or name in chosen)
        for name in chosen.union(TYPES)
        for stored in (name, INCOMING + name)
    }
    return {
        "rules": rules,
        "other_rule": _rule(None, not chosen),
        "fair_weight": FAIR_WEIGHT,
        "hub_strength": HUB_STRENGTH,
    }


def trust(said: str | None) -> float:
    return _TRUST.get(said, _USUAL_TRUST) if said in TYPES else _UNLISTED_TRUST


def _rule(said: str | None, is_followed: bool) -> dict[str, Any]:
    return {
        "claim": said,
        "trust": trust(said) if is_followed else 0.0,
        "damping": _ANCESTOR_DAMPING if said in UPWARDS else HUB_DAMPING,
    }
