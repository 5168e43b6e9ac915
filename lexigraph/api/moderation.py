"""Routes for the teacher, or whoever moderates a debate."""

from collections.abc import Sequence
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from lexigraph.api.debates import Themes
from lexigraph.api.dependencies import Served
from lexigraph.services.debates.live.feed import Feed
from lexigraph.services.debates.live.moderation import Closeness, Correction, Point
from lexigraph.services.debates.live.settings import DebateSettings

router = APIRouter(prefix="/debates/{name}", tags=["moderation"])

Cursor = Annotated[str | None, Query(description="That of the last reply. None at first.")]


class SettingsChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str | None = None
    source: str | None = Field(None, description="The text under debate.")
    closed: bool | None = Field(None, description="A closed debate takes no new contribution.")
    stop_words: list[str] | None = Field(None, description="Words that bring no texts together.")
    expected: list[str] | None = Field(None, description="Themes, each in a few words.")


class Invitation(BaseModel):
    key: str = Field(description="The bearer token of the routes under /v1/participation.")
    link: str
    qr: list[str] = Field(description="The link's QR code: rows in which `1` is a dark square.")


class Naming(BaseModel):
    label: str | None = Field(description="Null or empty for a name made from its words.")


class Merging(BaseModel):
    themes: list[str] = Field(description="Their ids. The first takes in the others.")
    label: str | None = None


class Splitting(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    members: list[str] = Field([], description="Those that leave. Found when left out.")
    label: str | None = Field(None, description="Of the new theme.")


class Moving(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    contribution: str


class Corrections(BaseModel):
    corrections: Sequence[Correction]


class Map(BaseModel):
    points: Sequence[Point]


@router.get("/settings")
def get_settings(lexigraph: Served, name: str) -> DebateSettings:
    """The question, the source text, the stop list, the expected themes and the state."""
    return lexigraph.moderation.settings(name)


@router.patch("/settings")
def change_settings(lexigraph: Served, name: str, change: SettingsChange) -> DebateSettings:
    """Change the settings that are given."""
    return lexigraph.moderation.configure(name, **change.model_dump())


@router.get("/invitation")
def get_invitation(lexigraph: Served, request: Request, name: str) -> Invitation:
    """The link that lets participants read and post in this debate, and do nothing else."""
    return _invitation(lexigraph.moderation.key(name), lexigraph.settings.public_url, request)


@router.post("/invitation")
def renew_invitation(lexigraph: Served, request: Request, name: str) -> Invitation:
    """Replace the link. The earlier one stops working at once."""
    key = lexigraph.moderation.key(name, renew=True)
    return _invitation(key, lexigraph.settings.public_url, request)


@router.get("/feed")
def follow(lexigraph: Served, name: str, cursor: Cursor = None) -> Feed:
    """The contributions written since the last request, hidden ones included."""
    return lexigraph.moderation.feed(name, cursor)


@router.get("/map")
def debate_map(lexigraph: Served, name: str) -> Map:
    """A point of the unit square for each contribution, or for up to 3,000 of them."""
    return Map(points=lexigraph.moderation.map(name))


@router.get("/why")
def why(lexigraph: Served, name: str, a: str, b: str, lang: str | None = None) -> Closeness:
    """Why the contributions `a` and `b` are close, in plain French or English."""
    return lexigraph.moderation.why(name, a, b, lang)


@router.post("/themes/merge")
def merge_themes(lexigraph: Served, name: str, body: Merging) -> Themes:
    """Make one theme of several."""
    return Themes(themes=lexigraph.moderation.merge(name, body.themes, body.label))


@router.patch("/themes/{theme}")
def rename_theme(lexigraph: Served, name: str, theme: str, body: Naming) -> Themes:
    """Name a theme. It keeps that name and its members as texts arrive."""
    return Themes(themes=lexigraph.moderation.rename(name, theme, body.label))


@router.post("/themes/{theme}/split")
def split_theme(lexigraph: Served, name: str, theme: str, body: Splitting | None = None) -> Themes:
    """Make two themes of one."""
    body = body or Splitting(members=[], label=None)
    return Themes(themes=lexigraph.moderation.split(name, theme, body.members, body.label))


@router.post("/themes/{theme}/members")
def move_contribution(lexigraph: Served, name: str, theme: str, body: Moving) -> Themes:
    """Move a contribution to this theme."""
    return Themes(themes=lexigraph.moderation.move(name, body.contribution, theme))


@router.get("/corrections")
def list_corrections(lexigraph: Served, name: str) -> Corrections:
    """The corrections made to the themes, the latest first."""
    return Corrections(corrections=lexigraph.moderation.corrections(name))


@router.delete("/corrections/{number}")
def undo_correction(lexigraph: Served, name: str, number: int) -> Themes:
    """Undo a correction, which must be the latest."""
    return Themes(themes=lexigraph.moderation.undo(name, number))


def _invitation(key: str, public_url: str | None, request: Request) -> Invitation:
    """Browsers send no fragment, so the key reaches no log."""
    link = f"{(public_url or str(request.base_url)).rstrip('/')}/join#{key}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
    return Invitation(key=key, link=link, qr=rows)
