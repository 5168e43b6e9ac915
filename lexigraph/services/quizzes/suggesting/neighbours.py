"""Candidates from the encoder: the common words of a language that are nearest to an answer."""

import logging
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np
from filelock import FileLock

from lexigraph.services.quizzes.ranking.encodings import Encodings, encoder_for, project, unit
from lexigraph.services.quizzes.ranking.views import Floats
from lexigraph.services.text.encoder import DIMENSIONS, as_rows
from lexigraph.services.text.encoder_files import model_folder
from lexigraph.services.text.languages import frequencies, grammar

log = logging.getLogger(__name__)
_RESCORED = 300


class Neighbours:
    """The words are encoded once, and kept in the cache beside the encoder."""

    def __init__(self, cache: Path, lang: str, encodings: Encodings) -> None:
        self._encodings = encodings
        wanted = (word for word in frequencies(lang) if word.isalpha() and len(word) > 2)
        self._words = sorted(set(wanted) - grammar(lang).stop_words)
        folder, digest = (
            model_folder(cache, encoder_for(lang)),
            crc32(" ".join(self._words).encode()),
        )
        self._file = folder.with_name(f"{folder.name}-words-{lang}-{digest:08x}.bin")

    def nearest(
        self, answer: Floats, stem: Floats, projection: Floats | None, count: int
    ) -> dict[str, float]:
        """Words near the answer, of its kind, and on the stem's subject; each with its cosine."""
        if len(self._words) <= _RESCORED:
            return {}
        scores = self._rows @ (answer + 0.3 * stem)
        places = np.sort(np.argpartition(-scores, _RESCORED)[:_RESCORED])
        rows, scores = self._rows[places], scores[places]
        if projection is not None:
            scores += project(rows, projection) @ project(answer[None], projection)[0]
        best = np.argsort(-scores, kind="stable")[:count]
        return {self._words[places[n]]: float(rows[n] @ answer) for n in best}

    @cached_property
    def _rows(self) -> Floats:
        with FileLock(self._file.with_suffix(".lock")):
            if (
                not self._file.is_file()
                or self._file.stat().st_size != len(self._words) * DIMENSIONS
            ):
                log.info("Encoding %s common words (once)", f"{len(self._words):,}")
                self._file.write_bytes(b"".join(self._encodings.encoder.start(self._words)()))
            content = self._file.read_bytes()
        rows = (content[start : start + DIMENSIONS] for start in range(0, len(content), DIMENSIONS))
        self._encodings.stored = dict(zip(self._words, rows, strict=True))
        return unit(as_rows([content]))
