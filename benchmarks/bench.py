"""What every case needs: stores, the command line, servers, the peer and the referee."""

import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import time
import venv
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from lexigraph import Lexigraph

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
WORK = Path(os.environ.get("BENCHMARK_WORK") or Path(__file__).resolve().parent / ".work")
EXTRACT = DATA / "jdm" / "jdm-extract.txt.xz"
_PEER_PACKAGES = [
    "fastapi",
    "uvicorn",
    "sentence-transformers",
    "scikit-learn",
    "nltk",
    "jieba",
    "gensim",
]


class Figure(NamedTuple):
    name: str
    ours: object
    peer: object = ""
    goal: object = ""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the Python process at its largest
    output: str


class Bench:
    def __init__(self) -> None:
        self._stores: list[Lexigraph] = []

    def close(self) -> None:
        for store in self._stores:
            store.close()
            store.server.stop()

    def store(self, name: str, *imports: tuple[Any, ...]) -> Lexigraph:
        """A running store, built once by these imports, each a format and its paths."""
        store = Lexigraph(WORK / name)
        self._stores.append(store)
        if not (built := WORK / name / "built").exists():
            for arguments in imports:
                store.import_source(*arguments)
            built.parent.mkdir(parents=True, exist_ok=True)
            built.touch()
        store.graph.connect()
        return store

    @cached_property
    def full(self) -> Lexigraph:
        """The JeuxDeMots extract and WordNet 3.0. Cases leave them as they are."""
        return self.store("full", ("jeuxdemots", EXTRACT), ("wordnet",))

    @contextmanager
    def new_home(self) -> Iterator[Lexigraph]:
        """A store that was never started, deleted afterwards."""
        home = WORK / "scratch"
        Lexigraph(home).server.stop()
        shutil.rmtree(home)
        with Lexigraph(home) as store:
            try:
                yield store
            finally:
                store.server.stop()
        shutil.rmtree(home)

    def command(self, store: Lexigraph, *arguments: object) -> Run:
        """Time one whole `lexigraph` command."""
        output = WORK / "output.txt"
        started, peak = time.perf_counter(), 0
        with output.open("wb") as file:
            process = psutil.Popen(_cli(*arguments), env=_environment(store), stdout=file, cwd=WORK)
            while process.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, process.memory_info().rss)
                time.sleep(0.005)
        if process.returncode:
            raise SystemExit(f"lexigraph {arguments} failed")
        return Run(time.perf_counter() - started, peak / 1e6, output.read_text(encoding="utf-8"))

    @contextmanager
    def server(self, store: Lexigraph) -> Iterator[httpx.Client]:
        """A client of `lexigraph serve`."""
        with _serving(_cli("serve"), _environment(store), store.settings.api_token()) as client:
            yield client

    @contextmanager
    def peer(self) -> Iterator[httpx.Client]:
        """A client of the tools that a user would pick instead, behind the same routes."""
        command = [self.peer_python, SHARED / "referee" / "peer.py", "--nltk-data", self.nltk_data]
        with _serving(command, os.environ, "unchecked") as client:
            yield client

    def referee(self, client: httpx.Client, check: str, *options: object) -> Any:
        script, address = SHARED / "referee" / "referee.py", str(client.base_url).rstrip("/")
        token = client.headers["Authorization"].removeprefix("Bearer ")
        command = [sys.executable, script, check, "--url", address, *map(str, options)]
        printed = subprocess.check_output(command, env=os.environ | {"LEXIGRAPH_TOKEN": token})
        return json.loads(printed)

    @cached_property
    def peer_python(self) -> Path:
        folder = WORK / "peer"
        python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        if not (folder / "built").exists():
            venv.create(folder, with_pip=True)
            subprocess.run([python, "-m", "pip", "install", "-q", "uv"], check=True)
            subprocess.run(
                [python, "-m", "uv", "pip", "install", "-q", "--compile-bytecode", *_PEER_PACKAGES],
                check=True,
            )
            (folder / "built").touch()
        return python

    @cached_property
    def nltk_data(self) -> Path:
        """Princeton's WordNet 3.0, laid out as NLTK looks for it."""
        from lexigraph.importers.formats import FORMATS

        corpus = WORK / "nltk_data" / "corpora" / "wordnet"
        corpus.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(FORMATS["wordnet"].download(Lexigraph().settings)[0]) as jar:
            for member in jar.infolist():
                if "/wn30/" in member.filename and not member.is_dir():
                    (corpus / Path(member.filename).name).write_bytes(jar.read(member))
        return WORK / "nltk_data"


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def milliseconds(times: list[float]) -> str:
    """The median and the 95th percentile of some seconds."""
    slow = statistics.quantiles(times, n=20)[-1]
    return f"{statistics.median(times) * 1000:.1f} ms (p95 {slow * 1000:.1f})"


def _cli(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "lexigraph", *map(str, arguments)]


def _environment(store: Lexigraph) -> dict[str, str]:
    return os.environ | {"LEXIGRAPH_HOME": str(store.settings.home)}


@contextmanager
def _serving(command: list[Any], environment: Any, token: str) -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*command, "--port", str(port)], env=environment, stdout=subprocess.DEVNULL
    )
    headers = {"Authorization": f"Bearer {token}"}
    try:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=900
        ) as http:
            while not _is_up(http):
                if process.poll() is not None:
                    raise SystemExit(f"{command} did not start")
                time.sleep(0.2)
            yield http
    finally:
        process.terminate()
        process.wait()


def _is_up(client: httpx.Client) -> bool:
    try:
        return client.get("/health").is_success
    except httpx.TransportError:
        return False
