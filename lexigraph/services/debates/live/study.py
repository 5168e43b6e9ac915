"""A second index of a debate, for slow questions, so that no post waits for its themes."""

import json
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from lexigraph.services.debates.live.corrections import Recorded, arrange
from lexigraph.services.debates.live.identity import MILESTONES, Group, identify
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.names import name_themes
from lexigraph.services.debates.results import DebateTheme
from lexigraph.services.debates.store import DebateStore, no_contribution
from lexigraph.services.debates.stored import State
from lexigraph.services.debates.vectors import Vectoriser
from lexigraph.services.text.features import Features

_MEMBERS_ASKED = 12  # the most typical stand for a theme


class Study:
    """A debate at one moment. All that it answers depends on that moment alone."""

    def __init__(self, store: DebateStore, vectoriser: Vectoriser) -> None:
        self._store, self._vectoriser = store, vectoriser
        self.lock = threading.RLock()
        self.is_in_use = False
        self.state: State
        self.index: DebateIndex
        self.features: Mapping[str, Features] = {}
        self.rank: Mapping[str, int] = {}  # each shown contribution's place in the debate
        self._is_sound = False
        self._themes: list[DebateTheme] | None = None
        self._recorded: tuple[tuple[str, int], list[Recorded]] | None = None
        self._milestones: dict[int, tuple[object, list[Group]]] = {}

    def reflects(self, state: State) -> bool:
        return self._is_sound and self.state == replace(state, themes_stamp=self.state.themes_stamp)

    def follow(
        self, state: State, features: Mapping[str, Features], positions: Mapping[str, int]
    ) -> None:
        was_sound, self._is_sound = self._is_sound, False
        if not was_sound or self.state.recipe != state.recipe:
            self.index, self.features = self._vectoriser.index(state), {}
            self._milestones.clear()
        self.index.remove(sorted(self.features.keys() - features.keys()))
        changed = {id: text for id, text in features.items() if self.features.get(id) is not text}
        self.index.put(list(changed), list(changed.values()))
        order = sorted(features, key=lambda id: (positions[id], id))
        self.rank = {id: place for place, id in enumerate(order)}
        self.state, self.features, self._themes, self._is_sound = state, features, None, True

    def require(self, *ids: str) -> None:
        for id in ids:
            if id not in self.features:
                raise no_contribution(self.state.name, id)

    def themes(self, count: int | None = None) -> list[DebateTheme]:
        """With no `count`, the lasting themes. With one, the model's alone, and with no ids."""
        if count is not None:
            return [DebateTheme(**vars(theme)) for theme in self.index.themes(count)]
        if self._themes is None:
            self._themes = self._corrected() if self.recorded() else self._found()
        return list(self._themes)

    def recorded(self) -> list[Recorded]:
        """The themes as the moderator's last correction left them."""
        edition = self.state.uid, self.state.edition
        if self._recorded is None or self._recorded[0] != edition:
            found = self._store.read("corrected_themes", name=self.state.name) if edition[1] else []
            self._recorded = edition, [Recorded(**t) for row in found for t in json.loads(row[0])]
        return self._recorded[1]

    def group(self, ids: Sequence[str], count: int | None = None) -> list[Group]:
        """Some contributions' themes, as if they were the whole debate."""
        index = self._vectoriser.index(self.state)
        index.put(ids, [self.features[id] for id in ids])
        return list(index.groups(count))

    def _found(self) -> list[DebateTheme]:
        themes = self.index.themes()
        ids = identify([theme.members for theme in themes], self._earlier(), self.rank)
        return [DebateTheme(**vars(theme), id=id) for id, theme in zip(ids, themes, strict=True)]

    def _corrected(self) -> list[DebateTheme]:
        recorded = self.recorded()
        found = [theme.members for theme in self.index.themes()]
        kept, left = arrange(found, recorded, self._closeness)
        groups = kept | identify(
            left, self._earlier(), self.rank, [t.id for t in recorded if t.kept]
        )
        if not groups:
            return []
        ids = sorted(groups, key=lambda id: (-len(groups[id]), self.features[groups[id][0]].digest))
        names = name_themes(
            [self._distinct(groups[id]) for id in ids],
            self._vectoriser.texts.lexicon(str(self.state.lang)),
        )
        given = {theme.id: theme.label for theme in recorded if theme.label}
        return [
            DebateTheme(given.get(id, label), tuple(groups[id]), terms, id=id, named=id in given)
            for id, (label, terms) in zip(ids, names, strict=True)
        ]

    def _earlier(self) -> Mapping[str, Group]:
        """The themes at the last milestone or correction."""
        earlier: Mapping[str, Group] = {theme.id: theme.members for theme in self.recorded()}
        reached = sum(map(len, earlier.values()))
        for size in MILESTONES:
            if reached < size < len(self.rank):
                earlier = identify(self._milestone(size), earlier, self.rank)
        return earlier

    def _milestone(self, size: int) -> list[Group]:
        first = list(islice(self.rank, size))
        content = [(id, self.features[id].digest) for id in first]
        if size not in self._milestones or self._milestones[size][0] != content:
            self._milestones[size] = content, self.group(first)
        return self._milestones[size][1]

    def _closeness(self, members: Group) -> Mapping[str, float]:
        asked = members[:_MEMBERS_ASKED]
        scores: dict[str, float] = defaultdict(float)
        for member in asked:
            for neighbour in self.index.similar(member, len(self.rank)):
                scores[neighbour.id] += neighbour.score / len(asked)
        return scores

    def _distinct(self, members: Group) -> list[Features]:
        return list({self.features[id].digest: self.features[id] for id in members}.values())
