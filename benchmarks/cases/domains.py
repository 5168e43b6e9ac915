"""GeoQuery's gold programs as Cypher, and `lexicon` on questions that it was not trained on."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import DATA, WORK, Bench, Figure, milliseconds, seconds
from lexigraph import Lexigraph
from lexigraph.services.parsing.domains.lexicon.phrasing import LANGUAGES, phrasebook
from lexigraph.services.parsing.examples import Example, read_examples
from lexigraph.services.parsing.model.names import name_key

GEOQUERY = DATA / "parsing" / "geoquery"
HELD_OUT = Path(__file__).parents[1] / "data"
BIRDS = [
    "which birds have a beak and live in water?",
    "quels oiseaux ont un bec et vivent dans l'eau ?",
]


def run(bench: Bench) -> Iterator[Figure]:
    yield from gold_programs(bench, bench.store("geography", ("geobase", GEOQUERY / "geobase.pl")))
    trained = bench.full.parsers.train("lexicon")
    yield Figure(f"Training `lexicon` on {trained.examples:,} examples", f"{trained.seconds} s")
    yield from lexicon(bench.full)


def gold_programs(bench: Bench, store: Lexigraph) -> Iterator[Figure]:
    rows = [json.loads(line) for file in GEOQUERY.glob("iid_*.jsonl") for line in file.open()]
    programs = [row["program"] for row in sorted(rows, key=lambda row: row["id"])]
    with store.graph.session() as session:
        session.run("CALL db.clearQueryCaches()").consume()
    with bench.server(store) as client:
        scores = bench.referee(client, "answers")
        yield Figure(
            "Agreed answers given", scores["right"], goal="741, less the executors' faults"
        )
        yield Figure("The others", ", ".join(map(str, scores["wrong"])))
        times = f"{scores['median_ms']} ms (p95 {scores['p95_ms']})"
        yield Figure("Those programs through REST, from an empty plan cache", times, goal="10 ms")
        with store.graph.session() as session:
            session.run("CALL db.clearQueryCaches()").consume()
        by_novelty: dict[bool, list[float]] = {True: [], False: []}
        statements: set[str] = set()

        def execute(program: str) -> None:
            reply = client.post("/v1/domains/geography/execute", json={"program": program})
            statements.add(reply.raise_for_status().json()["cypher"])

        for program in programs:
            known = len(statements)
            taken = seconds(lambda program=program: execute(program))
            by_novelty[len(statements) > known].append(taken)
    yield Figure("All 880", milliseconds(by_novelty[True] + by_novelty[False]), goal="10 ms")
    yield Figure(
        f"The {len(statements)} of a new shape", milliseconds(by_novelty[True]), goal="10 ms"
    )
    yield Figure("The others", milliseconds(by_novelty[False]))


def lexicon(store: Lexigraph) -> Iterator[Figure]:
    for lang in LANGUAGES:
        unseen = unmet_in_training(read_examples(HELD_OUT / f"lexicon_{lang}.csv").rows, lang)
        rows = ({"question": each.question, "program": str(each.tree)} for each in unseen)
        (file := WORK / "unseen.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
        scores = store.parsers.evaluate("lexicon", file)
        yield Figure(
            f"`lexicon`, {scores.examples} held-out questions, {lang}", scores.exact, goal=0.9
        )
        answered = f"{scores.understood}; {scores.exact_if_understood} of them exact"
        yield Figure("The share that `ask` answers", answered)
    with (HELD_OUT / "lexicon_off_topic.csv").open(encoding="utf-8") as rows:
        questions = [row["question"] for row in csv.DictReader(rows)]
    refused = store.parsers.parse("lexicon", questions).understood.count(False)
    yield Figure("Off-topic questions refused", f"{refused} of {len(questions)}")
    for question in BIRDS:
        first, second = (seconds(lambda q=question: store.parsers.ask("lexicon", q)) for _ in "12")
        yield Figure(question, f"{second:.2f} s ({first:.1f} s the first time)")


def unmet_in_training(held_out: list[Example], lang: str) -> list[Example]:
    """Those of which no training example has a term, or the wording whatever its terms."""
    training = phrasebook(lang).examples(seed=0)
    terms = {term for example in training for term in _terms(example)}
    wordings = set(map(_wording, training))
    return [e for e in held_out if terms.isdisjoint(_terms(e)) and _wording(e) not in wordings]


def _terms(example: Example) -> list[str]:
    return [name_key(str(node.values[0])) for node in example.tree.walk() if node.values]


def _wording(example: Example) -> str:
    """The question with a star for each term, which is known by its first letters."""
    starts = "|".join(re.escape(word[:4]) for term in _terms(example) for word in term.split())
    return re.sub(rf"(?:\b(?:{starts})\w* ?)+", "* ", name_key(example.question)).strip()
