"""A debate's analysis with its figures, alone or as one part of a file."""

from dataclasses import dataclass
from typing import Any

from lexigraph.services.debates.insights.overview import Overview, secondary_themes
from lexigraph.services.debates.origins import Part
from lexigraph.services.debates.results import Analysis

_FIGURES = ("authors", "stances", "emerging", "secondary")


@dataclass(frozen=True)
class Findings:
    analysis: Analysis
    overview: Overview
    part: Part | None = None

    @property
    def title(self) -> str:
        if self.part is None:
            return self.analysis.debate.name
        return self.part.column if self.part.value is None else self.part.value

    def as_json(self) -> dict[str, Any]:
        found = self.analysis.as_json()
        secondary = secondary_themes(self.analysis.themes, self.analysis.similar)
        for contribution in found["contributions"]:
            contribution["secondary_themes"] = secondary[contribution["id"]]
        for theme, figures in zip(found["themes"], self.overview.themes, strict=True):
            theme |= {key: getattr(figures, key) for key in _FIGURES}
        found["authors"] = self.overview.authors
        found["crossings"] = [vars(crossing) for crossing in self.overview.crossings]
        return {"group": self.title} | found if self.part else found


@dataclass(frozen=True)
class FileAnalysis:
    """One file: a debate, or a debate for each group or column."""

    name: str
    parts: tuple[Findings, ...]

    def as_json(self) -> dict[str, Any]:
        if self.parts[0].part is None:
            return self.parts[0].as_json()
        return {"name": self.name, "groups": [part.as_json() for part in self.parts]}
