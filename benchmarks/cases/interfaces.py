"""Every everyday feature through Python, REST and the command line, on small and large inputs.

No input is given twice. Imports, builds and trainings are timed by their own cases.
"""

import json
import random
import statistics
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from benchmarks import planting
from benchmarks.bench import DATA, WORK, Bench, Figure, seconds
from benchmarks.furniture import lines
from lexigraph import Lexigraph
from lexigraph.services.debates.contributions import Contribution

_NAME = "interfaces"
_NEWS = DATA / "documents" / "lee_background.jsonl"
_LOTS = random.Random(1)


class Feature(NamedTuple):
    draw: Callable[[int], Any]  # a new input of that size
    sizes: tuple[int, ...]
    python: Callable[[Any], object]
    rest: Callable[[Any], tuple[str, str, dict]]  # a verb, a route, and its body or its query
    command: Callable[[Any], tuple] | None = None


def run(bench: Bench) -> Iterator[Figure]:
    store = bench.full
    store.collections.build(_NAME, _NEWS)
    store.debates.analyse(_NEWS, _NAME)
    if "lexicon" not in [parser.name for parser in store.parsers.list()]:
        store.parsers.train("lexicon")
    try:
        with bench.server(store) as client:

            def send(verb: str, route: str, given: dict) -> None:
                how = {"params" if verb == "GET" else "json": given}
                client.request(verb, f"/v1/{route}", **how).raise_for_status()

            for name, feature in _features(store).items():
                for size in feature.sizes:
                    times = _times(feature, size, send, partial(bench.command, store))
                    yield Figure(f"{name.format(size)}: Python; REST; command", "; ".join(times))
    finally:
        store.collections.delete(_NAME)
        store.insights.remove(_NAME)
        for bank in store.quizzes.banks.all():
            store.quizzes.banks.remove(bank.name)


def _times(feature: Feature, size: int, send, command) -> Iterator[str]:
    for call in (feature.python, lambda given: send(*feature.rest(given))):
        times = [seconds(partial(call, feature.draw(size))) for _ in range(6)]
        yield f"{statistics.median(times[1:]) * 1000:.0f} ms"
    if feature.command:
        runs = [command(*feature.command(feature.draw(size))).seconds for _ in range(2)]
        yield f"{min(runs):.1f} s"


def _features(store: Lexigraph) -> dict[str, Feature]:
    words = " ".join(row["text"] for row in lines(_NEWS)).split()
    questions = list(planting.questions("mcql-train").values())
    answers = {each.answer for each in questions if each.answer.isalpha() and each.answer.islower()}
    known = store.relatedness.scores([(word, "dog") for word in sorted(answers)], "en", "path")
    nouns = [word for word, score in zip(sorted(answers), known.scores, strict=True) if score]
    _LOTS.shuffle(nouns)

    def text(size: int) -> str:
        start = _LOTS.randrange(len(words) - size)
        return " ".join(words[start : start + size])

    def texts(size: int) -> list[str]:
        return [text(size), text(size)]

    def terms(_: int) -> list[str]:
        return [nouns.pop(), nouns.pop()]

    def bank(size: int) -> list[dict]:
        chosen = (questions.pop() for _ in range(size))
        return [{"stem": q.stem, "answer": q.answer, "distractors": q.distractors} for q in chosen]

    def file(rows: list[dict]):
        (path := WORK / "bank.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return path

    def upload(rows: list[dict]):
        content = b64encode(file(rows).read_bytes()).decode()
        return "PUT", "banks/bank", {"filename": "bank.jsonl", "content": content}

    english, collection = {"lang": "en"}, f"collections/{_NAME}"
    count = "MATCH (t:Term {{lang: 'en', name: '{}'}})--(n) RETURN count(n)".format
    return {
        "Similarity of two texts of {} words": Feature(
            texts,
            (15, 1000),
            lambda pair: store.texts.similarity([pair]),
            lambda pair: ("POST", "similarity", {"pairs": [pair]}),
            lambda pair: ("similarity", "--", *pair),
        ),
        "Its explanation, {} words": Feature(
            texts,
            (15, 1000),
            lambda pair: store.texts.explain(*pair),
            lambda pair: ("POST", "explanations", {"a": pair[0], "b": pair[1]}),
            lambda pair: ("explain", "--", *pair),
        ),
        "Relatedness of two words": Feature(
            terms,
            (1,),
            lambda pair: store.relatedness.score(*pair, "en"),
            lambda pair: ("POST", "relatedness", {"pairs": [pair]} | english),
            lambda pair: ("relate", *pair, "--lang", "en"),
        ),
        "Paths between two words": Feature(
            terms,
            (1,),
            lambda pair: store.explorer.paths(*pair, "en"),
            lambda pair: ("GET", "paths", {"from": pair[0], "to": pair[1]} | english),
            lambda pair: ("path", *pair, "--lang", "en"),
        ),
        "A Cypher query": Feature(
            lambda _: count(nouns.pop()),
            (1,),
            store.explorer.cypher,
            lambda query: ("POST", "cypher", {"query": query}),
            lambda query: ("cypher", query),
        ),
        "Posting {} words to a debate of 300": Feature(
            text,
            (15, 1000),
            lambda new: store.debates.post(_NAME, Contribution(new)),
            lambda new: ("POST", f"debates/{_NAME}/contributions", {"text": new}),
        ),
        "Checking and storing a bank of {}": Feature(
            bank,
            (1, 100),
            lambda rows: store.quizzes.banks.check(file(rows)),
            upload,
            lambda rows: ("quiz", "check", file(rows)),
        ),
        "Suggestions for a question": Feature(
            bank,
            (1,),
            lambda rows: store.quizzes.suggest(rows[0]["stem"], rows[0]["answer"]),
            lambda rows: ("POST", "quizzes/suggest", rows[0]),
            lambda rows: ("quiz", "suggest", file(rows)),
        ),
        "Searching 300 documents by {} words": Feature(
            text,
            (5, 1000),
            partial(store.collections.search, _NAME),
            lambda query: ("POST", f"{collection}/search", {"text": query}),
            lambda query: ("collection", "search", _NAME, "--", query),
        ),
        "Comparing two documents of {} words": Feature(
            texts,
            (100, 10_000),
            lambda pair: store.collections.explain(_NAME, [pair]),
            lambda pair: ("POST", f"{collection}/compare", {"pairs": [pair], "explain": True}),
            lambda pair: ("collection", "compare", _NAME, "--", *pair),
        ),
        "Asking `lexicon`": Feature(
            lambda _: f"what kinds of {nouns.pop()} are there?",
            (1,),
            partial(store.parsers.ask, "lexicon"),
            lambda question: ("POST", "parsers/lexicon/ask", {"question": question}),
            lambda _: ("ask", "lexicon", "what are the parts of a bicycle?"),
        ),
    }
