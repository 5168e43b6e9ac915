"""Downloads, against a server on the loopback address."""

import io
import json
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexigraph import InputError, Lexigraph, UnavailableError
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.jeuxdemots import site
from lexigraph.importers.readers.wordnet import omw
from tests.importers.readers.support import write
from tests.support import FIXTURES, relationships


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        files = self.server.files
        listing = "".join(f'<a href="{name}">{name}</a>' for name in files).encode()
        content = files.get(self.path[1:], listing if self.path == "/" else None)
        if content is None or self.server.is_down:
            return self.send_error(503 if self.server.is_down else 404)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if self.command == "GET":
            self.server.fetched += [] if self.path == "/" else [start]
            self.wfile.write(content[start : self.server.cut_at])
        return None

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.files, server.fetched, server.cut_at, server.is_down = {}, [], None, False
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def settings(empty, mirror, tmp_path):
    mirrors = dict.fromkeys(("jeuxdemots_mirror", "omw_mirror", "maven_mirror"), mirror.address)
    return replace(empty.settings, cache=tmp_path / "cache", **mirrors)


def publish(mirror, date, relation, text):
    name = f"{date}-LEXICALNET-JEUXDEMOTS-R{relation}.txt"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, text.encode("latin-1"))
    mirror.files[f"{name}.zip"] = content.getvalue()
    return f"{name}.zip"


def test_the_newest_files_are_fetched_once_and_serve_offline(mirror, settings):
    publish(mirror, "12312020", 5, "chat ; greffier ; 5")
    publish(mirror, "01012021", 5, "chat ; minet ; 5")
    publish(mirror, "20240101", 6, "chat ; félin ; 5")
    publish(mirror, "20240101", 55, "chat ; souris ; 5")
    with Lexigraph(settings=settings) as store:
        assert store.import_source("jeuxdemots").source == "jeuxdemots"
        assert {row[2] for row in relationships(store)} == {"minet", "félin"}

        publish(mirror, "20230101", 5, "chat ; matou ; 5")
        store.import_source("jeuxdemots")
        mirror.is_down = True
        store.import_source("jeuxdemots")

        assert {row[2] for row in relationships(store)} == {"matou", "félin"}
    assert len(mirror.fetched) == 3
    assert len(list(settings.cache.rglob("*.zip"))) == 2


def test_an_interrupted_download_resumes(mirror, settings):
    name = publish(mirror, "20240101", 5, "chat ; matou ; 5\n" * 30_000)
    mirror.cut_at = 300_000
    with pytest.raises(UnavailableError, match="LEXIGRAPH_JEUXDEMOTS_MIRROR"):
        site.download(settings, ReadOptions())

    mirror.cut_at = None
    [path] = site.download(settings, ReadOptions())

    assert path.read_bytes() == mirror.files[name]
    assert mirror.fetched[-1] > 200_000


def test_what_is_not_the_data_is_refused_and_not_kept(mirror, settings):
    with pytest.raises(UnavailableError, match="lists no relation file"):
        site.download(settings, ReadOptions())
    mirror.files[publish(mirror, "20240101", 5, "")] = b"<html>Sign in</html>"
    mirror.files["fra/wn-data-fra.tab"] = b"<html>Sign in</html>"

    with pytest.raises(UnavailableError, match="damaged"):
        site.download(settings, ReadOptions())
    with pytest.raises(UnavailableError, match="damaged"):
        omw.download(settings, ReadOptions("fr"))
    with pytest.raises(InputError, match="--lang fr or zh"):
        omw.download(settings, ReadOptions())
    assert not [*settings.cache.rglob("*.zip"), *settings.cache.rglob("*.tab")]


def test_setup_says_the_size_then_does_only_what_is_missing(empty, mirror, command, tmp_path):
    name = publish(mirror, "20240101", 5, "chat ; matou ; 5")
    empty.import_source("jeuxdemots", write(tmp_path / "R5.txt", "chat ; minet ; 5"))
    variables = {"LEXIGRAPH_JEUXDEMOTS_MIRROR": mirror.address, "LEXIGRAPH_CACHE": str(tmp_path)}

    planned = command(empty, "setup", "FR", "--dry-run", "--json", **variables)
    steps = {step["name"]: step["download_bytes"] for step in json.loads(planned.stdout)["steps"]}
    assert (steps["JeuxDeMots"], steps["Sentence encoder"]) == (len(mirror.files[name]), 480e6)
    assert not mirror.fetched

    done = command(empty, "setup", "fr", "--no-encoder", **variables)
    assert done.stderr.index("JeuxDeMots (1 MB)") < done.stderr.index("Imported jeuxdemots")
    assert relationships(empty) == [("chat", "SYNONYM", "matou", 5, "jeuxdemots")]


def test_chinese_is_set_up_on_the_wordnet_that_is_there(mirror, settings):
    mirror.files["cow/wn-data-cmn.tab"] = "00000586-n\tcmn:lemma\t汽车\n".encode()
    with Lexigraph(settings=settings) as store:
        store.import_source("wordnet", FIXTURES / "wordnet")

        first, again = (store.setup("zh", encoder=False).steps[1:] for _ in range(2))

        assert [step.was_ready for step in first + again] == [True, False, True, True]
        assert ("汽车", "HAS_SENSE", "car.n.01", 50, "omw-cmn") in relationships(store)
