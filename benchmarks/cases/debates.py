"""The quality of each method on labelled debates, and the time to post a contribution."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Figure

_GOALS = {
    ("best", "fr"): "0.565 / 0.495",
    ("best", "en"): "0.64 / 0.63",
    ("lexical", "fr"): "0.535 / 0.47",
}


def run(bench: Bench) -> Iterator[Figure]:
    yield from posting(bench)
    with bench.peer() as peer, bench.server(bench.full) as ours:
        theirs = bench.referee(peer, "debates")
        for method in ("best", "lexical", "paper"):
            found = bench.referee(ours, "debates", "--method", method)
            for lang in ("fr", "en"):
                name, both = f"`{method}`, {lang}", (found[lang], theirs[lang])
                ranking = [f"{each['p5']:.3f} / {each['map']:.3f}" for each in both]
                themes = [f"{each['ari']:.3f} / {each['ari_auto']:.3f}" for each in both]
                yield Figure(f"{name}: P@5 / MAP", *ranking, _GOALS.get((method, lang), ""))
                yield Figure(f"{name}: ARI, count given / automatic", *themes)


def posting(bench: Bench) -> Iterator[Figure]:
    """The first round is for a Neo4j that has just started. In each, the server is a new one."""
    with bench.peer() as peer:
        theirs = bench.referee(peer, "latency")
    for method, neo4j in (("best", "new"), ("best", "warm"), ("lexical", "warm")):
        with bench.server(bench.full) as ours:
            found = bench.referee(ours, "latency", "--method", method)
        both = [f"{f['median_ms']} ms (p95 {f['p95_ms']}), P@5 {f['p5']}" for f in (found, theirs)]
        yield Figure(f"`{method}`: posting a contribution, {neo4j} Neo4j", *both)
