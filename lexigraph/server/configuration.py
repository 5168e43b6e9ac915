"""The managed server's settings: loopback only, no reports, memory sized from the machine."""

import json
import os
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil

from lexigraph.server.browser import commands_on_connection
from lexigraph.settings import write_privately

HOST = "127.0.0.1"
# With `use_parameter_size`, a statement is planned again for each size of its lists.
_TEMPLATE = """\
# Written by Lexigraph at each start: edits are lost.
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
server.default_listen_address={host}
server.default_advertised_address={host}
server.bolt.enabled=true
server.bolt.listen_address={host}:{ports.bolt}
server.bolt.advertised_address={host}:{ports.bolt}
server.http.enabled=true
server.http.listen_address={host}:{ports.http}
server.http.advertised_address={host}:{ports.http}
server.https.enabled=false
browser.remote_content_hostname_whitelist=localhost,{host}
browser.post_connect_cmd={commands}
dbms.security.http_static_content_security_policy_header={policy}
dbms.security.auth_enabled=true
dbms.security.allow_csv_import_from_file_urls=false
server.directories.import=import
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
internal.cypher.use_parameter_size=false
server.memory.pagecache.size={page_cache}m
db.memory.transaction.max={transaction}m
db.checkpoint.interval.time=2m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=256M size
"""
# Left to itself, Browser fetches fonts, a news feed and an analytics script from other sites.
_BROWSER_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "object-src 'none'; frame-ancestors 'none'; "
    f"connect-src 'self' http://{HOST}:* ws://{HOST}:* ws://localhost:*"
)


class Ports(NamedTuple):
    bolt: int
    http: int


def heap_megabytes() -> int:
    return min(2048, max(768, _machine_megabytes() // 6))


def configure(root: Path, ports: Ports) -> None:
    for name in ("conf", "import", "logs", "web"):  # Browser is served only if `web` exists
        (root / name).mkdir(parents=True, exist_ok=True)
    stored = sum(file.stat().st_size for file in root.glob("data/databases/**/*") if file.is_file())
    page_cache = min(_machine_megabytes() // 4, 2048 + (stored >> 20))
    text = _TEMPLATE.format(
        host=HOST,
        ports=ports,
        page_cache=page_cache,
        transaction=heap_megabytes() // 2,  # so that one query cannot starve the others
        commands=commands_on_connection(f"http://{HOST}:{ports.http}"),
        policy=_BROWSER_POLICY,
    )
    write_privately(root / "conf" / "neo4j.conf", text)
    write_privately(root / "conf" / "ports.json", json.dumps(ports._asdict()))


def configured_ports(root: Path) -> Ports | None:
    path = root / "conf" / "ports.json"
    return Ports(**json.loads(path.read_text(encoding="utf-8"))) if path.exists() else None


def free_ports(preferred: Ports | None) -> Ports:
    """The preferred ports where they are free, so that bookmarks and scripts outlive a restart."""
    with ExitStack() as held:
        return Ports(*(_reserve(port, held) for port in preferred or (0, 0)))


def _reserve(port: int, held: ExitStack) -> int:
    probe = held.enter_context(socket.socket())
    if os.name == "posix":  # or the last run's closed connections would make the port look taken
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind((HOST, port))
    except OSError:
        probe.bind((HOST, 0))
    return int(probe.getsockname()[1])


def _machine_megabytes() -> int:
    return int(psutil.virtual_memory().total) >> 20
