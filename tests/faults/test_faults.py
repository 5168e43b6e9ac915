import os
import random
import subprocess
import sys
import time

import psutil
import pytest

from lexigraph.services.text.encoder_files import ENGLISH, converted_model
from tests.faults.kills import Api, Writers, kill_while_writing
from tests.support import cypher

needs_size_limits = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")


def table(path, word, rows=3000):
    lines = (f"{word}{n},synonym,{word}{n + 1}\n" for n in range(rows))
    path.write_text("source,relation,target\n" + "".join(lines), encoding="utf-8")
    return ["import", "relations", str(path), "--source", "mine", "--lang", "en"]


def launch(store, arguments):
    environment = os.environ | {"LEXIGRAPH_HOME": str(store.settings.home)}
    command = [sys.executable, "-m", "lexigraph", *arguments]
    return psutil.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)


def in_use(store):
    """The first letter of the terms that the sources in use relate, and how many relations."""
    query = "MATCH (a)-[r:SYNONYM]->() WHERE r.import_id IN $ids RETURN left(a.name, 1), count(*)"
    return cypher(store, query, ids=store.graph.state().imports)


def test_no_acknowledged_write_is_lost_when_the_api_or_neo4j_is_killed(empty):
    writers, lost = kill_while_writing(empty, ["api", "neo4j"], random.Random(0))
    assert lost == []
    assert set(writers.statuses) <= {200, 201, 503}


def test_an_import_killed_at_any_point_leaves_the_old_source_or_the_new(empty, command, tmp_path):
    started = time.monotonic()
    assert command(empty, *table(tmp_path / "a.csv", "a")).returncode == 0
    whole, lots = time.monotonic() - started, random.Random(0)
    again = table(tmp_path / "b.csv", "b")
    for _ in range(3):
        process = launch(empty, again)
        time.sleep(whole * lots.uniform(0.3, 1))
        process.kill()
        process.communicate()
        assert in_use(empty) in ([("a", 3000)], [("b", 3000)])
    assert command(empty, *again).returncode == 0
    assert in_use(empty) == [("b", 3000)]
    assert cypher(empty, "MATCH ()-[r]->() RETURN count(r)") == [(3000,)]


@needs_size_limits
def test_an_import_that_fills_the_disk_says_so_and_changes_nothing(empty, command, tmp_path):
    assert command(empty, *table(tmp_path / "a.csv", "a", 10)).returncode == 0
    process = launch(empty, table(tmp_path / "b.csv", "b", 30_000))
    process.rlimit(psutil.RLIMIT_FSIZE, (100_000, 100_000))
    said = process.communicate()[1]
    assert process.returncode == 1
    assert "make room" in said.splitlines()[-1]
    assert "Traceback" not in said
    assert in_use(empty) == [("a", 10)]


@needs_size_limits
def test_when_neo4j_fills_the_disk_the_api_says_what_to_do_and_nothing_is_lost(empty):
    with Api(empty) as api:
        writers = Writers(api.http)
        writers.post().raise_for_status()
        log = max(empty.settings.home.glob("neo4j/data/transactions/neo4j/neostore.transaction*"))
        limit = log.stat().st_size + 50_000
        psutil.Process(empty.server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (limit, limit))
        try:
            replies = (writers.post("so " * 3000) for _ in range(100))
            refusals = [next(reply for reply in replies if reply.is_error), writers.post()]
        finally:
            empty.server.stop()
            empty.server.start()
        for refusal in refusals:
            assert refusal.status_code == 503
            assert "lexigraph db start" in refusal.json()["detail"]
        writers.post().raise_for_status()
        assert writers.lost() == []


def test_a_damaged_encoder_is_made_again(tmp_path):
    shallow = ENGLISH._replace(layers=1)
    weights = converted_model(tmp_path, shallow) / "model.bin"
    whole = weights.read_bytes()
    for damaged in (whole[:5000] + bytes(1000) + whole[6000:], whole[:-1]):
        weights.write_bytes(damaged)
        assert (converted_model(tmp_path, shallow) / "model.bin").read_bytes() == whole
