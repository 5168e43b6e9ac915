"""The paper's Doc2Vec: PV-DM, with a window of 5 and 100 dimensions, through gensim."""

import threading
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from lexigraph import progress
from lexigraph.services.documents.model.space import DIMENSIONS
from lexigraph.services.text.matrices import Dense

_EPOCHS = 20
_TERMS_AT_ONCE = 10_000  # gensim reads no further in one call


class ParagraphVectors:
    """A trained PV-DM. Its weights have one row for each term of the vocabulary."""

    def __init__(self, vocabulary: Sequence[str], weights: Mapping[str, Dense]) -> None:
        self.words = weights["words"]
        self._model = _untrained(vocabulary, weights["counts"])
        rows = _rows(self._model, vocabulary)
        self._model.wv.vectors[rows], self._model.syn1neg[rows] = self.words, weights["outputs"]
        self._lock = threading.Lock()

    def infer(self, terms: Sequence[str]) -> Dense:
        """gensim's own `infer_vector` starts from a hash that differs in each process."""
        from gensim.models.doc2vec_inner import train_document_dm

        model, vector = self._model, np.zeros((1, DIMENSIONS), np.float32)
        with self._lock:
            model.random = np.random.RandomState(0)
            for rate in np.linspace(model.alpha, model.min_alpha, _EPOCHS):
                for start in range(0, len(terms), _TERMS_AT_ONCE):
                    train_document_dm(
                        model,
                        terms[start : start + _TERMS_AT_ONCE],
                        [0],
                        rate,
                        learn_words=False,
                        learn_hidden=False,
                        doctag_vectors=vector,
                        doctags_lockf=np.ones(1, np.float32),
                    )
        return np.array(vector[0], float)


def train_weights(vocabulary: Sequence[str], corpus: Sequence[Dense]) -> dict[str, Dense]:
    """From each document's rows of the vocabulary. One thread, so that it can be repeated."""
    from gensim.models.doc2vec import TaggedDocument

    counts = np.bincount(np.concatenate(corpus), minlength=len(vocabulary))
    model = _untrained(vocabulary, counts, len(corpus))
    names = np.array(vocabulary, object)
    tagged = [TaggedDocument(names[rows].tolist(), [n]) for n, rows in enumerate(corpus)]
    rates = np.linspace(model.alpha, model.min_alpha, _EPOCHS + 1)
    with progress.step("Training Doc2Vec", _EPOCHS) as advance:
        for first, last in pairwise(rates):
            model.train(
                tagged, total_examples=len(tagged), epochs=1, start_alpha=first, end_alpha=last
            )
            advance(1)
    rows = _rows(model, vocabulary)
    return {"words": model.wv.vectors[rows], "outputs": model.syn1neg[rows], "counts": counts}


def _untrained(vocabulary: Sequence[str], counts: Dense, documents: int = 1) -> Any:
    from gensim.models.doc2vec import Doc2Vec

    model = Doc2Vec(dm=1, window=5, vector_size=DIMENSIONS, min_count=1, workers=1, seed=0)
    model.dv.index_to_key = list(range(documents))
    model.build_vocab_from_freq(dict(zip(vocabulary, counts.tolist(), strict=True)))
    return model


def _rows(model: Any, vocabulary: Sequence[str]) -> list[int]:
    return [model.wv.key_to_index[term] for term in vocabulary]
