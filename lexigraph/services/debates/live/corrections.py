"""Lays the moderator's corrections over the groups that the model finds.

A correction records all the themes as it leaves them. Those that she touched are kept: their
members stay, whatever the model says later. Any other contribution follows its group, into a kept
theme if the group is recognisably that theme.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lexigraph.services.debates.live.identity import Group

_UNTOUCHED = ""  # stands for all the themes that are not kept
_NOTABLE = 0.25  # of a group's recorded members; fewer would make a crumb of a theme

Closeness = Callable[[Group], Mapping[str, float]]


@dataclass(frozen=True)
class Recorded:
    id: str
    members: Sequence[str]
    kept: bool = False
    label: str | None = None


def arrange(
    groups: Sequence[Group], recorded: Sequence[Recorded], closeness: Closeness
) -> tuple[dict[str, Group], list[Group]]:
    """The members of each kept theme, and what is left of the groups. Both keep typical first.

    `closeness` tells how close every contribution is to some, to share out a group between themes.
    """
    was_in = {m: t.id if t.kept else _UNTOUCHED for t in recorded for m in t.members}
    sizes = {theme.id: len(theme.members) for theme in recorded}
    shown = [member for group in groups for member in group]
    recorded_share = sum(member in was_in for member in shown) / max(len(shown), 1)
    kept: dict[str, list[list[str]]] = defaultdict(list)
    left: list[Group] = []
    for group in groups:
        known: dict[str, list[str]] = defaultdict(list)
        for member in group:
            if member in was_in:
                known[was_in[member]].append(member)
        claims = _claims(known, sizes, recorded_share * len(group))
        scores = {id: closeness(known[id]) for id in claims} if len(claims) > 1 else {}
        shares: dict[str, list[str]] = defaultdict(list)
        for member in group:
            theme = was_in.get(member)
            if theme is None or (theme == _UNTOUCHED and _UNTOUCHED not in claims):
                theme = max(scores, key=lambda id: scores[id].get(member, 0), default=claims[0])
            shares[theme].append(member)
        if rest := shares.pop(_UNTOUCHED, None):
            left.append(rest)
        for id, members in shares.items():
            kept[id].append(members)
    return {id: _joined(parts) for id, parts in kept.items()}, left


def _claims(known: Mapping[str, Group], sizes: Mapping[str, int], usual: float) -> list[str]:
    """The themes that a group's newcomers may join.

    A kept theme has a claim if most of it is there, or if the group has about as many of its
    members as is `usual` for an old subject. A new subject with a stray or two is free.
    """
    claims = [
        id
        for id, members in sorted(known.items())
        if id != _UNTOUCHED and 2 * len(members) >= min(sizes[id], usual)
    ]
    untouched = len(known.get(_UNTOUCHED, ()))
    if not claims or untouched > _NOTABLE * sum(map(len, known.values())):
        claims.append(_UNTOUCHED)
    return claims


def _joined(parts: Sequence[Group]) -> Group:
    """Interleaved, the most typical of the largest part first and strays last."""
    places = {m: (n + 1) / len(part) for part in parts for n, m in enumerate(part)}
    return sorted(places, key=places.__getitem__)
