"""Learning from banks: from nothing, as the shipped weights were, or onwards from those."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.services.quizzes.models import Stages, Weights
from lexigraph.services.quizzes.paper import method as paper
from lexigraph.services.quizzes.paper import svm
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking import examples as rankings
from lexigraph.services.quizzes.ranking.encodings import fit_projection
from lexigraph.services.quizzes.ranking.network import Example, Network, Schedule
from lexigraph.services.quizzes.ranking.profiles import LONGEST
from lexigraph.services.quizzes.suggesting import examples as suggestions
from lexigraph.services.quizzes.suggesting.candidates import Sources
from lexigraph.services.quizzes.suggesting.precedents import Precedents
from lexigraph.services.quizzes.suggesting.suggester import gather

Banks = Sequence[Sequence[Question]]
Item = TypeVar("Item")
FEWEST = 20  # questions; a model that has fewer to learn from stays as it was
_FEWEST_AFRESH = 1_000


class Plan(NamedTuple):
    """How one task is learnt."""

    afresh: int  # questions
    onwards: int
    first_units: int
    second_units: int
    passes: float


RANKING = Plan(afresh=7_000, onwards=2_000, first_units=0, second_units=64, passes=10)
SUGGESTING = Plan(afresh=2_400, onwards=1_200, first_units=32, second_units=64, passes=14)


class Trainer:
    """With `start`, weights move from there, the less so the fewer the questions."""

    def __init__(self, banks: Banks, sources: Sources, start: Weights | None) -> None:
        self._banks, self._sources, self._start = banks, sources, start
        self._chance = random.Random(0)
        self.counts: dict[str, int] = {}

    def weights(self) -> Weights:
        start, means = self._start, self._sources.means
        if start is None and sum(map(len, self._banks)) < _FEWEST_AFRESH:
            raise InputError(f"training from nothing needs {_FEWEST_AFRESH:,} questions")
        if start is None and means.encodings and means.profiles.linking.lang == "en":
            groups = [question.options for bank in self._banks for question in bank]
            rows = means.encodings.rows([text[:LONGEST] for each in groups for text in each])
            means = means._replace(projection=fit_projection(rows, list(map(len, groups))))
            self._sources = self._sources._replace(means=means)
        projection = start.projection if start else means.projection
        return Weights(self.ranking(), self.suggesting(), projection)

    def ranking(self) -> Stages:
        means, chance, start = self._sources.means, self._chance, self._start
        blocks = [
            block
            for bank, count in self._shares(RANKING)
            for block in rankings.blocks(bank, count, chance)
        ]
        examples = [
            example
            for block in _counted("Reading the options", blocks[:: 1 + (start is None)])
            for example in rankings.first_examples(block, means, chance)
        ]
        first = _fit(examples, start and start.ranking.first, RANKING.first_units, RANKING)
        examples = [
            example
            for block in _counted("Learning to rank", blocks)
            for example in rankings.second_examples(block, means, first)
        ]
        self.counts["ranking"] = min(len(examples), sum(map(len, self._banks)))
        return Stages(
            first, _fit(examples, start and start.ranking.second, RANKING.second_units, RANKING)
        )

    def suggesting(self) -> Stages:
        chance, start = self._chance, self._start
        classes = self._sources.means.profiles.linking.classes
        precedents = Precedents(question for bank in self._banks for question in bank)
        questions = [
            question
            for bank, count in self._shares(SUGGESTING)
            for question in suggestions.teachable(bank, count, classes, chance)
        ]
        gathered = []
        for question in _counted("Finding candidates", questions):
            # Shipped weights must serve a home with no bank too; a trained home always has one.
            remembers = start is not None or chance.random() < 0.4
            means = rankings.without(
                self._sources.means, () if start else rankings.withhold(chance)
            )
            sources = self._sources._replace(means=means, precedents=[precedents] * remembers)
            is_lowered = start is None and chance.random() < 0.3
            asked = rankings.in_lower_case(question) if is_lowered else question
            found = gather(asked, sources, is_blind=True)
            if suggestions.first_example(found).wanted.any():
                gathered.append(found)
        examples = list(map(suggestions.first_example, gathered))
        first = _fit(examples, start and start.suggesting.first, SUGGESTING.first_units, SUGGESTING)
        examples = [
            suggestions.second_example(each, first)
            for each in _counted("Learning to suggest", gathered)
        ]
        self.counts["suggesting"] = len(examples)
        second = _fit(
            examples, start and start.suggesting.second, SUGGESTING.second_units, SUGGESTING
        )
        return Stages(first, second)

    def _shares(self, plan: Plan) -> Iterator[tuple[Sequence[Question], int]]:
        """Banks share the questions alike. What a small one cannot fill goes to the others."""
        left, banks = plan.onwards if self._start else plan.afresh, sorted(self._banks, key=len)
        left //= 1 if self._sources.means.encodings else 2  # `lexical` has fewer features
        for place, bank in enumerate(banks):
            # From nothing, the result must serve any bank, so variety counts for more than balance.
            share = 1 / (len(banks) - place) if self._start else _by_size(banks[place:])
            count = min(len(bank), round(left * share))
            left -= count
            yield bank, count


def paper_weights(
    method: paper.PaperMethod, banks: Banks, start: paper.Weights | None
) -> tuple[paper.Weights, dict[str, int]]:
    """Four SVMs: for entities and for chunks, with each source of candidates."""
    examples: dict[str, list[Example]] = {}
    for bank in banks:
        for (task, subset), trials in method.trials(bank).items():
            examples.setdefault(f"{task}.{subset}", []).extend(method.examples(trials, task))
    enough = {name: each for name, each in examples.items() if len(each) >= FEWEST}
    if start is None and len(enough) < len(paper.TASKS) * len(paper.SUBSETS):
        raise InputError(
            f"training from nothing needs documents, and {FEWEST} questions each "
            "on names and on chunks"
        )
    weights = {**(start or {}), **{name: svm.fit(each) for name, each in enough.items()}}
    return weights, {name: len(each) for name, each in enough.items()}


def _by_size(banks: Banks) -> float:
    """The first bank's share."""
    return float(len(banks[0]) ** 0.6 / sum(len(bank) ** 0.6 for bank in banks))


def _fit(examples: Sequence[Example], start: Network | None, units: int, plan: Plan) -> Network:
    if len(examples) < FEWEST:
        if start is None:
            raise InputError("too few questions have distractors that could be learnt")
        return start
    steps = round(plan.passes * len(examples) / 32)
    if start:
        return start.trained(examples, Schedule(steps, rate=1e-3, decay=1))
    schedule = Schedule(steps) if units else Schedule(steps, rate=3e-2, decay=0)
    return Network.untrained(examples, units).trained(examples, schedule)


def _counted(description: str, items: Sequence[Item]) -> Iterable[Item]:
    with progress.step(description, len(items)) as advance:
        for item in items:
            yield item
            advance(1)
