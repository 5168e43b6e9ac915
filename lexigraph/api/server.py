"""Running the REST interface."""

import logging
import os
import socket
from urllib.parse import urlsplit

import uvicorn

from lexigraph import progress
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError, UnavailableError

log = logging.getLogger(__name__)


def run(host: str, port: int, workers: int, public_url: str | None) -> None:
    if public_url and urlsplit(public_url).scheme not in ("http", "https"):
        raise InputError("--public-url must start with http:// or https://")
    _check_free(host, port)
    with Lexigraph() as lexigraph:
        lexigraph.graph.connect()
    address = (public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}").rstrip("/")
    if public_url:
        os.environ["LEXIGRAPH_PUBLIC_URL"] = address  # workers are other processes
    log.info("Serving %s/docs; `lexigraph db credentials` gives the token.", address)
    progress.show_with(progress.silent)
    uvicorn.run(
        "lexigraph.api.app:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        timeout_worker_healthcheck=60,
    )


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise UnavailableError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --port or --host"
        ) from error
