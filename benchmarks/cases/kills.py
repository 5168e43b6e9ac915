"""Fifty kills, of the API or of Neo4j, while three clients write."""

import random
from collections.abc import Iterator

from benchmarks.bench import Bench, Figure
from tests.faults.kills import kill_while_writing


def run(bench: Bench) -> Iterator[Figure]:
    lots = random.Random(0)
    victims = lots.sample(["api", "neo4j"] * 25, 50)
    with bench.new_home() as store:
        writers, lost = kill_while_writing(store, victims, lots)
    acknowledged = f"{len(lost)} of {len(writers.acknowledged):,}"
    yield Figure("Acknowledged writes lost in 50 kills", acknowledged, goal=0)
    yield Figure("Replies by status", dict(writers.statuses), goal="no 500")
