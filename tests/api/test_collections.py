import json
import time
from dataclasses import asdict

import psutil
import pytest

from lexigraph import Lexigraph
from tests.services.documents.articles import ARTICLES, TRAINING
from tests.support import cypher

NEWS = "/v1/collections/新闻"
DEEP = json.loads("[" * 300 + "]" * 300)
ROWS = [{"id": d.id, "text": d.text, "date": d.date, **d.fields} for d in ARTICLES]


def ended(client, job):
    while job["state"] == "running":
        time.sleep(0.1)
        job = client.get(f"{NEWS}/jobs/{job['id']}").json()
    return job


@pytest.fixture(scope="module")
def built(client):
    reply = client.put(NEWS, json={"documents": [*ROWS, {"text": " "}], **asdict(TRAINING)})
    assert reply.status_code == 202
    yield ended(client, reply.json())
    assert client.delete(NEWS).status_code == 204


def test_any_worker_reports_on_a_build(lexigraph, built):
    assert (built["state"], built["result"]["collection"]["documents"]) == ("done", 48)
    assert built["result"]["skipped"] == [{"place": "document 49", "cause": "no text"}]
    with Lexigraph(lexigraph.settings.home) as other:
        assert asdict(other.collection_jobs.get("新闻", built["id"])) == built


def test_a_killed_build_has_failed_and_changed_nothing(client, lexigraph, built):
    before = client.get(f"{NEWS}/search", params={"q": "足球"}).json()
    rows = [{"text": f"{ROWS[n % 48]['text']} word{n}"} for n in range(2500)]
    job = client.put(NEWS, json={"documents": rows, **asdict(TRAINING)}).json()
    assert client.put(NEWS, json={}).status_code == 409
    [worker] = [
        p for p in psutil.Process().children() if p.cmdline()[-1:] and job["id"] in p.cmdline()[-1]
    ]
    while not cypher(
        lexigraph, "MATCH (d:CollectionDraft)<-[:IN_COLLECTION]-() RETURN d.name LIMIT 1"
    ):
        assert worker.is_running()
        time.sleep(0.02)
    worker.kill()
    assert (ended(client, job)["state"]) == "failed"
    assert client.get(f"{NEWS}/search", params={"q": "足球"}).json() == before
    one = {"documents": [{"text": "火山", "id": "a/b\nc"}]}
    assert client.post(f"{NEWS}/documents", json=one).json()["added"] == 1
    assert client.delete(f"{NEWS}/documents/a/b c").json()["collection"]["documents"] == 48
    assert cypher(lexigraph, "MATCH (d:CollectionDraft) RETURN d") == []


def test_questions(client, built):
    query = {"q": "足球 股票 比赛", "where": ["section=sport", "page=2"], "since": 2022}
    assert [h["id"] for h in client.get(f"{NEWS}/search", params=query).json()["similar"]] == [
        "sport/2"
    ]
    like = client.post(f"{NEWS}/search", json={"like": "money/1", "limit": 5}).json()["similar"]
    assert like == client.get(f"{NEWS}/documents/money/1").json()["nearest"]
    page = client.get(f"{NEWS}/documents", params={"where": "section=travel", "offset": 11}).json()
    assert (page["total"], page["documents"][0]["id"]) == (12, "travel/11")
    assert [t["documents"] for t in client.get(f"{NEWS}/topics").json()["topics"]] == [12] * 4
    assert client.get(f"{NEWS}/duplicates").json() == {"groups": []}
    assert "主题地图" in client.get(f"{NEWS}/report").text


@pytest.mark.parametrize("route", [NEWS, "/v1/documents"])
def test_comparing_and_evaluating(client, built, route):
    pairs = [[ROWS[0]["text"], ROWS[1]["text"]], [ROWS[0]["text"], ROWS[20]["text"]]]
    body = {"pairs": pairs, "method": "lexical"}
    found = client.post(f"{route}/compare", json=body | {"explain": True}).json()
    assert found["similar"] == [True, False]
    assert [e["score"] for e in found["explanations"]] == found["scores"]
    assert bool(found["explanations"][0]["topics"]) == (route == NEWS)
    [figures] = client.post(f"{route}/evaluate", json=body | {"similar": [1, 0]}).json()[
        "evaluations"
    ]
    assert (figures["f"], figures["auc"]) == (1, 1)


@pytest.mark.parametrize(
    ("verb", "route", "body", "status"),
    [
        ("PUT", "", {"documents": []}, 422),
        ("PUT", "", {"paths": ["articles"]}, 422),
        ("PUT", "", {"documents": ROWS, "topics": 1}, 422),
        ("PUT", "", {"documents": ROWS, "method": "magic"}, 422),
        ("PUT", "-other", {}, 404),
        ("POST", "-other/compare", {"pairs": [["a", "b"]]}, 404),
        ("POST", "/compare", {"pairs": [["a", "b"]] * 101, "explain": True}, 422),
        ("POST", "/search", {}, 422),
        ("POST", "/search", {"text": "? &nbsp;"}, 422),
        ("POST", "/search", {"text": "a", "limit": 0}, 422),
        ("POST", "/search", {"like": "nobody"}, 404),
        ("POST", "/documents", {"documents": [{"text": "Rates", "date": "soon"}]}, 422),
        ("POST", "/documents", {"documents": [{"text": "Rates", "tree": DEEP}]}, 422),
        ("PUT", "/calibration", {"pairs": [["a", "b"]], "similar": []}, 422),
        ("GET", "/duplicates?least_overlap=nan", None, 422),
        ("GET", "/report?lang=de", None, 422),
        ("GET", "/jobs/%2E%2E", None, 404),
    ],
)
def test_refusals(client, built, verb, route, body, status):
    reply = client.request(verb, NEWS + route, json=body)
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])
