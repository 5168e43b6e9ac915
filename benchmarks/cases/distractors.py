"""Distractors: ranking and suggesting, by source of knowledge, and the paper's protocol."""

import json
import lzma
import random
import statistics
from collections.abc import Iterator
from functools import partial

import httpx

from benchmarks.bench import DATA, Bench, Figure, milliseconds, seconds
from lexigraph import Lexigraph
from lexigraph.services.quizzes.checking.checker import Checker
from lexigraph.services.quizzes.distractors import Distractors
from lexigraph.services.quizzes.linking.linker import Linker
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.profiles import Profiles

MCQ = DATA / "mcq"
_RANKED = ("mcql", "opentriviaqa", "race", "sciq")
_WITH_DOCUMENTS = ("qa4mre", "race", "mctest", "sciq", "cloth")
_PUBLISHED = {"document": (0.47, 0.37), "options": (0.42, 0.22)}  # entities, chunks
_KNOWLEDGE = {
    "WordNet, DBpedia and Wikipedia": ("taxonomy", "types", "wikipedia"),
    "WordNet and DBpedia": ("taxonomy", "types"),
    "WordNet alone": ("taxonomy",),
    "no graph": (),
}


def run(bench: Bench) -> Iterator[Figure]:
    store = knowledge(bench)
    store.quizzes.forget_training()
    yield from timing(bench, store)
    yield from quality(bench, store)
    yield from ablation(store)
    yield from paper(store)
    yield from after_training(store)


def knowledge(bench: Bench) -> Lexigraph:
    return bench.store(
        "quiz",
        ("dbpedia", DATA / "dbpedia"),
        ("wordnet",),
        ("wordnet-ic", DATA / "wordnet" / "ic-brown.dat.xz"),
        ("wikipedia", DATA / "wikipedia"),
    )


def timing(bench: Bench, store: Lexigraph) -> Iterator[Figure]:
    with bench.peer() as peer:
        theirs = rank_times(peer)
    with bench.server(store) as server:
        ours = rank_times(server)
        suggest = partial(_post, server, "suggest")
        bodies = [{"stem": q.stem, "answer": q.answer, "limit": 3} for q in _dev("dgen")[:110]]
        times = [seconds(partial(suggest, body)) for body in bodies][10:]
    yield Figure("Ranking 400 candidates seen before", ours[0], theirs[0], "50 ms")
    yield Figure("Ranking 400 new candidates", ours[1], theirs[1])
    yield Figure("Suggesting for a new question", milliseconds(times), "", "200 ms")


def rank_times(client: httpx.Client) -> tuple[str, str]:
    """With candidates seen before, then with new ones. The stem is always new."""
    questions, warm, cold = _dev("opentriviaqa"), [], []
    for start in range(0, 770, 110):
        block = questions[start : start + 110]
        pool = sorted({text for question in block for text in question.options})[:400]
        bodies = [{"stem": q.stem, "answer": q.answer, "candidates": pool} for q in block[:40]]
        times = [seconds(partial(_post, client, "rank", body)) for body in bodies]
        if start:  # the first block loads the models
            cold, warm = [*cold, times[0]], warm + times[1:]
    return milliseconds(warm), f"{statistics.median(cold) * 1000:.0f} ms"


def quality(bench: Bench, store: Lexigraph) -> Iterator[Figure]:
    with bench.peer() as peer:
        theirs = bench.referee(peer, "distractors")
    with bench.server(store) as server:
        for method in ("best", "lexical"):
            ours = bench.referee(server, "distractors", "--method", method)
            for name in (*_RANKED, "mean"):
                goal = 0.55 if (method, name) == ("best", "mean") else ""
                yield Figure(
                    f"Distractors first, `{method}`, {name}", ours[name], theirs[name], goal
                )
        for name, found in bench.referee(server, "suggestions").items():
            both = f"{found['p1']} / {found['f3']}"
            yield Figure(
                f"Suggestions, P@1 / F1@3, {name}", both, "", 0.15 * (name == "dgen") or ""
            )


