"""Routes for looking around the graph."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.queries.user_cypher import CypherResult
from lexigraph.services.exploration.results import (
    Activation,
    Neighbourhood,
    Node,
    TermPage,
    WeightedPath,
)

router = APIRouter(tags=["exploration"])

Name = Annotated[str, Query(description="A term, or a concept such as `dog.n.01`.")]
Lang = Annotated[str | None, Query(description="The likeliest is taken when left out.")]
Types = Annotated[list[str] | None, Query(description="Relation types. All when left out.")]


class Paths(BaseModel):
    paths: list[WeightedPath]


class Completions(BaseModel):
    terms: list[Node]


class ActivationRequest(BaseModel):
    terms: list[str] = Field(examples=[["car", "road"]])
    lang: str | None = Field(None, examples=["en"])
    types: list[str] | None = Field(None, examples=[None])
    limit: int = 30


class Activations(BaseModel):
    terms: list[Activation]


class CypherRequest(BaseModel):
    query: str = Field(examples=["MATCH (source:Source) RETURN source.name, source.relations"])
    parameters: dict[str, Any] | None = Field(None, examples=[{}])


@router.get("/terms")
def term(
    lexigraph: Served,
    name: Name,
    lang: Lang = None,
    types: Types = None,
    direction: Literal["out", "in", "both"] = "out",
    limit: int = 100,
    offset: int = 0,
) -> TermPage:
    """A page of a term's relationships, heaviest first. A negative weight means false."""
    return lexigraph.explorer.term(
        name, lang, types, direction=direction, limit=limit, offset=offset
    )


@router.get("/neighbourhoods")
def neighbourhood(
    lexigraph: Served, name: Name, lang: Lang = None, types: Types = None, limit: int = 20
) -> Neighbourhood:
    """A varied choice of a term's strongest neighbours, fit for a picture."""
    return lexigraph.explorer.neighbourhood(name, lang, types, limit)


@router.get("/completions")
def completions(
    lexigraph: Served, prefix: str, lang: str | None = None, limit: int = 8
) -> Completions:
    """Well-known terms that start with a prefix."""
    return Completions(terms=lexigraph.explorer.complete(prefix, lang, limit))


@router.get("/paths")
def paths(
    lexigraph: Served,
    start: Annotated[str, Query(alias="from")],
    to: str,
    lang: Lang = None,
    types: Types = None,
    limit: int = 5,
) -> Paths:
    """The best weighted paths between two terms; none if only far-fetched chains join them."""
    return Paths(paths=lexigraph.explorer.paths(start, to, lang, types, limit))


@router.post("/activation")
def activation(lexigraph: Served, request: ActivationRequest) -> Activations:
    """The terms that some terms bring to mind, by spreading activation."""
    return Activations(terms=lexigraph.explorer.activate(**dict(request)))


@router.post("/cypher")
def cypher(lexigraph: Served, request: CypherRequest) -> CypherResult:
    """Run a query that only reads, for 10 seconds and 10,000 rows at most."""
    return lexigraph.explorer.cypher(request.query, request.parameters)
