"""From questions to trees, with the base install alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lexigraph import limits
from lexigraph.services.parsing.decoding.beam import good_trees
from lexigraph.services.parsing.decoding.graph import Graph, Scores, bounds, candidate_graph
from lexigraph.services.parsing.decoding.search import best_tree
from lexigraph.services.parsing.model import saving
from lexigraph.services.parsing.model.features import Describer, Features, stacked
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.network import mean_scores
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.text.encoder import SentenceEncoder, shared_encoder
from lexigraph.services.text.encoder_files import ENGLISH, MULTILINGUAL

_ENGLISH_LAYERS, _OTHER_LAYERS = 4, 8


@dataclass(frozen=True)
class Parse:
    tree: Tree | None  # its anchors are places in `words`
    words: tuple[str, ...]
    confidence: float = 0.0
    understood: bool = False
    unknown: tuple[str, ...] = ()


def word_encoder(cache: Path, english: bool) -> SentenceEncoder:
    model = (
        ENGLISH._replace(layers=_ENGLISH_LAYERS)
        if english
        else MULTILINGUAL._replace(layers=_OTHER_LAYERS)
    )
    return shared_encoder(cache, model)


class Parser:
    """Thread-safe."""

    def __init__(self, trained: saving.Trained, cache: Path) -> None:
        self._trained, self._encoder = trained, word_encoder(cache, trained.english)
        self.reader, self.labels = trained.reader, trained.network.labels
        self._describer = Describer(self.reader, self.labels)
        self.grammar = self.labels.grammar
        self.method = "paper" if trained.network.shape.plain else "best"

    def parse(self, questions: Sequence[str], names: Lookup | None = None) -> list[Parse]:
        return [self._parse(words) for words in self.reader.read(questions, names)]

    def features(self, words: Sequence[Word]) -> Features:
        return self._describer.describe(words, self._encoder.word_states([w.key for w in words]))

    def scores(self, features: Features) -> Scores:
        return mean_scores(self._trained.network.parts(*stacked([features])), self.labels)

    def _parse(self, words: list[Word]) -> Parse:
        texts = tuple(word.text for word in words)
        if not words:
            return Parse(None, texts)
        limits.QUESTION_WORDS.check(len(words), "the question")
        graph = candidate_graph(self.scores(self.features(words)), self.labels.typing.valencies, 64)
        limit = bounds(graph)
        nodes = best_tree(graph, limit).nodes or [
            n for n in good_trees(graph, limit, 16, 30).nodes[0, 0] if n >= 0
        ]
        return Parse(self._tree(graph, nodes, words), texts, 1.0, True)

    def _tree(self, graph: Graph, nodes: list[int], words: Sequence[Word]) -> Tree:
        anchors = graph.positions[0, nodes] // self._trained.network.shape.copies
        labels = self.labels.typing.labels[graph.labels[0, nodes]]
        return self.labels.tree(zip(anchors.tolist(), labels.tolist(), strict=True), words)


def load(folder: Path, cache: Path) -> Parser:
    return Parser(saving.read(folder), cache)
