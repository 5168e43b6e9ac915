"""Routes that build, change and search collections of documents."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field, model_validator

from lexigraph.api.dependencies import Served
from lexigraph.services.documents.index.filters import Filter, conditions
from lexigraph.services.documents.job import Job
from lexigraph.services.documents.records import Document
from lexigraph.services.documents.results import (
    Changes,
    Collection,
    Details,
    Duplicates,
    Hit,
    Page,
    TopicSummary,
)
from lexigraph.services.documents.service import Training

router = APIRouter(prefix="/collections", tags=["collections"])

_DATE = "A day, a month or a year, included."


class NewDocument(BaseModel):
    """Any other key is kept as a field."""

    model_config = ConfigDict(coerce_numbers_to_str=True, extra="allow")

    text: str = Field(examples=["The central bank raised its rate by a quarter point."])
    id: str | None = Field(None, description="Made from the content when left out.")
    title: str | None = None
    date: str | None = Field(None, examples=["2024-03-31"])
    fields: dict[str, Any] | None = Field(None, description="To show, and to filter by.")

    def document(self) -> Document:
        fields = (self.model_extra or {}) | (self.fields or {})
        return Document(self.text, self.id or "", self.title, self.date, fields)


class Build(BaseModel):
    model_config = ConfigDict(extra="forbid")

    documents: list[NewDocument] | None = Field(
        None, description="Left out, the stored ones are trained on again, with the same options."
    )
    method: str | None = Field(None, description="What search ranks by.", examples=["best"])
    topics: int | None = Field(None, description="By default from the size.", examples=[None])
    top_words: int | None = Field(None, description="For each topic's vector.", examples=[20])
    dictionary: list[str] | None = Field(None, description="Words to keep whole.")
    stop_words: list[str] | None = Field(None, description="More words to leave out.")


class Addition(BaseModel):
    documents: list[NewDocument]
    replace: bool = Field(False, description="Otherwise a document whose id is taken is skipped.")


class Selection(BaseModel):
    model_config = ConfigDict(extra="forbid")

    where: dict[str, Any] | list[str] = Field(
        {}, description="Each field's value, or a list of values.", examples=[{}]
    )
    since: str | int | None = Field(None, description=_DATE, examples=[None])
    until: str | int | None = Field(None, description=_DATE, examples=[None])
    topic: int | None = Field(None, description="The main topic's number.", examples=[None])

    def filter(self) -> Filter:
        where = self.where if isinstance(self.where, dict) else conditions(self.where)
        since, until = (None if day is None else str(day) for day in (self.since, self.until))
        return Filter(where, since, until, self.topic)


class Listing(Selection):
    where: list[str] = Field([], description="`field=value`. It can be repeated.")
    limit: int = 100
    offset: int = 0


class Search(Selection):
    text: str | None = Field(None, description="A few words, or a whole document.")
    like: str | None = Field(None, description="Or the id of a stored document.", examples=[None])
    limit: int = 10
    method: str | None = Field(None, description="`lexical`: the words alone.", examples=[None])

    @model_validator(mode="after")
    def _has_one_query(self) -> Self:
        if (self.text is None) == (self.like is None):
            raise ValueError("give either `text` or `like`")
        return self


class ShortSearch(Selection):
    q: str
    where: list[str] = Field([], description="`field=value`. It can be repeated.")
    limit: int = 10
    method: str | None = None


class Collections(BaseModel):
    collections: Sequence[Collection]


class Jobs(BaseModel):
    jobs: Sequence[Job]


class Hits(BaseModel):
    similar: Sequence[Hit]


class Topics(BaseModel):
    topics: Sequence[TopicSummary]


class Copies(BaseModel):
    groups: Sequence[Duplicates]


@router.get("")
def list_collections(lexigraph: Served) -> Collections:
    """Every collection that has been built."""
    return Collections(collections=lexigraph.collections.all())


@router.put("/{name}", status_code=202)
def build_collection(lexigraph: Served, name: str, request: Build) -> Job:
    """Start to build a collection. An earlier one of that name answers until the job is done."""
    training = Training(**request.model_dump(exclude={"documents"}))
    documents = None if request.documents is None else [d.document() for d in request.documents]
    return lexigraph.collection_jobs.start(name, documents, training)


@router.get("/{name}/jobs")
def list_jobs(lexigraph: Served, name: str) -> Jobs:
    """A collection's builds, latest first."""
    return Jobs(jobs=lexigraph.collection_jobs.all(name))


