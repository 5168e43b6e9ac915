import json
import re
import secrets
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from os import environ

import httpx
import pytest

from lexigraph import limits

DEBATE, ROOM = "/v1/debates/class", "/v1/participation"
SOURCE = "Phones distract pupils in class.\nThey also reassure parents."


class Pupil:
    def __init__(self, client, key, pseudonym=None):
        self.client = client
        self.headers = {"Authorization": f"Bearer {key}", "Participant": secrets.token_hex(16)}
        if pseudonym:
            assert self.ask("PUT", "/pseudonym", pseudonym=pseudonym).status_code == 200

    def ask(self, verb, path, **body):
        headers = self.headers | {"Content-Type": "application/json"}
        return self.client.request(verb, ROOM + path, headers=headers, content=json.dumps(body))

    def post(self, text, **more):
        return self.ask("POST", "/contributions", text=text, **more)

    def feed(self, cursor=""):
        return self.ask("GET", f"/feed?cursor={cursor}").json()


@pytest.fixture
def key(client):
    client.put(DEBATE, json={"lang": "en", "method": "lexical"})
    client.patch(f"{DEBATE}/settings", json={"source": SOURCE, "expected": ["private"]})
    yield client.get(f"{DEBATE}/invitation").json()["key"]
    assert client.delete(DEBATE).status_code == 204


@pytest.fixture
def ana(client, key):
    return Pupil(client, key, "Ana")


def texts(feed):
    return [contribution["text"] for contribution in feed["contributions"]]


def test_a_key_opens_the_participants_routes_and_no_other(client, ana):
    for path, verbs in client.get("/openapi.json").json()["paths"].items():
        for verb in verbs if path.startswith("/v1") else ():
            reply = client.request(verb, path.replace("{name}", "class"), headers=ana.headers)
            assert (path, reply.status_code == 401) == (path, not path.startswith(ROOM))
    assert client.get(f"{ROOM}/%2e%2e/debates", headers=ana.headers).status_code == 404
    assert "private" not in ana.ask("GET", "").text


def test_a_renewed_link_shuts_out_the_old_one_and_keeps_pseudonyms(client, key, ana):
    invitation = client.post(f"{DEBATE}/invitation").json()
    assert invitation["link"] == f"http://testserver/join#{invitation['key']}"
    assert invitation["qr"][0].startswith("11111110")
    assert ana.post("Hello").status_code == ana.ask("GET", "/feed").status_code == 401
    ana.headers["Authorization"] = f"Bearer {invitation['key']}"
    assert ana.ask("GET", "").json()["pseudonym"] == "Ana"


def test_a_pseudonym_is_one_participants(client, key, ana):
    other = Pupil(client, key)
    assert other.post("Hello").status_code == 401
    assert other.ask("PUT", "/pseudonym", pseudonym=" ANA\u200b").status_code == 409
    assert ana.ask("PUT", "/pseudonym", pseudonym="Zoe").json()["pseudonym"] == "Ana"
    ana.post("Hello", author="The teacher", metadata={"a": 1}, hidden=True)
    [stored] = client.get(f"{DEBATE}/contributions").json()["contributions"]
    assert (stored["author"], stored["metadata"]) == ("Ana", {})


def test_an_id_replaces_nothing_and_a_retry_is_stored_once(client, key, ana):
    client.post(f"{DEBATE}/contributions", json={"id": "1", "text": "Hers"})
    with ThreadPoolExecutor(4) as pool:
        [id] = {r.json()["id"] for r in pool.map(lambda _: ana.post("Mine", id="1"), range(4))}
    ben = Pupil(client, key, "Ben")
    ben.post("His", id="1")
    ben.post("His too", id=id)
    client.patch(f"{DEBATE}/contributions/{id}", json={"text": "Mine, edited"})
    client.patch(f"{DEBATE}/settings", json={"closed": True})
    assert ana.post("Mine", id="1").json()["id"] == id
    assert ana.post("Late", id="2").status_code == 409
    assert texts(ana.feed()) == ["Hers", "Mine, edited", "His", "His too"]


def test_the_feed_follows_changes_and_never_shows_what_is_hidden(client, ana):
    body = {"id": "x", "text": "Rude phones", "metadata": {"mail": "a@b.example"}}
    client.post(f"{DEBATE}/contributions", json=body)
    first = ana.feed()
    assert "a@b" not in json.dumps(first)
    assert ana.feed(first["cursor"])["contributions"] == []
    assert texts(
        {"contributions": ana.ask("POST", "/suggestions", text="phones").json()["similar"]}
    )
    client.patch(f"{DEBATE}/contributions/x", json={"hidden": True})
    posted = ana.post("Rude phones?").json()
    second = ana.feed(first["cursor"])
    assert (texts(second), second["hidden"], second["restart"]) == (["Rude phones?"], ["x"], False)
    assert posted["similar"] == ana.feed()["hidden"] == []
    assert len(ana.ask("POST", "/suggestions", text="Rude phones").json()["similar"]) == 1
    assert len(client.get(f"{DEBATE}/feed").json()["contributions"]) == 2
    client.delete(f"{DEBATE}/contributions/{posted['id']}")
    third = ana.feed(second["cursor"])
    assert (texts(third), third["restart"]) == ([], True)
    assert ana.feed(second["cursor"][:13] + "9" * 5000)["restart"]


