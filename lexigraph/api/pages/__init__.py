"""The web pages. Each is a shell that holds no data: its script asks `/v1` with the token.

To add one, write a template that extends `base.html` and a script that imports `frame.js`, and
list it in `PAGES`. A page that needs its own route returns `render(request, ...)`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles

from lexigraph.api.guard import route_path

_FOLDER = Path(__file__).parent
HEADERS = {
    # Nothing from outside, nothing inline, and no string ever parsed as HTML.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


class Page(NamedTuple):
    name: str  # of its path, its template and its script
    title: str
    summary: str


PAGES = [
    Page("debates", "Debates", "Open a debate to a class, and watch its themes emerge."),
    Page("documents", "Documents", "Compare two articles, or search a collection."),
    Page("quizzes", "Quizzes", "Check a question bank, and replace its weak wrong options."),
    Page("explore", "Explore", "Walk a term's neighbourhood, and see the paths between two terms."),
    Page("ask", "Ask", "Put a question to the graph, and see the tree that it is parsed into."),
]


def render(request: Request, template: str, **values: Any) -> HTMLResponse:
    """`root` leads back to `/` by a relative address, which holds behind any proxy."""
    path = route_path(request.scope)
    root = "../" * (path.count("/") - 1) or "./"
    shared = {"root": root, "pages": PAGES, "current": path.strip("/")}
    return HTMLResponse(_templates.get_template(template).render(shared | values), headers=HEADERS)


def install(app: FastAPI) -> None:
    app.mount("/static", _Files(directory=_FOLDER / "static"))
    app.get("/", include_in_schema=False)(_showing("index.html"))
    app.get("/join", include_in_schema=False)(_showing("join.html"))
    for page in PAGES:
        app.get(f"/{page.name}", include_in_schema=False)(_showing(f"{page.name}.html"))


def _showing(template: str) -> Callable[[Request], HTMLResponse]:
    def show(request: Request) -> HTMLResponse:
        return render(request, template)

    return show


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(HEADERS)
        return response
