"""A generated network of 50 million relations, beside the extract: importing it, and posting on it.

It is the extract, with 2 million more terms and 45 million more relations. Each new relation takes
the type and weight of a real one. Most of their ends are real ends too, so hubs grow in proportion.
"""

import lzma
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
import numpy as np
import psutil

from benchmarks.bench import EXTRACT, WORK, Bench, Figure
from lexigraph import Lexigraph

_RELATIONS, _NEW_TERMS, _AT_ONCE = 50_000_000, 2_000_000, 5_000_000
_FIRST_ID = 10**9
_RELATION = re.compile(rb"rid=\d+\|n1=(\d+)\|n2=(\d+)\|t=(\d+)\|w=(-?\d+)")
_TERM = re.compile(rb'eid=(\d+)\|n="[^":>_]*"\|t=1\|')
_LINES = """COPY (SELECT 'rid=' || rid || '|n1=' || n1 || '|n2=' || n2 || '|t=' || t || '|w=' || w
FROM batch) TO '{}' (HEADER false)"""


def run(bench: Bench) -> Iterator[Figure]:
    large = _generated()
    with bench.new_home() as store:
        small_seconds, small_post = yield from _measure(bench, store, EXTRACT, "The extract")
    with bench.new_home() as store:
        seconds, post = yield from _measure(bench, store, large, "50 million")
    large.unlink()
    yield Figure("Importing, times the extract's", f"{seconds / small_seconds:.1f}", goal=12)
    yield Figure("Posting, times the extract's", f"{post / small_post:.2f}", goal=1.5)


def _measure(bench: Bench, store: Lexigraph, path, name: str):
    with _peaks(store) as peak:
        done = bench.command(store, "import", "jeuxdemots", path)
    used = f"{peak['memory'] / 1e9:.1f} GB of memory, {peak['disk'] / 1e9:.1f} GB of disk"
    kept = f"the store has {_bytes_under(store.settings.home) / 1e9:.1f} GB"
    relations = f"{store.sources.list()[0].relations:,} relations"
    yield Figure(f"{name}: {relations}", f"{done.seconds:.0f} s, {used}; {kept}", goal="8 GB")
    with bench.server(store) as client:
        bench.referee(client, "latency")  # for Neo4j's compiler
    with bench.server(store) as client:  # whose caches are empty
        posting = bench.referee(client, "latency")
    yield Figure(f"{name}: a post", "{median_ms} ms (p95 {p95_ms})".format(**posting))
    return done.seconds, posting["median_ms"]


def _generated():
    path, part = WORK / "large.txt", WORK / "large.part"
    if path.exists():
        return path
    real = lzma.decompress(EXTRACT.read_bytes())
    relations = np.array(_RELATION.findall(real)).astype(np.int64)
    terms = np.array(_TERM.findall(real)).astype(np.int64)
    among_terms = relations[np.isin(relations[:, :2], terms).all(axis=1)]
    lots = np.random.default_rng(0)

    def ends(column: int, size: int, share_of_real: float):
        new = _FIRST_ID + (_NEW_TERMS * lots.random(size) ** 2).astype(np.int64)
        real_ends = lots.choice(among_terms[:, column], size)
        return np.where(lots.random(size) < share_of_real, real_ends, new)

    with (unfinished := path.with_suffix(".unfinished")).open("wb") as file:
        file.write(re.sub(rb"(?m)^// ?EOF.*", b"", real))
        for number in range(_NEW_TERMS):
            file.write(b'eid=%d|n="terme %x"|t=1|w=50\n' % (_FIRST_ID + number, number))
        for first in range(len(relations), _RELATIONS, _AT_ONCE):
            size = min(_AT_ONCE, _RELATIONS - first)
            types, weights = among_terms[lots.integers(len(among_terms), size=size), 2:].T.copy()
            batch = {"rid": _FIRST_ID + first + np.arange(size), "t": types, "w": weights}
            batch |= {"n1": ends(0, size, 0.3), "n2": ends(1, size, 0.8)}
            duckdb.register("batch", batch).execute(_LINES.format(part))
            file.write(part.read_bytes())
        file.write(b"//EOF\n")
    part.unlink()
    return unfinished.rename(path)


@contextmanager
def _peaks(store: Lexigraph) -> Iterator[dict[str, int]]:
    """The most that the command, its children and Neo4j hold together, and that the home takes."""
    peak, over = {"memory": 0, "disk": 0}, threading.Event()

    def watch() -> None:
        while not over.wait(1):
            with suppress(psutil.Error, OSError):
                processes = set(psutil.Process().children(recursive=True))
                processes |= {psutil.Process(pid)} if (pid := store.server.status().pid) else set()
                memory = sum(process.memory_info().rss for process in processes)
                peak["memory"] = max(peak["memory"], memory)
                peak["disk"] = max(peak["disk"], _bytes_under(store.settings.home))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        over.set()
        watcher.join()


def _bytes_under(folder) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
