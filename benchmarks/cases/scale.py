"""Debates of growing size through REST: loading, themes, then one more post and a search.

BENCHMARK_SIZES (such as `1000,10000`) and BENCHMARK_METHOD choose what is measured.
"""

import csv
import os
import random
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import psutil

from benchmarks.bench import DATA, Bench, Figure, milliseconds, seconds

_BATCH = 5000
_TRIALS = 50


def run(bench: Bench) -> Iterator[Figure]:
    method = os.environ.get("BENCHMARK_METHOD", "best")
    for size in map(int, os.environ.get("BENCHMARK_SIZES", "1000,10000,100000").split(",")):
        debate = f"/v1/debates/scale-{size}"
        with bench.server(bench.full) as client:  # a new one, so that its peak is this size's
            client.timeout = 3600
            client.delete(debate)  # what an interrupted run left
            client.put(debate, json={"lang": "fr", "method": method}).raise_for_status()
            try:
                for name, found, goal in _measure(client, debate, size):
                    yield Figure(f"`{method}`, {size:,}: {name}", found, goal=goal)
            finally:
                client.delete(debate)


def _measure(client, debate, size):
    def call(verb, route, **options):
        return seconds(lambda: client.request(verb, debate + route, **options).raise_for_status())

    texts = _texts()
    rows = [{"id": str(place), "text": text} for place, text in enumerate(islice(texts, size))]
    with _peak_memory(client.base_url.port) as peak:
        loading = sum(
            call("POST", "/contributions/batch", json={"contributions": rows[at : at + _BATCH]})
            for at in range(0, size, _BATCH)
        )
        theming = call("GET", "/themes")
        posts = [call("POST", "/contributions", json={"text": t}) for t in islice(texts, _TRIALS)]
        queries = (" ".join(text.split()[:8]) for text in islice(texts, _TRIALS))
        searches = [call("GET", "/search", params={"q": query}) for query in queries]
    yield "loaded + themed", f"{loading:.1f} + {theming:.1f} s", "20 minutes"
    yield "Python's peak memory", f"{peak[0] / 1e6:.0f} MB", "4 GB"
    yield "one more posted", f"{milliseconds(posts)}; the first {posts[0] * 1000:.0f} ms", "50 ms"
    yield "a search", milliseconds(searches), "100 ms"


def _texts() -> Iterator[str]:
    """Distinct French texts: the start of a real one, and the end of another on its theme.

    Each has a made-up word, so that the vocabulary keeps growing as that of a consultation does.
    """
    by_theme = defaultdict(list)
    for source in sorted(DATA.glob("debates/fr_*.csv")):
        with source.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                by_theme[row["debate"], row["theme"].split("|")[0]].append(row["text"].split())
    starts = [(words, theme) for theme in by_theme.values() for words in theme]
    lots = random.Random(0)
    while True:
        start, theme = lots.choice(starts)
        words = start[: lots.randint(10, 40)] + lots.choice(theme)[-lots.randint(3, 20) :]
        yield " ".join([*words, "".join(lots.choices("abcdefgilmnoprstu", k=7))])


@contextmanager
def _peak_memory(port: int) -> Iterator[list[int]]:
    """The resident bytes, at their most, of the server that was started on a port."""
    [server] = (p for p in psutil.Process().children() if p.cmdline()[-1:] == [str(port)])
    peak, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            peak[0] = max(peak[0], server.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
