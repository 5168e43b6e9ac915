"""Routes for whatever watches the server."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel

from lexigraph.api import errors
from lexigraph.api.guard import HEALTH, METRICS
from lexigraph.api.monitoring import Metrics
from lexigraph.errors import UnavailableError

router = APIRouter(tags=["server"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get(HEALTH)
async def health() -> Health:
    """Whether the server is up. It needs no token."""
    return Health()


@router.get(f"{HEALTH}/ready", responses={503: errors.RESPONSES[503]})
def ready(request: Request) -> Health:
    """Whether Neo4j answers too. It needs no token."""
    if not request.app.state.lexigraph.graph.is_reachable():
        raise UnavailableError("Neo4j does not answer")
    return Health()


@router.get(METRICS, response_class=PlainTextResponse, responses=errors.RESPONSES)
def metrics(request: Request) -> Response:
    """The count and the time of requests, for Prometheus. It needs the token."""
    kept: Metrics = request.app.state.metrics
    return kept.page()
