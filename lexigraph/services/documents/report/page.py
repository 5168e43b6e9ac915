"""Fills the report's template."""

from collections import Counter
from collections.abc import Sequence

from lexigraph.errors import InputError
from lexigraph.services.documents.report import bubbles
from lexigraph.services.documents.report.wording import LANGUAGES, wording
from lexigraph.services.documents.results import Collection, Duplicates, TopicSummary
from lexigraph.services.reports import render_report
from lexigraph.words import language_code


def write_report(
    collection: Collection,
    topics: Sequence[TopicSummary],
    groups: Sequence[Duplicates],
    lang: str | None,
) -> str:
    """In the language of the documents, unless another is asked for."""
    chosen = language_code(lang) if lang else collection.lang
    if lang and chosen not in LANGUAGES:
        raise InputError(f"a report is written in one of {', '.join(LANGUAGES)}")
    chosen = chosen if chosen in LANGUAGES else LANGUAGES[0]
    copies = sorted((c for g in groups for c in g.copies), key=lambda c: c.kind != "partial")
    closest_kinds = {copy.id: copy.kind for copy in copies}
    return render_report(
        __package__,
        lang=chosen,
        words=wording(chosen),
        collection=collection,
        topics=list(zip(topics, bubbles.lay_out(topics), strict=True)),
        largest=max((topic.documents for topic in topics), default=0) or 1,
        groups=groups,
        kinds=Counter(closest_kinds.values()),
        map_size=(bubbles.WIDTH, bubbles.HEIGHT),
    )
