"""Whole commands, start-up included."""

import csv
import statistics
from collections.abc import Iterator

from benchmarks.bench import DATA, WORK, Bench, Figure

_PAIR = ("Les voitures polluent l'air des villes", "L'automobile dégrade l'atmosphère")


def run(bench: Bench) -> Iterator[Figure]:
    def median(*arguments: object) -> str:
        runs = [bench.command(bench.full, *arguments).seconds for _ in range(5)]
        return f"{statistics.median(runs):.2f} s"

    yield Figure("`--help`", median("--help"), goal="0.3 s")
    yield Figure("`explain`", median("explain", *_PAIR))
    for size, goal in ((300, "5 s"), (3000, "")):
        runs = []
        for _ in range(3):
            analyse = ("debate", "analyse", _debate_of(size), "--report", WORK / "report.html")
            runs.append(bench.command(bench.full, *analyse, "--name", "benchmark"))
            bench.command(bench.full, "debate", "remove", "benchmark")
        run = sorted(runs)[1]
        found = f"{run.seconds:.1f} s, {run.megabytes:.0f} MB"
        yield Figure(f"`debate analyse --report`, {size:,} new contributions", found, goal=goal)
    with bench.new_home() as store:
        yield Figure(
            "first `demo`, downloads cached", f"{bench.command(store, 'demo').seconds:.1f} s"
        )
        yield Figure("second `demo`", f"{bench.command(store, 'demo').seconds:.1f} s", goal="10 s")


def _debate_of(size: int):
    """Real French contributions; past their number, each is joined to the start of another."""
    texts = []
    for source in sorted(DATA.glob("debates/fr_*.csv")):
        with source.open(encoding="utf-8", newline="") as file:
            texts += [row["text"] for row in csv.DictReader(file)]
    texts += [f"{a} {b[:60]}" for a, b in zip(texts, reversed(texts), strict=True)]
    path = WORK / f"debate-{size}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts[:size])])
    return path
