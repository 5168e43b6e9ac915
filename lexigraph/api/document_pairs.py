"""Routes that compare documents, with a collection's model or with none."""

from collections.abc import Sequence

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.client import Lexigraph
from lexigraph.services.documents.comparing.results import Calibration, Evaluation, Explanation
from lexigraph.services.documents.results import Collection

router = APIRouter(tags=["collections"])

_METHODS = "`best`, `lexical`, or with a collection `paper` and `doc2vec`."


class _Pairs(BaseModel):
    pairs: list[tuple[str, str]] = Field(examples=[[["央行宣布加息。", "中央銀行今天上調利率。"]]])


class PairsToCompare(_Pairs):
    method: str = Field("best", description=_METHODS)
    explain: bool = Field(False, description="Add the shared topics, terms and passages.")


class PairsToEvaluate(_Pairs):
    similar: list[bool] = Field(description="The right answer for each pair.")
    method: str | None = Field(None, description=f"{_METHODS} Default: all.", examples=[None])


class PairsToCalibrate(_Pairs):
    similar: list[bool] = Field(description="The right answer for each pair.")
    method: str = Field("best", description=_METHODS)


class Verdicts(BaseModel):
    scores: Sequence[float]
    similar: Sequence[bool]
    threshold: float
    method: str
    explanations: Sequence[Explanation] | None = None


class Evaluations(BaseModel):
    evaluations: Sequence[Evaluation]


@router.post("/collections/{name}/compare", response_model_exclude_none=True)
def compare_in_collection(lexigraph: Served, name: str, request: PairsToCompare) -> Verdicts:
    """Whether the documents of each pair cover the same story. The order does not matter."""
    return _verdicts(lexigraph, name, request)


@router.post("/documents/compare", response_model_exclude_none=True)
def compare_documents(lexigraph: Served, request: PairsToCompare) -> Verdicts:
    """The same with no collection, so with no topics."""
    return _verdicts(lexigraph, None, request)


@router.post("/collections/{name}/evaluate")
def evaluate_in_collection(lexigraph: Served, name: str, request: PairsToEvaluate) -> Evaluations:
    """Each method's precision, recall, F and AUC on labelled pairs."""
    return _evaluations(lexigraph, name, request)


@router.post("/documents/evaluate")
def evaluate_documents(lexigraph: Served, request: PairsToEvaluate) -> Evaluations:
    """The same with no collection."""
    return _evaluations(lexigraph, None, request)


@router.put("/collections/{name}/calibration")
def calibrate_collection(lexigraph: Served, name: str, request: PairsToCalibrate) -> Calibration:
    """Fit a method's threshold to labelled pairs, until the next build. Scores do not change."""
    return lexigraph.collections.calibrate(name, request.pairs, request.similar, request.method)


@router.delete("/collections/{name}/calibration")
def reset_calibration(lexigraph: Served, name: str) -> Collection:
    """Go back to every method's own threshold."""
    return lexigraph.collections.reset_calibration(name)


def _verdicts(lexigraph: Lexigraph, name: str | None, request: PairsToCompare) -> Verdicts:
    asked = name, request.pairs, request.method
    explanations = lexigraph.collections.explain(*asked) if request.explain else None
    if not explanations:
        return Verdicts(**vars(lexigraph.collections.compare(*asked)), explanations=explanations)
    return Verdicts(
        scores=[each.score for each in explanations],
        similar=[each.similar for each in explanations],
        threshold=explanations[0].threshold,
        method=request.method,
        explanations=explanations,
    )


def _evaluations(lexigraph: Lexigraph, name: str | None, request: PairsToEvaluate) -> Evaluations:
    methods = [request.method] if request.method else []
    found = lexigraph.collections.evaluate(name, request.pairs, request.similar, methods)
    return Evaluations(evaluations=found)
