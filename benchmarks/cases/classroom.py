"""A class of 30 posts at the same instant, ten times, without and with the teacher's page."""

import csv
import http.client
import json
import secrets
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import httpx

from benchmarks.bench import DATA, Bench, Figure, milliseconds

_PUPILS, _ROUNDS = 30, 10
_DEBATE = "/v1/debates/classroom"
_PAGE_PAUSE = 1.5  # seconds, as in the pages' feed.js


def run(bench: Bench) -> Iterator[Figure]:
    for method, is_watched in product(("best", "lexical"), (False, True)):
        with bench.server(bench.full) as server:  # a new one, to which these words are new
            yield from lesson(server, method, is_watched)


def lesson(server: httpx.Client, method: str, is_watched: bool) -> Iterator[Figure]:
    with (DATA / "debates" / "fr_grand_debat.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)][: _PUPILS * _ROUNDS]
    server.delete(_DEBATE)
    server.put(_DEBATE, json={"lang": "fr", "method": method}).raise_for_status()
    key = server.get(f"{_DEBATE}/invitation").json()["key"]
    together, over = threading.Barrier(_PUPILS, timeout=120), threading.Event()
    with ThreadPoolExecutor(_PUPILS + 1) as pool:
        watching = pool.submit(_watch, server, over) if is_watched else pool.submit(over.wait)
        pupils = [
            pool.submit(_take_part, server.base_url, key, texts[seat::_PUPILS], together)
            for seat in range(_PUPILS)
        ]
        try:
            first, *later = zip(*(pupil.result() for pupil in pupils), strict=True)
        finally:
            over.set()
        watching.result()
    stored = server.get(_DEBATE).json()["size"]
    server.delete(_DEBATE)
    times = [seconds for burst in later for seconds in burst]
    case = f"`{method}`, the teacher's page {'open' if is_watched else 'closed'}"
    yield Figure(f"{case}: 30 posts at once, the first time", milliseconds(list(first)))
    yield Figure(f"{case}: the next nine times", milliseconds(times), goal="p95 300")
    yield Figure(f"{case}: posts stored", f"{stored} of {len(texts)}", goal="all")


def _take_part(
    url: httpx.URL, key: str, texts: list[str], together: threading.Barrier
) -> list[float]:
    """On the lightest client there is, since the class shares the server's cores here."""
    connection = http.client.HTTPConnection(url.host, url.port)
    secret = secrets.token_hex(16)
    headers = {"Authorization": f"Bearer {key}", "Participant": secret}
    headers["Content-Type"] = "application/json"

    def send(verb: str, route: str, **body: str) -> float:
        started = time.perf_counter()
        connection.request(verb, f"/v1/participation/{route}", json.dumps(body).encode(), headers)
        reply = connection.getresponse()
        said = reply.read()
        connection.close()
        if reply.status != 200:
            raise SystemExit(f"{route}: {said!r}")
        return time.perf_counter() - started

    send("PUT", "pseudonym", pseudonym=secret)
    times = []
    for text in texts:
        time.sleep(2)
        together.wait()
        times.append(send("POST", "contributions", text=text))
    return times


def _watch(server: httpx.Client, over: threading.Event) -> None:
    """The requests of the teacher's page."""
    cursor = ""
    while not over.wait(_PAGE_PAUSE):
        seen, cursor = cursor, server.get(f"{_DEBATE}/feed?cursor={cursor}").json()["cursor"]
        if cursor != seen:
            for route in ("settings", "overview", "themes", "map", "corrections"):
                server.get(f"{_DEBATE}/{route}").raise_for_status()
            server.post(f"{_DEBATE}/coverage", json={"themes": ["impôts"]}).raise_for_status()
