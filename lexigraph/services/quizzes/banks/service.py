"""`Banks`: check a file, keep it in the graph, improve it and write it back."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.quizzes.banks import reviewing
from lexigraph.services.quizzes.banks.results import (
    BankSummary,
    Download,
    Review,
    ReviewedOption,
    ReviewedQuestion,
)
from lexigraph.services.quizzes.banks.store import BankStore, Upload
from lexigraph.services.quizzes.checking.checker import language_of
from lexigraph.services.quizzes.checking.results import SEVERITIES, Severity, gravest
from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.formats import BankFile, Place, course_text, parse_bank, read_bank
from lexigraph.services.quizzes.options import PICTURE
from lexigraph.services.quizzes.questions import Question, check_suggestion_count, check_texts
from lexigraph.services.quizzes.report import report
from lexigraph.services.text.results import method_named
from lexigraph.words import fold, language_code, one_line

SuggestMany = Callable[[Sequence[Question], int, str], list[list[Suggestion]]]  # limit, method

log = logging.getLogger(__name__)


class Banks:
    def __init__(
        self,
        store: BankStore,
        check: reviewing.CheckMany,
        suggest: SuggestMany,
        note: Callable[[str], str | None],
    ) -> None:
        """`note` says what cannot be checked in a language."""
        self._store, self._check, self._suggest, self._note = store, check, suggest, note

    def check(
        self,
        file: BankFile | Path | str,
        name: str | None = None,
        document: str = "",
        lang: str | None = None,
        method: str = "best",
    ) -> Review:
        """Review a file as it is, and store it in place of the bank of that name.

        What was accepted in that bank stays, and shows in `review` and `download`.
        """
        file = file if isinstance(file, BankFile) else read_bank(file)
        name = _checked_name(Path(file.filename).stem if name is None else name)
        check_texts("", [], document)
        if all(item.fault for item in file.items):
            first = file.items[0]
            raise InputError(f"{file.path}, line {first.line}: {first.fault}; no question is sound")
        lang = language_code(lang) if lang else language_of(file.questions)
        upload = Upload(file, document, lang, method_named(method))
        questions = reviewing.review(self._check, upload, range(1, len(file.items) + 1), {})
        texts = self._accepted(name, file)
        changed = reviewing.review(self._check, upload, sorted({p.question for p in texts}), texts)
        note, latest = self._note(lang), {each.number: each for each in questions + changed}
        self._store.save(name, upload, list(latest.values()), note)
        if texts:
            log.info(
                "%d accepted replacements are kept with this bank, not in the file", len(texts)
            )
        marked = self._store.with_dismissals(questions)
        return Review(name, file.filename, file.format, lang, marked, note)

    def upload(
        self,
        name: str,
        file: tuple[str, bytes],
        document: tuple[str, bytes] | None = None,
        *,
        encoding: str | None = None,
        sheet: str | None = None,
        lang: str | None = None,
        method: str = "best",
    ) -> Review:
        """`check` then `review`, for files that are given as their name and content."""
        limits.NAME.check(len(file[0]), "the file's name")
        text = course_text(*document) if document else ""
        return self.review(
            self.check(parse_bank(*file, encoding, sheet), name, text, lang, method).name
        )

    def review(self, name: str) -> Review:
        """A stored bank, with the replacements that were accepted."""
        return self._store.review(name)

    def all(self) -> list[BankSummary]:
        return self._store.summaries()

    def remove(self, name: str) -> None:
        self._store.remove(name)

    def dismiss(self, problem: str) -> None:
        """The problem of this id stays dismissed in every bank that has its question."""
        self._store.dismiss(problem.strip().lower())

    def restore(self, problem: str) -> None:
        self._store.restore(problem.strip().lower())

    def suggestions(
        self, name: str, number: int, position: int | None = None, limit: int = 5
    ) -> list[Suggestion]:
        """New distractors for a question, or to replace the option at `position`."""
        upload, _ = self._store.upload(name)
        upload.file.choice(place := Place(number, 1 if position is None else position))
        (question,) = self._store.review(name, number).questions or _no_question(number)
        return self._suggested(upload, [question], limit, [] if position is None else [place])[0]

    def with_suggestions(self, review: Review, limit: int = 3, flagged: bool = False) -> Review:
        """Suggest for every question, or only for those with a serious problem or a warning."""
        upload, _ = self._store.upload(review.name)
        wanted = [q for q in review.questions if not flagged or q.status in ("serious", "warning")]
        found = self._suggested(upload, wanted, limit, ())
        by_number = {q.number: tuple(each) for q, each in zip(wanted, found, strict=True)}
        questions = (replace(q, suggestions=by_number.get(q.number, ())) for q in review.questions)
        return replace(review, questions=tuple(questions))

    def accept(self, name: str, number: int, position: int, text: str | None) -> ReviewedQuestion:
        """Replace a distractor, and check its question again. None brings back the file's own."""
        upload, stamp = self._store.upload(name)
        place = Place(number, position)
        if upload.file.choice(place).credit > 0:
            raise InputError("that option is a right answer; only a distractor can be replaced")
        texts = {p: t for p, t in self._accepted(name, upload.file).items() if p != place}
        if text is not None:
            check_texts("", [text], "")
            if not (text := one_line(text)):
                raise InputError("the new option is empty")
            texts[place] = text
            upload.file.rewritten({place: text})  # refused now rather than at the download
        (question,) = reviewing.review(self._check, upload, [number], texts)
        key = reviewing.option_keys(upload.file)[place]
        self._store.save_replacement(name, stamp, key, text, question)
        return self._store.with_dismissals([question])[0]

    def download(self, name: str) -> Download:
        """The file, with the accepted replacements."""
        file = self._store.upload(name)[0].file
        return Download(file.filename, file.rewritten(self._accepted(name, file)))

    def repaired(self, name: str, severity: Severity = "serious") -> Download:
        """The same, with suggestions in place of the other distractors that have such a problem."""
        upload, _ = self._store.upload(name)
        file, accepted = upload.file, self._accepted(name, upload.file)
        repairs = self._repairs(upload, self.review(name).questions, severity)
        for place in file.unwritable(repairs):
            text = repairs.pop(place)
            log.warning("question %d: %r cannot be written in this file", place.question, text)
        texts = accepted | repairs
        content = file.rewritten(texts)
        for place, text in sorted(texts.items()):
            log.info("Question %d: %r replaces %r", place.question, text, file.choice(place).text)
        return Download(file.filename, content)

    def report(self, name: str) -> Download:
        return Download(f"{name}.html", report(self.review(name)).encode())

    def _accepted(self, name: str, file: BankFile) -> dict[Place, str]:
        texts = self._store.replacements(name)
        keys = reviewing.option_keys(file) if texts else {}
        return {place: texts[key] for place, key in keys.items() if key in texts}

    def _repairs(
        self, upload: Upload, questions: Sequence[ReviewedQuestion], severity: Severity
    ) -> dict[Place, str]:
        faulty = {q: places for q in questions if (places := _faulty(q, severity))}
        most = max(map(len, faulty.values()), default=1)
        found = self._suggested(upload, list(faulty), most, set(chain(*faulty.values())))
        repairs: dict[Place, str] = {}
        for places, suggestions in zip(faulty.values(), found, strict=True):
            repairs |= zip(places, (each.option for each in suggestions), strict=False)
            for place in places[len(suggestions) :]:
                text = upload.file.choice(place).text
                log.warning("question %d: nothing was found to replace %r", place.question, text)
        return repairs

    def _suggested(
        self,
        upload: Upload,
        questions: Sequence[ReviewedQuestion],
        limit: int,
        replaced: Collection[Place],
    ) -> list[list[Suggestion]]:
        """A faulty distractor is no model for new ones, and is not suggested again."""
        check_suggestion_count(limit)
        asked, dropped = {}, {}
        for each in questions:
            whole = upload.file.items[each.number - 1].question(upload.document, upload.lang)
            if whole and whole.answer:
                wrong = [option for option in each.options if not option.right]
                out = [
                    o
                    for o in wrong
                    if (each.number, o.position) in replaced or _is_as_grave(o, "serious")
                ]
                kept = tuple(option.option for option in wrong if option not in out)
                asked[each.number] = replace(whole, distractors=kept)
                dropped[each.number] = {fold(option.option) for option in out}
        spare = min(max(map(len, dropped.values()), default=0), 3, limits.SUGGESTIONS.most - limit)
        found = self._suggest(list(asked.values()), limit + spare, upload.method) if asked else []
        fresh = {
            number: [each for each in some if fold(each.option) not in dropped[number]][:limit]
            for number, some in zip(asked, found, strict=True)
        }
        return [fresh.get(each.number, []) for each in questions]


def _faulty(question: ReviewedQuestion, severity: Severity) -> list[Place]:
    """The author's own choices are left alone, and so are pictures."""
    return [
        Place(question.number, option.position)
        for option in question.options
        if _is_as_grave(option, severity)
        and not (option.right or option.replaces is not None or PICTURE in option.option)
    ]


def _is_as_grave(option: ReviewedOption, severity: Severity) -> bool:
    return gravest(option.problems) in SEVERITIES[: SEVERITIES.index(severity) + 1]


def _no_question(number: int) -> tuple[ReviewedQuestion]:
    raise NotFoundError(f"the bank has no question {number}")


def _checked_name(name: str) -> str:
    limits.NAME.check(len(name), "the bank's name")
    if not (name := one_line(name)).strip(".") or "/" in name:
        raise InputError("a bank's name cannot be empty, or hold a slash")
    return name
