"""Paths, activation and pages on the largest hubs, beside plain Cypher; and exports."""

import random
from collections.abc import Iterator
from functools import partial

from benchmarks.bench import WORK, Bench, Figure, milliseconds, seconds

PAIRS = 300
HUBS = """MATCH (term:Term {lang: 'fr'})
RETURN term.name ORDER BY COUNT { (term)--() } DESC LIMIT 100"""
TWO_STEPS = """MATCH (:Term {name: $a, lang: 'fr'})-[x]-(middle)-[y]-(:Term {name: $b, lang: 'fr'})
WHERE x.weight > 0 AND y.weight > 0
RETURN middle.name ORDER BY x.weight * y.weight / COUNT { (middle)--() } DESC LIMIT 5"""


def run(bench: Bench) -> Iterator[Figure]:
    store = bench.full

    def plain(query: str, **parameters: str) -> list[str]:
        with store.graph.session() as session:
            return session.run(query, parameters).value()

    hubs = plain(HUBS)
    choice = random.Random(0)
    warm_up, pairs = ([choice.sample(hubs, 2) for _ in range(count)] for count in (50, PAIRS))
    with bench.server(store) as client:

        def ask(method: str, route: str, **request: object) -> float:
            given = {"params" if method == "GET" else "json": request | {"lang": "fr"}}
            return seconds(lambda: client.request(method, route, **given).raise_for_status())

        for batch in warm_up, pairs:
            ours = [ask("GET", "/v1/paths", **{"from": a, "to": b}) for a, b in batch]
            peer = [seconds(partial(plain, TWO_STEPS, a=a, b=b)) for a, b in batch]
        name = "Paths between two of the 100 largest hubs; peer: two steps in plain Cypher"
        yield Figure(name, milliseconds(ours), milliseconds(peer), "p95 under 100 ms")
        spreads = [ask("POST", "/v1/activation", terms=pair) for pair in pairs[:100]]
        yield Figure("Activation from two of those hubs", milliseconds(spreads))
        pages = [ask("GET", "/v1/terms", name=hub) for hub in hubs]
        yield Figure("A page of one hub's relationships", milliseconds(pages))
        largest = [ask("GET", "/v1/terms", name=hubs[0], offset=100 * n) for n in range(20)]
        yield Figure("A page of the largest hub's", milliseconds(largest))
    for suffix in "csv", "graphml":
        file = WORK / f"wordnet.{suffix}"
        done = bench.command(store, "export", file, "--source", "wordnet", "--overwrite")
        yield Figure(
            f"Export WordNet as {suffix}", f"{done.seconds:.1f} s, {done.megabytes:.0f} MB"
        )
