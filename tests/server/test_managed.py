import json
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import psutil
import pytest

from lexigraph import Lexigraph, UnavailableError
from lexigraph.queries.migrations import SCHEMA_VERSION
from tests.support import cypher


def test_two_commands_at_once_share_one_server(new_home, command):
    status = json.loads(command(new_home, "db", "status", "--json").stdout)
    assert status == {"running": False, "pid": None, "bolt_uri": None, "browser_url": None}

    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: command(new_home, "db", "start", "--json"), range(2)))

    assert [run.returncode for run in runs] == [0, 0], runs
    first, second = (json.loads(run.stdout) for run in runs)
    assert first == second
    assert sum("lexigraph db stop" in run.stderr for run in runs) == 1
    assert psutil.Process(first["pid"]).name().startswith("java")
    assert command(new_home, "db", "stop").returncode == 0
    assert not new_home.status().running


def test_it_listens_on_loopback_only_and_reports_to_no_one(lexigraph):
    sockets = psutil.Process(lexigraph.status().pid).net_connections("inet")
    listening = [s.laddr.ip for s in sockets if not s.raddr]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"] * 2
    names = ["dbms.usage_report.enabled", "client.allow_telemetry", "server.bolt.telemetry.enabled"]
    values = "SHOW SETTINGS YIELD name, value WHERE name IN $names RETURN value"
    assert cypher(lexigraph, values, names=names) == [("false",)] * 3


def test_browser_is_served(lexigraph):
    assert "Neo4j Browser" in httpx.get(lexigraph.status().browser_url).text


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_secrets_are_for_the_owner_alone(lexigraph):
    assert len(set(lexigraph.credentials().values())) == 3
    for path in lexigraph.settings.folder("secrets").iterdir():
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE((lexigraph.settings.home / "neo4j").stat().st_mode) == 0o700


def test_after_a_crash_it_restarts_whole_on_a_free_port(empty):
    cypher(empty, "CREATE (:Note {text: 'kept'})")
    old_port = empty.server.ports.bolt
    process = psutil.Process(empty.status().pid)
    process.kill()
    process.wait()
    with pytest.raises(UnavailableError, match="lexigraph db start"):
        empty.sources.list()

    with socket.create_server(("127.0.0.1", old_port)):
        empty.server.start()

    assert empty.server.ports.bolt != old_port
    assert cypher(empty, "MATCH (n:Note) RETURN n.text") == [("kept",)]


def test_a_newer_store_is_refused(empty, command):
    change = "MATCH (store:LexigraphStore) SET store.schema_version = $version"
    cypher(empty, change, version=SCHEMA_VERSION + 1)
    try:
        run = command(empty, "sources", "list")
    finally:
        cypher(empty, change, version=SCHEMA_VERSION)
    assert run.returncode == 1
    assert run.stderr.endswith("upgrade Lexigraph\n")


def test_a_wrong_password_is_named(external):
    with (
        Lexigraph(settings=replace(external.settings, neo4j_password="wrong")) as store,
        pytest.raises(UnavailableError, match="refuses the password"),
    ):
        store.sources.list()


@pytest.mark.parametrize("uri", ["bolt://127.0.0.1:{port}", "neo4j://127.0.0.1:{port}", "nonsense"])
def test_a_neo4j_that_is_away_gets_one_line(new_home, command, uri):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = uri.format(port=reserved.getsockname()[1])
        run = command(new_home, "sources", "list", LEXIGRAPH_NEO4J_URI=uri)
    assert run.returncode == 1
    [line] = run.stderr.splitlines()
    assert "LEXIGRAPH_NEO4J_URI" in line
