"""The FastAPI application."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

from fastapi import APIRouter, FastAPI, Security
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel

from lexigraph import __version__
from lexigraph.api import (
    aren,
    debates,
    errors,
    exploration,
    insights,
    moderation,
    pages,
    participation,
    relatedness,
    sign_in,
    sources,
    texts,
)
from lexigraph.api.guard import PREFIX, Guard
from lexigraph.client import Lexigraph
from lexigraph.errors import UnavailableError

ROUTERS: list[APIRouter] = [
    texts.router,
    relatedness.router,
    debates.router,
    moderation.router,
    participation.router,
    insights.router,
    exploration.router,
    sources.router,
]


class Health(BaseModel):
    status: Literal["ok"] = "ok"


def create_app(lexigraph: Lexigraph | None = None) -> FastAPI:
    served = lexigraph or Lexigraph()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        sys.setswitchinterval(0.001)  # or each step of a post waits 5 ms behind slow work
        served.graph.connect()
        served.participation  # noqa: B018  made now, or a class's first requests would each make one
        with suppress(UnavailableError):  # a request will say what is wrong
            served.texts.warm_up()
        yield
        if not lexigraph:
            served.close()

    # The documentation's scripts are served from here, since the token is typed into that page.
    app: FastAPI = FastAPIOffline(
        title="Lexigraph",
        summary="How texts and words are related, and why.",
        version=__version__,
        servers=[{"url": url}] if (url := served.settings.public_url) else None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.lexigraph = served
    app.add_middleware(Guard, token=served.settings.api_token(), public_url=url)
    errors.install(app)
    aren.install(app)
    pages.install(app)
    app.include_router(sign_in.router)
    documented_token = Security(HTTPBearer(auto_error=False))  # the guard checks it
    for router in ROUTERS:
        app.include_router(
            router, prefix=PREFIX, dependencies=[documented_token], responses=errors.RESPONSES
        )

    @app.get("/health", tags=["server"])
    async def health() -> Health:
        """Whether the server is up. It needs no token."""
        return Health()

    return app
