"""Finds the thresholds of drift and coverage again, and measures every rule that has one.

A threshold is the best on all the data. Its precision and recall come from data that did not
choose it: each fifth of the sentence pairs, or each file of debates, is held out in turn.
"""

import csv
from collections import Counter
from collections.abc import Iterator

import numpy as np

from benchmarks.bench import DATA, Bench, Figure, seconds
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.insights.coverage import COVERS_FROM, closeness
from lexigraph.services.debates.insights.drift import DRIFTS_BELOW, OFF_TOPIC_BELOW
from lexigraph.services.debates.insights.duplicates import are_duplicates, find_duplicates
from lexigraph.services.debates.insights.evaluation import read_labelled
from lexigraph.services.debates.insights.overview import secondary_themes
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.text.results import METHODS

_STEPS = np.arange(1, 100) / 100
_DRIFTS, _OFF_TOPIC, _FAITHFUL = 2.5, 1, 3  # people's ratings, from 0 to 5
_UNNAMED = "en_perspectrum"  # its themes are numbers


def run(bench: Bench) -> Iterator[Figure]:
    texts = bench.full.texts
    yield from duplicates()
    for method in METHODS:
        yield from drift(texts, method)
        yield from coverage(texts, method)


def drift(texts, method) -> Iterator[Figure]:
    scores, ratings = [], []
    for lang in ("fr", "en"):
        pairs, rated = _rated_pairs(lang)
        scores += texts.similarity(pairs, lang, method)
        ratings += rated
    flagged, ratings = np.array(scores) < _STEPS[:, None], np.array(ratings)
    rules = [("drift", _DRIFTS, DRIFTS_BELOW), ("off topic", _OFF_TOPIC, OFF_TOPIC_BELOW)]
    for name, rating, in_use in rules:
        folds = [_counts(flagged[:, k::5], ratings[k::5] < rating) for k in range(5)]
        step, quality = _calibrated(folds, beta=0.5)  # a wrong flag costs more than a missed one
        wrong = flagged[step, ratings >= _FAITHFUL].mean()
        found = f"below {_STEPS[step]}: {quality}; flags {wrong:.1%} of faithful pairs"
        yield Figure(f"`{method}`: {name}", found, goal=f"in use: {in_use[method]}")


def coverage(texts, method) -> Iterator[Figure]:
    """Each labelled theme's name is asked of its debate, and of the other files' debates."""
    files = {
        path.stem: read_labelled(path)
        for path in sorted(DATA.glob("debates/??_*.csv"))
        if path.stem != _UNNAMED
    }
    folds, strays, guesses = [], [], []
    for stem, debates in files.items():
        lang, counts = stem[:2], 0
        others = [d for other in files if other != stem and other[:2] == lang for d in files[other]]
        foreign = texts.features(_names(others)[::4], lang, method)
        for debate in debates:
            index, names = DebateIndex(texts, lang, method), _names([debate])
            index.put(_ids(debate), texts.features(debate.texts, lang, method))
            for name, asked in zip(names, texts.features(names, lang, method), strict=True):
                truth = np.array([name in own for own in debate.labels])
                counts += _counts(_covered(index, asked, debate), truth)
            strays += [_covered(index, asked, debate).mean(axis=1) for asked in foreign]
            if stem == "fr_grand_debat":  # the one whose texts often have several themes
                guesses += _secondary(index, debate)
        folds.append(counts / counts[2, 0])  # each file weighs the same
    step, quality = _calibrated(folds, beta=1)
    stray = np.mean(strays, axis=0)[step]
    found = f"from {_STEPS[step]}: {quality}; another debate's theme gets {stray:.1%} of the texts"
    yield Figure(f"`{method}`: coverage", found, goal=f"in use: {COVERS_FROM[method]}")
    right, chance = np.mean(guesses, axis=0)
    found = f"{right:.2f} of {len(guesses)} (any other theme: {chance:.2f})"
    yield Figure(f"`{method}`: secondary themes whose main label the text has", found)


def duplicates() -> Iterator[Figure]:
    pairs, ratings = map(np.concatenate, zip(*map(_rated_pairs, ("fr", "en")), strict=True))
    flagged = np.array([are_duplicates(*pair) for pair in pairs.tolist()])
    found = f"{(ratings[flagged] >= 4).mean():.2f} of {flagged.sum()} are rated 4 or more"
    yield Figure("near duplicates", f"{found}; recall {flagged[ratings >= 4].mean():.2f}")
    pool, random = pairs[:, 0].tolist(), np.random.default_rng(0)
    for size in (1_000, 10_000, 100_000):
        drawn = random.integers(len(pool), size=(size, 3)).tolist()
        debate = [Contribution(" ".join(pool[k] for k in ks), str(n)) for n, ks in enumerate(drawn)]
        taken = seconds(lambda debate=debate: find_duplicates(debate))
        yield Figure(f"near duplicates among {size:,}", f"{taken:.2f} s")


def _rated_pairs(lang):
    with (DATA / "similarity" / f"{lang}_stsb.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [(row["text1"], row["text2"]) for row in rows], [float(row["score"]) for row in rows]


def _ids(debate):
    return [str(place) for place in range(len(debate.texts))]


def _names(debates):
    return sorted({name for debate in debates for own in debate.labels for name in own})


def _covered(index, asked, debate):
    scores = closeness(index, asked)
    return np.array([scores.get(id, 0) for id in _ids(debate)]) >= _STEPS[:, None]


def _secondary(index, debate):
    themes = index.themes()
    labels = dict(zip(_ids(debate), debate.labels, strict=True))
    main = [Counter(k for id in t.members for k in labels[id]).most_common(1)[0][0] for t in themes]
    for id, places in secondary_themes(themes, index.neighbours(5)).items():
        others = [k in labels[id] for k, t in zip(main, themes, strict=True) if id not in t.members]
        yield from ((main[place] in labels[id], np.mean(others)) for place in places)


def _counts(flagged, truth):
    """For each step: those rightly flagged, those flagged, and those that should be."""
    return np.array([(flagged & truth).sum(1), flagged.sum(1), np.full(len(flagged), truth.sum())])


def _calibrated(folds, beta):
    def best(counts):
        return int(np.argmax(counts[0] / (counts[1] + beta**2 * counts[2])))

    total = sum(folds)
    right, flagged, wanted = sum(fold[:, best(total - fold)] for fold in folds)
    return best(total), f"precision {right / flagged:.2f}, recall {right / wanted:.2f}"
