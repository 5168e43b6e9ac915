"""The first paper's table 1 on our debates: its stages switched on one after another."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from benchmarks.bench import DATA, Bench, Figure, milliseconds, seconds
from lexigraph.services.text.paper import Stages

_STEPS = [
    "stop_words",
    "compounds",
    "lemmas",
    "hypernyms",
    "synonyms",
    "associations",
    "senses",
    "context",
]


def run(bench: Bench) -> Iterator[Figure]:
    texts = bench.full.texts
    for lang in ("fr", "en"):
        files = [_debates(path) for path in sorted(DATA.glob(f"debates/{lang}_*.csv"))]
        stages = Stages(**dict.fromkeys(_STEPS, False))
        for step in [None, *_STEPS]:
            stages = replace(stages, **{step: True}) if step else stages
            by_file = [
                np.mean(
                    [
                        _score(rows, [texts.vector(r["text"], lang, "paper", stages) for r in rows])
                        for rows in debates
                    ],
                    axis=0,
                )
                for debates in files
            ]
            name = f"+ {step.replace('_', ' ')}" if step else "words alone"
            yield Figure(
                f"{lang}, {name}: P@5 / MAP", "{:.3f} / {:.3f}".format(*np.mean(by_file, axis=0))
            )
        every = [row["text"] for debates in files for rows in debates for row in rows]
        times = [
            seconds(lambda t=text, code=lang: texts.vector(t, code, "paper")) for text in every
        ]
        yield Figure(f"{lang}: one vector", milliseconds(times), "790 ms (published)", "25 ms")


def _debates(path):
    debates = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            debates[row["debate"]].append(row)
    return list(debates.values())


def _score(rows, vectors):
    matrix = DictVectorizer().fit_transform({t.term: t.weight for t in v.terms} for v in vectors)
    themes = DictVectorizer().fit_transform(dict.fromkeys(r["theme"].split("|"), 1) for r in rows)
    cosines, related = (matrix @ matrix.T).toarray(), (themes @ themes.T).toarray() > 0
    np.fill_diagonal(cosines, -1)
    hits = np.take_along_axis(related, np.argsort(-cosines, kind="stable")[:, :-1], axis=1)
    precision = hits.cumsum(axis=1) / np.arange(1, len(rows))
    return hits[:, :5].mean(), ((precision * hits).sum(axis=1) / hits.sum(axis=1)).mean()
