"""The senses that /v1/vectors keeps, on model-written French sentences, beside the heaviest."""

import csv
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.bench import Bench, Figure, milliseconds

_SENTENCES = Path(__file__).resolve().parents[1] / "data" / "senses_fr.csv"


def run(bench: Bench) -> Iterator[Figure]:
    with _SENTENCES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    senses = bench.full.texts.lexicon("fr").senses(row["sense"].split(">")[0] for row in rows)
    heaviest = {own[0].name for own in senses.values()}
    with bench.server(bench.full) as client:
        for method in ("best", "lexical", "paper"):
            times = []
            for part in ("held_out", "tuning"):
                some, right = [row for row in rows if row["part"] == part], []
                for row in some:
                    started = time.perf_counter()
                    body = {"text": row["text"], "lang": "fr", "method": method}
                    found = client.post("/v1/vectors", json=body).raise_for_status().json()
                    times.append(time.perf_counter() - started)
                    right.append(row["sense"] in {s["sense"] for s in found["senses"] if s["kept"]})
                baseline = fmean(row["sense"] in heaviest for row in some)
                yield Figure(
                    f"`{method}`, {len(some)} sentences, {part.replace('_', ' ')}: right sense",
                    f"{fmean(right):.1%}",
                    f"{baseline:.1%} (the heaviest sense)",
                    f"{baseline + 0.25:.1%}" if part == "held_out" and method != "paper" else "",
                )
            yield Figure(f"`{method}`: one vector with its senses", milliseconds(times))
