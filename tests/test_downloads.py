import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexigraph import UnavailableError
from lexigraph.downloads import Artifact, fetch_artifacts
from lexigraph.settings import Settings

CONTENT = bytes(range(256)) * 2000
JAR = Artifact("org.example:thing:1.0", hashlib.sha256(CONTENT).hexdigest())


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/org/example/thing/1.0/thing-1.0.jar":
            return self.send_error(404)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(CONTENT) - start))
        self.end_headers()
        return self.wfile.write(CONTENT[start : self.server.cut_at])


@pytest.fixture
def mirror(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Repository) as server:
        server.starts, server.cut_at = [], None
        address = f"http://127.0.0.1:{server.server_port}/"
        settings = replace(Settings.from_environment(tmp_path), maven_mirror=address)
        server.fetch = lambda jar: fetch_artifacts([jar], tmp_path, settings, "a jar")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_jar_is_fetched_once_and_again_if_it_is_damaged(mirror, tmp_path):
    mirror.fetch(JAR)
    mirror.fetch(JAR)
    assert mirror.starts == [0]
    (tmp_path / JAR.file_name).write_bytes(b"damaged")
    mirror.fetch(JAR)
    assert (tmp_path / JAR.file_name).read_bytes() == CONTENT


def test_an_interrupted_download_resumes(mirror, tmp_path):
    mirror.cut_at = 300_000
    with pytest.raises(UnavailableError, match="LEXIGRAPH_MAVEN_MIRROR"):
        mirror.fetch(JAR)
    assert not (tmp_path / JAR.file_name).exists()

    mirror.cut_at = None
    mirror.fetch(JAR)
    assert mirror.starts[-1] > 200_000
    assert JAR.is_in(tmp_path)


def test_a_wrong_checksum_is_refused(mirror, tmp_path):
    with pytest.raises(UnavailableError, match="wrong checksum"):
        mirror.fetch(replace(JAR, sha256="0" * 64))
    assert not (tmp_path / JAR.file_name).exists()


def test_a_missing_file_is_named(mirror):
    with pytest.raises(UnavailableError, match=r"other-2.jar \(HTTP 404\)"):
        mirror.fetch(Artifact("org.example:other:2", ""))