def ablation(store: Lexigraph) -> Iterator[Figure]:
    """The referee's two checks with the shipped weights, while sources are withheld."""
    linker = Linker(store.graph)
    distractors = Distractors(store.graph, linker, Checker(linker).passing)
    for name, sources in _KNOWLEDGE.items():
        linker.current("en").part(Profiles).sources = frozenset(sources)
        mean = statistics.mean(_share_first(distractors, source) for source in _RANKED)
        yield Figure(f"Distractors first, with {name}", round(mean, 3))
        hits = [_is_right(distractors, question) for question in _dev("dgen")]
        yield Figure(f"P@1 on DGen, with {name}", round(statistics.mean(hits), 3))


def paper(store: Lexigraph, names: tuple[str, ...] = _WITH_DOCUMENTS) -> Iterator[Figure]:
    for name in names:
        rows = store.quizzes.evaluate(MCQ / f"{name}-dev.jsonl.xz", method="paper").rows
        for row in (row for row in rows if row.measure == "svm"):
            alone = [r for r in rows if (r.task, r.subset) == (row.task, row.subset) and r != row]
            best = max(alone, key=lambda each: each.f)
            yield Figure(
                f"The paper's F, {name}, {row.questions} {row.subset}, from the {row.task}",
                f"{row.f} ({best.measure} alone: {best.f})",
                _PUBLISHED[row.task][row.subset == "chunks"],
            )


def after_training(store: Lexigraph) -> Iterator[Figure]:
    """Some of DGen's questions are in other sets too, so the rest are also scored apart."""
    files, linker = sorted(MCQ.glob("*-train.jsonl.xz")), Linker(store.graph)
    distractors = Distractors(store.graph, linker, Checker(linker).passing)
    try:
        yield Figure("`quiz train` on the training sets", f"{store.quizzes.train(files).seconds} s")
        hits = {question: _is_right(distractors, question) for question in _dev("dgen")}
    finally:
        store.quizzes.forget_training()
    seen = {_options(question) for file in files for question in _read(file.name)}
    new = [hit for question, hit in hits.items() if _options(question) not in seen]
    yield Figure("P@1 on DGen after training", round(statistics.mean(hits.values()), 3), "", 0.22)
    yield Figure(f"On the {len(new)} whose options no file has", round(statistics.mean(new), 3))


def _share_first(distractors: Distractors, source: str) -> float:
    questions, shares = _dev(source), []
    for block in (questions[:100], questions[100:200], questions[200:300]):
        pool = {text for question in block for text in question.options}
        for each in block:
            others, wanted = sorted(pool - {each.answer}), set(each.distractors)
            ranking = distractors.rank(each.stem, each.answer, others, each.document)
            shares.append(len({r.option for r in ranking[: len(wanted)]} & wanted) / len(wanted))
    return statistics.mean(shares)


def _is_right(distractors: Distractors, question: Question) -> bool:
    found = distractors.suggest(Question(question.stem, question.answer), limit=1)
    return any(each.option.lower() in map(str.lower, question.distractors) for each in found)


def _options(question: Question) -> frozenset[str]:
    return frozenset(text.lower().strip(" .") for text in question.options)


def _post(client: httpx.Client, route: str, body: object) -> None:
    client.post(f"/v1/quizzes/{route}", json=body).raise_for_status()


def _dev(source: str) -> list[Question]:
    """In the referee's order."""
    questions = _read(f"{source}-dev.jsonl.xz")
    random.Random(0).shuffle(questions)
    return questions


def _read(name: str) -> list[Question]:
    with lzma.open(MCQ / name) as file:
        rows = list(map(json.loads, file))
    return [
        Question(row["stem"], row["answer"], tuple(row["distractors"]), row.get("document", ""))
        for row in rows
    ]
