"""Segmentation, topics and document vectors of 5,316 articles, beside jieba and gensim."""

import json
import subprocess
import sys
from collections.abc import Iterator

from sklearn.metrics import roc_auc_score

from benchmarks import document_training
from benchmarks.bench import DATA, Bench, Figure

_FOLDER = DATA / "documents"


def run(bench: Bench) -> Iterator[Figure]:
    both = [
        json.loads(subprocess.check_output([python, document_training.__file__, side, _FOLDER]))
        for python, side in ((sys.executable, "ours"), (bench.peer_python, "peer"))
    ]
    for clock, name in (("wall", "Training"), ("cpu", "Training, processor time")):
        ours, theirs = (found[clock] for found in both)
        faster = f"{ours:.1f} s ({theirs / ours:.1f} times faster)"
        yield Figure(name, faster, f"{theirs:.1f} s", "2 times faster")
    for path in sorted(_FOLDER.glob("pairs_*_zh.jsonl")):
        labels = [pair["similar"] for pair in document_training.rows(path)]
        for place, signal in enumerate(("document vectors", "distances to topics")):
            aucs = [f"{roc_auc_score(labels, found[path.stem][place]):.3f}" for found in both]
            yield Figure(f"{path.stem}: AUC of the {signal} alone", *aucs)
