"""Writes the report on a debate, or on the debates made from one file."""

from collections.abc import Callable
from functools import partial

from lexigraph import progress
from lexigraph.queries.graph import Graph
from lexigraph.services.debates.insights.overview import count_authors, overview
from lexigraph.services.debates.insights.results import FileAnalysis, Findings
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.report.layout import MAP_HEIGHT, MAP_WIDTH, Chapter, Layout
from lexigraph.services.debates.report.overlap import Overlap
from lexigraph.services.debates.report.privacy import Anonymiser
from lexigraph.services.debates.report.wording import wording
from lexigraph.services.debates.results import Analysis, Debate
from lexigraph.services.reports import render_report
from lexigraph.services.text.network import Network
from lexigraph.services.text.service import Texts

WithIndex = Callable[[str, Callable[[DebateIndex], Chapter]], Chapter]


class Reports:
    def __init__(self, graph: Graph, texts: Texts) -> None:
        self._graph, self._texts = graph, texts

    def of_debate(self, analysis: Analysis, index: DebateIndex, with_names: bool) -> str:
        findings = Findings(analysis, overview(analysis.contributions, analysis.themes))
        whole = FileAnalysis(analysis.debate.name, (findings,))
        return self.of_file(whole, lambda _, function: function(index), with_names)

    def of_file(self, whole: FileAnalysis, with_index: WithIndex, with_names: bool) -> str:
        """One chapter for each part. `with_index` runs a function on a debate's index."""
        shown = [c for part in whole.parts for c in part.analysis.contributions.values()]
        lang = max(whole.parts, key=lambda part: part.overview.size).analysis.debate.lang
        names = (part.analysis.debate.name for part in whole.parts)
        about = [row for name in names for row in self._graph.read("report/about", name=name)]
        people = (name for row in about for name in row["names"])
        mask = None if with_names else Anonymiser((c.text for c in shown), people, lang or "en")
        question = about[0]["question"] if len(about) == 1 else None
        chapters = []
        with progress.step("Writing the report", None):
            for part in whole.parts:
                debate, share = part.analysis.debate, part.overview.size / (len(shown) or 1)
                layout = Layout(part, wording(lang), mask, share)
                chapter = partial(layout.chapter, overlap_of=partial(self._overlap, debate))
                chapters.append(with_index(debate.name, chapter))
        return render_report(
            __package__,
            words=wording(lang),
            name=whole.name,
            question=mask.text(question) if mask and question else question,
            total=len(shown),
            authors=count_authors(shown),
            hidden=sum(part.analysis.hidden for part in whole.parts),
            with_names=with_names,
            chapters=chapters,
            is_split=whole.parts[0].part is not None,
            map_size=(MAP_WIDTH, MAP_HEIGHT),
        )

    def _overlap(self, debate: Debate, ids: list[str]) -> Overlap:
        found = self._graph.read("report/terms", name=debate.name, ids=ids)
        terms = {record["id"]: dict(record["terms"]) for record in found}
        if debate.method == "paper" or not debate.lang:  # its vectors hold the network's part
            return Overlap(terms, None)
        return Overlap(terms, Network(self._texts.lexicon(debate.lang)))
