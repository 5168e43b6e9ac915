"""Explicit Semantic Analysis: a word is its TF-IDF in each article, and a text their centroid.

The index is kept in the graph, in pieces, so that looking up a word reads one piece of it.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.vectors import SparseVector
from lexigraph.services.relatedness.vocabulary import Entry, Vocabulary
from lexigraph.words import lookup_key

POSTING = np.dtype([("document", "<u4"), ("weight", "<f2")])
_KIND = "esa"
_POSTINGS_A_PIECE = 2_000
_WRITTEN_AT_ONCE = 200
_CACHED_POSTINGS = 5_000_000


class Index:
    """One import's articles in one language; for a source that has none, its glosses."""

    def __init__(self, catalogue: Catalogue, source: Source, lang: str) -> None:
        self.source = source
        self._catalogue, self._lang = catalogue, lang
        self.vectors = BatchCache(self._read, _CACHED_POSTINGS, len).get

    @cached_property
    def _pieces(self) -> int:
        return int(self._catalogue.derived(_KIND, self._lang, self.source, self._build))

    def _build(self) -> int:
        from lexigraph.services.relatedness.esa_building import build_postings

        postings = build_postings(self._catalogue, self.source, self._lang)
        count = 1 + sum(map(len, postings.values())) // POSTING.itemsize // _POSTINGS_A_PIECE
        lines = defaultdict(list)
        for lemma, packed in postings.items():
            lines[self._piece(lemma, count)].append(
                f"\n{lemma}\t{base64.b64encode(packed).decode()}"
            )
        owners = list(lines)
        for start in range(0, len(owners), _WRITTEN_AT_ONCE):
            some = owners[start : start + _WRITTEN_AT_ONCE]
            self._catalogue.attach(_KIND, {of: "".join(lines[of]) for of in some}, self.source)
        return count

    def _piece(self, lemma: str, count: int) -> str:
        return f"{self._lang} {zlib.crc32(lemma.encode()) % count}/{count}"

    def _read(self, lemmas: list[str]) -> dict[str, SparseVector]:
        owners = {lemma: self._piece(lemma, self._pieces) for lemma in lemmas}
        pieces = self._catalogue.attachments(_KIND, set(owners.values()), self.source)
        found = {}
        for lemma, owner in owners.items():
            if rest := pieces.get(owner, "").partition(f"\n{lemma}\t")[2]:
                postings = np.frombuffer(base64.b64decode(rest.partition("\n")[0]), POSTING)
                found[lemma] = SparseVector(postings["document"], postings["weight"])
        return found


class EsaMeasure(Measure[Sequence[SparseVector | None]]):
    """With several indexes, the largest that knows both words speaks."""

    def __init__(self, indexes: Sequence[Index], vocabulary: Vocabulary) -> None:
        self._indexes = sorted(indexes, key=lambda index: -index.source.relations)
        self._vocabulary = vocabulary
        self.source = ", ".join(index.source.name for index in self._indexes)

    def profiles(self, words: Collection[str]) -> Mapping[str, Sequence[SparseVector | None]]:
        names = self._vocabulary.concept_names(words)
        texts = {word: word for word in words if word not in names}
        texts |= self._vocabulary.resolve(names, self._as_texts)
        found = [self._vectors(index, set(texts.values())) for index in self._indexes]
        profiles = {word: [each.get(text) for each in found] for word, text in texts.items()}
        return {word: vectors for word, vectors in profiles.items() if any(vectors)}

    def compare(
        self, a: Sequence[SparseVector | None], b: Sequence[SparseVector | None]
    ) -> float | None:
        return next((x.cosine(y) for x, y in zip(a, b, strict=True) if x and y), None)

    def _vectors(self, index: Index, texts: Collection[str]) -> dict[str, SparseVector]:
        # The index holds lemmas, so a word that is found as written needs no dictionary.
        direct = index.vectors(map(lookup_key, texts))
        found = {text: direct[key] for text in texts if (key := lookup_key(text)) in direct}
        lemmas = {text: list(self._lemmas(text)) for text in texts if text not in found}
        vectors = index.vectors(lemma for each in lemmas.values() for lemma in each)
        for text, each in lemmas.items():
            if known := [vectors[lemma] for lemma in each if lemma in vectors]:
                found[text] = SparseVector.centroid(known)
        return found

    def _lemmas(self, text: str) -> Iterator[str]:
        from lexigraph.services.relatedness.esa_building import content_lemma, keys_of

        return filter(None, (content_lemma(key, self._vocabulary.lang) for key in keys_of(text)))

    def _as_texts(self, entries: Mapping[str, Entry]) -> dict[str, str]:
        """A concept that is named stands for its gloss."""
        ids = {word: entry.senses[0].id for word, entry in entries.items()}
        glosses = self._vocabulary.catalogue.glosses(ids.values())
        return {word: glosses.get(id, id.partition("/")[2]) for word, id in ids.items()}
