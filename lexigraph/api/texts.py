"""Routes for vectors, similarity and explanations of texts outside any debate."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.text.paper_stages import Stages
from lexigraph.services.text.results import Explanation, Method, Vector

router = APIRouter(tags=["texts"])


class _Request(BaseModel):
    lang: str | None = Field(None, description="Detected when left out.", examples=["en"])
    method: Method = "best"


class VectorRequest(_Request):
    text: str = Field(examples=["Self-driving cars are a danger to pedestrians"])
    stages: Stages = Field(
        Stages(), description="Those past `lemmas`, except `senses`, apply to `paper` alone."
    )


class SimilarityRequest(_Request):
    pairs: list[tuple[str, str]] = Field(examples=[[["Cars pollute", "Automobiles foul the air"]]])


class ExplanationRequest(_Request):
    a: str = Field(examples=["Cars pollute"])
    b: str = Field(examples=["Automobiles foul the air"])


class Scores(BaseModel):
    scores: list[float]


@router.post("/vectors")
def make_vector(request: VectorRequest, lexigraph: Served) -> Vector:
    """A text's weighted terms, and the senses kept and discarded for its words."""
    return lexigraph.texts.vector(request.text, request.lang, request.method, request.stages)


@router.post("/similarity")
def score_pairs(request: SimilarityRequest, lexigraph: Served) -> Scores:
    """A score from 0 to 1 for each pair. It does not depend on the other pairs."""
    return Scores(scores=lexigraph.texts.similarity(request.pairs, request.lang, request.method))


@router.post("/explanations")
def explain_pair(request: ExplanationRequest, lexigraph: Served) -> Explanation:
    """A pair's score, each signal's share of it, the terms shared and the paths that link them."""
    return lexigraph.texts.explain(request.a, request.b, request.lang, request.method)
