"""The sentence encoder: from a text to 384 signed bytes, on background threads."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigraph import progress
from lexigraph.errors import UnavailableError
from lexigraph.services.text.encoder_files import MULTILINGUAL, Model, converted_model
from lexigraph.services.text.word_pieces import load_tokenizer

DIMENSIONS = 384
_MOST_TOKENS = 80  # debates rank no better with 128, which takes half as long again
_TOKENS_A_BATCH = 1024
_TOKENIZED_AT_ONCE = 5000
_WORKERS = min(os.cpu_count() or 1, 8)
_BULK_WORKERS = _WORKERS + 1  # one keeps a core busy while another waits for the interpreter
_FEW_TEXTS = 4
_MOST_PIECES_A_WORD = 6
_MOST_POSITIONS = 300  # the models have 512

_Job = tuple[list[int], Future[list[bytes]]]


class SentenceEncoder:
    """Loads on first use. Thread-safe."""

    def __init__(self, cache: Path, model: Model = MULTILINGUAL) -> None:
        self._cache, self._model = cache, model
        self._lock = threading.Lock()
        self._loading: tuple[Future[Any], Future[Any]] | None = None
        # Two lanes, each with its own workers in the model: a post never waits behind a batch.
        self._quick = ThreadPoolExecutor(_WORKERS, "encoder")
        self._bulk = ThreadPoolExecutor(_BULK_WORKERS, "bulk-encoder")

    def start(self, texts: Sequence[str]) -> Callable[[], list[bytes]]:
        """Begin to encode, so that the caller can work meanwhile. Call the result to wait."""
        if not texts:
            return list
        tokenizer, model = self._load()
        lane = self._quick if len(texts) <= _FEW_TEXTS else self._bulk
        if lane is self._quick and tokenizer.done() and model.done():  # spares a change of thread
            return partial(_gather, _plan(lane, texts, tokenizer, model), len(texts))
        planned = lane.submit(_plan, lane, texts, tokenizer, model)
        return lambda: _gather(planned.result(), len(texts))

    def split(self, text: str) -> list[str]:
        """The model's pieces, which in a script without spaces are close to words."""
        pieces: list[str] = self._load()[0].result().split(text)
        return pieces

    def word_states(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A row for each word of one sentence: the mean state of its first pieces."""
        tokenizer, model = (loading.result() for loading in self._load())
        most = min(_MOST_PIECES_A_WORD, _MOST_POSITIONS // len(words))
        pieces = [tokenizer.pieces(word)[:most] or [tokenizer.end] for word in words]
        output = model.forward_batch([tokenizer.marked([n for some in pieces for n in some])])
        sizes = np.array([len(some) for some in pieces])
        sums = np.add.reduceat(
            np.asarray(output.last_hidden_state)[0, 1:-1], sizes.cumsum() - sizes
        )
        return np.asarray(sums / sizes[:, None], np.float32)

    def _load(self) -> tuple[Future[Any], Future[Any]]:
        with self._lock:
            if self._loading is None:
                folder = converted_model(self._cache, self._model)
                submit = self._quick.submit
                self._loading = (
                    submit(_read, partial(load_tokenizer, self._model), folder),
                    submit(_read, _load_model, folder),
                )
            return self._loading


_shared = lru_cache(maxsize=4)(SentenceEncoder)


def shared_encoder(cache: Path, model: Model = MULTILINGUAL) -> SentenceEncoder:
    """One for all the services of a process, as it holds up to 200 MB."""
    return _shared(cache, model)


def _plan(
    lane: ThreadPoolExecutor, texts: Sequence[str], tokenizer: Future[Any], model: Future[Any]
) -> list[_Job]:
    return [
        (places, lane.submit(_encode, model.result(), batch))
        for places, batch in _batches(texts, tokenizer.result())
    ]


def as_rows(encodings: Sequence[bytes | None]) -> NDArray[np.float32]:
    """Whole numbers so small that their dot products are exact, in any order of summing."""
    packed = b"".join(encoding or bytes(DIMENSIONS) for encoding in encodings)
    return np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)


def _read(load: Callable[[Path], Any], folder: Path) -> Any:
    try:
        return load(folder)
    except Exception as error:  # neither library has an error class of its own
        raise UnavailableError(
            f"the sentence encoder in {folder} cannot be read: delete that folder and start again, "
            "or use the method `lexical`"
        ) from error


def _load_model(folder: Path) -> Any:
    import ctranslate2

    return ctranslate2.Encoder(
        str(folder), compute_type="int8", inter_threads=_WORKERS + _BULK_WORKERS, intra_threads=1
    )


def _batches(texts: Sequence[str], tokenizer: Any) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Texts of one length go together: under int8, padding would change their encodings."""
    for start in range(0, len(texts), _TOKENIZED_AT_ONCE):
        by_length = defaultdict(list)
        for place, text in enumerate(texts[start : start + _TOKENIZED_AT_ONCE], start):
            ids = tokenizer.marked(tokenizer.pieces(text)[: _MOST_TOKENS - 2])
            by_length[len(ids)].append((place, ids))
        for length, group in sorted(by_length.items(), reverse=True):
            size = _TOKENS_A_BATCH // length
            for first in range(0, len(group), size):
                places, batch = zip(*group[first : first + size], strict=True)
                yield list(places), list(batch)


def _encode(model: Any, batch: list[list[int]]) -> list[bytes]:
    output = model.forward_batch(batch)
    pooled = np.asarray(output.last_hidden_state).mean(axis=1)
    scaled = np.rint(pooled * (127 / np.abs(pooled).max(axis=1, keepdims=True)))
    return [row.tobytes() for row in scaled.astype(np.int8)]


def _gather(jobs: list[_Job], count: int) -> list[bytes]:
    found: dict[int, bytes] = {}
    try:
        with progress.step("Encoding", count) as advance:
            for places, job in jobs:
                found.update(zip(places, job.result(), strict=True))
                advance(len(places))
    finally:
        for _, job in jobs:  # so that an interrupted command stops at once
            job.cancel()
    return [found[place] for place in range(count)]
