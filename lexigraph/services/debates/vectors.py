"""Makes each text's features once, reusing the encodings that the graph already holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lexigraph import progress
from lexigraph.queries.graph import Graph, GraphState
from lexigraph.services.debates.store import BATCH, Entry, State, basis_of
from lexigraph.services.text.features import Features
from lexigraph.services.text.results import Method
from lexigraph.services.text.service import Texts


@dataclass(frozen=True)
class Vectors:
    """Features by text, for one language, method and version of the graph."""

    texts: Texts
    lang: str
    method: Method
    graph: GraphState
    by_text: dict[str, Features] = field(default_factory=dict)

    def suits(self, state: State) -> bool:
        made_for = (self.lang, self.method, self.graph.version)
        return made_for == (state.lang, state.method, state.graph_version)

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

    def _make(self, texts: list[str], encodings: dict[str, bytes]) -> None:
        if texts:
            known = [encodings.get(text) for text in texts]
            features = self.texts.features(texts, self.lang, self.method, known, state=self.graph)
            self.by_text.update(zip(texts, features, strict=True))


class Vectoriser:
    def __init__(self, graph: Graph, texts: Texts) -> None:
        self._graph, self.texts = graph, texts
        self._known: GraphState | None = None

    def new(self, lang: str, method: Method) -> Vectors:
        self._known = known = self._graph.state()
        return Vectors(self.texts, lang, method, known)

    def of(self, state: State, earlier: Vectors | None = None) -> Vectors:
        """Those of a debate that has a language: `earlier` itself, if it still holds."""
        assert state.lang
        if earlier and earlier.suits(state):
            return earlier
        if (known := self._known) and known.version == state.graph_version:
            return Vectors(self.texts, state.lang, state.method, known)
        return self.new(state.lang, state.method)
