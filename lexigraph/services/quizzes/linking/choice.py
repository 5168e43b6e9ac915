"""Which of an option's meanings is meant: the usual one, unless its company or context differs."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from lexigraph.services.quizzes.linking.results import EntityType, Meaning
from lexigraph.services.relatedness.hierarchy import Concept
from lexigraph.words import WORD

_COMPANY, _CONTEXT, _OTHER_POS = 6.0, 0.9, 1.0
_STEPS = 3  # up to the ancestors whose names say what a thing is: a planet, a city
_TOPS: Mapping[EntityType, str] = {
    "person": "dbo/Person person.n.01 fr:personne fr:individu fr:homme fr:femme fr:prénom",
    "organisation": "dbo/Organisation organization.n.01 fr:organisation fr:entreprise",
    "location": "dbo/Place location.n.01 body_of_water.n.01 land.n.04 geological_formation.n.01 "
    "fr:lieu fr:ville fr:pays fr:région fr:fleuve",
}


def stems(text: str) -> set[str]:
    """Crude, since a gloss and a stem only have to meet on a word or two."""
    return {word[:6].removesuffix("s") for word in WORD.findall(text.lower()) if len(word) > 3}


def choose(
    meanings: Sequence[Meaning],
    company: Sequence[Sequence[Meaning]],
    context: Collection[str],
    glosses: Mapping[str, str],
    pos: str | None,
) -> Meaning | None:
    """`company` has the meanings of each other option, and `context` the stems around them."""
    if len(meanings) < 2:
        return next(iter(meanings), None)

    def score(meaning: Meaning) -> float:
        near = [max((_closeness(meaning, other) for other in each), default=0) for each in company]
        shared = stems(_description(meaning, glosses)).intersection(context)
        return (
            math.log(meaning.share)
            + _COMPANY * sum(near) / max(1, len(near))
            + _CONTEXT * min(len(shared), 3)
            - _OTHER_POS * (meaning.pos not in (None, pos))
        )

    return max(meanings, key=score)


def trusted_ancestors(meaning: Meaning) -> Mapping[Concept, int]:
    """With the steps up to each. In JeuxDeMots, a chain of two links already leads anywhere."""
    if meaning.concept is None:
        return {}
    if meaning.source == "jeuxdemots":
        return dict.fromkeys(meaning.concept.parents, 1) | {meaning.concept: 0}
    return meaning.concept.steps_up


def entity_type(meanings: Iterable[Meaning | None]) -> EntityType | None:
    """That of the first meaning that has one."""
    for meaning in filter(None, meanings):
        above = {name for each in trusted_ancestors(meaning) for name in (each.id, each.name)}
        for kind, tops in _TOPS.items():
            if not above.isdisjoint(tops.split()):
                return kind
    return None


def cued_type(keys: Sequence[str], cues: Mapping[str, str]) -> EntityType | None:
    """`Mr Smith` is a person, and `Baker Street` a location."""
    found = next((cues[key] for key in (*keys[-1:], *keys[:1]) if key in cues), None)
    return cast(EntityType | None, found if len(keys) > 1 else None)


def _closeness(a: Meaning, b: Meaning) -> float:
    """1 for siblings, and quickly less. Two rare meanings meet by chance more often."""
    if a.source != b.source:
        return 0.0
    up, other = trusted_ancestors(a), trusted_ancestors(b)
    steps = min((up[top] + other[top] for top in up.keys() & other.keys()), default=None)
    return 0.0 if steps is None else float(0.7 ** max(0, steps - 2) * b.share**0.15)


def _description(meaning: Meaning, glosses: Mapping[str, str]) -> str:
    qualifier = meaning.id.partition("(")[2] or meaning.id.partition(">")[2]
    above = [top for top, steps in trusted_ancestors(meaning).items() if 0 < steps <= _STEPS]
    names = " ".join(each.name for each in above).replace("_", " ")
    return f"{qualifier} {names} {glosses.get(meaning.id, '')[:300]}"
