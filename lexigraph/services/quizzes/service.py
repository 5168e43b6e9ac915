"""`Quizzes`: what the routes, the commands and Python programs call."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.services.quizzes.banks.service import Banks
from lexigraph.services.quizzes.banks.store import BankStore
from lexigraph.services.quizzes.checking.checker import Checker, language_of
from lexigraph.services.quizzes.checking.results import Check, with_dismissals
from lexigraph.services.quizzes.distractor_results import Evaluation, Ranked, Suggestion, Training
from lexigraph.services.quizzes.distractors import Distractors
from lexigraph.services.quizzes.formats import BankFile, read_bank
from lexigraph.services.quizzes.formats.markup import plain_option, plain_stem
from lexigraph.services.quizzes.linking.linker import Linker
from lexigraph.services.quizzes.questions import Question, check_texts
from lexigraph.services.quizzes.suggesting.precedents import Precedents
from lexigraph.services.text.results import method_named
from lexigraph.words import language_code

Bank = BankFile | Path | str
_NO_NETWORK = (
    "No network is imported for the language {!r}, so meanings were not checked. "
    "Import one with `lexigraph setup`, or give the right language, and check again."
)

log = logging.getLogger(__name__)


class Quizzes:
    """Single questions here; whole files in `banks`. Thread-safe.

    >>> quizzes.check("Minsk is the capital of", "Belarus", ["Europe", "Poland"])
    >>> quizzes.banks.check("geography.gift")
    """

    def __init__(self, graph: Graph) -> None:
        linker = Linker(graph)
        self._graph, self._checker, self._store = graph, Checker(linker), BankStore(graph)
        self._distractors = Distractors(graph, linker, self._checker.passing)
        self._precedents = lru_cache(maxsize=2)(self._read_precedents)
        self.banks = Banks(self._store, self.check_many, self._suggest_many, self._note)

    def rank(
        self,
        stem: str,
        answer: str,
        candidates: Sequence[str],
        document: str | None = None,
        method: str = "best",
        lang: str | None = None,
    ) -> list[Ranked]:
        """Each different candidate, the best distractor first."""
        return self._distractors.rank(stem, answer, candidates, document or "", method, lang)

    def suggest(
        self,
        stem: str,
        answer: str,
        distractors: Sequence[str] = (),
        document: str | None = None,
        limit: int = 5,
        method: str = "best",
        lang: str | None = None,
    ) -> list[Suggestion]:
        """New distractors, the best first. Each would pass `check` beside those given."""
        question = _question(stem, answer, distractors, (), document, lang)
        return self._distractors.suggest(question, limit, method, self._stored(str(question.lang)))

    def check(
        self,
        stem: str,
        answer: str,
        distractors: Sequence[str],
        document: str | None = None,
        also_right: Sequence[str] = (),
        method: str = "best",
        lang: str | None = None,
    ) -> Check:
        """The score and the problems of each distractor, then of each right answer."""
        question = _question(stem, answer, distractors, also_right, document, lang)
        (found,) = self.check_many([question], str(question.lang), method_named(method))
        ids = self._store.dismissed(chain(found.problems, *(o.problems for o in found.options)))
        options = (
            replace(option, option=as_given, problems=with_dismissals(option.problems, ids))
            for option, as_given in zip(
                found.options, (*distractors, answer, *also_right), strict=True
            )
        )
        problems = with_dismissals(found.problems, ids)
        return Check(tuple(options), problems, found.lang, self._note(found.lang))

    def check_many(
        self, questions: Sequence[Question], lang: str, method: str = "best"
    ) -> list[Check]:
        """`check` for plain-text questions of one language, together, and without dismissals."""
        questions = [replace(question, lang=lang) for question in questions]
        scores = self._distractors.homogeneity(questions, method)
        encodings = self._distractors.encodings(lang) if method == "best" else None
        return self._checker.check(questions, scores, lang, encodings)

    def train(
        self,
        banks: Iterable[Bank],
        document: str = "",
        method: str = "best",
        lang: str | None = None,
        output: Path | None = None,
    ) -> Training:
        """Learn this home's weights from some banks or, with `output`, new ones in that folder."""
        questions = [_questions(bank, document, lang) for bank in banks]
        return self._distractors.train(questions, output, method)

    def forget_training(self) -> bool:
        """Go back to the shipped weights. False if they were in use already."""
        return self._distractors.forget()

    def evaluate(
        self, bank: Bank, document: str = "", method: str = "best", lang: str | None = None
    ) -> Evaluation:
        """How often a bank's own distractors are ranked first, and suggested."""
        return self._distractors.evaluate(_questions(bank, document, lang), method)

    def _note(self, lang: str) -> str | None:
        return None if lang in self._graph.state().languages else _NO_NETWORK.format(lang)

    def _suggest_many(
        self, questions: Sequence[Question], limit: int, method: str
    ) -> list[list[Suggestion]]:
        precedents = self._stored(str(questions[0].lang))
        return self._distractors.suggest_many(questions, limit, method, precedents)

    def _stored(self, lang: str) -> Precedents | None:
        """The stored banks' questions. Their stamps tell when any process changes one."""
        stamps = self._store.stamps(lang)
        return self._precedents(lang, stamps) if stamps else None

    def _read_precedents(self, lang: str, stamps: frozenset[str]) -> Precedents:
        return Precedents(self._store.questions(lang))


def _question(
    stem: str,
    answer: str,
    distractors: Sequence[str],
    also_right: Sequence[str],
    document: str | None,
    lang: str | None,
) -> Question:
    if isinstance(distractors, str) or isinstance(also_right, str):
        raise InputError("give the options as a list of texts")
    options = (answer, *also_right, *distractors)
    limits.OPTIONS.check(len(options), "the question")
    check_texts(stem, options, document or "")
    if not answer.strip():
        raise InputError("the answer is empty")
    wrong, right = (tuple(map(plain_option, each)) for each in (distractors, also_right))
    question = Question(plain_stem(stem), plain_option(answer), wrong, document or "", None, right)
    return replace(question, lang=language_code(lang) if lang else language_of([question]))


def _questions(bank: Bank, document: str, lang: str | None) -> list[Question]:
    file = bank if isinstance(bank, BankFile) else read_bank(bank)
    for item in file.items:
        if item.fault:
            log.warning("%s, line %d: %s", file.path, item.line, item.fault)
    questions = [question for item in file.items if (question := item.question(document, lang))]
    if not any(question.distractors for question in questions):
        raise InputError(f"{file.path}: no question has both a right answer and a distractor")
    return questions
