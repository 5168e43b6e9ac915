"""Routes for the imported sources."""

from fastapi import APIRouter
from pydantic import BaseModel

from lexigraph.api.dependencies import Served
from lexigraph.importers.sources import Source

router = APIRouter(tags=["sources"])


class SourceList(BaseModel):
    sources: list[Source]


@router.get("/sources")
def list_sources(lexigraph: Served) -> SourceList:
    """The imported sources, with their size, licence and credit."""
    return SourceList(sources=lexigraph.sources.list())
