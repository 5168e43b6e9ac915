"""What `lexigraph collection` prints for people."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexigraph.cli.output import print_json, print_table, printable

if TYPE_CHECKING:
    from lexigraph.services.documents.comparing.results import Calibration, Evaluation, Explanation
    from lexigraph.services.documents.records import Notice
    from lexigraph.services.documents.results import (
        Card,
        Changes,
        Details,
        Duplicates,
        Hit,
        Page,
        TopicSummary,
    )

_MOST_NOTICES = 50
_MOST_ROWS = 2000
_TERMS = 10

log = logging.getLogger(__name__)


def changes(found: Changes, as_json: bool) -> None:
    _notices(found.warnings, "")
    _notices(found.skipped, "skipped ")
    if as_json:
        return print_json(found)
    counts = {what: getattr(found, what) for what in ("added", "replaced", "removed")}
    counts["skipped"] = len(found.skipped)
    done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    now = found.collection
    size = f"{_counted(now.documents, 'document')}, {_counted(now.topics, 'topic')}"
    return print(f"{printable(now.name)}: {size} ({done})")


def page(found: Page) -> None:
    _cards(found.documents, {})
    print(f"{len(found.documents):,} of {_counted(found.total, 'document')}")


def hits(found: Sequence[Hit]) -> None:
    if found:
        _cards(found, {"score": [hit.score for hit in found]})
    else:
        print("No document is close to that.")


def details(found: Details) -> None:
    facts = {"id": found.id, "title": found.title, "date": found.date, "from": found.origin}
    topics = [("topic", f"{t.number} ({t.share:.0%}): {t.label}") for t in found.topics]
    rows = [*facts.items(), *found.fields.items(), *topics]
    print_table(["", ""], [(name, str(value)) for name, value in rows if value is not None], False)
    print("", *map(printable, found.text.strip().splitlines()), "", sep="\n")
    hits(found.nearest)


def topics(found: Sequence[TopicSummary]) -> None:
    if not found:
        return print("The collection is too small for topics. Add documents, then rebuild it.")
    rows = (
        [t.number, t.documents, f"{t.share:5.1%}", ", ".join(w.term for w in t.terms[:_TERMS])]
        for t in found
    )
    return print_table(["topic", "documents", "share", "top words"], rows)


def duplicates(groups: Sequence[Duplicates]) -> None:
    rows: list[list[object]] = []
    for number, group in enumerate(groups, 1):
        rows.append([number, group.first.id, "first", None, _start(group.first)])
        rows += ([None, c.id, c.kind, c.overlap, _start(c)] for c in group.copies)
    if rows:
        print_table(["group", "id", "kind", "overlap", "document"], rows[:_MOST_ROWS])
    more = "; --json gives them all" if len(rows) > _MOST_ROWS else ""
    print(f"{_counted(len(groups), 'group')} of copies{more}")


def explanation(found: Explanation) -> None:
    verdict = "Similar" if found.similar else "Not similar"
    print(f"{verdict}: {found.score:.3f} ({found.method} says yes from {found.threshold:.3f})\n")
    rows = [
        ("score from", ", ".join(f"{name} {share:.0%}" for name, share in found.parts.items())),
        *(
            ("shared topic", f"{t.number} ({t.share:.0%}): {', '.join(t.terms)}")
            for t in found.topics
        ),
        ("shared terms", ", ".join(shared.term for shared in found.terms) or "none"),
    ]
    for close in found.passages:
        rows += [("", ""), (f"passages {close.score:.2f}", f"A: {close.a}"), ("", f"B: {close.b}")]
    print_table(["", ""], rows, header=False)


def evaluations(found: Sequence[Evaluation]) -> None:
    rows = ([e.method, e.pairs, e.threshold, e.precision, e.recall, e.f, e.auc] for e in found)
    print_table(["method", "pairs", "threshold", "P", "R", "F", "AUC"], rows)


def calibration(found: Calibration) -> None:
    stages = {"before": found.before, "after": found.after}
    rows = ([stage, e.threshold, e.precision, e.recall, e.f] for stage, e in stages.items())
    print_table(["", "threshold", "P", "R", "F"], rows)
    print(f"Expect an F of {found.cross_validated_f:.3f} on other pairs like these.")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _cards(cards: Sequence[Card], first: dict[str, list[float]]) -> None:
    columns: dict[str, Sequence[object]] = {**first, "id": [card.id for card in cards]}
    if any(card.date for card in cards):
        columns["date"] = [card.date and card.date[:10] for card in cards]
    columns["document"] = [card.title or card.excerpt for card in cards]
    print_table(list(columns), zip(*columns.values(), strict=True))


def _start(card: Card) -> str:
    text = card.title or card.excerpt
    most = 32 if max(text, default="") > "\u2e80" else 64
    return text if len(text) <= most else text[: most - 1] + "…"


def _notices(notices: Sequence[Notice], verb: str) -> None:
    for notice in notices[:_MOST_NOTICES]:
        log.warning("%s%s: %s", verb, notice.place, notice.cause)
    if len(notices) > _MOST_NOTICES:
        log.warning("%s%d more; --json names them all", verb, len(notices) - _MOST_NOTICES)
