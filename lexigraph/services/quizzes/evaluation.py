"""How often the authors' own distractors come first, by the paper's measure (its section 5.2)."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexigraph import progress
from lexigraph.services.quizzes.distractor_results import Row, Suggestion
from lexigraph.services.quizzes.paper import svm
from lexigraph.services.quizzes.paper.measures import MEASURES
from lexigraph.services.quizzes.paper.method import PaperMethod
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example

FOLDS = 7
_BLOCK, _MOST_RANKED, _MOST_SUGGESTED = 100, 1_000, 300
Outcome = tuple[float, float]  # precision and recall
Scorer = Callable[[Question, Sequence[str]], Sequence[float]]


def outcome(scores: ArrayLike, wanted: NDArray[np.bool_]) -> Outcome:
    """At the rank that is the number of distractors. Candidates that tie share the best rank."""
    values, count = np.asarray(scores), int(wanted.sum())
    first = values >= np.sort(values)[-count]
    hits = int((first & wanted).sum())
    return hits / int(first.sum()), hits / count


def row(task: str, subset: str, measure: str, outcomes: Sequence[Outcome]) -> Row:
    precision, recall = np.mean(outcomes, axis=0).tolist()
    f = 2 * precision * recall / (precision + recall) if precision else 0.0
    return Row(task, subset, measure, len(outcomes), *(round(x, 3) for x in (precision, recall, f)))


def cross_validated(examples: Sequence[Example]) -> list[Outcome]:
    outcomes = []
    for fold in range(FOLDS):
        weights = svm.fit([each for n, each in enumerate(examples) if n % FOLDS != fold])
        outcomes += [outcome(svm.scores(x, weights), y) for x, y in examples[fold::FOLDS]]
    return outcomes


def paper_rows(method: PaperMethod, questions: Sequence[Question]) -> Iterator[Row]:
    """The paper's tables 2 and 3: a row for each measure, and one for the SVM."""
    for (task, subset), trials in method.trials(questions).items():
        examples = list(method.examples(trials, task))
        for place, name in enumerate(MEASURES):
            if name != "entity-type" or subset == "entities":
                yield row(task, subset, name, [outcome(x[:, place], y) for x, y in examples])
        if len(examples) >= FOLDS:
            yield row(task, subset, "svm", cross_validated(examples))


def protocol_rows(
    method: PaperMethod, questions: Sequence[Question], scorer: Scorer, name: str
) -> Iterator[Row]:
    """Another ranker on the paper's candidates."""
    for (task, subset), trials in method.trials(questions).items():
        outcomes = []
        with progress.step(f"Ranking {subset} from the {task}", len(trials)) as advance:
            for question, candidates, _, wanted in trials:
                scores = scorer(question, [each.text for each in candidates])
                outcomes.append(outcome(scores, np.arange(len(candidates)) < wanted))
                advance(1)
        yield row(task, subset, name, outcomes)


def pooled_rows(questions: Sequence[Question], scorer: Scorer, name: str) -> Iterator[Row]:
    """Every kind of answer, among all the options of a hundred questions."""
    sample, outcomes = _sample(questions, _MOST_RANKED), []
    with progress.step("Ranking", len(sample)) as advance:
        for start in range(0, len(sample), _BLOCK):
            block = sample[start : start + _BLOCK]
            pool = {text for question in block for text in question.options}
            for question in block:
                candidates = sorted(pool - {question.answer, *question.also_right})
                wanted = np.array([text in question.distractors for text in candidates])
                outcomes.append(outcome(scorer(question, candidates), wanted))
                advance(1)
    yield row("options", "all", name, outcomes)


def suggestion_rows(
    questions: Sequence[Question], suggest: Callable[[Question], list[Suggestion]], name: str
) -> Iterator[Row]:
    """A suggestion counts only if it is an author's distractor, but for its case."""
    sample = _sample(questions, _MOST_SUGGESTED)
    outcomes: dict[int, list[Outcome]] = {1: [], 3: []}
    with progress.step("Suggesting", len(sample)) as advance:
        for question in sample:
            offered = [each.option.lower() for each in suggest(question)]
            wanted = {text.lower() for text in question.distractors}
            for count, found in outcomes.items():
                hits = len(wanted.intersection(offered[:count]))
                found.append((hits / count, hits / len(wanted)))
            advance(1)
    yield row("suggestions", "first", name, outcomes[1])
    yield row("suggestions", "first three", name, outcomes[3])


def _sample(questions: Sequence[Question], most: int) -> list[Question]:
    shuffled = list(questions)
    random.Random(0).shuffle(shuffled)
    return shuffled[:most]
