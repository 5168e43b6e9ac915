"""What the debates service returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.model.results import Neighbour, Theme
from lexigraph.services.text.results import Method


@dataclass(frozen=True)
class Debate:
    name: str
    lang: str | None  # None until it is given, or a first contribution shows it
    method: Method
    size: int  # contributions, hidden ones included


@dataclass(frozen=True)
class Changes:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    total: int = 0  # the debate's size afterwards

    def then(self, later: "Changes") -> "Changes":
        return Changes(
            self.added + later.added,
            self.updated + later.updated,
            self.unchanged + later.unchanged,
            self.removed + later.removed,
            later.total,
        )


@dataclass(frozen=True)
class Posted:
    id: str
    similar: tuple[Neighbour, ...]
    drifts: bool | None = None  # whether its reformulation strays from its selection


@dataclass(frozen=True, kw_only=True)
class DebateTheme(Theme):
    id: str = ""  # lasts as texts arrive; empty where a number of themes was asked for
    named: bool = False  # its label was given by the moderator


@dataclass(frozen=True)
class Page:
    contributions: tuple[Contribution, ...]
    total: int


@dataclass(frozen=True)
class Analysis:
    """A debate at one moment. Hidden contributions appear nowhere in it."""

    debate: Debate
    contributions: Mapping[str, Contribution]  # by id, in the debate's order
    similar: Mapping[str, tuple[Neighbour, ...]]
    themes: tuple[DebateTheme, ...]
    changes: Changes

    @property
    def hidden(self) -> int:
        return max(0, self.debate.size - len(self.contributions))

    def as_json(self) -> dict[str, Any]:
        theme_of = {id: number for number, theme in enumerate(self.themes) for id in theme.members}
        return {
            "name": self.debate.name,
            "lang": self.debate.lang,
            "method": self.debate.method,
            "contributions": [
                {
                    **contribution.as_json(),
                    "theme": theme_of[id],
                    "similar": [{"id": n.id, "score": n.score} for n in self.similar[id]],
                }
                for id, contribution in self.contributions.items()
            ],
            "themes": [
                vars(theme) | {"members": list(theme.members), "terms": list(theme.terms)}
                for theme in self.themes
            ],
            "hidden": self.hidden,
            "changes": vars(self.changes),
        }
