"""The routes that an AREN server calls. It sends no header, so their key is in the address."""

import html
import logging
import re
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse

from lexigraph.api.dependencies import Served
from lexigraph.errors import InputError
from lexigraph.services.debates.aren_key import PREFIX

_KEY_IN_A_PATH = re.compile(rf"(?<={PREFIX}/)[^/\s]+")
_MOST_FIELDS = 50
_TAGS = "20"


class Form(dict[str, str]):
    def __missing__(self, name: str) -> str:
        raise InputError(f"the form has no field {name}")


async def _check_key(lexigraph: Served, key: str) -> None:
    opens = lexigraph.aren_key.opens(key)
    if opens is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    if not opens:
        raise HTTPException(HTTPStatus.UNAUTHORIZED, "`lexigraph aren enable` gives the address")


def _form(encoding: str) -> Callable[[Request], Coroutine[Any, Any, Form]]:
    async def read(request: Request) -> Form:
        declared = "utf-8" in request.headers.get("content-type", "").lower()
        codec = "utf-8" if declared else encoding
        try:
            text = (await request.body()).decode(codec, errors="replace")
            return Form(parse_qsl(text, True, encoding=codec, max_num_fields=_MOST_FIELDS))
        except ValueError as error:
            raise InputError(f"the form has more than {_MOST_FIELDS} fields") from error

    return read


Utf8Form = Annotated[Form, Depends(_form("utf-8"))]
WesternForm = Annotated[Form, Depends(_form("cp1252"))]  # earlier ARENs; it extends ISO-8859-1

router = APIRouter(prefix=PREFIX + "/{key}", dependencies=[Depends(_check_key)])


@router.post("/scalar")
def scalar(lexigraph: Served, form: Utf8Form) -> dict[str, float]:
    return {"result": lexigraph.aren.scalar(form["fragment1"], form["fragment2"])}


@router.post("/theme")
def theme(lexigraph: Served, form: Utf8Form) -> dict[str, Any]:
    found = lexigraph.aren.theme(form.get("platform_id", ""), form["debate_id"], form["text"])
    return {"theme": html.escape(form["text"], quote=False), "arguments": found}  # shown as HTML


@router.post("/idefix")
def idefix(lexigraph: Served, form: WesternForm) -> HTMLResponse:
    if not re.fullmatch(r"[0-9]{1,4}", number := form.get("number") or _TAGS):
        raise InputError("number must be a whole number below 10,000")
    tags = lexigraph.aren.tags(form["extract_term_list"], int(number), form.get("add_items", ""))
    page = f"<result>{html.escape(tags, quote=False)}</result>"
    media_type = "text/html; charset=iso-8859-1"
    return HTMLResponse(page.encode("latin-1", "xmlcharrefreplace"), media_type=media_type)


def install(app: FastAPI) -> None:
    app.include_router(router, include_in_schema=False)
    logging.getLogger("uvicorn.access").addFilter(_without_key)


def _without_key(record: logging.LogRecord) -> bool:
    """`lexigraph serve` logs no address, but uvicorn run by itself does."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            _KEY_IN_A_PATH.sub("KEY", part) if isinstance(part, str) else part
            for part in record.args
        )
    return True
