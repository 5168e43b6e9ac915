"""Nodes and links in an author's words."""

from collections import defaultdict
from collections.abc import Mapping

import regex

from lexigraph import relations
from lexigraph.records import local_name
from lexigraph.services.quizzes.checking.reach import Way
from lexigraph.services.quizzes.checking.subject import Option

_SYNSET_NUMBER = regex.compile(r"\.[nvasr]\.\d+$")


def label(node: str) -> str:
    """`wn30/big_cat.n.01` gives `big cat`, and `jdm-fr/chat>félin` gives `chat (félin)`."""
    name = _SYNSET_NUMBER.sub("", local_name(node)).replace("_", " ")
    if node.startswith("dbo/"):
        return regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", name).lower()
    word, _, sense = name.partition(">")
    return f"{word} ({sense})" if sense else word


def filed_under(ways: Mapping[Option, Way]) -> tuple[str, ...]:
    """Where each way ends: `Spain, Italy come under “country”`."""
    groups = defaultdict(list)
    for option, way in ways.items():
        groups[label(way.nodes[-1])].append(option.name)
    return tuple(
        f"{', '.join(names)} {'come' if names[1:] else 'comes'} under “{top}”"
        for top, names in groups.items()
    )


def steps(way: Way, start: Option, end: Option) -> list[str]:
    """A sentence for each link. The ends are named as the options are written."""
    names, types = [start.name, *map(label, way.nodes[1:-1]), end.name], list(way.types)
    if start.linked.is_name and types[:1] == ["IS_A"]:
        types[0] = "INSTANCE_OF"
    return [relations.sentence(*link, "en") for link in zip(names, types, names[1:], strict=False)]
