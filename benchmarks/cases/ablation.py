"""What the network, its compounds and the encoder each add on the French debates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.bench import DATA, Bench, Figure
from lexigraph.queries.graph import GraphState
from lexigraph.services.debates.insights.evaluation import read_labelled
from lexigraph.services.debates.insights.measures import ranking_quality
from lexigraph.services.debates.model.core import Core
from lexigraph.services.text.analysis import Analyser
from lexigraph.services.text.features import lexical_features, tidy
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.services.text.network import Network

_GOALS = {
    (None, "best", "whole"): "0.59 / 0.52",
    (10, "best", "whole"): "not below the peer",
    (10, "lexical", "whole"): "P@5 0.02 above that with no network",
}


def run(bench: Bench) -> Iterator[Figure]:
    texts = bench.full.texts
    files = [read_labelled(path) for path in sorted(DATA.glob("debates/fr_*.csv"))]
    whole, empty = texts.lexicon("fr"), Lexicon(bench.full.graph, GraphState("", [], []), "fr")
    variants = {  # what finds the terms, and what links them
        "whole": (Analyser(whole), whole),
        "no compounds": (Analyser(whole, compounds=False), whole),
        "no links between terms": (Analyser(whole), empty),
        "no network": (Analyser(empty), empty),
    }
    cuts = {n: [[_cut(debate, n) for debate in debates] for debates in files] for n in (None, 10)}
    with bench.peer() as peer:
        theirs = {words: _quality(cut, _peer_rankings, peer) for words, cut in cuts.items()}
    for words, cut in cuts.items():
        every = [text for debates in cut for debate in debates for text in debate.texts]
        encodings = {each.text: each.encoding for each in texts.features(every, "fr", "best")}
        for method in ("best", "lexical"):
            for name, variant in variants.items():
                yield Figure(
                    f"{'ten words' if words else 'full texts'}, `{method}`, {name}: P@5 / MAP",
                    _quality(cut, _rankings, method, *variant, encodings),
                    theirs[words],
                    _GOALS.get((words, method, name), ""),
                )


def _cut(debate, words):
    texts = [" ".join(text.split()[:words]) if words else text for text in debate.texts]
    return debate._replace(texts=[tidy(text) for text in texts])


def _quality(files, rank, *arguments):
    """The mean over a file's debates, then over the files, as the referee takes it."""

    def of_debate(debate):
        rankings = enumerate(rank(debate.texts, *arguments))
        return ranking_quality([set(own) for own in debate.labels], rankings)

    means = [np.mean([of_debate(debate) for debate in debates], axis=0) for debates in files]
    return "{:.3f} / {:.3f}".format(*np.mean(means, axis=0))


def _rankings(texts, method, analyser, lexicon, encodings):
    features = [replace(f, encoding=encodings[f.text]) for f in lexical_features(texts, analyser)]
    scores = Core(features, Network(lexicon), method).scores
    np.fill_diagonal(scores, -1)
    return np.argsort(-scores, kind="stable")[:, :-1].tolist()


def _peer_rankings(texts, peer):
    path = "/v1/debates/ablation/contributions"
    rows = [{"id": str(place), "text": text} for place, text in enumerate(texts)]
    peer.post(f"{path}/batch", json={"contributions": rows}).raise_for_status()
    for row in rows:
        reply = peer.get(f"{path}/{row['id']}/similar", params={"limit": len(rows)})
        yield [int(near["id"]) for near in reply.json()["similar"]]
