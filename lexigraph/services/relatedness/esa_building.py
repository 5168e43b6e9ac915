"""From texts to the postings of Explicit Semantic Analysis."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import regex
from scipy import sparse

from lexigraph import progress
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.relatedness.esa import POSTING
from lexigraph.services.text.languages import dictionary_lemma, grammar
from lexigraph.services.text.tokens import split_words
from lexigraph.words import WORD, fold

_HAN = regex.compile(r"\p{Han}")
_KEPT_SHARE, _FEWEST_KEPT, _MOST_KEPT = 0.03, 100, 1000  # a word's weaker documents are noise
_LONGEST_WORD = 40
_ARTICLES_AT_ONCE, _GLOSSES_AT_ONCE = 200, 5000


def keys_of(text: str) -> list[str]:
    if _HAN.search(text):
        return [word.key for word in split_words(text)]
    return WORD.findall(fold(text))  # the same words, five times as fast


def content_lemma(key: str, lang: str) -> str | None:
    if key in grammar(lang).stop_words or len(key) > _LONGEST_WORD:
        return None
    return dictionary_lemma(key, lang) or key


def build_postings(catalogue: Catalogue, source: Source, lang: str) -> dict[str, bytes]:
    has_articles = source.format == "wikipedia"
    listing, size = (
        ("articles", _ARTICLES_AT_ONCE) if has_articles else ("defined", _GLOSSES_AT_ONCE)
    )
    handles = catalogue.read(listing, import_id=source.import_id, lang=lang)[0]["handles"]

    def texts(advance: progress.Advance) -> Iterator[str]:
        for start in range(0, len(handles), size):
            some = handles[start : start + size]
            yield from catalogue.read("texts", handles=some, import_id=source.import_id)[0]["texts"]
            advance(len(some))

    with progress.step(f"Indexing the texts of {source.name}, once", len(handles)) as advance:
        return postings(texts(advance), lang)


def postings(texts: Iterable[str], lang: str) -> dict[str, bytes]:
    """Each lemma's strongest documents. A document's TF-IDF weights have unit length."""
    columns = _Columns(lang)
    places, counts, ends = array("i"), array("f"), array("q", [0])
    for text in texts:
        counted = Counter(keys_of(text))
        places.extend(map(columns.__getitem__, counted))
        counts.extend(counted.values())
        ends.append(len(places))
    documents = len(ends) - 1
    if not places:
        return {}
    matrix = sparse.csr_array((counts, places, ends), (documents, len(columns.lemmas))).tocsc()
    matrix.sum_duplicates()
    frequencies = np.diff(matrix.indptr)
    rarity = np.log((documents + 1) / frequencies.clip(1), dtype=np.float32)
    rarity[0] = 0  # the stop words' column
    weights = (1 + np.log(matrix.data)) * rarity.repeat(frequencies)
    weights /= np.sqrt(np.bincount(matrix.indices, weights**2)).clip(1e-9)[matrix.indices]
    packed = np.empty(len(weights), POSTING)
    packed["document"], packed["weight"] = matrix.indices, weights
    found, kept = {}, min(_MOST_KEPT, max(_FEWEST_KEPT, round(_KEPT_SHARE * documents)))
    for lemma, column in columns.lemmas.items():
        own = packed[matrix.indptr[column] : matrix.indptr[column + 1]]
        if len(own) > kept:
            own = own[np.argsort(-own["weight"], kind="stable")[:kept]]
        if lemma:
            found[lemma] = own.tobytes()
    return found


class _Columns(dict[str, int]):
    """The column of each written word: that of its lemma, which is looked up once."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self.lemmas: dict[str | None, int] = {None: 0}

    def __missing__(self, key: str) -> int:
        lemma = content_lemma(key, self._lang)
        column = self[key] = self.lemmas.setdefault(lemma, len(self.lemmas))
        return column
