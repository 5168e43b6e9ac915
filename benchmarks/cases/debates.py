"""The quality of each method on labelled debates, and the time to post a contribution."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Figure

_GOALS = {
    ("best", "fr"): "0.565 / 0.495",
    ("best", "en"): "0.64 / 0.63",
    ("lexical", "fr"): "0.535 / 0.47",
}


def run(bench: Bench) -> Iterator[Figure]:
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
        theirs = bench.referee(peer, "latency")
        for method in ("best", "lexical"):
            found = bench.referee(ours, "latency", "--method", method)
            both = [
                f"{f['median_ms']} ms (p95 {f['p95_ms']}), P@5 {f['p5']}" for f in (found, theirs)
            ]
            yield Figure(f"`{method}`: posting a contribution", *both)
