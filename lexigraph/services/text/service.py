"""Vectors, similarity and explanations of texts."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import replace

from lexigraph import limits
from lexigraph.queries.graph import Graph, GraphState
from lexigraph.services.text import explanations, languages
from lexigraph.services.text.analysis import Analyser
from lexigraph.services.text.comparison import Comparison
from lexigraph.services.text.encoder import shared_encoder
from lexigraph.services.text.encoder_files import model_folder
from lexigraph.services.text.features import Features, lexical_features, tidy
from lexigraph.services.text.lexicon import Lexicon, Lexicons
from lexigraph.services.text.network import Network
from lexigraph.services.text.paper import Stages, paper_vector
from lexigraph.services.text.results import Explanation, Method, Vector, WeightedTerm, method_named
from lexigraph.services.text.senses import choose_senses
from lexigraph.settings import Settings
from lexigraph.words import language_code

__all__ = ["Features", "Texts"]

_PAIRS_AT_ONCE = 100
_IMPORTS = {"en": "lexigraph import wordnet", "fr": "lexigraph import jeuxdemots"}

log = logging.getLogger(__name__)


class Texts:
    """Compares texts by the method `best`, `lexical` or `paper`. Thread-safe."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph = graph
        self._lexicons = Lexicons(graph)
        self._cache = settings.cache
        self._encoder = shared_encoder(settings.cache)
        self._warned: set[str] = set()
        self._warning = threading.Lock()

    def detect_language(self, texts: Iterable[str]) -> str:
        return languages.detect_language(texts)

    def vector(
        self,
        text: str,
        lang: str | None = None,
        method: Method = "best",
        stages: Stages | None = None,
    ) -> Vector:
        """A text's weighted terms, and its words' senses. Only `paper` adds the network's terms."""
        text, stages = _checked(text), stages or Stages()
        lexicon = self.lexicon(self._language(lang, [text]))
        if method_named(method) == "paper":
            return paper_vector(text, lexicon, stages)
        analyser = Analyser(lexicon, stages.compounds, stages.stop_words, stages.lemmas)
        terms = sorted(lexical_features([text], analyser)[0].terms.items(), key=lambda t: -t[1])
        encoder = self._encoder if method == "best" else None
        senses = (
            choose_senses(text, analyser.terms(text), lexicon, encoder) if stages.senses else ()
        )
        return Vector(tuple(WeightedTerm(term, weight) for term, weight in terms), senses)

    def similarity(
        self, pairs: Sequence[Sequence[str]], lang: str | None = None, method: Method = "best"
    ) -> list[float]:
        """From 0 to 1 for each pair. With no `lang`, each pair's own is detected."""
        limits.PAIRS.check(len(pairs), "the number of pairs")
        method, state = method_named(method), self._graph.state()
        by_language: dict[str, dict[int, list[str]]] = {}
        for place, (a, b) in enumerate(pairs):
            pair = sorted((_checked(a), _checked(b)))
            by_language.setdefault(self._language(lang, pair), {})[place] = pair
        scores: dict[int, float] = {}
        for code, group in by_language.items():
            found = self._scores(list(group.values()), self.lexicon(code, state), method)
            scores.update(zip(group, found, strict=True))
        return [scores[place] for place in range(len(pairs))]

    def explain(
        self, a: str, b: str, lang: str | None = None, method: Method = "best"
    ) -> Explanation:
        """Why two texts have the score that `similarity` gives them."""
        pair, method = [_checked(a), _checked(b)], method_named(method)
        network = Network(self.lexicon(self._language(lang, sorted(pair))))
        first, second = self.features(
            pair, network.lexicon.lang, method, state=network.lexicon.state
        )
        reasons = Comparison([first, second], network, method, in_debate=False).reasons(0, 1)
        if pair[0] == pair[1]:
            reasons = reasons.of_copies()
        return explanations.explain(first, second, reasons, network)

    def features(
        self,
        texts: Sequence[str],
        lang: str,
        method: Method,
        encodings: Sequence[bytes | None] | None = None,
        *,
        stop_words: Set[str] = frozenset(),
        state: GraphState | None = None,
    ) -> list[Features]:
        """What comparing each text needs.

        `encodings` hands back those of earlier features. `stop_words` are a debate's own, as
        look-up keys. A `state` that was just read saves a round trip.
        """
        texts = [_checked(text) for text in texts]
        known = {
            t: e for t, e in zip(texts, encodings or (), strict=False) if e and method == "best"
        }
        distinct = list(dict.fromkeys(texts))
        missing = [text for text in distinct if text and text not in known and method == "best"]
        wait_for_encodings = self._encoder.start(missing)
        lexicon = self.lexicon(lang, state)
        if method == "paper":
            made = [_paper_features(text, lexicon, stop_words) for text in distinct]
        else:
            made = lexical_features(distinct, Analyser(lexicon, extra_stop_words=stop_words))
        if missing:  # the graph can answer while the encoder works
            lexicon.synonyms(name for each in made for name in each.terms)
        known.update(zip(missing, wait_for_encodings(), strict=True))
        by_text = {each.text: replace(each, encoding=known.get(each.text)) for each in made}
        return [by_text[text] for text in texts]

    def start_encoding(self, texts: Sequence[str]) -> Callable[[], list[bytes]]:
        """Begin on the `Features.encoding` of texts that are not blank. The result waits for it."""
        return self._encoder.start([_checked(text) for text in texts])

    def warm_up(self) -> None:
        """Load what a first request would wait for. It downloads nothing."""
        method: Method = "best" if model_folder(self._cache).is_dir() else "lexical"
        for lang in _IMPORTS.keys() & self._graph.state().languages:
            self.explain("Lexigraph", "Neo4j Browser", lang, method)

    def lexicon(self, lang: str, state: GraphState | None = None) -> Lexicon:
        """What the graph now knows of a language. If that is nothing, the user is told once."""
        lexicon = self._lexicons.current(lang, state)
        with self._warning:
            if not lexicon.has_network and lang not in self._warned:
                self._warned.add(lang)
                command = _IMPORTS.get(lang, f"lexigraph import relations FILE --lang {lang}")
                log.warning("no lexical network for %s, going on without; run `%s`", lang, command)
        return lexicon

    def _language(self, lang: str | None, texts: Sequence[str]) -> str:
        return language_code(lang) if lang else self.detect_language(texts)

    def _scores(self, pairs: list[list[str]], lexicon: Lexicon, method: Method) -> Iterable[float]:
        texts = [text for pair in pairs for text in pair]
        features = self.features(texts, lexicon.lang, method, state=lexicon.state)
        network = Network(lexicon)
        for start in range(0, len(features), 2 * _PAIRS_AT_ONCE):
            some = features[start : start + 2 * _PAIRS_AT_ONCE]
            scores = Comparison(some, network, method, in_debate=False).scores
            for i in range(0, len(some), 2):
                score = 1.0 if some[i].text == some[i + 1].text else float(scores[i, i + 1])
                yield round(score, explanations.DECIMALS)


def _checked(text: str) -> str:
    limits.TEXT.check(len(text), "a text")
    return tidy(text)


def _paper_features(text: str, lexicon: Lexicon, stop_words: Set[str]) -> Features:
    vector = paper_vector(text, lexicon, Stages(), stop_words)
    terms = {t.term: t.weight for t in vector.terms if t.weight > 0}
    return Features(text, terms)
