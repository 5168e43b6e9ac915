"""A log line and Prometheus metrics for each request.

Both name the route, such as `/v1/debates/{name}`, and never the address asked for: that can hold
a key, a search or a name.
"""

import json
import os
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from http import HTTPMethod
from pathlib import Path
from typing import BinaryIO

import prometheus_client as prometheus
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexigraph.api.guard import PREFIX, route_path

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # where several workers keep their counts
DAYS_KEPT = 30
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = prometheus.CollectorRegistry()
        are_shared = SHARED_FOLDER in os.environ
        own = None if are_shared else self._registry
        self._requests = prometheus.Counter(
            "lexigraph_requests", "Requests answered.", ("method", "route", "status"), registry=own
        )
        self._seconds = prometheus.Histogram(
            "lexigraph_request_seconds",
            "Time taken to answer.",
            ("method", "route"),
            buckets=_SECONDS,
            registry=own,
        )
        if are_shared:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        else:
            prometheus.ProcessCollector(registry=self._registry)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)

    def page(self) -> Response:
        text = prometheus.generate_latest(self._registry)
        return Response(text, media_type=prometheus.CONTENT_TYPE_LATEST)


class RequestLog:
    """A file for each day, to which several workers can append with no lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._day: date | None = None
        self._file: BinaryIO | None = None

    def write(self, method: str, route: str, status: int, seconds: float) -> None:
        now = datetime.now(UTC)
        entry = {"at": now.isoformat(timespec="milliseconds"), "method": method, "route": route}
        line = json.dumps(entry | {"status": status, "ms": round(seconds * 1000, 1)})
        with suppress(OSError):  # a full disk must not stop reading
            self._file_of(now.date()).write(f"{line}\n".encode())

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._day = self._file = None

    def _file_of(self, day: date) -> BinaryIO:
        if self._file is None or day != self._day:
            self.close()
            oldest = self._path(day - timedelta(DAYS_KEPT))
            for earlier in self._folder.glob(self._path("*").name):
                if earlier < oldest:
                    earlier.unlink(missing_ok=True)
            self._day, self._file = day, self._path(day).open("ab", buffering=0)
        return self._file

    def _path(self, day: date | str) -> Path:
        return self._folder / f"requests-{day}.jsonl"


class Monitor:
    def __init__(self, app: ASGIApp, metrics: Metrics, log: RequestLog) -> None:
        self._app, self._metrics, self._log = app, metrics, log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 500
        prefix = PREFIX if route_path(scope).startswith(PREFIX) else ""

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        finally:
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
            route = scope.get("route")  # none if it was refused at the door, or matched nothing
            name = prefix + route.path.removeprefix(prefix) if route else "other"
            seen = method, name, status, time.perf_counter() - started
            self._metrics.count(*seen)
            self._log.write(*seen)
