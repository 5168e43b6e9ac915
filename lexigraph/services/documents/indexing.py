"""From documents to their rows in the index, and to their nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexigraph import progress
from lexigraph.services.documents.dates import day_numbers
from lexigraph.services.documents.index.copies import wording
from lexigraph.services.documents.index.filters import facets
from lexigraph.services.documents.index.ragged import Ragged
from lexigraph.services.documents.index.segment import Rows
from lexigraph.services.documents.model.analysis import Analysed, Segmenter
from lexigraph.services.documents.model.cleaning import folded
from lexigraph.services.documents.model.model import Model, Topic
from lexigraph.services.documents.model.representation import represent
from lexigraph.services.documents.records import Batch, Document, Notice
from lexigraph.services.text.matrices import Dense
from lexigraph.words import lookup_key

_AT_ONCE = 4000
_LEAST_SHARE = 0.2  # of a topic that a document points to, besides its main one
_LABEL_TERMS = 3


@dataclass(frozen=True)
class Indexed:
    rows: Rows
    nodes: list[dict[str, Any]]


def analyse(batch: Batch, segmenter: Segmenter) -> list[Analysed]:
    """Documents with nothing to index move to the batch's `skipped`."""
    analysed = segmenter.analyse([document.content for document in batch.documents])
    pairs = list(zip(batch.documents, analysed, strict=True))
    batch.documents = [document for document, found in pairs if found.terms]
    batch.skipped += [
        Notice(document.place, "only stop words, addresses or signs")
        for document, found in pairs
        if not found.terms
    ]
    return [found for found in analysed if found.terms]


def index_documents(
    documents: Sequence[Document],
    analysed: Sequence[Analysed],
    first_number: int,
    model: Model,
    method: str,
    cache: Path,
) -> Indexed:
    parts: list[Rows] = []
    nodes: list[dict[str, Any]] = []
    with progress.step("Indexing the documents", len(documents)) as advance:
        for start in range(0, len(documents), _AT_ONCE):
            given, texts = documents[start : start + _AT_ONCE], analysed[start : start + _AT_ONCE]
            vectors = represent(texts, model, cache, method)
            main = np.c_[np.full(len(given), 1e-9), vectors.shares].argmax(axis=1) - 1
            numbers = first_number + start + np.arange(len(given))
            parts.append(
                Rows(
                    numbers=numbers,
                    words=vectors.words,
                    dense=vectors.dense,
                    shares=vectors.shares,
                    topics=main,
                    days=np.array([day_numbers(d.date)[0] if d.date else 0 for d in given]),
                    facets=Ragged.of([facets(document) for document in given], np.uint64),
                    wording=Ragged.of([wording(folded(text.text)) for text in texts], np.uint16),
                )
            )
            nodes += map(_node, given, texts, numbers.tolist(), vectors.shares, vectors.distances)
            advance(len(given))
    return Indexed(Rows.join(parts), nodes)


def label(topic: Topic) -> str:
    return ", ".join(term.name for term in topic.terms[:_LABEL_TERMS])


def topic_node(topic: Topic) -> dict[str, Any]:
    terms = [vars(term) | {"key": lookup_key(term.name)} for term in topic.terms]
    return {"number": topic.number, "label": label(topic), "share": topic.share, "terms": terms}


def _node(
    document: Document, text: Analysed, number: int, shares: Dense, distances: Dense
) -> dict[str, Any]:
    least = max(min(_LEAST_SHARE, shares.max(initial=0)), 1e-9)
    return {
        "properties": {
            "id": document.id,
            "number": number,
            "title": document.title,
            "date": document.date,
            "text": document.text,
            "lang": text.lang,
            "fields": document.fields_json() if document.fields else None,
            "origin": document.origin,
            "topic_distances": distances.astype(float).round(4).tolist(),
        },
        "topics": [[int(t), round(float(shares[t]), 3)] for t in np.flatnonzero(shares >= least)],
    }
