"""Routes for single multiple-choice questions."""

from collections.abc import Sequence

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.quizzes.checking.results import Check
from lexigraph.services.quizzes.distractor_results import Ranked, Suggestion
from lexigraph.services.text.results import Method

router = APIRouter(prefix="/quizzes", tags=["quizzes"])


class Asked(BaseModel):
    stem: str = Field(examples=["Minsk is the capital of"])
    answer: str = Field(examples=["Belarus"])
    document: str | None = Field(None, description="The course text.", examples=[None])
    method: Method = "best"
    lang: str | None = Field(None, description="Detected when left out.", examples=["en"])


class RankRequest(Asked):
    candidates: list[str] = Field(examples=[["Poland", "Europe", "Paris", "oxygen"]])


class SuggestRequest(Asked):
    distractors: list[str] = Field([], description="Those that the question keeps.")
    limit: int = 5


class CheckRequest(Asked):
    distractors: list[str] = Field(examples=[["Poland", "Europe", "Ukraine"]])
    also_right: list[str] = Field([], description="The other options that earn marks.")


class Ranking(BaseModel):
    ranking: Sequence[Ranked]


class Suggestions(BaseModel):
    suggestions: Sequence[Suggestion]


@router.post("/rank")
def rank(request: RankRequest, lexigraph: Served) -> Ranking:
    """The candidates, the best distractor first."""
    return Ranking(ranking=lexigraph.quizzes.rank(**dict(request)))


@router.post("/suggest")
def suggest(request: SuggestRequest, lexigraph: Served) -> Suggestions:
    """New distractors from the graph, the document and the stored banks, each with its reason."""
    return Suggestions(suggestions=lexigraph.quizzes.suggest(**dict(request)))


@router.post("/check")
def check(request: CheckRequest, lexigraph: Served) -> Check:
    """The homogeneity and the problems of each distractor, then of each right answer."""
    return lexigraph.quizzes.check(**dict(request))
