"""The first paper's table 1 on our debates: its stages switched on one after another."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from benchmarks.bench import DATA, Bench, Figure, milliseconds, seconds
from lexigraph.services.debates.insights.evaluation import read_labelled
from lexigraph.services.debates.insights.measures import ranking_quality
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
        files = [read_labelled(path) for path in sorted(DATA.glob(f"debates/{lang}_*.csv"))]
        stages = Stages(**dict.fromkeys(_STEPS, False))
        for step in [None, *_STEPS]:
            stages = replace(stages, **{step: True}) if step else stages
            by_file = [
                np.mean(
                    [
                        _score(d, [texts.vector(text, lang, "paper", stages) for text in d.texts])
                        for d in debates
                    ],
                    axis=0,
                )
                for debates in files
            ]
            name = f"+ {step.replace('_', ' ')}" if step else "words alone"
            yield Figure(
                f"{lang}, {name}: P@5 / MAP", "{:.3f} / {:.3f}".format(*np.mean(by_file, axis=0))
            )
        every = [text for debates in files for debate in debates for text in debate.texts]
        times = [
            seconds(lambda t=text, code=lang: texts.vector(t, code, "paper")) for text in every
        ]
        yield Figure(f"{lang}: one vector", milliseconds(times), "790 ms (published)", "25 ms")


def _score(debate, vectors):
    matrix = DictVectorizer().fit_transform({t.term: t.weight for t in v.terms} for v in vectors)
    cosines = (matrix @ matrix.T).toarray()
    np.fill_diagonal(cosines, -1)
    rankings = np.argsort(-cosines, kind="stable")[:, :-1]
    return ranking_quality([set(own) for own in debate.labels], enumerate(rankings))
