"""Makes each text's features once, reusing the encodings that the graph already holds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from lexigraph import progress
from lexigraph.queries.graph import Graph, GraphState
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.store import BATCH
from lexigraph.services.debates.stored import Entry, State, basis_of
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method
from lexigraph.services.text.service import Texts
from lexigraph.words import lookup_key

ANY_LANGUAGE = "en"  # for a debate that has no language yet, and so no contribution


@dataclass(frozen=True)
class Vectors:
    """Features by text, for one language, method, stop list and version of the graph."""

    texts: Texts
    lang: str
    method: Method
    graph: GraphState
    stop_words: Sequence[str] = ()
    stop_keys: frozenset[str] = frozenset()
    by_text: dict[str, Features] = field(default_factory=dict)

    def suits(self, state: State) -> bool:
        made_for = basis_of(self.lang, self.method), list(self.stop_words), self.graph.version
        return made_for == state.recipe

    def make(self, texts: Iterable[str], stored: Iterable[Entry] = ()) -> None:
        missing = [text for text in dict.fromkeys(texts) if text not in self.by_text]
        basis = basis_of(self.lang, self.method)
        encodings = {e.text: e.encoding for e in stored if e.encoding and e.basis == basis}
        if len(missing) <= BATCH:
            self._make(missing, encodings)
            return
        with progress.step("Analysing contributions", len(missing)) as advance:
            for start in range(0, len(missing), BATCH):
                self._make(batch := missing[start : start + BATCH], encodings)
                advance(len(batch))

    def begin(self, texts: Sequence[str]) -> tuple[list[Features], Callable[[], list[bytes]]]:
        """For `best`: the texts' terms at once, and a call that waits for their encodings too."""
        wait = self.texts.start_encoding(texts)
        terms = self.texts.features(
            texts, self.lang, "lexical", stop_words=self.stop_keys, state=self.graph
        )

        def finish() -> list[bytes]:
            self.read_synonyms(terms)
            encodings = wait()
            for text, features, encoding in zip(texts, terms, encodings, strict=True):
                self.by_text.setdefault(text, replace(features, encoding=encoding))
            return encodings

        return terms, finish

    def read_synonyms(self, queries: Iterable[Features]) -> None:
        """Ranking needs them: here in one round trip, or there in one for each text."""
        if self.method != "paper":
            names = (name for query in queries for name in query.terms)
            self.texts.lexicon(self.lang, self.graph).synonyms(names)

    def _make(self, texts: list[str], encodings: dict[str, bytes]) -> None:
        if texts:
            known = [encodings.get(text) for text in texts]
            features = self.texts.features(
                texts, self.lang, self.method, known, stop_words=self.stop_keys, state=self.graph
            )
            self.by_text.update(zip(texts, features, strict=True))


class Vectoriser:
    def __init__(self, graph: Graph, texts: Texts) -> None:
        self._graph, self.texts = graph, texts
        self._known: GraphState | None = None
        self._stop_keys = lru_cache(32)(self._find_stop_keys)

    def new(self, lang: str, method: Method, stop_words: Sequence[str] = ()) -> Vectors:
        self._known = known = self._graph.state()
        return self._vectors(lang, method, stop_words, known)

    def of(self, state: State, earlier: Vectors | None = None) -> Vectors:
        """Those of a debate that has a language: `earlier` itself, if it still holds."""
        assert state.lang
        if earlier and earlier.suits(state):
            return earlier
        if (known := self._known) and known.version == state.graph_version:
            return self._vectors(state.lang, state.method, state.stop_words, known)
        return self.new(state.lang, state.method, state.stop_words)

    def index(self, state: State) -> DebateIndex:
        return DebateIndex(self.texts, state.lang or ANY_LANGUAGE, state.method)

    def _vectors(
        self, lang: str, method: Method, stop_words: Sequence[str], graph: GraphState
    ) -> Vectors:
        keys = self._stop_keys(tuple(stop_words), lang, graph.version)
        return Vectors(self.texts, lang, method, graph, stop_words, keys)

    def _find_stop_keys(self, words: tuple[str, ...], lang: str, version: str) -> frozenset[str]:
        """The words and their lemmas: stopping `phones` stops `phone` too."""
        keys = set(map(lookup_key, words))
        if single := sorted(key for key in keys if " " not in key):
            for found in self.texts.features(single, lang, "lexical"):
                keys.update(map(lookup_key, found.terms))
        return frozenset(keys)
