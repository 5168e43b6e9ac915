"""Routes for stored question banks."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Response
from pydantic import Base64Bytes, BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.api.quizzes import Suggestions
from lexigraph.services.quizzes.banks.results import BankSummary, Download, Review, ReviewedQuestion
from lexigraph.services.text.results import Method

router = APIRouter(tags=["question banks"])

Number = Annotated[int, Path(ge=1, le=10**9, description="From 1, in the order of the file.")]
_OPTION = "/banks/{name}/questions/{number}/options/{position}"


class File(BaseModel):
    filename: str = Field(examples=["capitals.gift"])
    content: Base64Bytes = Field(
        description="The file, in base 64.", examples=["TWluc2sgaXMgaW4gez1CZWxhcnVzIH5FdXJvcGV9"]
    )


class Upload(File):
    encoding: str | None = Field(None, examples=[None])
    sheet: str | None = Field(None, examples=[None])
    document: File | None = Field(None, description="The course text.", examples=[None])
    lang: str | None = Field(None, examples=["en"])
    method: Method = "best"


class NewOption(BaseModel):
    text: str = Field(examples=["Poland"])


class Listing(BaseModel):
    banks: Sequence[BankSummary]


@router.get("/banks")
def list_banks(lexigraph: Served) -> Listing:
    """The stored banks, the last changed first."""
    return Listing(banks=lexigraph.quizzes.banks.all())


@router.put("/banks/{name}")
def upload_bank(lexigraph: Served, name: str, upload: Upload) -> Review:
    """Check and store a bank's file. What was dismissed or accepted in it before stays."""
    document = (upload.document.filename, upload.document.content) if upload.document else None
    return lexigraph.quizzes.banks.upload(
        name,
        (upload.filename, upload.content),
        document,
        encoding=upload.encoding,
        sheet=upload.sheet,
        lang=upload.lang,
        method=upload.method,
    )


@router.get("/banks/{name}")
def review_bank(lexigraph: Served, name: str) -> Review:
    """Its questions, with their problems and the accepted replacements."""
    return lexigraph.quizzes.banks.review(name)


@router.delete("/banks/{name}", status_code=HTTPStatus.NO_CONTENT)
def remove_bank(lexigraph: Served, name: str) -> None:
    """Delete a bank, with what was decided in it alone."""
    lexigraph.quizzes.banks.remove(name)


@router.get("/banks/{name}/file", response_class=Response)
def download_bank(lexigraph: Served, name: str) -> Response:
    """The uploaded file, in which only the replaced options differ."""
    return _attachment(lexigraph.quizzes.banks.download(name), "application/octet-stream")


@router.get("/banks/{name}/report", response_class=Response)
def report_on_bank(lexigraph: Served, name: str) -> Response:
    """The review as one HTML page."""
    return _attachment(lexigraph.quizzes.banks.report(name), "text/html; charset=utf-8")


@router.get(f"{_OPTION}/suggestions")
def suggest_for_option(
    lexigraph: Served, name: str, number: Number, position: Number, limit: int = 5
) -> Suggestions:
    """Distractors that could take this one's place."""
    found = lexigraph.quizzes.banks.suggestions(name, number, position, limit)
    return Suggestions(suggestions=found)


@router.put(_OPTION)
def replace_option(
    lexigraph: Served, name: str, number: Number, position: Number, option: NewOption
) -> ReviewedQuestion:
    """Replace a distractor, and check its question again."""
    return lexigraph.quizzes.banks.accept(name, number, position, option.text)


@router.delete(_OPTION)
def undo_replacement(
    lexigraph: Served, name: str, number: Number, position: Number
) -> ReviewedQuestion:
    """Bring back the option that the file has."""
    return lexigraph.quizzes.banks.accept(name, number, position, None)


@router.put("/dismissals/{problem}", status_code=HTTPStatus.NO_CONTENT)
def dismiss_problem(lexigraph: Served, problem: str) -> None:
    """Dismiss the problem of this id, in every bank that has its question."""
    lexigraph.quizzes.banks.dismiss(problem)


@router.delete("/dismissals/{problem}", status_code=HTTPStatus.NO_CONTENT)
def restore_problem(lexigraph: Served, problem: str) -> None:
    """Take back a dismissal."""
    lexigraph.quizzes.banks.restore(problem)


def _attachment(file: Download, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.filename, safe='')}"
    return Response(file.content, 200, {"Content-Disposition": disposition}, media_type)
