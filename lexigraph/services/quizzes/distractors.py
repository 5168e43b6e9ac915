"""`Distractors`: ranking and suggesting by any method, and its training and evaluation."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from statistics import fmean

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.services.quizzes import evaluation, training
from lexigraph.services.quizzes.distractor_results import Evaluation, Ranked, Suggestion, Training
from lexigraph.services.quizzes.formats.markup import plain_stem
from lexigraph.services.quizzes.linking.linker import Linker
from lexigraph.services.quizzes.models import Models, Weights, save_weights
from lexigraph.services.quizzes.options import ABOUT_OTHERS, form_of, is_words
from lexigraph.services.quizzes.paper import method as paper
from lexigraph.services.quizzes.questions import Question, check_suggestion_count, check_texts
from lexigraph.services.quizzes.ranking import ranker
from lexigraph.services.quizzes.ranking.encodings import Encodings, encoder_for
from lexigraph.services.quizzes.ranking.pool import Asked, Means, Pool
from lexigraph.services.quizzes.ranking.profiles import LONGEST, Profiles
from lexigraph.services.quizzes.suggesting import quantities, suggester
from lexigraph.services.quizzes.suggesting.candidates import Sources
from lexigraph.services.quizzes.suggesting.neighbours import Neighbours
from lexigraph.services.quizzes.suggesting.precedents import Precedents
from lexigraph.services.text.languages import detect_language
from lexigraph.services.text.results import method_named
from lexigraph.words import language_code

_QUESTIONS_AT_ONCE = 500
_MOST_MODELS = 4  # distractors that stand in for a catch-all answer
_PAPERS_BANK = 600  # options of other questions, as many as the paper's corpus has
_TOO_FEW = (
    f"with fewer than {training.FEWEST} usable questions the weights stay as they were; "
    "the options are remembered for suggestions"
)
_TRAINED_ON = "{} of these questions were trained on, so the figures flatter"


class Distractors:
    """Thread-safe. `passing` keeps the candidates that would have no serious problem."""

    def __init__(self, graph: Graph, linker: Linker, passing: suggester.Passing) -> None:
        self._linker, self._passing = linker, passing
        self._cache, self._models = graph.settings.cache, Models(graph.settings.home)
        self._encodings = lru_cache(maxsize=2)(partial(Encodings, self._cache))
        self._neighbours = lru_cache(maxsize=3)(partial(Neighbours, self._cache))

    def rank(
        self,
        stem: str,
        answer: str,
        candidates: Sequence[str],
        document: str = "",
        method: str = "best",
        lang: str | None = None,
    ) -> list[Ranked]:
        """Each different candidate, the best distractor first. The answer itself scores 0."""
        if isinstance(candidates, str):
            raise InputError("give the candidates as a list of texts")
        limits.CANDIDATES.check(len(candidates), "the number of candidates")
        check_texts(stem, [answer, *candidates], document)
        if not answer.strip():
            raise InputError("the answer is empty")
        question = _with_language(Question(plain_stem(stem), answer, (), document, lang))
        texts = sorted(set(candidates))
        scores = self._scores(question, texts, method_named(method))
        ranking = sorted(zip(scores, texts, strict=True), key=lambda pair: -pair[0])
        return [Ranked(text, round(score, 8)) for score, text in ranking]

    def homogeneity(self, questions: Sequence[Question], method: str = "best") -> list[list[float]]:
        """For each distractor, from 0 to 1: how well it goes with the answer and the stem."""
        method, scores = method_named(method), []
        groups = [_comparisons(_with_language(question)) for question in questions]
        asked = [each for group in groups for each in group]
        for start in range(0, len(asked), _QUESTIONS_AT_ONCE):
            batch = asked[start : start + _QUESTIONS_AT_ONCE]
            if method == "paper":
                scores += [self._scores(each, each.distractors, method) for each in batch]
            else:
                scores += self._homogeneity(batch, method)
        found = iter(scores)
        return [_averaged(group, [next(found) for _ in group]) for group in groups]

    def suggest(
        self,
        question: Question,
        limit: int = 5,
        method: str = "best",
        precedents: Precedents | None = None,
    ) -> list[Suggestion]:
        """New distractors, the best first. `precedents` are questions to borrow options from."""
        check_suggestion_count(limit)
        return self._suggest(_with_language(question), limit, method_named(method), precedents)

    def suggest_many(
        self,
        questions: Sequence[Question],
        limit: int = 5,
        method: str = "best",
        precedents: Precedents | None = None,
    ) -> list[list[Suggestion]]:
        found = []
        with progress.step("Suggesting", len(questions)) as advance:
            for question in questions:
                found.append(self.suggest(question, limit, method, precedents))
                advance(1)
        return found

    def train(
        self, banks: training.Banks, output: Path | None = None, method: str = "best"
    ) -> Training:
        """Adapt the shipped weights to these banks, and remember their options, for this home.

        With `output`, learn from nothing into that folder, and leave the home as it is.
        """
        started, method = time.perf_counter(), method_named(method)
        banks = [usable for bank in banks if (usable := _usable(bank))]
        questions = [question for bank in banks for question in bank]
        lang = _language_of(questions)
        if method == "paper":
            known = None if output else self._models.weights(method, paper.parse_weights, True)
            tensors, counts = training.paper_weights(self._paper(lang), banks, known)
        else:
            start = None if output else self._models.weights(method, Weights.from_tensors, True)
            trainer = training.Trainer(banks, self._sources(lang, method, start, []), start)
            tensors, counts = trainer.weights().tensors(), trainer.counts
        save_weights(folder := output or self._models.folder, method, tensors)
        if output is None:
            self._models.remember(questions)
        note = None if any(count >= training.FEWEST for count in counts.values()) else _TOO_FEW
        return Training(
            str(folder), len(questions), counts, round(time.perf_counter() - started, 1), note
        )

    def encodings(self, lang: str) -> Encodings:
        """The cache of this language's encoder, for other services to share."""
        return self._encodings(encoder_for(lang))

    def forget(self) -> bool:
        """Go back to the shipped weights. False if they were in use already."""
        return self._models.forget()

    def evaluate(self, questions: Sequence[Question], method: str = "best") -> Evaluation:
        """How often the questions' own distractors come first, on a fixed sample of them."""
        method, usable = method_named(method), _usable(questions)
        lang = _language_of(usable)
        usable, protocol = [replace(each, lang=lang) for each in usable], self._paper(lang)
        if method == "paper":
            rows = list(evaluation.paper_rows(protocol, usable))
            return Evaluation(method, rows, None if rows else "no answer is a name or a chunk")
        scorer = partial(self._scores, method=method)
        suggest = partial(self._suggest, limit=3, method=method, precedents=None, is_blind=True)
        rows = [
            *evaluation.pooled_rows(usable, scorer, method),
            *evaluation.protocol_rows(protocol, usable, scorer, method),
            *evaluation.suggestion_rows(usable, suggest, method),
        ]
        trained = self._models.precedents()
        seen = sum(map(trained.has, usable)) if trained else 0
        return Evaluation(method, rows, _TRAINED_ON.format(f"{seen:,}") if seen else None)

    def _scores(self, question: Question, candidates: Sequence[str], method: str) -> list[float]:
        lang, answer = question.lang or "en", question.answer
        texts = sorted({answer, *(text for text in candidates if text.strip())})
        if len(texts) == 1:
            scores: Sequence[float] = [0.0]
        elif method == "paper":
            svms = self._models.weights(method, paper.parse_weights)
            scores = self._paper(lang).scores(question, texts, svms)
        else:
            weights = self._models.weights(method, Weights.from_tensors)
            pool = Pool(texts, self._means(lang, method, weights))
            asked = Asked(pool, texts.index(answer), question.stem, question.document)
            scores = ranker.scores(asked, *weights.ranking)
        found = dict(zip(texts, scores, strict=True)) | {answer: 0.0}
        return [found.get(text, 0.0) for text in candidates]

    def _homogeneity(self, questions: Sequence[Question], method: str) -> list[list[float]]:
        weights = self._models.weights(method, Weights.from_tensors)
        languages = {each.lang or "en" for each in questions}
        all_means = {lang: self._means(lang, method, weights) for lang in languages}
        for lang, means in all_means.items():  # in a few round trips for them all
            own = [each for each in questions if each.lang == lang]
            texts = [text for each in own for text in each.options]
            means.profiles.get(texts)
            if means.encodings:
                means.encodings.get([*(text[:LONGEST] for text in texts), *(q.stem for q in own)])
        found = []
        for each in questions:
            pool = Pool([each.answer, *each.distractors], all_means[each.lang or "en"])
            asked = Asked(pool, 0, each.stem, each.document)
            found.append(list(ranker.homogeneity(asked, weights.ranking.first)[1:]))
        return found

    def _suggest(
        self,
        question: Question,
        limit: int,
        method: str,
        precedents: Precedents | None,
        is_blind: bool = False,
    ) -> list[Suggestion]:
        lang = question.lang or "en"
        banks = [each for each in (precedents, self._models.precedents()) if each]
        seen = replace(question, distractors=()) if is_blind else question
        if not form_of(question.answer).stands_alone:
            return []
        if method == "paper":
            options = [text for each in banks for text in each.options_near(question, _PAPERS_BANK)]
            svms = self._models.weights(method, paper.parse_weights)
            found = self._paper(lang).suggestions(seen, options, svms)
        elif is_words(question.answer):
            weights = self._models.weights(method, Weights.from_tensors)
            sources = self._sources(lang, method, weights, banks)
            gathered = suggester.gather(question, sources, is_blind)
            found = suggester.ranked(gathered, *weights.suggesting, limit)
        else:
            found = quantities.variations(question.answer, lang)
        return suggester.pick(seen, found, self._passing, limit)

    def _paper(self, lang: str) -> paper.PaperMethod:
        return self._linker.current(lang).part(paper.PaperMethod)

    def _means(self, lang: str, method: str, weights: Weights | None) -> Means:
        profiles = self._linker.current(lang).part(Profiles)
        encodings = self.encodings(lang) if method == "best" else None
        projection = weights.projection if weights and lang == "en" else None
        return Means(profiles, encodings, projection, profiles.sources)

    def _sources(
        self, lang: str, method: str, weights: Weights | None, banks: list[Precedents]
    ) -> Sources:
        means = self._means(lang, method, weights)
        neighbours = self._neighbours(lang, means.encodings) if means.encodings else None
        return Sources(means, neighbours, banks)


