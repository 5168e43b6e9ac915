"""Collections: the default build of the 5,316 real articles, and one of 50,000 generated ones.

Both are kept, and built only if they are not there: a second run times the questions alone.
BENCHMARK_BUILD=news builds the small one again, and BENCHMARK_BUILD=news,large both.
"""

import json
import os
import random
import resource
from collections.abc import Iterator
from itertools import islice

import numpy as np
import psutil

from benchmarks.articles import CORPORA, Articles
from benchmarks.bench import WORK, Bench, Figure, milliseconds, seconds
from lexigraph.services.documents.index.neighbours import exactly_nearest
from lexigraph.services.documents.model.representation import represent
from lexigraph.services.documents.shelf import Shelf
from lexigraph.services.documents.store import NEAREST, Store

_SIZE, _EDITED, _HALVED = 50_000, 1000, 250
_TRIALS = 100


def run(bench: Bench) -> Iterator[Figure]:
    store = bench.store("collections")
    again = os.environ.get("BENCHMARK_BUILD", "").split(",")
    there = [collection.name for collection in store.collections.all()]
    if "news" in again or "news" not in there:
        yield Figure("5,316: build", _build(bench, store, "news", *CORPORA), goal="240 s")
    if "large" in again or "large" not in there:
        found = _build(bench, store, "large", _generated())
        yield Figure("50,000: build", found, goal="linear; 4,000 MB")
    queries = [article["text"] for article in islice(Articles(seed=1), _TRIALS)]
    yield from _timings(bench, store, queries)
    yield from _recalls(store, queries)


def _build(bench, store, name, *paths) -> str:
    neo4j = psutil.Process(store.status().pid)

    def spent() -> np.ndarray:
        python = resource.getrusage(resource.RUSAGE_CHILDREN)
        return np.array([python.ru_utime + python.ru_stime, sum(neo4j.cpu_times()[:2])])

    before = spent()
    done = bench.command(store, "collection", "build", name, *paths)
    python, java = spent() - before
    each = 1000 * (python + java) / store.collections.get(name).documents
    return (
        f"{done.seconds:.0f} s; CPU {python:.0f} s + {java:.0f} s in Neo4j, "
        f"{each:.1f} ms a document; {done.megabytes:.0f} MB"
    )


def _generated():
    """A copy's id is its kind, then the id of its source."""
    articles, lots = Articles(), random.Random(0)
    source = iter(articles)
    rows = [row | {"id": str(n)} for n, row in enumerate(islice(source, _SIZE - _EDITED - _HALVED))]
    for place, row in enumerate(lots.sample(rows, _EDITED + _HALVED)):
        if place < _EDITED:
            rows.append(row | {"id": f"edited {row['id']}", "text": articles.edited(row["text"])})
        else:
            text = articles.half_copied(row["text"], next(source)["text"])
            rows.append(row | {"id": f"halved {row['id']}", "text": text})
    lots.shuffle(rows)
    path = WORK / "articles.jsonl"
    path.write_text("".join(json.dumps(r, ensure_ascii=False) + "\n" for r in rows), "utf-8")
    return path


def _timings(bench, store, queries) -> Iterator[Figure]:
    with bench.server(store) as client:

        def timed(bodies) -> str:
            def search(body):
                return client.post("/v1/collections/large/search", json=body).raise_for_status()

            for body in bodies[:5]:
                search(body)
            return milliseconds([seconds(lambda body=body: search(body)) for body in bodies])

        narrow = {"where": {"category": "sports"}, "since": "2023"}
        kinds = {
            "a few words": [{"text": query[:12]} for query in queries],
            "a few words, filtered": [{"text": query[-12:], **narrow} for query in queries],
            "a whole article": [{"text": query} for query in queries],
            "a stored document": [{"like": str(number)} for number in range(_TRIALS)],
        }
        for kind, bodies in kinds.items():
            yield Figure(f"50,000: REST search by {kind}", timed(bodies), goal="50 ms")
        url, body = (
            "/v1/collections/large/documents",
            {"documents": [{"id": "+", "text": queries[0]}]},
        )
        added = seconds(lambda: client.post(url, json=body).raise_for_status())
        removed = seconds(lambda: client.delete(f"{url}/+").raise_for_status())
        yield Figure("50,000: one document added, then removed", f"{added:.2f} s, {removed:.2f} s")
    for method in ("best", "lexical"):
        arguments = "collection", "search", "large", "高考志愿", "--method", method
        fastest = min(bench.command(store, *arguments).seconds for _ in range(3))
        yield Figure(f"50,000: the command `search`, `{method}`", f"{fastest:.2f} s", goal="1 s")
    done = bench.command(store, "collection", "duplicates", "large", "--json")
    yield Figure(
        "50,000: the command `duplicates`", f"{done.seconds:.1f} s; {done.megabytes:.0f} MB"
    )
    yield from _planted(json.loads(done.output)["groups"])


def _planted(groups) -> Iterator[Figure]:
    found, others = set(), 0
    for group in groups:
        copies = {
            id_ for id_ in group["members"] if " " in id_ and id_.split()[1] in group["members"]
        }
        found |= copies
        others += not copies
    for kind, planted, goal in (("edited", _EDITED, "98%"), ("halved", _HALVED, "")):
        share = sum(id_.startswith(kind) for id_ in found) / planted
        yield Figure(f"50,000: {kind} copies found, of {planted:,}", f"{share:.1%}", goal=goal)
    yield Figure("50,000: groups with no planted copy", others)


def _recalls(store, queries) -> Iterator[Figure]:
    graph, shelf = Store(store.graph), Shelf(store.settings)
    state = graph.state("large")
    model, index = shelf.model(state), shelf.index(state)
    rows = index.rows()
    asked = represent(model.segmenter.analyse(queries), model, store.settings.cache)
    dense = asked.dense.astype(float) @ rows.dense.T
    exact = (rows.words @ asked.words.T).toarray().T + dense
    truths = [set(rows.numbers[np.argsort(-scores)[:10]].tolist()) for scores in exact]
    hits = ([hit.id for hit in store.collections.search("large", query)] for query in queries)
    recall = _recall(truths, [index.numbered(ids).values() for ids in hits])
    yield Figure("50,000: search's recall at 10", recall, goal="0.95")
    # A vector index holds the dense part alone: this is the most that one could give.
    ceiling = _recall(truths, [rows.numbers[np.argsort(-scores)[:200]] for scores in dense])
    yield Figure("50,000: the same, rescoring the 200 nearest dense vectors", ceiling)
    sample = random.Random(0).sample(rows.numbers.tolist(), 3 * _TRIALS)
    nearest = exactly_nearest(index, sample)
    truths = [{other for other, _ in nearest[number][:NEAREST]} for number in sample]
    edges = ([o for o, _ in graph.surroundings(state.build, n)["nearest"]] for n in sample)
    yield Figure("50,000: recall of the NEAR edges", _recall(truths, edges))


def _recall(truths, found) -> str:
    shares = [
        len(truth & set(ours)) / len(truth) for truth, ours in zip(truths, found, strict=True)
    ]
    return f"{np.mean(shares):.3f}"