@router.get("/{name}/jobs/{id}")
def get_job(lexigraph: Served, name: str, id: str) -> Job:
    """A build's step and progress, then its result or its error."""
    return lexigraph.collection_jobs.get(name, id)


@router.get("/{name}")
def get_collection(lexigraph: Served, name: str) -> Collection:
    """A collection's size, method and recalibrated thresholds."""
    return lexigraph.collections.get(name)


@router.delete("/{name}", status_code=204)
def delete_collection(lexigraph: Served, name: str) -> None:
    """Delete a collection, with its documents and its model."""
    lexigraph.collections.delete(name)


@router.post("/{name}/documents")
def add_documents(lexigraph: Served, name: str, request: Addition) -> Changes:
    """Add documents without training again."""
    documents = [given.document() for given in request.documents]
    return lexigraph.collections.add(name, documents, replace=request.replace)


@router.get("/{name}/documents")
def list_documents(lexigraph: Served, name: str, query: Annotated[Listing, Query()]) -> Page:
    """The documents, in the order in which they came."""
    return lexigraph.collections.documents(name, query.filter(), query.limit, query.offset)


@router.delete("/{name}/documents")
def remove_documents(lexigraph: Served, name: str, id: Annotated[list[str], Query()]) -> Changes:
    """Remove several documents in one step: `id` can be repeated."""
    return lexigraph.collections.remove(name, id)


@router.get("/{name}/documents/{id:path}")
def get_document(lexigraph: Served, name: str, id: str) -> Details:
    """A document as it was given, with its topics and its nearest documents."""
    return lexigraph.collections.document(name, id)


@router.delete("/{name}/documents/{id:path}")
def remove_document(lexigraph: Served, name: str, id: str) -> Changes:
    """Remove a document without training again."""
    return lexigraph.collections.remove(name, [id])


@router.get("/{name}/search")
def search_by_words(lexigraph: Served, name: str, query: Annotated[ShortSearch, Query()]) -> Hits:
    """The documents closest to a few words."""
    wanted = query.filter(), query.limit, query.method
    return Hits(similar=lexigraph.collections.search(name, query.q, *wanted))


@router.post("/{name}/search")
def search_by_document(lexigraph: Served, name: str, request: Search) -> Hits:
    """The documents closest to a text of any length, or to a stored document."""
    wanted = request.filter(), request.limit, request.method
    if request.like is not None:
        return Hits(similar=lexigraph.collections.like(name, request.like, *wanted))
    return Hits(similar=lexigraph.collections.search(name, request.text or "", *wanted))


@router.get("/{name}/topics")
def list_topics(lexigraph: Served, name: str) -> Topics:
    """Each topic's top terms, size, typical documents and place on the map."""
    return Topics(topics=lexigraph.collections.topics(name))


@router.get("/{name}/duplicates")
def find_copies(lexigraph: Served, name: str, least_overlap: float | None = None) -> Copies:
    """The groups of identical, near and partial copies, largest first."""
    return Copies(groups=lexigraph.collections.duplicates(name, least_overlap))


@router.get("/{name}/report", response_class=HTMLResponse)
def collection_report(lexigraph: Served, name: str, lang: str | None = None) -> str:
    """One page with a map of the topics, and the copies."""
    return lexigraph.collections.report(name, lang)
