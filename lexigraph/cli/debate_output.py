"""How `lexigraph debate` prints its results."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING

from lexigraph.cli.output import print_table, printable

if TYPE_CHECKING:
    from lexigraph.services.debates.insights.evaluation import Evaluation
    from lexigraph.services.debates.insights.overview import Overview, ThemeOverview
    from lexigraph.services.debates.insights.results import Findings
    from lexigraph.services.debates.results import Analysis

_NEIGHBOURS_PRINTED = 3
_VALUES_PRINTED = 8


def print_findings(findings: Findings, most: int) -> None:
    """About `most` contributions with their neighbours, then the themes and their crossings."""
    if findings.part:
        _print_line("== ", findings.title or "(empty)")
        print()
    _print_neighbours(findings.analysis, most)
    print_themes(findings.analysis, findings.overview)
    for crossing in findings.overview.crossings:
        narrow = crossing.narrowed(_VALUES_PRINTED)
        print()
        _print_line("Themes by ", crossing.column)
        rows = zip(findings.overview.themes, narrow.counts, strict=True)
        values = [value[:40] or "(empty)" for value in narrow.values]
        print_table(["Theme", *values], [(theme.label, *counts) for theme, counts in rows])
    if findings.part:
        print()


def print_evaluation(evaluation: Evaluation) -> None:
    columns = ["Method", "P@5", "MAP", "ARI", "ARI, number found"]
    if len(evaluation.debates) > 1:
        rows = [
            (debate.debate[:50], debate.texts, method, *vars(scores).values())
            for debate in evaluation.debates
            for method, scores in debate.methods.items()
        ]
        print_table(["Debate", "Texts", *columns], rows)
        print(f"\nMean of {len(evaluation.debates)} debates")
    print_table(columns, [(name, *vars(s).values()) for name, s in evaluation.methods.items()])


def print_themes(analysis: Analysis, overview: Overview | None = None) -> None:
    """Each theme, with its size and its most typical contribution."""
    print("Themes")
    for number, theme in enumerate(analysis.themes, 1):
        figures = _figures(overview.themes[number - 1]) if overview else ""
        _print_line(f"{number:>4}. {theme.label} ({len(theme.members):,}){figures}")
        _print_line(" " * 6, analysis.contributions[theme.members[0]].text)


def _print_neighbours(analysis: Analysis, most: int) -> None:
    """Each theme's contributions, most typical first, with their closest neighbours."""
    contributions = analysis.contributions
    for number, theme in enumerate(analysis.themes, 1):
        _print_line(f"Theme {number}: {theme.label}")
        shown = -(-len(theme.members) * most // len(contributions))
        for id in theme.members[:shown]:
            _print_line(f"  [{id}] ", contributions[id].text)
            for near in analysis.similar[id][:_NEIGHBOURS_PRINTED]:
                _print_line(f"      {near.score:.2f} [{near.id}] ", contributions[near.id].text)
        if shown < len(theme.members):
            print(f"  and {len(theme.members) - shown:,} more, which --json gives")
        print()


def _print_line(start: str, text: str = "") -> None:
    from rich.cells import cell_len, set_cell_size

    width = shutil.get_terminal_size((120, 0)).columns - 1
    line = printable(start + " ".join(text[: 4 * width].split()))
    print(line if cell_len(line) <= width else set_cell_size(line, width - 1) + "…")


def _figures(theme: ThemeOverview) -> str:
    said = [f"{theme.authors:,} author{'s' * (theme.authors > 1)}"] if theme.authors else []
    said += [f"{len(ids):,} {side}" for side, ids in theme.stances.items()]
    said += [f"secondary for {len(theme.secondary):,}"] if theme.secondary else []
    said += ["emerging"] * theme.emerging
    return ": " + ", ".join(said) if said else ""
