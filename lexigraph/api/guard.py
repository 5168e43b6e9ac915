"""The host, the origin, the token and the size limit, checked before a request's body is read."""

import hmac
from collections.abc import Iterable
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexigraph import limits
from lexigraph.errors import LimitError

PREFIX = "/v1"
HEALTH, METRICS = "/health", "/metrics"
PARTICIPATION = "/participation"  # its routes check a debate's key instead of the token
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Guard:
    def __init__(self, app: ASGIApp, token: str, public_url: str | None = None) -> None:
        self._app, self._token = app, token.encode()
        public = urlsplit((public_url or "").lower())
        self._names = {"localhost", public.hostname}
        netloc = public.netloc.removesuffix(_DEFAULT_PORTS.get(public.scheme, ""))
        self._origin = f"{public.scheme}://{netloc}" if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        path = route_path(scope)
        needs_token = path.startswith((PREFIX, METRICS)) and not f"{path}/".startswith(
            f"{PREFIX}{PARTICIPATION}/"
        )
        limit = limits.REQUEST_BODY if needs_token else limits.PARTICIPANT_BODY
        try:
            if path not in (HEALTH, f"{HEALTH}/ready"):  # a probe may use any name
                self._check_site(headers, scope.get("server") or ())
            if needs_token:
                self._check_token(headers)
            _check_size(int(headers.get("content-length", 0)), limit)
        except HTTPException as refusal:
            reply = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await reply(scope, receive, send)
        return await self._app(scope, _counting(receive, limit), send)

    def _check_site(self, headers: Headers, listening: Iterable[object]) -> None:
        """Another site could point its own name at this address, or send a browser here."""
        host = headers.get("host", "localhost").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self._names and name not in listening and not _is_address(name):
            raise HTTPException(
                HTTPStatus.MISDIRECTED_REQUEST,
                "this server does not answer to that name; `lexigraph serve --public-url` names it",
            )
        if headers.get("origin") not in (None, self._origin, f"http://{host}", f"https://{host}"):
            raise HTTPException(
                HTTPStatus.FORBIDDEN,
                "requests from another site are refused; `lexigraph serve --public-url` names ours",
            )

    def _check_token(self, headers: Headers) -> None:
        if not hmac.compare_digest(bearer(headers).encode("latin-1"), self._token):
            raise HTTPException(
                HTTPStatus.UNAUTHORIZED,
                "send `Authorization: Bearer TOKEN`; `lexigraph db credentials` gives the token",
                {"WWW-Authenticate": "Bearer"},
            )


def route_path(scope: Scope) -> str:
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def bearer(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _counting(receive: Receive, limit: limits.Limit) -> Receive:
    """A chunked body declares no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, limit)
        return message

    return counted


def _check_size(size: int, limit: limits.Limit) -> None:
    try:
        limit.check(size, "the request's body")
    except LimitError as error:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(error)) from error
