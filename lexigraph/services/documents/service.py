"""Collections of documents: build, search, compare, find copies and topics."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError, UnavailableError
from lexigraph.queries.graph import Graph
from lexigraph.services.documents.building import Builder
from lexigraph.services.documents.comparing.comparer import Comparer, Pairs
from lexigraph.services.documents.comparing.methods import METHODS, method_named
from lexigraph.services.documents.comparing.results import (
    Calibration,
    Comparison,
    Evaluation,
    Explanation,
)
from lexigraph.services.documents.index.copies import LEAST_OVERLAP, Match, find_copies
from lexigraph.services.documents.index.filters import Filter
from lexigraph.services.documents.index.search import Index
from lexigraph.services.documents.model.dictionary import word_list
from lexigraph.services.documents.model.model import Options
from lexigraph.services.documents.reading.options import ReadOptions
from lexigraph.services.documents.records import Batch, Document, check_name
from lexigraph.services.documents.results import (
    Changes,
    Collection,
    Details,
    Duplicates,
    Hit,
    Page,
    TopicSummary,
)
from lexigraph.services.documents.shelf import Shelf
from lexigraph.services.documents.store import Store
from lexigraph.services.documents.view import View

Sources = Iterable[Document | Path | str] | Path | str
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Training:
    """What is left out takes its default in a build, and stays as it was in a rebuild."""

    method: str | None = None
    topics: int | None = None
    top_words: int | None = None  # the paper's h
    dictionary: Sequence[str] | None = None  # words never to split
    stop_words: Sequence[str] | None = None  # besides the usual ones

    def over(self, method: str = "best", **earlier: Any) -> tuple[str, Options]:
        chosen = earlier | {name: v for name, v in vars(self).items() if v is not None}
        method = chosen.pop("method", method)
        method_named(method)
        chosen |= {name: word_list(chosen.get(name, ())) for name in ("dictionary", "stop_words")}
        return method, Options(**chosen)


class Collections:
    """
    >>> lexigraph.collections.build("news", "articles/")
    >>> lexigraph.collections.search("news", "电动汽车", Filter(since="2024"))
    """

    def __init__(self, graph: Graph) -> None:
        self._settings = graph.settings
        self._store, self._shelf = Store(graph), Shelf(graph.settings)
        self._builder = Builder(self._store, self._shelf, graph.settings)

    def build(
        self,
        name: str,
        sources: Sources,
        training: Training | None = None,
        reading: ReadOptions | None = None,
    ) -> Changes:
        """Train on files, folders or documents. An earlier collection is replaced at the end."""
        check_name(name)
        method, options = (training or Training()).over()
        return self._builder.build(name, _batch(sources, reading), method, options)

    def rebuild(self, name: str, training: Training | None = None) -> Changes:
        """Train again on the stored documents."""
        earlier = self.get(name).method
        method, options = (training or Training()).over(earlier, **self._store.options(name))
        return self._builder.rebuild(name, method, options)

    def add(
        self, name: str, sources: Sources, reading: ReadOptions | None = None, replace: bool = False
    ) -> Changes:
        """Without training. A document whose id is taken is skipped, unless it is to `replace`."""
        self._store.state(name)
        return self._builder.add(name, _batch(sources, reading), replace)

    def remove(self, name: str, ids: Sequence[str]) -> Changes:
        self._store.state(name)
        return self._builder.remove(name, [ids] if isinstance(ids, str) else ids)

    def delete(self, name: str) -> None:
        limits.NAME.check(len(name), "the collection's name")
        self._builder.delete(name)

    def all(self) -> list[Collection]:
        return [state.summary for state in self._store.states()]

    def get(self, name: str) -> Collection:
        return self._store.state(name).summary

    def documents(
        self, name: str, wanted: Filter | None = None, limit: int = 100, offset: int = 0
    ) -> Page:
        _check_page(limit, offset)
        return self._ask(name, lambda view: view.page(wanted or Filter(), limit, offset))

    def document(self, name: str, id: str) -> Details:
        return self._ask(name, lambda view: view.details(id))

    def content(self, name: str, id: str) -> str:
        """A stored document's title and text, to compare it."""
        found = self.document(name, id)
        return Document(found.text, title=found.title).content

    def search(
        self,
        name: str,
        text: str,
        wanted: Filter | None = None,
        limit: int = 10,
        method: str | None = None,
    ) -> list[Hit]:
        """The documents closest to a few words or to a whole text."""
        _check_page(limit)
        limits.DOCUMENT.check(len(text), "the text")
        cache = self._settings.cache
        return self._ask(name, lambda v: v.search(text, limit, wanted or Filter(), method, cache))

    def like(
        self,
        name: str,
        id: str,
        wanted: Filter | None = None,
        limit: int = 10,
        method: str | None = None,
    ) -> list[Hit]:
        """The documents closest to a stored one."""
        _check_page(limit)
        return self._ask(name, lambda view: view.like(id, limit, wanted or Filter(), method))

    def topics(self, name: str) -> list[TopicSummary]:
        return self._ask(name, View.topics)

    def duplicates(self, name: str, least_overlap: float | None = None) -> list[Duplicates]:
        """Groups of copies, largest first. A partial copy has `least_overlap` in the group."""
        least = LEAST_OVERLAP if least_overlap is None else least_overlap
        if not 0.1 <= least <= 1:
            raise InputError("the least overlap must be between 0.1 and 1")
        return self._ask(name, lambda view: view.duplicates(_copies(view.index, least)))

    def report(self, name: str, lang: str | None = None) -> str:
        """One HTML page with the topics, their map and the copies."""
        from lexigraph.services.documents.report.page import write_report

        def write(view: View) -> str:
            copies = view.duplicates(_copies(view.index, LEAST_OVERLAP))
            return write_report(view.state.summary, view.topics(), copies, lang)

        return self._ask(name, write)

    def compare(self, name: str | None, pairs: Pairs, method: str = "best") -> Comparison:
        """With no collection, words are weighed by their general frequencies."""
        return self._comparing(name, method, lambda c, at: c.compare(pairs, method, at))

    def explain(self, name: str | None, pairs: Pairs, method: str = "best") -> list[Explanation]:
        """Each pair's score, with the topics, terms and passages that its texts share."""
        return self._comparing(name, method, lambda c, at: c.explain(pairs, method, at))

    def evaluate(
        self, name: str | None, pairs: Pairs, similar: Sequence[bool], methods: Sequence[str] = ()
    ) -> list[Evaluation]:
        """By default, every method that the collection, or the lack of one, allows."""
        has_topics = name is not None and self.get(name).topics > 0

        def evaluation(method: str) -> Evaluation:
            return self._comparing(
                name, method, lambda c, at: c.evaluate(pairs, similar, method, at)
            )

        return list(map(evaluation, methods or (METHODS if has_topics else ("best", "lexical"))))

    def calibrate(
        self, name: str, pairs: Pairs, similar: Sequence[bool], method: str = "best"
    ) -> Calibration:
        """Choose the method's threshold on labelled pairs, and keep it until the next build."""
        state = self._store.state(name)
        found = Comparer(self._shelf.model(state), self._settings.cache).calibrate(
            pairs, similar, method
        )
        self._store.set_thresholds(state, {method: found.threshold})
        return found

    def reset_calibration(self, name: str) -> Collection:
        self._store.set_thresholds(self._store.state(name), dict.fromkeys(METHODS))
        return self.get(name)

    def _ask(self, name: str, question: Callable[[View], Answer]) -> Answer:
        """Asks again if a change took away the files or the nodes that were being read."""
        state = self._store.state(name)
        while True:
            try:
                view = View(state, self._store, self._shelf.model(state), self._shelf.index(state))
                answer = question(view)
            except (NotFoundError, UnavailableError):
                if (now := self._store.state(name)).stamp == state.stamp:
                    raise
            else:
                if (now := self._store.state(name)).build == state.build:
                    return answer
            state = now

    def _comparing(
        self, name: str | None, method: str, action: Callable[[Comparer, float | None], Answer]
    ) -> Answer:
        cache = self._settings.cache
        if name is None:
            return action(Comparer(None, cache), None)
        return self._ask(
            name, lambda v: action(Comparer(v.model, cache), v.state.summary.thresholds.get(method))
        )


@lru_cache(maxsize=4)
def _copies(index: Index, least_overlap: float) -> dict[int, list[Match]]:
    return find_copies(index.rows(), least_overlap)


def _batch(sources: Sources, reading: ReadOptions | None) -> Batch:
    from lexigraph.services.documents.reading.folders import read_documents

    return read_documents([sources] if isinstance(sources, str | Path) else [*sources], reading)


def _check_page(limit: int, offset: int = 0) -> None:
    if limit < 1 or offset < 0:
        raise InputError("the limit must be 1 or more, and the offset 0 or more")
    limits.PAGE.check(limit, "the limit")
