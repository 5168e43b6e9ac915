"""The route for the relatedness of words."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.relatedness.results import MeasureName, PartOfSpeech, Scores

router = APIRouter(tags=["relatedness"])


class RelatednessRequest(BaseModel):
    pairs: list[tuple[str, str]] = Field(examples=[[["dog", "cat"], ["dog.n.01", "wolf.n.01"]]])
    lang: str = Field(examples=["en"])
    measure: MeasureName = "best"
    pos: PartOfSpeech | None = Field(None, description="Keep to the senses of a part of speech.")
    source: str | None = Field(
        None, description="The taxonomy. Default: WordNet, or JeuxDeMots for French."
    )
    ic: str | None = Field(
        None, description="A table of information content, or `graph`. Default: the last imported."
    )
    method: Literal["best", "lexical"] = Field(
        "best", description="With `lexical`, the measure `best` uses no neural model."
    )


@router.post("/relatedness")
def relate_pairs(request: RelatednessRequest, lexigraph: Served) -> Scores:
    """A score for each pair of words, null where a word is unknown to the measure."""
    return lexigraph.relatedness.scores(**dict(request))
