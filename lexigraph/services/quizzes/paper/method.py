"""The paper's ranker at work, and the rankings that it learns from and is evaluated on."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from lexigraph import progress
from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.paper import svm
from lexigraph.services.quizzes.paper.annotation import Annotation, Annotator, from_options, unlike
from lexigraph.services.quizzes.paper.measures import CRITERIA, Measures
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example
from lexigraph.services.quizzes.ranking.views import Floats

SUBSETS, TASKS = ("entities", "chunks"), ("document", "options")
CORPUS = 150  # questions in a subset; the paper's have 103 and 151
_MOST_CANDIDATES = 1_000  # from one source
Weights = Mapping[str, Floats]  # by task and subset, as `document.entities`


class Trial(NamedTuple):
    """A question's distractors, then its non-distractors."""

    question: Question
    candidates: list[Annotation]
    answer: Annotation
    wanted: int


def parse_weights(tensors: Mapping[str, Floats]) -> Weights:
    names = (f"{task}.{subset}" for task in TASKS for subset in SUBSETS)
    return {name: tensors[name].reshape(len(CRITERIA)) for name in names}


class PaperMethod:
    """For one language and one version of the graph."""

    def __init__(self, linking: Linking) -> None:
        self._annotator, self._measures = Annotator(linking), Measures(linking)

    def scores(
        self, question: Question, candidates: Sequence[str], weights: Weights
    ) -> list[float]:
        """From 0 to 1. A candidate that means the same as the answer has 0."""
        found = self._annotator.annotate([question.answer, *candidates], question.document)
        answer, others = found[question.answer], [found[text] for text in candidates]
        scores = self._scores(question, answer, others, weights, "options")
        return [s * (not answer.means_the_same(o)) for s, o in zip(scores, others, strict=True)]

    def suggestions(
        self, question: Question, bank_options: Sequence[str], weights: Weights
    ) -> list[Suggestion]:
        """The document's candidates, then the bank's: the two rankers' scores do not compare."""
        annotate, document = self._annotator.annotate, question.document
        options = list(annotate(question.options, document).values())
        answer, found = options[0], []
        sources = {
            "document": self._annotator.from_document(answer, document, _MOST_CANDIDATES),
            "options": from_options(answer, annotate(bank_options, document).values()),
        }
        for task, offered in sources.items():
            candidates = unlike(offered, options)
            scores = self._scores(question, answer, candidates, weights, task)
            for score, each in sorted(zip(scores, candidates, strict=True), key=lambda s: -s[0]):
                kind = "a name" if each.is_name else f"a chunk of type {each.chunk}"
                found.append(
                    Suggestion(
                        each.text, round(0.5 + score / 2, 6), f"{kind} in the document", "document"
                    )
                    if task == "document"
                    else Suggestion(
                        each.text, round(score / 2, 6), f"{kind} in another question", "bank"
                    )
                )
        return found

    def trials(self, questions: Sequence[Question]) -> dict[tuple[str, str], list[Trial]]:
        """By task and subset, for a sample of the questions whose answer is a name or a chunk."""
        trials: dict[tuple[str, str], list[Trial]] = {}
        for subset, corpus in self._corpora(questions).items():
            everything = [each for _, options in corpus for each in options]
            for question, options in corpus:
                answer, document = options[0], question.document
                distractors = [each for each in options if each.text in question.distractors]
                sources = {"options": from_options(answer, everything)}
                if document:
                    sources["document"] = self._annotator.from_document(
                        answer, document, _MOST_CANDIDATES
                    )
                for task, offered in sources.items():
                    if others := unlike(offered, options):
                        trial = Trial(question, distractors + others, answer, len(distractors))
                        trials.setdefault((task, subset), []).append(trial)
        return {(t, s): trials[t, s] for t in TASKS for s in SUBSETS if (t, s) in trials}

    def examples(self, trials: Sequence[Trial], task: str) -> Iterator[Example]:
        with progress.step("Measuring the candidates", len(trials)) as advance:
            for question, candidates, answer, wanted in trials:
                features = self._features(question, answer, candidates, task)
                yield Example(features, np.arange(len(candidates)) < wanted)
                advance(1)

    def _corpora(
        self, questions: Sequence[Question]
    ) -> dict[str, list[tuple[Question, list[Annotation]]]]:
        corpora: dict[str, list[tuple[Question, list[Annotation]]]] = {name: [] for name in SUBSETS}
        for question in random.Random(0).sample(questions, min(len(questions), 10 * CORPUS)):
            found = self._annotator.annotate([question.answer], question.document)
            if (subset := found[question.answer].subset) and len(corpora[subset]) < CORPUS:
                options = self._annotator.annotate(question.options, question.document)
                corpora[subset].append((question, list(options.values())))
            if min(map(len, corpora.values())) == CORPUS:
                break
        return corpora

    def _scores(
        self,
        question: Question,
        answer: Annotation,
        candidates: Sequence[Annotation],
        weights: Weights,
        task: str,
    ) -> list[float]:
        features = self._features(question, answer, candidates, task)
        margins = svm.scores(features, weights[f"{task}.{answer.subset or 'chunks'}"])
        return list(expit(margins.astype(np.float64) - 2).tolist())

    def _features(
        self, question: Question, answer: Annotation, candidates: Sequence[Annotation], task: str
    ) -> Floats:
        # Presence in the document is a criterion only for candidates from other questions.
        document = question.document if task == "options" else ""
        return self._measures.features(answer, candidates, document)
