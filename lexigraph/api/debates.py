"""Routes for debates and their contributions."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.debates.contributions import Contribution, Stance
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.debates.results import Changes, Debate, DebateTheme, Page, Posted
from lexigraph.services.text.results import Explanation, Method

router = APIRouter(prefix="/debates", tags=["debates"])

Limit = Annotated[int, Query(description="How many to give, up to 10,000.")]
ThemeCount = Annotated[int | None, Query(description="How many themes. Found when left out.")]


class DebateSettings(BaseModel):
    lang: str | None = Field(None, description="Detected when it has never been given.")
    method: Method | None = Field(None, description="`best` for a new debate, else unchanged.")


class NewContribution(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(examples=["Buses should run more often."])
    id: str | None = Field(None, description="Give one to make retrying safe. Made if left out.")
    author: str | None = None
    created_at: str | None = Field(None, description="ISO 8601 or Unix time. Default: now.")
    parent: str | None = Field(None, description="The id of the contribution that it answers.")
    stance: Stance | str | None = Field(None, description="Also `pro`, `contre`, `1`, `-1`...")
    metadata: dict[str, Any] | None = None
    selection: str | None = Field(None, description="The passage of the source that it is about.")
    reformulation: str | None = Field(None, description="That passage, in the author's words.")

    def contribution(self) -> Contribution:
        return Contribution.of(**self.model_dump())


class Batch(BaseModel):
    contributions: list[NewContribution]


class Amendment(BaseModel):
    text: str | None = None
    hidden: bool | None = Field(None, description="A hidden contribution matches nothing.")


class DebateList(BaseModel):
    debates: Sequence[Debate]


class Similar(BaseModel):
    similar: Sequence[Neighbour]


class Themes(BaseModel):
    themes: Sequence[DebateTheme]


@router.get("")
def list_debates(lexigraph: Served) -> DebateList:
    """Every debate, with its size."""
    return DebateList(debates=lexigraph.debates.list())


@router.put("/{name}")
def put_debate(
    lexigraph: Served, name: str, later: BackgroundTasks, settings: DebateSettings | None = None
) -> Debate:
    """Create a debate, or change its language or method. Its contributions stay."""
    later.add_task(lexigraph.debates.warm_up, name)
    return lexigraph.debates.put(name, **(settings.model_dump() if settings else {}))


@router.get("/{name}")
def get_debate(lexigraph: Served, name: str) -> Debate:
    """A debate's language, method and size."""
    return lexigraph.debates.get(name)


@router.delete("/{name}", status_code=204)
def delete_debate(lexigraph: Served, name: str) -> None:
    """Delete a debate, with its contributions and themes."""
    lexigraph.debates.remove(name)


@router.post("/{name}/contributions")
async def post_contribution(lexigraph: Served, name: str, posted: NewContribution) -> Posted:
    """Store a contribution durably, and give the five closest. A known id is stored once."""
    # A plain `def` would take a second trip to a thread, only to check the reply.
    return await run_in_threadpool(lexigraph.debates.post, name, posted.contribution())


@router.post("/{name}/contributions/batch")
def post_batch(lexigraph: Served, name: str, batch: Batch) -> Changes:
    """Store many contributions. If one is refused, none is stored."""
    return lexigraph.debates.add(name, (posted.contribution() for posted in batch.contributions))


@router.get("/{name}/contributions")
def list_contributions(
    lexigraph: Served, name: str, limit: Limit = 100, offset: int = 0, hidden: bool = False
) -> Page:
    """A page of contributions. `hidden` adds those that a moderator rejected."""
    return lexigraph.debates.contributions(name, limit, offset, hidden)


@router.get("/{name}/contributions/{id:path}/similar")
def similar_contributions(lexigraph: Served, name: str, id: str, limit: Limit = 5) -> Similar:
    """The other contributions, closest first, with no threshold."""
    return Similar(similar=lexigraph.debates.similar(name, id, limit))


@router.get("/{name}/contributions/{id:path}")
def get_contribution(lexigraph: Served, name: str, id: str) -> Contribution:
    """One contribution, as it was given."""
    return lexigraph.debates.contribution(name, id)


@router.patch("/{name}/contributions/{id:path}")
def amend_contribution(lexigraph: Served, name: str, id: str, change: Amendment) -> Contribution:
    """Edit a contribution, hide it, or show it again."""
    return lexigraph.debates.amend(name, id, text=change.text, hidden=change.hidden)


@router.delete("/{name}/contributions/{id:path}", status_code=204)
def delete_contribution(lexigraph: Served, name: str, id: str) -> None:
    """Delete one contribution."""
    lexigraph.debates.remove_contribution(name, id)


@router.get("/{name}/search")
def search(lexigraph: Served, name: str, q: str, limit: Limit = 5) -> Similar:
    """The contributions closest to a text, which is not stored."""
    return Similar(similar=lexigraph.debates.search(name, q, limit))


@router.get("/{name}/themes")
def themes(lexigraph: Served, name: str, count: ThemeCount = None) -> Themes:
    """Themes, largest first. Each contribution is in one, and the most typical comes first.

    With no `count`, they have lasting ids and the moderator's corrections.
    """
    return Themes(themes=lexigraph.debates.themes(name, count))


@router.get("/{name}/explanation")
def explain_pair(lexigraph: Served, name: str, a: str, b: str) -> Explanation:
    """Why the contributions with the ids `a` and `b` have their score in this debate."""
    return lexigraph.debates.explain(name, a, b)


@router.get("/{name}/report", response_class=HTMLResponse)
def report(
    lexigraph: Served, name: str, themes: ThemeCount = None, with_names: bool = False
) -> str:
    """One self-contained HTML page on the debate, without names unless asked."""
    return lexigraph.debates.report(name, themes, with_names)
