"""The only routes that a participant's key opens. The key says which debate they are about."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from lexigraph.api.dependencies import Served
from lexigraph.api.guard import PARTICIPATION, bearer
from lexigraph.api.moderation import Cursor
from lexigraph.services.debates.contributions import Contribution, Stance
from lexigraph.services.debates.live.feed import Feed
from lexigraph.services.debates.live.participation import Room, Suggestions, Visitor
from lexigraph.services.debates.results import Posted

router = APIRouter(prefix=PARTICIPATION, tags=["participation"])

Secret = Annotated[
    str | None, Header(description="A participant's own random secret, of 16 characters or more.")
]


def _admit(lexigraph: Served, request: Request, participant: Secret = None) -> Visitor:
    return lexigraph.participation.admit(bearer(request.headers), participant)


Admitted = Annotated[Visitor, Depends(_admit)]


class Joining(BaseModel):
    pseudonym: str


class Typed(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(description="The argument.")
    selection: str | None = Field(None, description="A passage of the source text.")
    reformulation: str | None = Field(None, description="That passage, in one's own words.")


class Written(Typed):
    id: str | None = Field(None, description="Makes retrying safe. The stored id derives from it.")
    parent: str | None = Field(None, description="The id of the contribution that it answers.")
    stance: Stance | None = None


@router.get("")
def room(lexigraph: Served, visitor: Admitted) -> Room:
    """The debate's question and source text. The bearer token is the key of its link."""
    return lexigraph.participation.room(visitor)


@router.put("/pseudonym")
def join(lexigraph: Served, request: Request, visitor: Admitted, body: Joining) -> Room:
    """Take a pseudonym that nobody else has in the debate."""
    address = request.client.host if request.client else ""
    return lexigraph.participation.join(visitor, body.pseudonym, address)


@router.get("/feed")
def read(lexigraph: Served, visitor: Admitted, cursor: Cursor = None) -> Feed:
    """The contributions written since the last request."""
    return lexigraph.participation.feed(visitor, cursor)


@router.post("/contributions")
async def contribute(lexigraph: Served, visitor: Admitted, body: Written) -> Posted:
    """Store a contribution durably, once. A flood gets 429, with `Retry-After`."""
    written = Contribution.of(**body.model_dump())
    return await run_in_threadpool(lexigraph.participation.post, visitor, written)


@router.post("/suggestions")
def suggest(lexigraph: Served, visitor: Admitted, body: Typed) -> Suggestions:
    """The contributions like a draft, and whether its reformulation drifts. Nothing is stored."""
    return lexigraph.participation.suggest(visitor, Contribution.of(**body.model_dump()))
