"""A small store with one of everything, each named `sample`, for cases that use every route."""

import base64
import csv
import json
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.bench import DATA, Bench
from lexigraph import Lexigraph
from lexigraph.services.debates.demo import sample
from tests.support import FIXTURES

NAME = "sample"
GEOQUERY = DATA / "parsing" / "geoquery"


def lines(path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def contributions() -> list[str]:
    with sample("en").open(encoding="utf-8") as file:
        return [row["text"] for row in csv.DictReader(file)]


def bank() -> dict[str, str]:
    content = (FIXTURES / "banks" / "mixed.gift").read_bytes()
    return {"filename": "mixed.gift", "content": base64.b64encode(content).decode()}


@contextmanager
def furnished(bench: Bench) -> Iterator[Lexigraph]:
    with bench.new_home() as store:
        store.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt")
        store.import_source("wordnet", FIXTURES / "wordnet")
        store.import_source("geobase", GEOQUERY / "geobase.pl")
        store.debates.analyse(sample("en"), NAME)
        store.collections.build(NAME, [DATA / "documents" / "lee_documents.jsonl"])
        store.parsers.train(NAME, GEOQUERY / "iid_dev.jsonl", domain="geography", epochs=5)
        bench.command(store, "quiz", "check", FIXTURES / "banks" / "mixed.gift", "--name", NAME)
        yield store
