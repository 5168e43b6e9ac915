"""Kills the API or Neo4j while clients write. A benchmark runs the same, many more times."""

import itertools
import os
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx
import psutil

DEBATE = "/v1/debates/faults"
_WRITERS = 3


class Api:
    """`lexigraph serve`, as a process that can be killed and started again on its port."""

    def __init__(self, store, *options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        serve = ["lexigraph", "serve", "--no-sign-in-link", "--port", port, *options]
        self._command = [sys.executable, "-m", *map(str, serve)]
        self._environment = os.environ | {"LEXIGRAPH_HOME": str(store.settings.home)}
        headers = {"Authorization": f"Bearer {store.settings.api_token()}"}
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=120)

    def start(self):
        self.process = subprocess.Popen(self._command, env=self._environment)
        wait_until(lambda: self.process.poll() is not None or self._is_ready())
        assert self.process.poll() is None

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _is_ready(self):
        with suppress(httpx.TransportError):
            return self.http.get("/health/ready").is_success

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()
        self.http.close()


class Writers:
    def __init__(self, http):
        self._http, self._numbers = http, itertools.count()
        self.acknowledged = {}
        self.statuses = Counter()
        http.put(DEBATE, json={"lang": "en", "method": "lexical"}).raise_for_status()

    def post(self, filler=""):
        number = next(self._numbers)
        post = {"id": str(number), "text": f"Write {number} on trams and line{number} {filler}"}
        reply = self._http.post(f"{DEBATE}/contributions", json=post)
        self.statuses[reply.status_code] += 1
        if reply.is_success:
            self.acknowledged[post["id"]] = post["text"]
        return reply

    @contextmanager
    def writing(self):
        """Entered once a write has succeeded."""
        over = threading.Event()

        def write():
            while not over.is_set():
                with suppress(httpx.TransportError):
                    self.post()

        threads = [threading.Thread(target=write) for _ in range(_WRITERS)]
        for thread in threads:
            thread.start()
        try:
            self.wait_for(1)
            yield
        finally:
            over.set()
            for thread in threads:
                thread.join()

    def wait_for(self, count):
        wanted = len(self.acknowledged) + count
        wait_until(lambda: len(self.acknowledged) >= wanted)

    def lost(self):
        stored = {}
        for offset in range(0, next(self._numbers), 10_000):
            query = {"limit": 10_000, "offset": offset}
            page = self._http.get(f"{DEBATE}/contributions", params=query).raise_for_status()
            stored |= {each["id"]: each["text"] for each in page.json()["contributions"]}
        return [id for id, text in self.acknowledged.items() if stored.get(id) != text]


def kill_while_writing(store, victims, lots):
    """Each victim is `api` or `neo4j`. The API is left running when Neo4j is killed."""
    with Api(store) as api:
        writers = Writers(api.http)
        for victim in victims:
            with writers.writing():
                writers.wait_for(lots.randrange(100))
                api.kill() if victim == "api" else kill_neo4j(store)
            api.start() if victim == "api" else store.server.start()
        writers.post().raise_for_status()
        return writers, writers.lost()


def kill_neo4j(store):
    psutil.Process(store.server.status().pid).kill()
    wait_until(lambda: not store.server.status().running)


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