def test_a_reformulation_that_strays_is_flagged(ana):
    def post(reformulation, selection="Phones distract pupils in class."):
        return ana.post("So ban them", selection=selection, reformulation=reformulation)

    assert post("In class, pupils are distracted by phones").json()["drifts"] is False
    assert post("The canteen serves too much fish").json()["drifts"] is True
    assert post("Anything", "Not in the source").status_code == 422
    assert [c["drifts"] for c in ana.feed()["contributions"]] == [False, True]


def test_a_flood_is_slowed_but_not_the_class_behind_the_same_address(client, key, ana):
    pupils = [Pupil(client, key, f"Pupil {number}") for number in range(30)]
    with ThreadPoolExecutor(30) as pool:
        flood = list(pool.map(lambda number: ana.post(f"Spam {number}"), range(40)))
        posts = list(pool.map(lambda pupil: pupil.post("An idea"), pupils * 2))
    refused = [reply for reply in flood if reply.status_code == 429]
    assert len(refused) > 20
    assert 1 <= int(refused[0].headers["Retry-After"]) <= 5
    assert {reply.status_code for reply in posts} == {200}
    assert client.get(DEBATE).json()["size"] == 100 - len(refused)


@pytest.mark.parametrize("odd", ["\0", "\ud83d", " ", "😀" * 1000, "x" * 20_001], ids=len)
def test_odd_strings_are_stored_or_refused(client, key, ana, odd):
    replies = [ana.post("First"), Pupil(client, key).ask("PUT", "/pseudonym", pseudonym=odd)]
    for field in ("text", "id", "parent", "selection", "reformulation"):
        body = {"text": "Fine", "selection": "Phones", "reformulation": "Mobiles", field: odd}
        replies += [ana.ask("POST", path, **body) for path in ("/contributions", "/suggestions")]
    theme = client.get(f"{DEBATE}/themes").json()["themes"][0]["id"]
    for verb, path, body in [
        *(("PATCH", "settings", {field: odd}) for field in ("question", "source")),
        *(("PATCH", "settings", {field: [odd]}) for field in ("stop_words", "expected")),
        ("PATCH", f"themes/{theme}", {"label": odd}),
        ("POST", "themes/merge", {"themes": [theme, odd]}),
        ("POST", f"themes/{theme}/split", {"members": [odd]}),
        ("POST", f"themes/{theme}/members", {"contribution": odd}),
        ("DELETE", f"corrections/{10**30}", None),
    ]:
        headers = {"Content-Type": "application/json"}
        replies += [
            client.request(verb, f"{DEBATE}/{path}", content=json.dumps(body), headers=headers)
        ]
    assert {reply.status_code for reply in replies} <= {200, 404, 422}


def test_a_participants_body_has_a_limit_of_its_own(ana):
    assert ana.post("x" * limits.PARTICIPANT_BODY.most).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 421),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:9000"}, 403),
        ({"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}, 200),
    ],
)
def test_other_names_and_origins_are_refused(client, headers, status):
    assert client.get("/v1/debates", headers=headers).status_code == status


def test_serving_behind_a_proxy_prints_a_link_that_works_once_and_logs_no_secret(lexigraph, key):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    public = "https://school.example/debate"
    server = subprocess.Popen(
        [sys.executable, "-m", "lexigraph", "serve", f"--port={port}", f"--public-url={public}/"],
        env=environ | {"LEXIGRAPH_HOME": str(lexigraph.settings.home)},
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        link = next(line.strip() for line in server.stderr if "#" in line)
        code = re.fullmatch(f"{public}/debates#code=(\\w+)", link)[1]
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Host": "school.example", "Origin": "https://school.example"},
            transport=httpx.HTTPTransport(retries=8),
            timeout=60,
        ) as http:
            token = http.post("/sign-in", json={"code": code}).json()["token"]
            assert http.post("/sign-in", json={"code": code}).status_code == 401
            owner = {"Authorization": f"Bearer {token}"}
            invitation = http.get(f"{DEBATE}/invitation", headers=owner).json()
            assert invitation["link"] == f"{public}/join#{key}"
            assert Pupil(http, key, "Ana").post("Hello").status_code == 200
    finally:
        server.terminate()
        logged = server.communicate()[1]
    assert token not in logged
    assert key not in logged
