"""Routes for what is read off a debate: overview, duplicates, coverage and exports."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.debates.insights.coverage import Coverage
from lexigraph.services.debates.insights.duplicates import Duplicates
from lexigraph.services.debates.insights.export import Format
from lexigraph.services.debates.insights.overview import Overview

router = APIRouter(prefix="/debates", tags=["insights"])

By = Annotated[
    list[str] | None,
    Query(description="A column, a key of the metadata, `stance` or `author`. It can be repeated."),
]
Count = Annotated[int | None, Query(description="How many themes. The debate's own if left out.")]


class Expected(BaseModel):
    themes: list[str] = Field(examples=[["public transport", "green spaces"]])


class Covered(BaseModel):
    coverage: Sequence[Coverage]


class Groups(BaseModel):
    groups: Sequence[Duplicates]


@router.get("/{name}/overview")
def overview(
    lexigraph: Served, name: str, by: By = None, count: Count = None, secondary: bool = False
) -> Overview:
    """Each theme's figures, crossed with the columns `by`.

    `secondary` adds the contributions of other themes that also speak of it, which takes longer.
    """
    return lexigraph.insights.overview(name, by, count, secondary)


@router.get("/{name}/duplicates")
def duplicates(lexigraph: Served, name: str) -> Groups:
    """The groups of contributions with nearly the same wording, largest first."""
    return Groups(groups=lexigraph.insights.duplicates(name))


@router.post("/{name}/coverage")
def coverage(lexigraph: Served, name: str, expected: Expected) -> Covered:
    """For each expected theme, the contributions that speak of it. Nothing is stored."""
    return Covered(coverage=lexigraph.insights.coverage(name, expected.themes))


@router.get("/{name}/export", response_class=Response)
def export(
    lexigraph: Served,
    name: str,
    format: Format = "csv",
    by: By = None,
    count: Count = None,
    with_names: bool = False,
) -> Response:
    """The original rows with their themes, or the report, which has no names unless asked."""
    file = lexigraph.insights.export(name, format, by=by, themes=count, with_names=with_names)
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}.{file.format}"
    return Response(file.content, 200, {"Content-Disposition": disposition}, file.media_type)
