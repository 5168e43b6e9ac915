"""Running the REST interface."""

import logging
import os
import socket
import sys
from contextlib import ExitStack
from ipaddress import ip_address
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlsplit

import psutil
import uvicorn

from lexigraph import progress
from lexigraph.api import sign_in
from lexigraph.api.monitoring import SHARED_FOLDER
from lexigraph.client import Lexigraph
from lexigraph.errors import InputError, UnavailableError
from lexigraph.settings import Settings

_EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")

log = logging.getLogger(__name__)


def run(host: str, port: int, workers: int, public_url: str | None, sign_in_link: bool) -> None:
    with Lexigraph() as lexigraph:
        public_url = _checked(public_url or lexigraph.settings.public_url)
        _check_free(host, port)
        lexigraph.graph.connect()
    is_everywhere = host in _EVERY_ADDRESS
    own = public_url or _url("localhost" if is_everywhere else host, port)
    shared = public_url or _url(network_address() if is_everywhere else host, port)
    if public_url or host not in ("127.0.0.1", "localhost"):
        os.environ["LEXIGRAPH_PUBLIC_URL"] = shared  # workers are other processes
    log.info("Serving %s; the REST interface is described at %s/docs", shared, shared)
    if sign_in_link:
        _announce(own, lexigraph.settings)
    progress.show_with(progress.silent)
    with ExitStack() as held:
        if workers > 1:
            counts = held.enter_context(TemporaryDirectory(prefix="lexigraph-metrics-"))
            os.environ[SHARED_FOLDER] = counts
        uvicorn.run(
            "lexigraph.api.worker:start",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            log_level="warning",
            timeout_worker_healthcheck=60,
        )


def network_address() -> str:
    """This machine's address on its local network, from the list of its interfaces."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for address in (ip_address(e.address) for e in entries if e.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else "localhost"


def _announce(address: str, settings: Settings) -> None:
    """The token is shown on a terminal only: anything else may be a log."""
    if sys.stderr.isatty():
        secret, note = f"token={quote(settings.api_token(), safe='')}", "keep it to yourself"
    else:
        secret, note = f"code={sign_in.new_code(settings)}", f"once, within {sign_in.MINUTES} min"
    print(f"Teacher's sign-in link ({note}):\n  {address}/debates#{secret}", file=sys.stderr)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _checked(url: str | None) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or len(url) > 500 or any(mark in url for mark in "?#@ "):
        raise InputError("--public-url must be an address such as https://debate.school.example")
    return url.rstrip("/")


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise UnavailableError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --port or --host"
        ) from error
