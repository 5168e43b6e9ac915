"""From questions to trees, with the base install alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexigraph import limits
from lexigraph.services.parsing.decoding.decoders import (
    Decoded,
    decode,
    decode_as_published,
    rivals,
)
from lexigraph.services.parsing.decoding.graph import Graph, Scores
from lexigraph.services.parsing.model import saving
from lexigraph.services.parsing.model.confidence import (
    UNDERSTOOD,
    Meanings,
    Stranger,
    confidence,
    role,
)
from lexigraph.services.parsing.model.features import CUE, Describer, Features, stacked
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.network import mean_scores
from lexigraph.services.parsing.model.opposites import unlearnt_opposites
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.text.encoder import SentenceEncoder, shared_encoder
from lexigraph.services.text.encoder_files import ENGLISH, MULTILINGUAL

_ENGLISH, _MULTILINGUAL = ENGLISH._replace(layers=4), MULTILINGUAL._replace(layers=8)


@dataclass(frozen=True)
class Parse:
    tree: Tree | None  # its anchors are places in `words`
    words: tuple[str, ...]
    confidence: float = 0.0
    understood: bool = False
    unknown: tuple[str, ...] = ()  # the words that are like none of the training


def word_encoder(cache: Path, english: bool) -> SentenceEncoder:
    return shared_encoder(cache, _ENGLISH if english else _MULTILINGUAL)


def features_of(describer: Describer, encoder: SentenceEncoder, words: Sequence[Word]) -> Features:
    return describer.describe(words, encoder.word_states([word.key for word in words]))


class Parser:
    """Thread-safe."""

    def __init__(self, trained: saving.Trained, cache: Path) -> None:
        self._network, self._projective = trained.network, trained.projective
        self.reader, self.labels = trained.reader, trained.network.labels
        self.grammar = self.labels.grammar
        self.method = "paper" if trained.network.shape.plain else "best"
        self._encoder = word_encoder(cache, trained.english)
        self._describer = Describer(self.reader, self.labels)
        self._meanings = Meanings(trained.meanings)
        self._opposites = unlearnt_opposites(self.reader.vocabulary)

    def parse(self, questions: Sequence[str], names: Lookup | None = None) -> list[Parse]:
        """Every tree is well typed. `names` need not be those of the training."""
        return [self._parse(words) for words in self.reader.read(questions, names)]

    def features(self, words: Sequence[Word]) -> Features:
        return features_of(self._describer, self._encoder, words)

    def scores(self, features: Features) -> Scores:
        return mean_scores(self._network.parts(*stacked([features])), self.labels)

    def _parse(self, words: list[Word]) -> Parse:
        texts = tuple(word.text for word in words)
        if not words:
            return Parse(None, texts)
        limits.QUESTION_WORDS.check(len(words), "the question")
        features, valencies = self.features(words), self.labels.typing.valencies
        scores = self.scores(features)
        if self.method == "paper":
            decoded = decode_as_published(scores, valencies, self._projective)
        else:
            decoded = decode(scores, valencies)
        if not decoded.nodes:
            return Parse(None, texts)
        tree = self._tree(decoded.graph, decoded.nodes, words)
        strangers = self._strangers(tree, words, features)
        odd = [stranger.place for stranger in strangers if not stranger.is_familiar]
        gain = self._score_as_names(odd, words, features) - decoded.score if odd else 0
        sure = confidence(*self._contest(tree, decoded, words), strangers, gain)
        unknown = (
            texts[each.place] for each in strangers if each.place in odd and not each.is_ignored
        )
        return Parse(tree, texts, sure, sure >= UNDERSTOOD, tuple(dict.fromkeys(unknown)))

    def _tree(self, graph: Graph, nodes: list[int], words: Sequence[Word]) -> Tree:
        anchors = graph.positions[0, nodes] // self._network.shape.copies
        labels = self.labels.typing.labels[graph.labels[0, nodes]]
        return self.labels.tree(zip(anchors.tolist(), labels.tolist(), strict=True), words)

    def _contest(
        self, tree: Tree, decoded: Decoded, words: Sequence[Word]
    ) -> tuple[list[float], list[float]]:
        """The scores of good trees that write the same program, and of those that do not."""
        same, others = [decoded.score], []
        for score, nodes in rivals(decoded.graph):
            if self._tree(decoded.graph, nodes, words) != tree:
                others.append(score)
            elif nodes != decoded.nodes:
                same.append(score)
        return same, others

    def _strangers(self, tree: Tree, words: Sequence[Word], features: Features) -> list[Stranger]:
        nodes = [(node.anchor, node) for node in tree.walk() if node.anchor is not None]
        anchors, used = {place for place, _ in nodes}, {node.predicate for _, node in nodes}
        strangers = []
        for place in np.flatnonzero(features.words == 0).tolist():
            constants, cues = words[place].constants, features.hints[place, :, CUE].nonzero()[0]
            cued = {self.labels.labels[label].predicate.name for label in cues}
            if cued & used or any(node in constants for _, node in nodes):
                continue
            is_name = any(each.predicate not in self.reader.everyday for each in constants)
            ignored = is_name or (bool(cued) and place not in anchors)
            closeness = float(self._meanings.closeness(features.states[place]).max(initial=0))
            if words[place].key in self._opposites:
                closeness = -1.0
            strangers.append(Stranger(place, closeness, role(place, anchors), ignored))
        return strangers

    def _score_as_names(
        self, places: list[int], words: Sequence[Word], features: Features
    ) -> float:
        """The best score if these words were entities, as in "the capital of Narnia"."""
        kinds = tuple(
            Tree(each.predicate.name) for each in self.labels if each.is_name and each.seen
        )
        supposed = [w._replace(constants=kinds) if n in places else w for n, w in enumerate(words)]
        scores = self.scores(self._describer.describe(supposed, features.states))
        return decode(scores, self.labels.typing.valencies, quickly=True).score


def load(folder: Path, cache: Path) -> Parser:
    return Parser(saving.read(folder), cache)
