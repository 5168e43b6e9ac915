"""Routes for sources, and for the user's own relations."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, FiniteFloat

from lexigraph.api.dependencies import Served
from lexigraph.importers.own.service import DEFAULT_SOURCE, Added
from lexigraph.importers.sources import Source

router = APIRouter(tags=["sources"])


class SourceList(BaseModel):
    sources: list[Source]


@router.get("/sources")
def list_sources(lexigraph: Served) -> SourceList:
    """The imported sources, with their size, licence and credit."""
    return SourceList(sources=lexigraph.sources.list())


class NewRelation(BaseModel):
    source: str
    relation: str = Field(examples=["synonym"])
    target: str
    weight: FiniteFloat | None = Field(None, description="50 by default; negative means false")


class NewRelations(BaseModel):
    relations: list[NewRelation]
    lang: str | None = None
    source: str = Field(DEFAULT_SOURCE, description="The source that keeps them")


@router.post("/relations")
def add_relations(body: NewRelations, lexigraph: Served) -> Added:
    """Teach the graph relations, all or none. They take effect at once."""
    return lexigraph.relations.add(map(vars, body.relations), body.lang, body.source)
