"""The token and the size limit, checked before a request's body is read."""

import hmac
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexigraph import limits
from lexigraph.errors import LimitError

PREFIX = "/v1"


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            if scope["path"].removeprefix(scope.get("root_path", "")).startswith(PREFIX):
                self._check_token(headers.get("authorization", ""))
            _check_size(int(headers.get("content-length", 0)))
        except HTTPException as refusal:
            reply = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await reply(scope, receive, send)
        return await self._app(scope, _counting(receive), send)

    def _check_token(self, authorization: str) -> None:
        scheme, _, token = authorization.partition(" ")
        is_right = hmac.compare_digest(token.strip().encode("latin-1"), self._token)
        if scheme.lower() != "bearer" or not is_right:
            raise HTTPException(
                HTTPStatus.UNAUTHORIZED,
                "send `Authorization: Bearer TOKEN`; `lexigraph db credentials` gives the token",
                {"WWW-Authenticate": "Bearer"},
            )


def _counting(receive: Receive) -> Receive:
    """A chunked body declares no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size)
        return message

    return counted


def _check_size(size: int) -> None:
    try:
        limits.REQUEST_BODY.check(size, "the request's body")
    except LimitError as error:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(error)) from error
