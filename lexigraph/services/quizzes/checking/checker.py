"""`Checker`: every rule, on many questions at once."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from statistics import median

from lexigraph.services.quizzes.checking import (
    agreement,
    duplicates,
    overlaps,
    shapes,
    strays,
    types,
)
from lexigraph.services.quizzes.checking.reach import Reach, Reaches
from lexigraph.services.quizzes.checking.results import (
    SEVERITIES,
    Check,
    CheckedOption,
    Problem,
    gravest,
)
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.quizzes.linking.linker import Linker, Linking
from lexigraph.services.quizzes.options import is_words
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.encodings import Encodings
from lexigraph.services.text.languages import detect_language
from lexigraph.words import fold, one_line

_PASSAGE = 500  # characters on either side of the answer
_FAULTY = 0.25  # of its score; a synonym is as close as can be, but homogeneous means distinct too
_DEFINED = 160  # characters of a definition
_UNDIRECTED = {"narrower": "broader", "part": "whole"}


class Checker:
    def __init__(self, linker: Linker) -> None:
        self._linker = linker

    def check(
        self,
        questions: Sequence[Question],
        scores: Sequence[Sequence[float]],
        lang: str,
        encodings: Encodings | None = None,
    ) -> list[Check]:
        """`scores` has the homogeneity of each question's distractors."""
        linking = self._linker.current(lang)
        subjects = _subjects(linking, questions)
        reaches = linking.part(Reaches).of([o for each in subjects for o in each.options])
        words = sorted({text for each in questions for text in each.options if is_words(text)})
        vectors = dict(zip(words, encodings.rows(words), strict=True)) if encodings else {}
        findings = [
            [*_findings(subject, reaches, linking), *strays.find(subject, vectors)]
            for subject in subjects
        ]
        glosses = linking.concepts.glosses(
            problem.concepts[-1] for each in findings for _, problem in each if _is_defined(problem)
        )
        return [_assembled(*each, glosses) for each in zip(subjects, findings, scores, strict=True)]

    def passing(self, question: Question, candidates: Sequence[str]) -> list[str]:
        """The candidates that would have no serious problem as one more distractor.

        It is stricter than `check` on types, genders and words derived from the answer.
        """
        linking = self._linker.current(question.lang or language_of([question]))
        widened = replace(question, distractors=(*question.distractors, *candidates))
        (whole,) = _subjects(linking, [widened])
        given, added = (
            whole.options[: len(question.options)],
            whole.options[len(question.options) :],
        )
        reaches = linking.part(Reaches).of(whole.options)
        typed = {option: types.types_of(option, reaches[option]) for option in whole.options}

        def passes(option: Option) -> bool:
            if duplicates.is_derived(option, given[0]):
                return False
            subject = Subject(question.stem, [*given, option], whole.lang)
            found = chain(
                duplicates.find(subject),
                overlaps.find(subject, reaches),
                agreement.find(subject, linking, may_guess=True),
                types.find(subject, typed),
            )
            problems = [problem for each, problem in found if each is option]
            if any(problem.kind in ("duplicate", "synonym", "grammar") for problem in problems):
                return False
            beside_the_answer = types.clash(option, given[:1], typed)
            return all(p.severity != "serious" for p in (*problems, beside_the_answer) if p)

        return [option.text for option in added if option.text and passes(option)]


def language_of(questions: Iterable[Question]) -> str:
    return detect_language(f"{each.stem[:200]} {' '.join(each.options)}" for each in questions)


def problem_id(stem: str, *parts: str) -> str:
    """Blind to case, spacing and the order of options, which change from one export to the next."""
    key = "\0".join(fold(one_line(part)) for part in (stem, *parts))
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]


def _subjects(linking: Linking, questions: Sequence[Question]) -> list[Subject]:
    linked = linking.link([(each.options, _context(each)) for each in questions])
    subjects = []
    for question, options in zip(questions, linked, strict=True):
        right = 1 + len(question.also_right)
        seen = [Option(each, place < right, linking.lang) for place, each in enumerate(options)]
        subjects.append(Subject(question.stem, seen, linking.lang))
    return subjects


def _context(question: Question) -> str:
    at = question.document.find(question.answer)
    passage = question.document[max(0, at - _PASSAGE) : at + _PASSAGE] if at >= 0 else ""
    return f"{question.stem} {passage}"


def _findings(subject: Subject, reaches: Mapping[Option, Reach], linking: Linking) -> Findings:
    typed = {option: types.types_of(option, reaches[option]) for option in subject.options}
    return chain(
        duplicates.find(subject),
        overlaps.find(subject, reaches),
        types.find(subject, typed),
        agreement.find(subject, linking),
        shapes.find(subject),
    )


def _is_defined(problem: Problem) -> bool:
    """A definition shows in which sense two words are one."""
    return problem.kind == "synonym" and bool(problem.concepts)


def _assembled(
    subject: Subject,
    findings: Iterable[tuple[Option, Problem]],
    scores: Sequence[float],
    glosses: Mapping[str, str],
) -> Check:
    answers = sorted(option.text for option in subject.options if option.right)
    problems: dict[Option, dict[str, Problem]] = defaultdict(dict)
    for option, problem in sorted(findings, key=lambda found: SEVERITIES.index(found[1].severity)):
        # Between two distractors, which one is blamed depends on their order.
        involved = sorted([option.text, problem.other or ""], key=fold)
        name = problem_id(
            subject.stem, *answers, _UNDIRECTED.get(problem.kind, problem.kind), *involved
        )
        if _is_defined(problem) and (gloss := glosses.get(problem.concepts[-1])):
            definition = gloss.partition('; "')[0][:_DEFINED]
            problem = replace(problem, evidence=(*problem.evidence, f"meaning: {definition}"))
        problems[option].setdefault(name, replace(problem, id=name))
    wrong = [option for option in subject.options if not option.right]
    scored = {
        option: score * (_FAULTY if gravest(list(problems[option].values())) == "serious" else 1)
        for option, score in zip(wrong, scores, strict=True)
        if option.stands_alone
    } | {option: 0.0 for option in wrong if not option.text}
    usual = median(scored.values()) if scored else 1.0
    options = tuple(
        CheckedOption(
            option.text,
            round(scored.get(option, usual), 3),
            tuple(problems[option].values()),
            option.right,
            option.form.kind,
            _concepts(option),
        )
        for option in sorted(subject.options, key=lambda option: option.right)
    )
    return Check(options, () if wrong else (_no_distractors(subject.stem, answers),), subject.lang)


def _no_distractors(stem: str, answers: Sequence[str]) -> Problem:
    name = problem_id(stem, *answers, "no_distractors")
    return Problem("no_distractors", "warning", "Every option earns marks.", id=name)


def _concepts(option: Option) -> tuple[str, ...]:
    chosen = (option.linked.chosen, option.linked.entity) if option.meanings else ()
    return tuple(dict.fromkeys(meaning.id for meaning in chosen if meaning))