def _comparisons(question: Question) -> list[Question]:
    """If the answer is "All of the above", the distractors are compared with one another."""
    if form_of(question.answer).kind not in ABOUT_OTHERS:
        return [question]
    models = [text for text in dict.fromkeys(question.distractors) if form_of(text).stands_alone]
    return [replace(question, answer=text) for text in models[:_MOST_MODELS]] or [question]


def _averaged(comparisons: Sequence[Question], scores: Sequence[Sequence[float]]) -> list[float]:
    """For each distractor, over the comparisons in which it is not itself the model."""
    averages = []
    for text, own in zip(comparisons[0].distractors, zip(*scores, strict=True), strict=True):
        others = [s for s, each in zip(own, comparisons, strict=True) if each.answer != text]
        averages.append(round(fmean(others or own), 3))
    return averages


def _with_language(question: Question) -> Question:
    texts = (question.stem, *question.options, question.document)
    return replace(question, lang=language_code(question.lang or detect_language(texts)))


def _usable(questions: Iterable[Question]) -> list[Question]:
    """Those with an answer and a distractor, each option once."""
    usable = []
    for each in questions:
        right = (each.answer, *each.also_right)
        wrong = tuple(t for t in dict.fromkeys(each.distractors) if t.strip() and t not in right)
        if wrong and each.answer.strip():
            usable.append(replace(each, distractors=wrong))
    return usable


def _language_of(questions: Sequence[Question]) -> str:
    if not questions:
        raise InputError("no question has both an answer and a distractor")
    stated = Counter(each.lang for each in questions).most_common(1)[0][0]
    return language_code(stated or detect_language(each.stem for each in questions))
