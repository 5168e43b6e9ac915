"""How well each method tells pairs of one story from others. `document_training` has the times."""

import shutil
from collections.abc import Iterator
from itertools import product

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold

from benchmarks.bench import DATA, WORK, Bench, Figure
from benchmarks.document_training import corpus, rows
from lexigraph.services.documents.comparing.comparer import Comparer
from lexigraph.services.documents.comparing.methods import METHODS, method_named
from lexigraph.services.documents.comparing.signals import SIGNALS
from lexigraph.services.documents.model.files import save
from lexigraph.services.documents.model.model import Options
from lexigraph.services.documents.model.training import train
from lexigraph.settings import Settings

_FOLDER = DATA / "documents"
_GOALS = {"semeval_zh": "0.965 / 0.90", "sohu_zh": "0.93 / 0.82"}
_THRESHOLDS = np.arange(0.05, 0.95, 0.01)
_WEIGHTS = (1, 3, 6)  # those that a fold chooses among, for each signal


def run(bench: Bench) -> Iterator[Figure]:
    shutil.rmtree(WORK / "documents", ignore_errors=True)
    model = train(Options().segmenter.analyse(corpus(_FOLDER)), Options())
    comparer = Comparer(save(model, WORK / "documents"), Settings.from_environment().cache)
    sets = {p.stem.removeprefix("pairs_"): rows(p) for p in sorted(_FOLDER.glob("pairs_*.jsonl"))}
    peer = _peer(bench, sets)
    for method in METHODS:
        learnt = method in ("paper", "doc2vec")  # from Chinese, so of no use on the others
        chosen = {name: each for name, each in sets.items() if not learnt or name in _GOALS}
        yield from _quality(comparer, method, chosen, peer)
    for method in ("best", "lexical"):
        for name, pairs in sets.items():
            labels = [pair["similar"] for pair in pairs]
            found = Comparer(None, comparer.cache).evaluate(_texts(pairs), labels, method)
            yield Figure(f"`{method}`, {name}, no collection", f"{found.auc:.3f} / {found.f:.3f}")
    yield from _lee(comparer)


def _quality(comparer, method, sets, peer) -> Iterator[Figure]:
    pairs = [pair | {"set": name} for name, each in sets.items() for pair in each]
    labels, names = (np.array([pair[key] for pair in pairs]) for key in ("similar", "set"))
    found = comparer.compare(_texts(pairs), method)
    results = {"AUC / F": (np.array(found.scores), np.array(found.similar))}
    if method != "paper":
        signals = _signals(comparer, method, pairs)
        results["cross-validated"] = _cross_validated(signals, labels, names, pairs)
        best = _THRESHOLDS[_mean_f(results["AUC / F"][0], labels, names).argmax()]
        yield Figure(f"`{method}`: threshold, shipped / best", f"{found.threshold} / {best:.2f}")
    for name, (kind, (scores, said)) in product(sets, results.items()):
        own = names == name
        beside = (peer[name], _GOALS.get(name, "")) if method == "best" else ()
        figures = _auc_and_f(labels[own], scores[own], said[own])
        yield Figure(f"`{method}`, {name}: {kind}", figures, *beside)


def _signals(comparer, method, pairs):
    """A row for each pair, with NaN where a signal cannot tell."""
    chosen = method_named(method)
    profiles = comparer.profiles(_texts(pairs), chosen)
    return np.array([[SIGNALS[s](a, b) for s in chosen.weights] for a, b in profiles], float)


def _cross_validated(signals, labels, names, pairs):
    """Each of five folds is scored by the weights and the one threshold that suit the others.

    Scores are less their fold's threshold. A pair and its translations stay in one fold.
    """
    weights = np.array(list(product(_WEIGHTS, repeat=signals.shape[1])))
    blends = (np.nan_to_num(signals) @ weights.T / (~np.isnan(signals) @ weights.T)).T
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=0)
    margins = np.zeros(len(labels))
    for seen, unseen in folds.split(signals, names, [str(pair["id"]) for pair in pairs]):
        aucs = _mean_auc(blends[:, seen], labels[seen], names[seen])
        scores = blends[aucs.argmax()]
        threshold = _THRESHOLDS[_mean_f(scores[seen], labels[seen], names[seen]).argmax()]
        margins[unseen] = scores[unseen] - threshold
    return margins, margins >= 0


def _mean_auc(blends, labels, names):
    """For each blend. As in `_mean_f`, a set counts by the square root of its size."""
    total = 0
    for own in (names == name for name in np.unique(names)):
        wins = blends[:, own & labels, None] > blends[:, None, own & ~labels]
        total += wins.mean(axis=(1, 2)) * own.sum() ** 0.5
    return total


def _mean_f(scores, labels, names):
    total = 0
    for own in (names == name for name in np.unique(names)):
        said = scores[own] >= _THRESHOLDS[:, None]
        right = (said & labels[own]).sum(axis=1)
        total += 2 * right / (said.sum(axis=1) + labels[own].sum()) * own.sum() ** 0.5
    return total


def _peer(bench: Bench, sets) -> dict[str, str]:
    figures = {}
    with bench.peer() as peer:
        for name, pairs in sets.items():
            reply = peer.post("/v1/collections/any/compare", json={"pairs": _texts(pairs)}).json()
            labels = [pair["similar"] for pair in pairs]
            figures[name] = _auc_and_f(labels, reply["scores"], reply["similar"])
    return figures


def _lee(comparer) -> Iterator[Figure]:
    texts = [row["text"] for row in rows(_FOLDER / "lee_documents.jsonl")]
    rated = rows(_FOLDER / "lee_pairs.jsonl")
    places = [(pair["id1"], pair["id2"]) for pair in rated]

    def pearson(scores):
        return f"{np.corrcoef(scores, [pair['similarity'] for pair in rated])[0, 1]:.3f}"

    words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    cosines = (words @ words.T).toarray()
    theirs = pearson([cosines[place] for place in places])
    for method, goal in (("best", "0.80"), ("lexical", "")):
        scores = comparer.compare([(texts[a], texts[b]) for a, b in places], method).scores
        yield Figure(f"`{method}`, Lee: Pearson", pearson(scores), theirs, goal)


def _texts(pairs):
    return [(pair["text1"], pair["text2"]) for pair in pairs]


def _auc_and_f(labels, scores, said) -> str:
    return f"{roc_auc_score(labels, scores):.3f} / {f1_score(labels, said):.3f}"
