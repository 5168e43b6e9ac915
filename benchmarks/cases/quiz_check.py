"""`quiz check`: planted faults found, real distractors flagged, and the time for a bank."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from benchmarks import planting
from benchmarks.bench import WORK, Bench, Figure
from benchmarks.cases.distractors import knowledge
from lexigraph import Lexigraph
from lexigraph.services.quizzes.checking.results import gravest
from lexigraph.services.quizzes.questions import Question

_DEV_SETS = ("cloth", "dgen", "mcql", "mctest", "opentriviaqa", "qa4mre", "race", "sciq")
_SAMPLED = 1_000  # questions of a set


def run(bench: Bench) -> Iterator[Figure]:
    store = knowledge(bench)
    yield from timing(bench, store)
    yield from quality(store)


def timing(bench: Bench, store: Lexigraph) -> Iterator[Figure]:
    names = ("mcql", "opentriviaqa", "race", "sciq")
    rows = [asdict(question) for name in names for question in _sample(name)[:250]]
    (path := WORK / "thousand.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    done = bench.command(store, "quiz", "check", path, "--report", WORK / "thousand.html")
    store.quizzes.banks.remove("thousand")
    measured = f"{done.seconds:.1f} s, {done.megabytes:.0f} MB"
    yield Figure(
        "1,000 questions checked, stored and reported, whole command", measured, "", "30 s"
    )


def quality(store: Lexigraph) -> Iterator[Figure]:
    for source, plant in (("model-written", planting.written), ("OEWN", planting.from_a_wordnet)):
        every = []
        for kind in planting.KINDS:
            found = [each[-1] for each in _severities(store, plant("dev", kind))]
            every += found
            yield Figure(f"Planted, {source}: {kind}, {len(found)}", _found(found))
        yield Figure(f"Planted, {source}: all {len(every)}", _found(every), "", "90% found")
    pooled = []
    for name in _DEV_SETS:
        found = [severity for each in _severities(store, _sample(name)) for severity in each]
        pooled += found
        yield Figure(f"Real distractors, {name}: {len(found):,}", _flagged(found))
    yield Figure(f"Real distractors, all {len(pooled):,}", _flagged(pooled), "", "under 3% serious")


def _sample(name: str) -> list[Question]:
    return list(planting.questions(f"{name}-dev").values())[:_SAMPLED]


def _severities(store: Lexigraph, questions: Sequence[Question]) -> list[list[str | None]]:
    """The gravest problem of each distractor."""
    return [
        [gravest(option.problems) for option in check.options if not option.right]
        for check in store.quizzes.check_many(questions, "en")
    ]


def _found(severities: Sequence[str | None]) -> str:
    counts, size = Counter(severities), len(severities)
    found = (counts["serious"] + counts["warning"]) / size
    return f"{found:.0%} found ({counts['serious'] / size:.0%} as serious)"


def _flagged(severities: Sequence[str | None]) -> str:
    counts, size = Counter(severities), len(severities)
    return f"{counts['serious'] / size:.1%} serious, {counts['warning'] / size:.1%} with a warning"
