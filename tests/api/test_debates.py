import json
from urllib.parse import quote

import pytest

BATCH = [
    {"id": "a/1", "text": "The buses are late"},
    {"id": 2, "text": "More buses, less late"},
    {"id": "3", "text": "Plant trees in the park"},
]


@pytest.fixture
def debate(client):
    path = "/v1/debates/la%20ville"
    assert client.put(path, json={"lang": "en", "method": "lexical"}).status_code == 200
    counts = client.post(f"{path}/contributions/batch", json={"contributions": BATCH}).json()
    assert (counts["added"], counts["total"]) == (3, 3)
    yield path
    assert client.delete(path).status_code == 204
    assert client.get(path).status_code == 404


def test_posting_and_reading(client, debate):
    body = {"text": "Trees!", "author": "Ana", "stance": "pour", "parent": 3, "metadata": {"n": 1}}
    posted = client.post(f"{debate}/contributions", json=body).json()
    assert posted["similar"][0]["id"] == "3"
    stored = client.get(f"{debate}/contributions/{posted['id']}").json()
    assert stored.items() >= (body | {"stance": "for", "parent": "3"}).items()
    page = client.get(f"{debate}/contributions", params={"limit": 2, "offset": 1}).json()
    assert ([c["id"] for c in page["contributions"]], page["total"]) == (["2", "3"], 4)
    assert client.put(debate).json() in client.get("/v1/debates").json()["debates"]
    assert client.delete(f"{debate}/contributions/a/1").status_code == 204
    assert client.get(debate).json()["size"] == 3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"stance": "perhaps"}, "the stance"),
        ({"metadata": json.loads('{"a": [' * 150 + "]}" * 150)}, "the metadata is past the limit"),
    ],
)
def test_a_batch_says_which_contribution_is_wrong(client, debate, fault, cause):
    body = {"contributions": [{"text": "Fine"}, {"text": "Wrong", **fault}]}
    reply = client.post(f"{debate}/contributions/batch", json=body)
    assert reply.json()["detail"].startswith(f"contribution 2: {cause}")
    assert client.get(f"{debate}/contributions").json()["total"] == 3


def test_rankings_themes_and_reasons(client, debate):
    similar = client.get(f"{debate}/contributions/a%2F1/similar?limit=10000").json()["similar"]
    assert [neighbour["id"] for neighbour in similar] == ["2", "3"]
    assert client.get(f"{debate}/search?q=tree&limit=1").json()["similar"][0]["id"] == "3"
    themes = client.get(f"{debate}/themes?count=2").json()["themes"]
    assert len(themes) == 2
    assert sorted(id for theme in themes for id in theme["members"]) == ["2", "3", "a/1"]
    why = client.get(f"{debate}/explanation", params={"a": "a/1", "b": "2"}).json()
    assert why["score"] == pytest.approx(similar[0]["score"], abs=1e-5)
    assert "Debate report" in client.get(f"{debate}/report").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("contributions?limit=10001", 422),
        ("contributions?limit=-1", 422),
        ("contributions?offset=-1", 422),
        (f"contributions?offset={10**30}", 200),
        ("contributions/nobody/similar", 404),
        ("contributions/2/similar?limit=0", 200),
        ("themes?count=0", 422),
        ("themes?count=99", 200),
        ("search?q=", 200),
        ("search?q=%00&limit=0", 200),
        ("explanation?a=2&b=2", 200),
        ("explanation?a=2&b=x", 404),
    ],
)
def test_queries_at_the_edges(client, debate, path, status):
    assert client.get(f"{debate}/{path}").status_code == status


@pytest.mark.parametrize(
    "odd",
    ["\0", "\ud83d", "a/b", "", " ", "\n", "😀" * 1000, "x" * 20_001],
    ids=lambda odd: ascii(odd[:3]),
)
def test_an_odd_string_anywhere_is_stored_as_given_or_refused(client, debate, odd):
    for field in ("text", "id", "author", "parent", "created_at", "stance", "metadata"):
        body = {
            "text": "Fine",
            field: {"note": odd.replace("\ud83d", "")} if field == "metadata" else odd,
        }
        reply = client.post(
            f"{debate}/contributions",
            content=json.dumps(body),
            headers={"content-type": "application/json"},
        )
        assert reply.status_code in (200, 422), field
        if reply.is_success and odd:
            last = client.get(f"{debate}/contributions").json()["contributions"][-1]
            assert last[field] == body[field]
    assert client.get(f"{debate}/report").status_code == 200
    name = "/v1/debates/" + quote(odd, safe="", errors="surrogatepass")
    for verb, path in [
        ("PUT", ""),
        ("GET", "/themes"),
        ("GET", "/contributions/x"),
        ("DELETE", ""),
    ]:
        assert client.request(verb, name + path).status_code < 500
