"""`Lexigraph().relatedness`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.queries.graph import Graph
from lexigraph.services.exploration.results import WeightedPath
from lexigraph.services.relatedness.best import BestMeasure
from lexigraph.services.relatedness.catalogue import Catalogue
from lexigraph.services.relatedness.encodings import Encodings, SenseEncodings, WordEncodings
from lexigraph.services.relatedness.knowledge import Knowledge
from lexigraph.services.relatedness.language import likely_languages
from lexigraph.services.relatedness.links import WEIGHTS_FILE, LinkMeasure
from lexigraph.services.relatedness.measure import Measure, Pair
from lexigraph.services.relatedness.results import (
    Evidence,
    Explanation,
    LinkAttributes,
    MeasureName,
    PartOfSpeech,
    Scores,
)
from lexigraph.words import language_code

if TYPE_CHECKING:
    from lexigraph.services.exploration.service import Explorer
    from lexigraph.services.relatedness.link_training import LinkTraining

_PAIRS_AT_ONCE = 2_000  # their words' profiles are all in memory
_PATHS_SHOWN = 3
_NO_ENCODER = "the sentence encoder could not be downloaded; scored without it"
_ON_ALL_SOURCES = ("best", "network", "links")


class _Request(NamedTuple):
    measure: str
    pos: str | None = None
    source: str | None = None
    ic: str | None = None
    method: str = "best"


class Relatedness:
    """How related two words, phrases or concepts are. Thread-safe.

    `pos` keeps to the senses of one part of speech. `source` names the taxonomy, and `ic` the
    table of information content. With `method="lexical"`, `best` uses no neural model.
    """

    def __init__(self, graph: Graph, explorer: Callable[[], Explorer]) -> None:
        self._graph, self._explorer = graph, explorer
        self._models = graph.settings.home / "models"
        self._latest: Knowledge | None = None
        self._encodings = Encodings(graph.settings.cache)

    def score(
        self,
        a: str,
        b: str,
        lang: str | None = None,
        measure: str = "best",
        **options: Any,
    ) -> float | None:
        """One pair's score; None if the measure does not know a word. Options as for `scores`."""
        pair = _checked((a, b))
        _, scorer = self._measure_for(pair, lang, _Request(measure, **options))
        return scorer.scores([pair])[0]

    def scores(
        self,
        pairs: Sequence[Sequence[str]],
        lang: str,
        measure: str = "best",
        *,
        pos: str | None = None,
        source: str | None = None,
        ic: str | None = None,
        method: str = "best",
    ) -> Scores:
        """The score of each pair. It depends neither on the other pairs nor on earlier calls."""
        batches = _batches(pairs)
        scorer = self._measure(language_code(lang), _Request(measure, pos, source, ic, method))
        scores = [score for batch in batches for score in scorer.scores(batch)]
        return Scores(scores, measure, scorer.source, scorer.ic, scorer.note)

    def explain(
        self,
        a: str,
        b: str,
        lang: str | None = None,
        measure: str = "best",
        *,
        pos: str | None = None,
        source: str | None = None,
        ic: str | None = None,
        method: str = "best",
    ) -> Explanation:
        """A pair's score, with the senses, the common ancestor or the paths behind it."""
        pair = _checked((a, b))
        lang, scorer = self._measure_for(pair, lang, _Request(measure, pos, source, ic, method))
        known = scorer.profiles(pair)
        unknown = tuple(word for word in dict.fromkeys(pair) if word not in known)
        score, evidence = None, Evidence()
        if not unknown:
            profiles = known[pair[0]], known[pair[1]]
            score, evidence = scorer.compare(*profiles), scorer.evidence(*profiles)
        if measure in ("best", "network") and evidence.senses:
            evidence = replace(evidence, paths=self._paths(evidence.senses, lang))
        return Explanation(
            **vars(evidence),
            score=score,
            measure=measure,
            lang=lang,
            source=scorer.source,
            ic=scorer.ic,
            note=scorer.note,
            unknown=unknown,
        )

    def link_attributes(
        self, pairs: Sequence[Sequence[str]], lang: str
    ) -> list[LinkAttributes | None]:
        """The eight attributes behind `links`, for each pair whose words both have a page."""
        batches, scorer = _batches(pairs), self._knowledge().links(language_code(lang))
        if not isinstance(scorer, LinkMeasure):
            return [None] * len(pairs)
        found: list[LinkAttributes | None] = []
        for batch in batches:
            pages = scorer.profiles({word for pair in batch for word in pair})
            found += [
                scorer.attributes(pages[a], pages[b]) if a in pages and b in pages else None
                for a, b in batch
            ]
        return found

    def train_links(self, output: Path | None = None) -> LinkTraining:
        """Learn the weights of `links` from the imported pages, for this home or into a file."""
        from lexigraph.services.relatedness.link_training import train

        knowledge = self._knowledge()
        file = output or self._graph.settings.folder("models") / WEIGHTS_FILE
        return train(knowledge.catalogue, knowledge.pages, file)

    def _knowledge(self) -> Knowledge:
        state, latest = self._graph.state(), self._latest
        if latest is None or latest.catalogue.state.version != state.version or latest.is_full:
            latest = self._latest = Knowledge(Catalogue(self._graph, state), self._models)
        return latest

    def _measure_for(
        self, pair: Pair, lang: str | None, request: _Request
    ) -> tuple[str, Measure[Any]]:
        """With no language, the likeliest in which the measure knows both words."""
        codes = [language_code(lang)] if lang else likely_languages(pair, self._knowledge())
        for code in codes if len(codes) > 1 else ():
            scorer = self._measure(code, request)
            if scorer.profiles(pair).keys() >= set(pair):
                return code, scorer
        return codes[0], self._measure(codes[0], request)

    def _measure(self, lang: str, request: _Request) -> Measure[Any]:
        _check(request)
        knowledge = self._knowledge()
        measure, pos, source, ic, method = request
        match measure:
            case "best":
                return self._best(knowledge, lang, pos, wants_encoder=method == "best")
            case "network":
                return knowledge.network(lang, pos)
            case "dbpedia-wup":
                return knowledge.types(lang, source)
            case "links":
                return knowledge.links(lang)
            case "esa":
                return knowledge.esa(lang, source)
        return knowledge.on_taxonomy(measure, lang, pos, source, ic)

    def _best(
        self, knowledge: Knowledge, lang: str, pos: str | None, wants_encoder: bool
    ) -> BestMeasure:
        has_encoder = wants_encoder and self._encodings.is_available
        wordnets = knowledge.catalogue.of_format("wordnet", lang=lang)
        signals = {
            "network": knowledge.network(lang, pos),
            "glosses": knowledge.esa_on(wordnets, lang),
            "esa": knowledge.esa(lang, None),
            "links": knowledge.links(lang),
        }
        note = signals["network"].note
        signals = {name: signal for name, signal in signals.items() if not signal.note}
        if has_encoder:
            signals["encoder"] = WordEncodings(self._encodings, knowledge.vocabulary(lang), pos)
            signals["definitions"] = SenseEncodings(
                self._encodings, knowledge.vocabulary(lang), pos
            )
        best = BestMeasure(signals)
        best.note = note or (_NO_ENCODER if wants_encoder and not has_encoder else None)
        return best

    def _paths(self, ends: Sequence[str], lang: str) -> tuple[WeightedPath, ...]:
        try:
            return tuple(self._explorer().paths(ends[0], ends[1], lang, limit=_PATHS_SHOWN))
        except NotFoundError:
            return ()


def _check(request: _Request) -> None:
    for value, what, choices in (
        (request.measure, "measure", get_args(MeasureName)),
        (request.pos or "n", "part of speech", get_args(PartOfSpeech)),
        (request.method, "method of relatedness", ("best", "lexical")),
    ):
        if value not in choices:
            raise InputError(f"{value[:40]!r} is not a {what}; choose from {', '.join(choices)}")
    if request.source and request.measure in _ON_ALL_SOURCES:
        raise InputError(f"{request.measure} uses every source; a taxonomy measure takes one")


def _batches(pairs: Sequence[Sequence[str]]) -> list[list[Pair]]:
    limits.PAIRS.check(len(pairs), "the number of pairs")
    checked = list(map(_checked, pairs))
    return [checked[n : n + _PAIRS_AT_ONCE] for n in range(0, len(checked), _PAIRS_AT_ONCE)]


def _checked(pair: Sequence[str]) -> Pair:
    if isinstance(pair, str) or [isinstance(word, str) for word in pair] != [True, True]:
        raise InputError("a pair is two words or phrases")
    a, b = pair
    limits.TEXT.check(max(len(a), len(b)), "a text")
    return " ".join(a.split()), " ".join(b.split())
