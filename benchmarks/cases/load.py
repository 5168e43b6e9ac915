"""Ten minutes of every kind of request, from 50 clients that each pause for up to two seconds."""

import os
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from benchmarks.bench import Bench, Figure, milliseconds
from benchmarks.furniture import GEOQUERY, NAME, bank, contributions, furnished, lines

_CLIENTS = 50
_MINUTES = int(os.environ.get("BENCHMARK_MINUTES", 10))
_POSTS_A_LESSON = 150


def run(bench: Bench) -> Iterator[Figure]:
    with furnished(bench) as store, bench.server(store) as server:
        port = str(server.base_url.port)
        [api] = (p for p in psutil.Process().children() if p.cmdline()[-1:] == [port])
        processes = {"Python": api, "Neo4j": psutil.Process(store.server.status().pid)}
        sizes = {name: [] for name in processes}
        end = time.monotonic() + 60 * _MINUTES
        with ThreadPoolExecutor(_CLIENTS) as pool:
            clients = [pool.submit(_client, server, number, end) for number in range(_CLIENTS)]
            for _ in range(_MINUTES):
                time.sleep(60)
                for name, process in processes.items():
                    sizes[name].append(round(process.memory_info().rss / 1e6))
        replies = [reply for client in clients for reply in client.result()]
    statuses = dict(sorted(Counter(status for status, _ in replies).items()))
    yield Figure(f"{len(replies):,} requests, by status", statuses, goal="no 5xx")
    yield Figure("Their time", milliseconds([seconds for _, seconds in replies]))
    for name, megabytes in sizes.items():
        yield Figure(f"{name}'s memory each minute, MB", megabytes, goal="level")


def _client(server: httpx.Client, number: int, end: float) -> list[tuple[int, float]]:
    lots, replies = random.Random(number), []
    texts, questions = contributions(), lines(GEOQUERY / "iid_test.jsonl")
    with httpx.Client(
        base_url=f"{server.base_url}/v1", headers=server.headers, timeout=300
    ) as http:
        while time.monotonic() < end:
            time.sleep(lots.uniform(0, 2))
            verb, route, body = _request(lots, texts, lots.choice(questions))
            started = time.perf_counter()
            reply = http.request(verb, route, json=body, headers={"Connection": "close"})
            replies.append((reply.status_code, time.perf_counter() - started))
            if reply.is_server_error:
                print(f"<!-- {verb} {route}: {reply.text} -->")
    return replies


def _request(lots: random.Random, texts: list[str], question: dict) -> tuple[str, str, object]:
    """Texts are always new. Ids come round again, so that what is stored stops growing."""
    new = f"w{lots.getrandbits(32):x}"
    text, debate = f"{lots.choice(texts)} {new}", f"debates/{NAME}"
    quiz = {"stem": text, "answer": "dog"}
    post = {"id": f"load-{lots.randrange(_POSTS_A_LESSON)}", "text": text}
    document = {"documents": [post | {"id": str(lots.randrange(50))}], "replace": True}
    relation = {"source": new, "relation": "synonym", "target": "dog"}
    weighted = [
        (200, "POST", f"{debate}/contributions", post),
        (150, "GET", f"{debate}/search?q=phones+{new}", None),
        (150, "GET", f"{debate}/feed", None),
        (15, "GET", f"{debate}/themes", None),
        (50, "POST", "similarity", {"pairs": [[text, lots.choice(texts)]]}),
        (20, "POST", "explanations", {"a": text, "b": lots.choice(texts)}),
        (50, "POST", "relatedness", {"pairs": [["dog", "cat"], ["dog", new]], "lang": "en"}),
        (50, "GET", "paths?from=dog&to=cat&lang=en", None),
        (30, "POST", "cypher", {"query": "MATCH (term:Term) RETURN count(term)"}),
        (2, "POST", "relations", {"relations": [relation], "lang": "en"}),
        (40, "POST", "quizzes/rank", quiz | {"candidates": text.split()}),
        (20, "POST", "quizzes/suggest", quiz),
        (40, "POST", "quizzes/check", quiz | {"distractors": ["cat", "animal", new]}),
        (3, "PUT", f"banks/{NAME}", bank()),
        (50, "POST", f"collections/{NAME}/search", {"text": text}),
        (30, "POST", f"collections/{NAME}/compare", {"pairs": [[text, lots.choice(texts)]]}),
        (10, "POST", f"collections/{NAME}/documents", document),
        (50, "POST", f"parsers/{NAME}/ask", {"question": question["question"]}),
        (40, "POST", "domains/geography/execute", {"program": question["program"]}),
    ]
    [(_, *request)] = lots.choices(weighted, [weight for weight, *_ in weighted])
    return tuple(request)
