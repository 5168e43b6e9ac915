"""The FastAPI application."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI, Security
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from lexigraph import __version__
from lexigraph.api import (
    aren,
    banks,
    collections,
    debates,
    document_pairs,
    errors,
    exploration,
    health,
    insights,
    moderation,
    pages,
    parsers,
    participation,
    quizzes,
    relatedness,
    sign_in,
    sources,
    texts,
)
from lexigraph.api.guard import PREFIX, Guard
from lexigraph.api.monitoring import Metrics, Monitor, RequestLog
from lexigraph.client import Lexigraph
from lexigraph.errors import UnavailableError

ROUTERS: list[APIRouter] = [
    texts.router,
    relatedness.router,
    debates.router,
    moderation.router,
    participation.router,
    insights.router,
    collections.router,
    document_pairs.router,
    quizzes.router,
    banks.router,
    exploration.router,
    parsers.router,
    sources.router,
]


def create_app(lexigraph: Lexigraph | None = None) -> FastAPI:
    served = lexigraph or Lexigraph()
    metrics, requests = Metrics(), RequestLog(served.settings.folder("logs"))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        sys.setswitchinterval(0.001)  # or each step of a post waits 5 ms behind slow work
        served.graph.connect()
        served.participation  # noqa: B018  made now, or a class's first requests would each make one
        with suppress(UnavailableError):  # a request will say what is wrong
            served.texts.warm_up()
        yield
        requests.close()
        if not lexigraph:
            served.close()

    # The documentation's scripts are served from here, since the token is typed into that page.
    app: FastAPI = FastAPIOffline(
        title="Lexigraph",
        summary="How texts and words are related, and why.",
        version=__version__,
        servers=[{"url": url}] if (url := served.settings.public_url) else None,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.lexigraph, app.state.metrics = served, metrics
    app.add_middleware(Guard, token=served.settings.api_token(), public_url=url)
    app.add_middleware(Monitor, metrics=metrics, log=requests)
    errors.install(app)
    aren.install(app)
    pages.install(app)
    app.include_router(sign_in.router)
    documented_token = Security(HTTPBearer(auto_error=False))  # the guard checks it
    for router in ROUTERS:
        app.include_router(
            router, prefix=PREFIX, dependencies=[documented_token], responses=errors.RESPONSES
        )
    app.include_router(health.router)
    app.add_api_route("/docs", _documentation, include_in_schema=False)
    return app


def _documentation() -> HTMLResponse:
    """With relative addresses, since a proxy may serve Lexigraph under a path."""
    return get_swagger_ui_html(
        title="Lexigraph's REST interface",
        openapi_url="openapi.json",
        swagger_js_url="static-offline-docs/swagger-ui-bundle.js",
        swagger_css_url="static-offline-docs/swagger-ui.css",
        swagger_favicon_url="static-offline-docs/favicon.png",
    )
