"""Banks in the graph."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from itertools import chain
from typing import Any, NamedTuple

from lexigraph import limits
from lexigraph.errors import ConflictError, NotFoundError
from lexigraph.queries.graph import Graph, Transaction
from lexigraph.services.quizzes.banks.results import (
    BankSummary,
    Review,
    ReviewedOption,
    ReviewedQuestion,
)
from lexigraph.services.quizzes.checking.results import Problem
from lexigraph.services.quizzes.formats import BankFile, parse_bank
from lexigraph.services.quizzes.questions import Question

_WRITTEN_AT_ONCE = 2_000


class Upload(NamedTuple):
    """A bank's file, and how it is checked."""

    file: BankFile
    document: str
    lang: str
    method: str


class BankStore:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def save(
        self, name: str, upload: Upload, questions: Sequence[ReviewedQuestion], note: str | None
    ) -> None:
        """In one transaction. Dismissals and replacements stay."""
        file = upload.file
        about = {"filename": file.filename, "format": file.format, "note": note}
        kept = {"content": file.content, "encoding": file.encoding, "sheet": file.sheet}
        with self._graph.transaction() as transaction:
            transaction.run(
                "banks/save_bank",
                name=name,
                about=about | {"lang": upload.lang, "method": upload.method},
                file=kept | {"document": upload.document},
            )
            transaction.run("banks/clear_questions", name=name, number=None)
            _add(transaction, name, questions)

    def save_replacement(
        self, name: str, stamp: str, key: str, text: str | None, question: ReviewedQuestion
    ) -> None:
        with self._graph.transaction() as transaction:
            if not transaction.run("banks/touch", name=name, stamp=stamp):
                raise ConflictError(f"the bank {name!r} was changed meanwhile; try again")
            transaction.run("banks/replace", name=name, key=key, text=text)
            transaction.run("banks/clear_questions", name=name, number=question.number)
            _add(transaction, name, [question])

    def upload(self, name: str) -> tuple[Upload, str]:
        """With the stamp that the bank has until it next changes."""
        bank, kept = self._one("banks/file", name)
        file = parse_bank(
            bank["filename"], kept["content"], kept.get("encoding"), kept.get("sheet")
        )
        return Upload(file, kept["document"], bank["lang"], bank["method"]), bank["stamp"]

    def review(self, name: str, number: int | None = None) -> Review:
        bank, rows = self._one("banks/review", name, number=number)
        return Review(**bank, questions=self.with_dismissals([_question(*row) for row in rows]))

    def replacements(self, name: str) -> dict[str, str]:
        return dict(map(tuple, self._graph.read("banks/replacements", name=name)))

    def dismissed(self, problems: Iterable[Problem]) -> set[str]:
        ids = [problem.id for problem in problems]
        return {id for (id,) in self._graph.read("banks/dismissed", ids=ids)} if ids else set()

    def with_dismissals(
        self, questions: Sequence[ReviewedQuestion]
    ) -> tuple[ReviewedQuestion, ...]:
        ids = self.dismissed(chain.from_iterable(each.all_problems for each in questions))
        return tuple(each.with_dismissals(ids) if ids else each for each in questions)

    def dismiss(self, id: str) -> None:
        if not self._graph.write("banks/dismiss", id=id):
            raise NotFoundError(f"no stored bank has the problem {id[:40]!r}")

    def restore(self, id: str) -> None:
        if not self._graph.write("banks/restore", id=id):
            raise NotFoundError(f"the problem {id[:40]!r} is not dismissed")

    def summaries(self) -> list[BankSummary]:
        return [BankSummary(*row[:-1]) for row in self._graph.read("banks/list")]

    def stamps(self, lang: str) -> frozenset[str]:
        return frozenset(r["stamp"] for r in self._graph.read("banks/list") if r["lang"] == lang)

    def questions(self, lang: str) -> list[Question]:
        rows = self._graph.read("banks/precedents", lang=lang, limit=limits.BANK.most)
        return [Question(stem, right[0], tuple(wrong)) for stem, right, wrong in rows if right]

    def remove(self, name: str) -> None:
        with self._graph.transaction() as transaction:
            transaction.run("banks/touch", name=name, stamp=None)
            transaction.run("banks/clear_questions", name=name, number=None)
            if not transaction.run("banks/remove", name=name):
                raise _unknown(name)

    def _one(self, statement: str, name: str, **parameters: object) -> Any:
        limits.NAME.check(len(name), "the bank's name")
        if found := self._graph.read(statement, name=name, **parameters):
            return found[0]
        raise _unknown(name)


def _unknown(name: str) -> NotFoundError:
    return NotFoundError(f"no bank is named {name[:60]!r}; `lexigraph quiz list` shows them")


def _add(transaction: Transaction, name: str, questions: Sequence[ReviewedQuestion]) -> None:
    for start in range(0, len(questions), _WRITTEN_AT_ONCE):
        rows = list(map(_row, questions[start : start + _WRITTEN_AT_ONCE]))
        ids = [id for row in rows for id in row["question"]["problem_ids"]]
        transaction.run("banks/save_questions", name=name, questions=rows)
        transaction.run("banks/adopt_dismissals", name=name, ids=ids)


def _row(question: ReviewedQuestion) -> dict[str, Any]:
    own = _properties(question, "options", "suggestions")
    return {
        "question": own | {"problem_ids": [problem.id for problem in question.all_problems]},
        "options": [_properties(o, "option") | {"text": o.option} for o in question.options],
    }


def _properties(holder: ReviewedQuestion | ReviewedOption, *left_out: str) -> dict[str, Any]:
    problems = [asdict(problem) | {"dismissed": False} for problem in holder.problems]
    own = {name: value for name, value in vars(holder).items() if name not in left_out}
    return own | {"problems": json.dumps(problems, ensure_ascii=False)}


def _question(own: Mapping[str, Any], options: Sequence[Mapping[str, Any]]) -> ReviewedQuestion:
    read = (
        ReviewedOption(option=each["text"], **_fields(each, ReviewedOption)) for each in options
    )
    return ReviewedQuestion(options=tuple(read), **_fields(own, ReviewedQuestion))


def _fields(properties: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """A property that was added in Browser is passed over."""
    stored = ((f.name, properties[f.name]) for f in fields(kind) if f.name in properties)
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in stored}
    if "problems" in properties:
        problems = json.loads(properties["problems"])
        values["problems"] = tuple(Problem(**_fields(each, Problem)) for each in problems)
    return values
