"""Word relatedness: agreement with people and with NLTK, and speed beside NLTK."""

import json
import lzma
import math
import os
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterator

from benchmarks.bench import DATA, EXTRACT, Bench, Figure, seconds
from lexigraph import Lexigraph

_BROWN = DATA / "wordnet" / "ic-brown.dat.xz"
_GOALS = {"fr_rg65": 0.85, "fr_wordsim353": 0.65, "en_rg65": 0.88, "en_wordsim353": 0.76}
_ONE_PAIR = (
    "from nltk.corpus import wordnet as w;"
    "print(max(a.wup_similarity(b) for a in w.synsets('dog') for b in w.synsets('cat')))"
)


def run(bench: Bench) -> Iterator[Figure]:
    everything = bench.store(
        "everything",
        ("jeuxdemots", EXTRACT),
        ("wordnet",),
        ("wordnet-ic", _BROWN),
        ("omw", DATA / "french" / "wn-data-fra.tab"),
        ("dbpedia", *DATA.glob("dbpedia/*-core.nt.xz"), DATA / "dbpedia" / "ontology.owl.xz"),
        ("wikipedia", *DATA.glob("wikipedia/wikispeedia-*")),
    )
    with bench.peer() as peer:
        their_pairs, their_speed = (bench.referee(peer, check) for check in ("pairs", "taxonomy"))
    for store, sources in ((everything, "all sources"), (bench.full, "JeuxDeMots and WordNet")):
        with bench.server(store) as server:
            pairs, speed = (bench.referee(server, check) for check in ("pairs", "taxonomy"))
        for name, goal in _GOALS.items():
            yield Figure(f"Spearman, {name}, {sources}", pairs[name], their_pairs[name], goal)
    times = (f"{each['us_per_pair']} µs" for each in (speed, their_speed))
    yield Figure("Wu-Palmer through REST, a pair of words", *times, "10 times faster")
    yield from _commands(bench)
    yield from agreement_with_nltk(bench, everything)


def _commands(bench: Bench) -> Iterator[Figure]:
    def nltk() -> None:
        environment = os.environ | {"NLTK_DATA": str(bench.nltk_data)}
        command = [bench.peer_python, "-c", _ONE_PAIR]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    theirs = statistics.median(seconds(nltk) for _ in range(5))
    for options in ("--measure wup", "--method lexical", ""):
        arguments = ("relate", "dog", "cat", *options.split())
        ours = statistics.median(bench.command(bench.full, *arguments).seconds for _ in range(5))
        yield Figure(
            f"`{' '.join(arguments)}`", f"{ours:.2f} s", f"{theirs:.2f} s", "3 times faster"
        )


def agreement_with_nltk(bench: Bench, store: Lexigraph) -> Iterator[Figure]:
    table = bench.nltk_data / "corpora" / "wordnet_ic" / "ic-brown.dat"
    table.parent.mkdir(exist_ok=True)
    table.write_bytes(lzma.decompress(_BROWN.read_bytes()))
    script = [bench.peer_python, "-m", "benchmarks.nltk_scores", bench.nltk_data]
    rows = json.loads(subprocess.check_output(script))
    for measure in rows[0]["scores"]:
        ours = store.relatedness.scores([row["pair"] for row in rows], "en", measure).scores
        outcomes = Counter(
            "equal"
            if math.isclose(score, row["scores"][measure], abs_tol=1e-9)
            else row["faults"].get(measure, "UNEXPLAINED")
            for score, row in zip(ours, rows, strict=True)
        )
        found = ", ".join(f"{name}: {count:,}" for name, count in outcomes.most_common())
        yield Figure(f"`{measure}` against NLTK, {len(rows):,} pairs of nouns", found)
