"""Analyses of whole files, overviews, duplicates, coverage and exports."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.contributions import Contribution, check_debate_name
from lexigraph.services.debates.insights.coverage import Coverage, covering
from lexigraph.services.debates.insights.duplicates import Duplicates, find_duplicates
from lexigraph.services.debates.insights.evaluation import Evaluation, evaluate, read_labelled
from lexigraph.services.debates.insights.export import (
    Export,
    check_export_path,
    contribution_grid,
    format_named,
    theme_grid,
)
from lexigraph.services.debates.insights.groups import Groups
from lexigraph.services.debates.insights.overview import Overview, overview
from lexigraph.services.debates.insights.results import FileAnalysis, Findings
from lexigraph.services.debates.insights.rows import Rows, crossed_column, crossings
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.debates.reader import DebateFile, read_debate
from lexigraph.services.debates.report import Reports
from lexigraph.services.debates.results import Analysis
from lexigraph.services.debates.service import Debates
from lexigraph.services.debates.store import DebateStore
from lexigraph.services.reports import check_report_path, save_report
from lexigraph.services.saving import save_whole
from lexigraph.services.text.service import Texts
from lexigraph.tables.writing import as_csv, as_workbook
from lexigraph.words import check_unicode


class Insights:
    def __init__(self, graph: Graph, texts: Texts, debates: Debates) -> None:
        self._texts, self._debates = texts, debates
        self._store = DebateStore(graph)
        self._origins = self._store.origins
        self._groups = Groups(self._store, texts, debates)
        self._reports = Reports(graph, texts)

    def analyse(
        self,
        path: Path | str,
        name: str | None = None,
        column: str | Sequence[str] | None = None,
        lang: str | None = None,
        method: str | None = None,
        *,
        group_by: str | None = None,
        separately: bool = False,
        by: str | Sequence[str] | None = None,
        themes: int | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        report: Path | str | None = None,
        with_names: bool = False,
    ) -> FileAnalysis:
        """`Debates.analyse`, with each theme's figures, crossed with the columns `by`.

        `group_by` makes a debate of each value of a column, and `separately` of each `column`.
        """
        if name is not None:
            check_debate_name(name)
        if report is not None:
            check_report_path(Path(report), Path(path))
        by = _names(by)
        files = _read(path, _names(column), group_by, separately, by, encoding, sheet)
        is_split = bool(group_by or separately)
        if is_split:
            name, found = self._groups.analyse(files, name, group_by, lang, method, themes)
        else:
            found = [self._debates.analyse(files[0], name, None, lang, method, themes=themes)]
        findings = (self._findings(each, by, is_split) for each in found)
        whole = FileAnalysis(name or found[0].debate.name, tuple(findings))
        if report is not None:
            save_report(Path(report), self._report(whole, with_names))
        return whole

    def overview(
        self,
        name: str,
        by: str | Sequence[str] | None = None,
        themes: int | None = None,
        secondary: bool = False,
    ) -> Overview:
        """Each theme's size, authors, sides and typical contribution, and whether it emerges.

        `secondary` adds the contributions that speak of it in passing, which takes longer.
        """
        if secondary:
            return self._findings(self._debates.analysis(name, themes), _names(by), False).overview
        found, shown = self._debates.themes(name, themes), self._shown(name)
        found = [replace(t, members=tuple(filter(shown.__contains__, t.members))) for t in found]
        found = [theme for theme in found if theme.members]  # others may have deleted meanwhile
        origin = self._origins.of(name) if by else None
        return overview(shown, found, crossings(name, shown, origin, found, _names(by)))

    def duplicates(self, name: str) -> Sequence[Duplicates]:
        """The groups of contributions with nearly the same wording, largest first."""
        return find_duplicates(self._shown(name).values())

    def coverage(self, name: str, themes: Sequence[str]) -> Sequence[Coverage]:
        """For each expected theme, given in a few words, the contributions that speak of it."""
        return [
            Coverage(theme, len(found), tuple(near.id for near in found))
            for theme, found in zip(themes, self.covering(name, themes), strict=True)
        ]

    def covering(self, name: str, themes: Sequence[str]) -> Sequence[Sequence[Neighbour]]:
        """The members that `coverage` gives, with their scores."""
        limits.EXPECTED_THEMES.check(len(themes), "the list of themes")
        for theme in themes:
            check_unicode(theme, "a theme")
            if not theme.strip():
                raise InputError("a theme is empty; name it in a few words")
        method, asked = self._debates.get(name).method, self._debates.features(name, themes)
        return self._debates.with_index(
            name, lambda index: [covering(index, theme, method) for theme in asked]
        )

    def export(
        self,
        name: str,
        format: str = "csv",
        *,
        by: str | Sequence[str] | None = None,
        themes: int | None = None,
        with_names: bool = False,
    ) -> Export:
        """The original rows with their themes (`csv`, `xlsx`), or the report (`html`).

        `name` is a debate's, or that of an analysis by groups. `with_names` is for the report.
        """
        chosen, origins = format_named(format), self._groups.origins_under(name)
        analyses = [self._debates.analysis(each, themes) for each in origins]
        is_split = name not in origins
        whole = FileAnalysis(name, tuple(self._findings(a, _names(by), is_split) for a in analyses))
        if chosen == "html":
            return Export(chosen, self._report(whole, with_names).encode())
        rows = [Rows.of(self._stored(each), origin) for each, origin in origins.items()]
        grid = contribution_grid(list(zip(whole.parts, rows, strict=True)))
        if chosen == "xlsx":
            sheets = {"Contributions": grid, "Themes": theme_grid(whole.parts)}
            return Export(chosen, as_workbook(sheets))
        origin = next(iter(origins.values()))
        return Export(chosen, as_csv(grid, (origin and origin.layout.separator) or ","))

    def save_export(
        self,
        name: str,
        path: Path | str,
        format: str | None = None,
        *,
        by: str | Sequence[str] | None = None,
        themes: int | None = None,
        with_names: bool = False,
    ) -> None:
        """`export` to a file, whose suffix gives the format. The debate's own file is refused."""
        path = Path(path)
        chosen = format_named(format or path.suffix.removeprefix("."))
        sources = (self._store.state(each).file for each in self._groups.origins_under(name))
        check_export_path(path, [Path(source) for source in sources if source])
        export = self.export(name, chosen, by=by, themes=themes, with_names=with_names)
        save_whole(path, export.content)

    def evaluate(
        self,
        path: Path | str,
        column: str | Sequence[str] | None = None,
        lang: str | None = None,
        method: str | Sequence[str] | None = None,
        *,
        labels: str | None = None,
        group_by: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Evaluation:
        """Score each method, or those given, against a file's own themes. Nothing is stored."""
        debates = read_labelled(path, _names(column), labels, group_by, encoding, sheet)
        return evaluate(self._texts, debates, lang, _names(method))

    def remove(self, name: str) -> None:
        """Delete a debate, or every debate of an analysis by groups."""
        members = () if self._store.find(name) else self._origins.parts(name)
        for each in members or [name]:
            self._debates.remove(each)

    def _findings(self, analysis: Analysis, by: Sequence[str], is_part: bool) -> Findings:
        name, shown, themes = analysis.debate.name, analysis.contributions, analysis.themes
        origin = self._origins.of(name) if by or is_part else None
        crossed = crossings(name, shown, origin, themes, by)
        figures = overview(shown, themes, crossed, analysis.similar)
        return Findings(analysis, figures, origin.part if origin and is_part else None)

    def _report(self, whole: FileAnalysis, with_names: bool) -> str:
        return self._reports.of_file(whole, self._debates.with_index, with_names)

    def _stored(self, name: str) -> Sequence[Contribution]:
        return self._store.page(name, limits.DEBATE.most, hidden=True).contributions

    def _shown(self, name: str) -> dict[str, Contribution]:
        return {c.id: c for c in self._stored(name) if not c.hidden}


def _names(given: str | Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _read(
    path: Path | str,
    columns: Sequence[str],
    group_by: str | None,
    separately: bool,
    by: Sequence[str],
    encoding: str | None,
    sheet: str | None,
) -> list[DebateFile]:
    if separately and (group_by or not columns):
        raise InputError("--separately needs a --column for each debate, and no --group-by")
    readings = [[column] for column in dict.fromkeys(columns)] if separately else [list(columns)]
    files = [
        read_debate(path, each, encoding, sheet, group_by=_names(group_by), besides=by)
        for each in readings
    ]
    for wanted in by:
        crossed_column(files[0].layout.columns, wanted, files[0].path)
    return files
