"""From a question's candidates to the few that are offered."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.linking.choice import stems
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.encodings import project
from lexigraph.services.quizzes.ranking.features import listed, pair_features
from lexigraph.services.quizzes.ranking.network import Network
from lexigraph.services.quizzes.ranking.pool import Asked, Pool
from lexigraph.services.quizzes.ranking.views import Floats, rarity
from lexigraph.services.quizzes.suggesting.candidates import Candidate, Gathering, Sources
from lexigraph.services.quizzes.suggesting.precedents import family_key
from lexigraph.services.quizzes.suggesting.relatives import CLOSENESS
from lexigraph.words import WORD

Passing = Callable[[Question, Sequence[str]], list[str]]
SHORTLIST = 24
_EVIDENCE = (*CLOSENESS, "graph", "chosen", "encoder", "document", "variation", "asked")
_CHECKED_AT_ONCE = 6


class Gathered(NamedTuple):
    """Candidates, with the features that need no look-up in the graph."""

    question: Question
    sources: Sources
    candidates: list[Candidate]
    features: Floats

    def shortlist(self, first: Network, count: int = SHORTLIST) -> tuple[list[Candidate], Floats]:
        """The likeliest, with all their features."""
        scores = first.scores(self.features)
        places = np.argsort(-scores, kind="stable")[:count]
        kept, question = [self.candidates[n] for n in places], self.question
        pool = Pool([question.answer, *(each.text for each in kept)], self.sources.means)
        asked = Asked(pool, 0, question.stem, question.document)
        own = range(1, len(kept) + 1)
        # A candidate that is like the other good ones is of the right kind.
        belief = np.exp(scores[places] - scores.max()) * (1 - np.eye(len(kept))) + 1e-6
        support = (pool.compare(own)[:, :, 1:] * belief).sum(axis=2) / belief.sum(axis=1)
        columns = [self.features[places], pair_features(asked, own), support.T]
        return kept, np.hstack(columns, dtype=np.float32)


def gather(question: Question, sources: Sources, is_blind: bool = False) -> Gathered:
    gathering = Gathering(question, sources, is_blind)
    candidates = gathering.candidates()
    if not candidates:
        return Gathered(question, sources, [], np.zeros((0, 0), np.float32))
    columns = [
        np.array([[each.evidence.get(name, 0) for name in _EVIDENCE] for each in candidates]),
        _recalled(gathering, candidates),
        _spelling(gathering, candidates),
        _encoded(question, sources, candidates),
        listed(_words(question.answer), [_words(each.text) for each in candidates], sources.means),
    ]
    return Gathered(question, sources, candidates, np.hstack(columns, dtype=np.float32))


def ranked(gathered: Gathered, first: Network, second: Network, limit: int) -> list[Suggestion]:
    if not gathered.candidates:
        return []
    kept, features = gathered.shortlist(first, max(SHORTLIST, 3 * limit))
    scores = expit(second.scores(features)).tolist()
    suggestions = [
        Suggestion(each.text, round(score, 6), each.reason, each.origin)
        for each, score in zip(kept, scores, strict=True)
    ]
    return sorted(suggestions, key=lambda each: (-each.score, each.option))


def pick(
    question: Question, suggestions: Sequence[Suggestion], passing: Passing, limit: int
) -> list[Suggestion]:
    """Each is checked beside those before it, so that they can all be accepted together."""
    picked: list[Suggestion] = []
    waiting = list(suggestions)
    while waiting and len(picked) < limit:
        batch, waiting = waiting[:_CHECKED_AT_ONCE], waiting[_CHECKED_AT_ONCE:]
        passed = set(passing(question, [each.option for each in batch]))
        if sound := [each for each in batch if each.option in passed]:
            picked.append(sound[0])
            question = replace(question, distractors=(*question.distractors, sound[0].option))
            waiting = sound[1:] + waiting
    return picked


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower()) or [""]


def _recalled(gathering: Gathering, candidates: Sequence[Candidate]) -> Floats:
    precedents, recalled = gathering.sources.precedents, gathering.recalled
    seen = recalled.beside[family_key(gathering.question.answer)]
    size = sum(len(each.questions) for each in precedents)
    rows = []
    for key in (family_key(each.text) for each in candidates):
        count = sum(each.count(key, gathering.question) for each in precedents)
        beside = recalled.beside[key]
        shares = [beside / (seen + 1), beside / (count + 1), *(each[key] for each in recalled)]
        rows.append([*shares, count, seen, size / 1000])
    return np.asarray(np.log1p(3 * np.array(rows, np.float32).clip(0)))


def _spelling(gathering: Gathering, candidates: Sequence[Candidate]) -> Floats:
    question, answer = gathering.question, gathering.answer
    lang, asked = gathering.sources.means.profiles.linking.lang, stems(question.stem)

    def measures(text: str) -> tuple[float, float, float]:
        words = _words(text)
        return (
            max(rarity(word, lang) for word in words),
            math.log(len(words)),
            math.log1p(len(text)),
        )

    own = np.array([measures(each.text) for each in candidates])
    theirs, key, known = (
        np.array(measures(answer.text)),
        family_key(answer.text),
        stems(answer.text),
    )
    overlaps = [
        [
            bool(stems(each.text) & asked),
            bool(stems(each.text) & known),
            key in (other := family_key(each.text)) or other in key,
            key[:4] == other[:4],
            key[-3:] == other[-3:],
            answer.text[-2:] == each.text[-2:],
        ]
        for each in candidates
    ]
    kind = [*theirs, answer.is_name, answer.is_whole, answer.chunk == "NP", answer.chunk == "ADJP"]
    columns = [own, np.abs(own - theirs), overlaps, np.tile(kind, (len(candidates), 1))]
    return np.hstack(columns, dtype=np.float32)


def _encoded(question: Question, sources: Sources, candidates: Sequence[Candidate]) -> Floats:
    """Cosines with the answer, the stem and the nearest candidates; then of their kinds."""
    columns = np.zeros((len(candidates), 10), np.float32)
    encodings, projection = sources.means.encodings, sources.means.projection
    if encodings:
        texts = [question.answer, question.stem[:2000], *(each.text for each in candidates)]
        rows = encodings.rows(texts)
        for start, space in enumerate(
            [rows] + ([] if projection is None else [project(rows, projection)])
        ):
            near, asked = space[:2] @ space[2:].T
            centre = space[2:][np.argsort(-near, kind="stable")[:10]].mean(axis=0)
            values = [
                near,
                near - near.max(),
                asked,
                asked - space[0] @ space[1],
                space[2:] @ centre,
            ]
            columns[:, 5 * start : 5 * start + 5] = np.transpose(values)
    return columns
