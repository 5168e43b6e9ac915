"""An option of another type than the rest, such as a city among countries."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

from lexigraph.records import is_term, local_name
from lexigraph.services.quizzes.checking import evidence
from lexigraph.services.quizzes.checking.reach import Link, Reach, Way
from lexigraph.services.quizzes.checking.results import Problem, Severity
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.relatedness.hierarchy import Concept

_SURE, _LIKELY, _POSSIBLE = 0.75, 0.4, 0.25  # likelihoods of a type
_SECOND_OF_A_NAME = 0.7  # London is a city before it is a writer
_BY_HEAD = 0.7  # "sintered glass crucible" is what a crucible is, most of the time


class Type(NamedTuple):
    path: tuple[str, ...]  # a realm, a family and a type, as plurals; shorter for a vague one
    name: str = ""

    @property
    def realm(self) -> str:
        return self.path[0]

    @property
    def family(self) -> str:
        return self.path[:2][-1]

    @property
    def plural(self) -> str:
        return self.path[-1]

    def widened(self, steps: int) -> "Type":
        return Type(self.path[: 3 - steps])

    def suits(self, other: "Type") -> bool:
        return all(a == b for a, b in zip(self.path, other.path, strict=False))


Types = dict[Type, Way]  # the likeliest first


@cache
def _tops() -> dict[str, Type]:
    table = tomllib.loads((resources.files(__package__) / "types.toml").read_text(encoding="utf-8"))
    return {
        node.replace("_", " "): Type(tuple(row["path"].split(" > ")), name)
        for name, row in table.items()
        for node in row["nodes"].split()
    }


def _type_at(node: str) -> Type | None:
    if node.startswith("jdm-"):  # a sense has the type of its word
        node = node.removeprefix("jdm-").replace("/", ":", 1).partition(">")[0]
    key = node if is_term(node) or node.startswith("dbo/") else local_name(node)
    return _tops().get(key.replace("_", " "))


def types_of(option: Option, reach: Reach) -> Types:
    """The likeliest way to each type that the option can have."""
    ways = [
        way
        for node, way in reach.items()
        if way.tie == "kind" and len(way.types) == 1 and node.startswith(("fr:", "jdm-"))
    ]
    is_a_thing = option.form.kind == "words" and option.linked.chunk not in ("PP", "S")
    for meaning, likelihood in option.meanings.items() if is_a_thing else ():
        if meaning.concept and meaning.source != "jeuxdemots" and _can_type(option, meaning.kind):
            ways += _nearest_tops(meaning.concept, likelihood * (meaning.is_whole or _BY_HEAD))
    found: Types = {}
    for way in sorted(ways, key=lambda way: -way.likelihood):
        if kind := _type_at(way.nodes[-1]):
            found.setdefault(kind, way)
    return found


def _can_type(option: Option, kind: str) -> bool:
    """Nearly every common word is also the title of a song."""
    return kind != "Entity" or option.linked.is_name or not option.linked.chosen


def _nearest_tops(concept: Concept, likelihood: float) -> list[Way]:
    tops, waiting = [], [(concept, Way("same", likelihood, (concept.id,)))]
    seen = {concept}
    for each, way in waiting:
        if _type_at(each.id):
            tops.append(way)
            continue
        waiting += [(up, way.then(Link(up.id, "IS_A", 1))) for up in each.parents if up not in seen]
        seen.update(each.parents)
    return tops


def find(subject: Subject, types: Mapping[Option, Types]) -> Findings:
    for option, rest in subject.each_with_the_rest():
        typed = [other for other in rest if types[other]]
        if len(typed) >= max(2, len(rest) * 2 / 3) and (problem := clash(option, typed, types)):
            yield option, problem


def clash(option: Option, rest: Sequence[Option], types: Mapping[Option, Types]) -> Problem | None:
    """The problem, if the rest share a type, or else a family, that the option hardly has."""
    own = types[option]
    if not own or not all(types[other] for other in rest):
        return None
    kind, way = next(iter(own.items()))
    shared = _shared(rest, types)
    alike = sum(next(iter(types[other])) == kind for other in rest)
    if way.likelihood < _LIKELY or not shared or 2 * alike > len(rest):
        return None
    usual = max(shared, key=shared.__getitem__)
    own_fit = max(_fit(each, own) for each in shared) / way.likelihood
    are_names = all(each.linked.is_name for each in (option, *rest))
    if own_fit >= (_SECOND_OF_A_NAME if are_names else _POSSIBLE):
        return _category(option, rest, way, usual)
    is_sure = min(shared[usual], way.likelihood) >= _SURE and own_fit < _POSSIBLE
    severity: Severity = "warning"
    if option.right or (kind.family == usual.family and not are_names):
        severity = "note"
    elif is_sure and _is_glaring(kind, usual, are_names):
        severity = "serious"
    ways = {option: way} | {other: _way_to(usual, types[other]) for other in rest}
    message = f"It is {kind.name} among {usual.plural}, so it stands out."
    return Problem("type", severity, message, None, evidence.filed_under(ways), way.nodes)


def _shared(rest: Sequence[Option], types: Mapping[Option, Types]) -> dict[Type, float]:
    """The narrowest types that they all can have, with how likely that is."""
    kinds = list(types[rest[0]])
    for level in (kinds, [kind.widened(1) for kind in kinds], [kind.widened(2) for kind in kinds]):
        fits = {kind: min(_fit(kind, types[other]) for other in rest) for kind in level}
        if shared := {kind: fit for kind, fit in fits.items() if fit >= _LIKELY}:
            return shared
    return {}


def _is_glaring(kind: Type, usual: Type, are_names: bool) -> bool:
    if are_names:
        return {kind.family, usual.family} != {"people and groups"}  # a band among singers is usual
    return kind.realm != usual.realm and len(usual.path) == 3


def _category(option: Option, rest: Sequence[Option], way: Way, usual: Type) -> Problem | None:
    """As with "singer" among singers: the graph need not know what each of them does."""
    is_common = option.linked.is_whole and option.text[0].islower() and not option.right
    if is_common and all(other.linked.is_name and other.text[0].isupper() for other in rest):
        message = f"It is a category among named {usual.plural}, so it may include the answer."
        return Problem("broader", "warning", message, None, evidence.filed_under({option: way}))
    return None


def _way_to(kind: Type, types: Types) -> Way:
    return next(way for own, way in types.items() if own.suits(kind))


def _fit(kind: Type, types: Types) -> float:
    return max((way.likelihood for own, way in types.items() if own.suits(kind)), default=0)
