"""The original rows with their themes, as a table or a workbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from lexigraph.errors import InputError
from lexigraph.services.debates.insights.duplicates import find_duplicates
from lexigraph.services.debates.insights.overview import STANCES, secondary_themes
from lexigraph.services.debates.insights.results import Findings
from lexigraph.services.debates.insights.rows import Rows
from lexigraph.services.saving import check_target
from lexigraph.tables import column_key
from lexigraph.tables.writing import Grid

Format = Literal["csv", "xlsx", "html"]

_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
}


@dataclass(frozen=True)
class Export:
    format: Format
    content: bytes

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[self.format]


def format_named(name: str) -> Format:
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        if name.lower() == format:
            return format
    raise InputError(f"cannot export as {name[:40]!r}; choose among {', '.join(formats)}")


def check_export_path(path: Path, sources: Sequence[Path]) -> None:
    check_target(path, "export")
    if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        raise InputError(f"{path}: this is the debate's own file; give the export another name")


def contribution_grid(parts: Sequence[tuple[Findings, Rows]]) -> Grid:
    """The file's rows in its order, whichever part each went to, then those posted."""
    lines: dict[tuple[int, int, int], tuple[dict[str, Any], dict[str, Any]]] = {}
    added: dict[str, None] = {}
    for number, (findings, rows) in enumerate(parts):
        part = findings.part
        own_column = part.column if part and part.value is None else None
        prefix = f"{own_column}/" if own_column and len(parts) > 1 else ""
        found = _findings_by_id(findings)
        names = ["theme_number", "theme", "secondary_themes", "duplicate_of"]
        added |= dict.fromkeys(
            prefix + n for n in names + ["hidden"] * bool(findings.analysis.hidden)
        )
        for place, line in enumerate(rows.lines):
            key = (1, number, place) if line.rank is None else (0, line.rank, 0)
            cells, results = lines.setdefault(key, (dict(line.cells), {}))
            if own_column and own_column in line.cells:
                cells[own_column] = line.cells[own_column]
            if line.id:
                results |= {prefix + n: v for n, v in found.get(line.id, {"hidden": "yes"}).items()}
    columns = list(dict.fromkeys(column for _, rows in parts for column in rows.columns))
    body = [
        [*map(cells.get, columns), *map(results.get, added)]
        for _, (cells, results) in sorted(lines.items(), key=lambda entry: entry[0])
    ]
    return [[*columns, *_distinct_from(columns, list(added))], *body]


def theme_grid(parts: Sequence[Findings]) -> Grid:
    """One row a theme, with a column for each value that it is crossed with."""
    rows = []
    for findings in parts:
        overview = findings.overview
        for place, theme in enumerate(overview.themes):
            row: dict[str, Any] = {"group": findings.title} if len(parts) > 1 else {}
            row |= {"theme_number": place + 1, "theme": theme.label, "contributions": theme.size}
            row |= {"authors": theme.authors} if overview.authors else {}
            if any(each.stances for each in overview.themes):
                row |= {side: len(theme.stances.get(side, ())) for side in STANCES}
            row["as_secondary_theme"] = len(theme.secondary or ())
            row["typical"] = theme.typical_text
            for crossing in overview.crossings:
                names = (f"{crossing.column}: {value}" for value in crossing.values)
                row |= dict(zip(names, crossing.counts[place], strict=True))
            rows.append(row)
    columns = list(dict.fromkeys(column for row in rows for column in row)) or ["theme"]
    return [columns, *([row.get(column) for column in columns] for row in rows)]


def _findings_by_id(findings: Findings) -> dict[str, dict[str, Any]]:
    analysis = findings.analysis
    secondary = secondary_themes(analysis.themes, analysis.similar)
    groups = find_duplicates(analysis.contributions.values())
    firsts = {id: group.members[0] for group in groups for id in group.members[1:]}
    return {
        id: {
            "theme_number": number,
            "theme": theme.label,
            "secondary_themes": " | ".join(analysis.themes[n].label for n in secondary[id]),
            "duplicate_of": firsts.get(id),
        }
        for number, theme in enumerate(analysis.themes, 1)
        for id in theme.members
    }


def _distinct_from(columns: Sequence[str], names: list[str]) -> list[str]:
    """A file's own `theme` column keeps its name and its values."""
    taken = {column_key(column) for column in columns}
    while taken.intersection(map(column_key, names)):
        names = [f"lexigraph_{name}" for name in names]
    return names
