"""The paper's criteria (section 3). Seven are measures of the relatedness service."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.services.quizzes.linking.concepts import bare
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.paper.annotation import Annotation
from lexigraph.services.quizzes.ranking.pool import passage
from lexigraph.services.quizzes.ranking.views import Floats
from lexigraph.services.relatedness.measure import Measure

MEASURES = ("entity-type", "dbpedia-wup", "gloss", "lch", "jcn", "lin", "links", "esa")
CRITERIA = (*MEASURES, "in-document")
_CACHED = 20_000
Names = Callable[[Annotation], Sequence[str]]


class _Criterion:
    """A measure's maximum over what two options stand for; 0 where it knows either not."""

    def __init__(self, measure: Measure[Any], names: Names) -> None:
        self._measure, self._names = measure, names
        self._profiles = BatchCache(measure.profiles, _CACHED).get

    def scores(self, answer: Annotation, candidates: Sequence[Annotation]) -> list[float]:
        if not (own := list(self._profiles(self._names(answer)).values())):
            return [0.0] * len(candidates)
        known = self._profiles(name for each in candidates for name in self._names(each))
        compare, scores = self._measure.compare, []
        for each in candidates:
            theirs = [known[name] for name in self._names(each) if name in known]
            scores.append(max((compare(*pair) or 0.0 for pair in product(own, theirs)), default=0))
        return scores


class Measures:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        knowledge, lang = linking.knowledge, linking.lang
        self._criteria = [
            _Criterion(knowledge.types(lang, None), _entities),
            *(
                _Criterion(knowledge.on_taxonomy(name, lang, None, None, None), _words)
                for name in ("gloss", "lch", "jcn", "lin")
            ),
            _Criterion(knowledge.links(lang), _entities),
            _Criterion(knowledge.esa(lang, None), lambda option: [bare(option.text)]),
        ]

    def features(
        self, answer: Annotation, candidates: Sequence[Annotation], document: str
    ) -> Floats:
        """A row of `CRITERIA` for each candidate."""
        text = passage(document)
        columns = [
            [
                bool(each.entity_type and each.entity_type == answer.entity_type)
                for each in candidates
            ],
            *(criterion.scores(answer, candidates) for criterion in self._criteria),
            [text.has_words(each.key) for each in candidates],
        ]
        return np.array(columns, np.float32).T


def _entities(option: Annotation) -> Sequence[str]:
    return option.entities


def _words(option: Annotation) -> Sequence[str]:
    return [bare(option.text)] if option.senses else []
