"""The parser's accuracy on GeoQuery and SCAN, beside published figures: 25 trainings."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import httpx

from benchmarks.bench import DATA, WORK, Bench, Figure
from lexigraph import Lexigraph

GEOQUERY, SCAN = DATA / "parsing" / "geoquery", DATA / "parsing" / "scan"
SEEDS = (0, 1, 2)
_SPLITS = {"iid": (0.886, 0.915), "template": (0.765, 0.87), "length": (0.516, 0.72)}  # paper, goal
_SCAN_SPLITS = {"simple": 1.0, "right": 0.995, "around_right": 0.996}
_LANGUAGES = {"de": "German", "el": "Greek", "zh": "Chinese", "th": "Thai"}


def run(bench: Bench) -> Iterator[Figure]:
    store = geography(bench)
    with bench.server(store) as client:
        yield from english(bench, store, client, "best")
        yield from scan(bench, store, client)
        yield from other_languages(bench, store, client)
        yield from english(bench, store, client, "paper")


def geography(bench: Bench) -> Lexigraph:
    return bench.store("parser", ("geobase", GEOQUERY / "geobase.pl"))


def english(bench: Bench, store: Lexigraph, client: httpx.Client, method: str) -> Iterator[Figure]:
    for split, (published, goal) in _SPLITS.items():
        train, test = (GEOQUERY / f"{split}_{part}.jsonl" for part in ("train", "test"))
        exact, scores = [], []
        for seed in SEEDS:
            name = f"{method}-{split}-{seed}"
            store.parsers.train(name, train, domain="geography", method=method, seed=seed)
            exact.append(_exact(bench, client, name, test))
            scores.append(store.parsers.evaluate(name, test))
        title, peer = f"GeoQuery {split}, `{method}`", f"{published} (the paper)"
        each = f"{fmean(exact):.3f} ({', '.join(f'{one:.3f}' for one in exact)})"
        yield Figure(f"{title}: exact match", each, goal=goal if method == "best" else "")
        yield Figure(f"{title}: denotation", f"{fmean(s.denotation for s in scores):.3f}", peer)
        understood = fmean(score.understood for score in scores)
        right = fmean(score.exact_if_understood for score in scores)
        yield Figure(f"{title}: understood; exact among those", f"{understood:.3f}; {right:.3f}")


def other_languages(bench: Bench, store: Lexigraph, client: httpx.Client) -> Iterator[Figure]:
    for lang, language in _LANGUAGES.items():
        train, test = _translated(lang, "train"), _translated(lang, "test")
        names = GEOQUERY / f"names_{lang}.jsonl"
        store.parsers.train(lang, train, domain="geography", names=names)
        scores = store.parsers.evaluate(lang, test)
        three = _exact(bench, client, lang, test), scores.denotation, scores.understood
        figure = "; ".join(f"{one:.3f}" for one in three)
        yield Figure(f"GeoQuery iid, {language}: exact match; denotation; understood", figure)
        if lang in ("zh", "th"):
            exact = _exact(bench, client, lang, _translated(lang, "test", space=""))
            yield Figure(f"GeoQuery iid, {language} typed without spaces", f"{exact:.3f}")


def scan(bench: Bench, store: Lexigraph, client: httpx.Client) -> Iterator[Figure]:
    for split, published in _SCAN_SPLITS.items():
        store.parsers.train(split, SCAN / f"{split}_train.jsonl.xz", domain="scan")
        test = SCAN / f"{split}_test.jsonl.xz"
        with lzma.open(test) as file:
            size = len(file.readlines())
        exact = f"{_exact(bench, client, split, test):.3f}"
        yield Figure(f"SCAN {split}, {size:,} commands", exact, f"{published} (the paper)", 1.0)


def _exact(bench: Bench, client: httpx.Client, name: str, test: Path) -> float:
    return bench.referee(client, "parser", "--name", name, "--data", test)["exact"]


def _translated(lang: str, part: str, space: str = " ") -> Path:
    def rows(name: str) -> list[dict]:
        return [*map(json.loads, (GEOQUERY / name).read_text(encoding="utf-8").splitlines())]

    by_id = {row["id"]: row for row in rows(f"questions_{lang}.jsonl")}
    chosen = (by_id[row["id"]] for row in rows(f"iid_{part}.jsonl"))
    lines = (json.dumps(row | {"question": row["question"].replace(" ", space)}) for row in chosen)
    path = WORK / f"geoquery-{lang}-{part}{len(space)}.jsonl"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
