"""The two writers, beside Neo4j's bulk importer on ready CSV and a plain MERGE script."""

import csv
import lzma
import random
import re
from collections.abc import Iterator
from itertools import islice

from benchmarks.bench import EXTRACT, WORK, Bench, Figure, seconds

_NODE = re.compile(r'eid=(\d+)\|n="(.*)"\|t=(-?\d+)\|w=(-?\d+)')
_RELATION = re.compile(r"rid=\d+\|n1=(\d+)\|n2=(\d+)\|t=(\d+)\|w=(-?\d+)")
_PLAIN_SCRIPT = """UNWIND $rows AS row
MERGE (a:Word {name: row[0]}) MERGE (b:Word {name: row[2]})
MERGE (a)-[link:RELATION {type: row[1]}]->(b) SET link.weight = toFloat(row[3])"""


def run(bench: Bench) -> Iterator[Figure]:
    yield from _the_extract(bench)
    yield from _a_million_relations(bench)
    yield from _small_changes(bench)


def _the_extract(bench: Bench) -> Iterator[Figure]:
    files = _ready_csv()
    with bench.new_home() as store:
        alone = seconds(lambda: store.server.build_database(store.settings.home / "alone", files))
    for before, goal in (((), "4 times"), (("wordnet",), "8 times")):
        with bench.new_home() as store:
            if before:
                bench.command(store, "import", *before)
            run = bench.command(store, "import", "jeuxdemots", EXTRACT)
        yield Figure(
            f"The extract into {'a store with WordNet' if before else 'a new home'}",
            f"{run.seconds:.0f} s ({run.seconds / alone:.1f} times), {run.megabytes:.0f} MB",
            f"{alone:.1f} s (bulk importer alone)",
            f"{goal}, 2 GB",
        )


def _ready_csv() -> list[str]:
    nodes_path, relations_path = WORK / "nodes.csv", WORK / "relations.csv"
    with (
        nodes_path.open("w", encoding="utf-8", newline="") as nodes_file,
        relations_path.open("w", encoding="utf-8", newline="") as relations_file,
        lzma.open(EXTRACT, "rt", encoding="cp1252") as dump,
    ):
        nodes, relations = csv.writer(nodes_file), csv.writer(relations_file)
        nodes.writerow(["eid:ID", "name", "type:int", "weight:int"])
        relations.writerow([":START_ID", ":END_ID", ":TYPE", "weight:int"])
        for line in dump:
            if found := _RELATION.match(line):
                relations.writerow(found.groups())
            elif found := _NODE.match(line):
                nodes.writerow(found.groups())
    return [f"--nodes=Term={nodes_path}", f"--relationships={relations_path}", "--id-type=integer"]


def _a_million_relations(bench: Bench) -> Iterator[Figure]:
    """Every fifth relation of the extract, as a user's table."""
    path = WORK / "million.csv"
    with (WORK / "nodes.csv").open(encoding="utf-8", newline="") as file:
        names = {row[0]: row[1] for row in csv.reader(file) if row[1].strip()}
    with (WORK / "relations.csv").open(encoding="utf-8", newline="") as file:
        known = (row for row in csv.reader(file) if row[0] in names and row[1] in names)
        every = [(names[a], f"type {kind}", names[b], weight) for a, b, kind, weight in known]
    with path.open("w", encoding="utf-8", newline="") as file:
        header = ("source", "relation", "target", "weight")
        csv.writer(file).writerows([header, *random.Random(0).sample(every, 1_000_000)])

    def plain_script() -> None:
        with store.graph.session() as session, path.open(encoding="utf-8", newline="") as file:
            session.run("CREATE CONSTRAINT FOR (word:Word) REQUIRE word.name IS UNIQUE").consume()
            rows = islice(csv.reader(file), 1, None)
            while batch := list(islice(rows, 10_000)):
                session.run(_PLAIN_SCRIPT, rows=batch).consume()

    with bench.new_home() as store:
        store.relations.add([("a", "syn", "b")], "fr")  # not empty, so the online writer is used
        ours = bench.command(store, "import", "relations", path, "--lang", "fr").seconds
    with bench.new_home() as store:
        store.graph.connect()
        theirs = seconds(plain_script)
    yield Figure(
        "A million relations, online", f"{ours:.0f} s", f"{theirs:.0f} s", "2 times faster"
    )


def _small_changes(bench: Bench) -> Iterator[Figure]:
    store, hubs = bench.full, ["animal", "chat", "France", "homme", "eau"]
    with bench.server(store) as client:
        for attempt in ("first", "next"):
            rows = [
                {"source": f"{attempt} mot {n}", "relation": "synonym", "target": hubs[n % 5]}
                for n in range(10)
            ]
            body = {"relations": rows, "lang": "fr"}
            took = seconds(lambda b=body: client.post("/v1/relations", json=b).raise_for_status())
            yield Figure(f"Ten relations to hubs, {attempt} request", f"{took:.2f} s", goal="1 s")
    store.sources.remove("user")
    yield Figure("`refresh`, both networks", f"{bench.command(store, 'refresh').seconds:.0f} s")
