"""The questions that a collection answers, on one state of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import regex

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.documents.index.copies import Match
from lexigraph.services.documents.index.filters import Filter
from lexigraph.services.documents.index.search import Index, Ranking
from lexigraph.services.documents.indexing import label
from lexigraph.services.documents.model.cleaning import clean, folded
from lexigraph.services.documents.model.model import Model
from lexigraph.services.documents.model.representation import represent, words_alone
from lexigraph.services.documents.records import Document
from lexigraph.services.documents.results import (
    Card,
    Copy,
    Details,
    Duplicates,
    Hit,
    Page,
    TopicShare,
    TopicSummary,
    WeightedTerm,
)
from lexigraph.services.documents.store import State, Store
from lexigraph.services.text.matrices import Dense, Sparse
from lexigraph.words import WORD

_EXCERPT = 240  # in Latin letters; a Chinese character counts for two
_LEAD, _SCANNED = 1000, 6000  # characters read for an excerpt, without and with key words
_KEY_WORDS = 12  # a longer query is a document, whose like is best shown by its lead
_TYPICAL = 3
_RULE = regex.compile(r"[-=_*~—─]{4,}")
_SENTENCE = regex.compile(r"(?<=[。！？\n]|[.!?] )")


class View:
    def __init__(self, state: State, store: Store, model: Model, index: Index) -> None:
        self.state, self.model, self.index, self._store = state, model, index, store

    def search(
        self, text: str, limit: int, wanted: Filter, method: str | None, cache: Path
    ) -> list[Hit]:
        method, admitted = self._method(method), self.index.admitted(wanted)
        query = self.model.segmenter.analyse_one(text)
        if not WORD.search(query.text):
            raise InputError("the text to search for has no word")
        vectors = represent([query], self.model, cache, method)
        ranking = self.index.best(
            self._scores(vectors.words, vectors.dense, method), admitted, limit
        )
        return self._hits(ranking, query.terms if len(query.terms) <= _KEY_WORDS else ())

    def like(self, id_: str, limit: int, wanted: Filter, method: str | None) -> list[Hit]:
        number = self._number(id_)
        row = self.index.rows([number])
        scores = self._scores(row.words, row.dense, self._method(method))
        admitted = self.index.admitted(wanted) & (self.index.numbers != number)
        return self._hits(self.index.best(scores, admitted, limit))

    def page(self, wanted: Filter, limit: int, offset: int) -> Page:
        numbers = self.index.numbers[self.index.admitted(wanted)]
        return Page([*self._cards(numbers[offset:][:limit].tolist()).values()], len(numbers))

    def details(self, id_: str) -> Details:
        number = self._number(id_)
        around = self._store.surroundings(self.state.build, number)
        document = self._store.documents(self.state.build, [number]).get(number)
        if not (around and document):
            raise self._unknown(id_)
        return Details(
            id=document.id,
            title=document.title,
            date=document.date,
            text=document.text,
            fields=document.fields,
            origin=document.origin,
            topics=[TopicShare(*topic) for topic in around["topics"]],
            topic_distances=around["distances"] or [],
            nearest=self._hits(around["nearest"]),
        )

    def topics(self) -> list[TopicSummary]:
        parts, present = [segment.rows for segment in self.index.segments], self.index.is_present
        main = np.concatenate([rows.topics for rows in parts])[present]
        merits = np.concatenate([_typicality(r.shares, r.wording.ends) for r in parts])[present]
        ranked = np.argsort(-merits, kind="stable")
        numbers, main = self.index.numbers[present][ranked], main[ranked]
        members = [numbers[main == topic.number].tolist() for topic in self.model.topics]
        cards = self._cards([number for own in members for number in own[: 3 * _TYPICAL]])
        return [
            TopicSummary(
                number=topic.number,
                label=label(topic),
                documents=len(own),
                share=topic.share,
                terms=[WeightedTerm(term.name, term.weight) for term in topic.terms],
                typical=_distinct([cards[n] for n in own[: 3 * _TYPICAL] if n in cards])[:_TYPICAL],
                x=topic.x,
                y=topic.y,
            )
            for topic, own in zip(self.model.topics, members, strict=True)
        ]

    def duplicates(self, groups: Mapping[int, Sequence[Match]]) -> list[Duplicates]:
        cards = self._cards([*{*groups, *(m.number for group in groups.values() for m in group)}])
        found = []
        for first, matches in groups.items():
            copies = [
                Copy(**vars(cards[number]), kind=kind, overlap=overlap)
                for number, kind, overlap in matches
                if number in cards
            ]
            if first in cards and copies:
                members = [card.id for card in (cards[first], *copies)]
                found.append(Duplicates(members, cards[first], copies))
        return found

    def _method(self, asked: str | None) -> str:
        own = self.state.summary.method
        offered = [own, "lexical"] if own == "best" else [own]
        if asked and asked not in offered:
            raise InputError(
                f"this collection is searched by {' or '.join(offered)}; "
                f"to search by {asked[:40]}, build it with that method"
            )
        return asked or own

    def _scores(self, words: Sparse, dense: Dense, method: str) -> Dense:
        if method != self.state.summary.method:
            return self.index.scores(words_alone(words), None).ravel()
        return self.index.scores(words, dense).ravel()

    def _number(self, id_: str) -> int:
        limits.NAME.check(len(id_), "the id")
        found = self.index.numbered([id_])
        if not found:
            raise self._unknown(id_)
        return found[id_]

    def _unknown(self, id_: str) -> NotFoundError:
        return NotFoundError(f"no document {id_[:80]!r} in the collection {self.state.name!r}")

    def _hits(self, ranking: Ranking, terms: Sequence[str] = ()) -> list[Hit]:
        cards = self._cards([number for number, _ in ranking], terms)
        return [Hit(**vars(cards[n]), score=score) for n, score in ranking if n in cards]

    def _cards(self, numbers: Sequence[int], terms: Sequence[str] = ()) -> dict[int, Card]:
        found = self._store.documents(self.state.build, numbers, _SCANNED if terms else _LEAD)
        return {
            number: Card(d.id, d.title, d.date, _excerpt(d, terms), d.fields)
            for number, d in found.items()
        }


def _excerpt(document: Document, terms: Sequence[str]) -> str:
    """From the first sentence with most of the terms."""
    text = clean(document.text)
    text = text.lstrip("# ").removeprefix(document.title or "") or text
    if terms:
        sentences = _SENTENCE.split(text)
        counts = [sum(map(folded(sentence).__contains__, terms)) for sentence in sentences]
        text = "".join(sentences[counts.index(max(counts)) :])
    text = " ".join(_RULE.sub(" ", text[: 4 * _LEAD]).split())
    widths = np.cumsum([1 + (letter > "\u2e80") for letter in text[: _EXCERPT + 1]])
    if len(widths) == 0 or widths[-1] <= _EXCERPT:
        return text
    start = text[: np.searchsorted(widths, _EXCERPT)]
    return regex.sub(r" \p{Latin}*$", "", start) + "…"


def _typicality(shares: Dense, ends: Dense) -> Dense:
    """A few words are all on one topic by chance."""
    lengths = np.diff(ends)
    merits: Dense = shares.max(axis=1, initial=0) * lengths / (lengths + 50)
    return merits


def _distinct(cards: Sequence[Card]) -> list[Card]:
    firsts: dict[str, Card] = {}
    for card in cards:
        firsts.setdefault(card.excerpt[:40], card)
    return list(firsts.values())
