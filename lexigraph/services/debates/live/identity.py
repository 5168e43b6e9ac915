"""Gives themes ids that last as texts arrive, and that depend on the debate alone.

Remembering the last answer would make ids depend on who asked what, and when. So the debate's
growth is replayed instead: its first texts are grouped, then a few more, and so on, and at each
step a group inherits the id of the earlier one with which it shares most members.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

MILESTONES = (10, 15, 20, 30, 40, 50, 60, 80, 120)  # by then, a debate's main themes are there

Group = Sequence[str]


def identify(
    groups: Sequence[Group],
    earlier: Mapping[str, Group],
    rank: Mapping[str, int],
    taken: Collection[str] = (),
) -> dict[str, Group]:
    """The groups by id. `rank` is each contribution's place in the debate."""
    was_in = {member: id for id, members in earlier.items() for member in members}
    overlaps = Counter(
        (was_in[member], place)
        for place, members in enumerate(groups)
        for member in members
        if member in was_in
    )
    ids: dict[int, str] = {}
    used = set(taken)
    for id, place in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if place not in ids and id not in used:
            ids[place] = id
            used.add(id)
    for place, members in enumerate(groups):
        if place not in ids:
            ids[place] = new_id(members, rank, used)
            used.add(ids[place])
    return {ids[place]: members for place, members in enumerate(groups)}


def new_id(members: Iterable[str], rank: Mapping[str, int], used: Collection[str]) -> str:
    """Made from the group's first contribution, which later ones cannot change."""
    founder = min(members, key=rank.__getitem__)
    ids = (hashlib.blake2b(f"{n} {founder}".encode(), digest_size=4).hexdigest() for n in count())
    return next(id for id in ids if id not in used)
