"""Every error is `{"detail": "one line"}`: 4xx for the caller's fault, 503 when Neo4j is away."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from lexigraph.errors import (
    AccessError,
    ConflictError,
    InputError,
    NotFoundError,
    TooFastError,
    UnavailableError,
)

_STATUSES: dict[type[Exception], HTTPStatus] = {
    NotFoundError: HTTPStatus.NOT_FOUND,
    AccessError: HTTPStatus.UNAUTHORIZED,
    ConflictError: HTTPStatus.CONFLICT,
    TooFastError: HTTPStatus.TOO_MANY_REQUESTS,
    InputError: HTTPStatus.UNPROCESSABLE_ENTITY,
    RequestValidationError: HTTPStatus.UNPROCESSABLE_ENTITY,
    UnicodeEncodeError: HTTPStatus.UNPROCESSABLE_ENTITY,  # JSON can spell half a character
    UnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
    OSError: HTTPStatus.SERVICE_UNAVAILABLE,  # a full disk, mostly
}
_FAULTS_SHOWN = 3


class Error(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "The request is wrong, or its token is."},
    503: {"model": Error, "description": "Neo4j or the sentence encoder is away."},
}


def install(app: FastAPI) -> None:
    for kind in _STATUSES:
        app.add_exception_handler(kind, _reply)


async def _reply(request: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    detail = _detail(error).encode(errors="replace").decode()
    headers = {"Retry-After": str(error.seconds)} if isinstance(error, TooFastError) else None
    return JSONResponse({"detail": detail}, status, headers)


def _detail(error: Exception) -> str:
    if isinstance(error, OSError):  # without its path
        return f"the server cannot use its files: {error.strerror or type(error).__name__}"
    if not isinstance(error, RequestValidationError):
        return str(error)
    faults = error.errors()[:_FAULTS_SHOWN]
    return "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in faults)
