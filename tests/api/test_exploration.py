import pytest


def test_terms(client):
    page = client.get("/v1/terms", params={"name": "chat", "lang": "fr", "limit": 1}).json()
    [relation] = page["relations"]
    assert (page["name"], page["total"]) == ("chat", 6)
    expected = {"type": "IS_A", "target": "animal", "weight": 300, "source": "jeuxdemots"}
    assert expected.items() <= relation.items()


def test_paths(client):
    asked = {"from": "chat", "to": "chien", "lang": "fr", "types": ["IS_A"], "limit": 1}
    [path] = client.get("/v1/paths", params=asked).json()["paths"]
    assert (path["terms"], path["relations"]) == (["chat", "animal", "chien"], ["IS_A", "IS_A"])


def test_activation(client):
    reply = client.post("/v1/activation", json={"terms": ["impôt"], "lang": "fr"}).json()
    assert [each["term"] for each in reply["terms"]] == ["impôt", "taxe", "argent"]


def test_cypher(client):
    asked = {"query": "RETURN $n AS n, 0.0 / 0 AS nan", "parameters": {"n": 1}}
    expected = {"columns": ["n", "nan"], "rows": [[1, "NaN"]], "truncated": False}
    assert expected.items() <= client.post("/v1/cypher", json=asked).json().items()


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("terms?name=zzz&lang=fr", 404),
        ("terms?name=%27%7D)%20DELETE%20%00", 404),
        ("terms?name=&lang=fr", 422),
        ("terms?name=chat&lang=fr&offset=-1", 422),
        ("terms?name=chat&lang=fr&offset=99999999999999999999", 200),
        ("terms?name=chat&lang=fr&limit=10001", 422),
        ("paths?from=chat&to=chien&lang=français", 422),
        ("paths?from=chat&to=chien&types=`", 422),
        ("paths?from=chat&to=chien&types=unheard of", 200),
        ("neighbourhoods?name=chat&limit=0", 422),
        ("completions?prefix=%25", 200),
    ],
)
def test_odd_queries(client, route, status):
    assert client.get(f"/v1/{route}").status_code == status


@pytest.mark.parametrize(
    "body",
    [
        '{"query": "CREATE ()", "write": true}',
        '{"query": "RETRUN 1"}',
        '{"query": "RETURN $n", "parameters": {"n": 99999999999999999999}}',
        '{"query": "RETURN \'\\ud800\'"}',
    ],
)
def test_a_bad_query_is_the_callers_fault(client, body):
    reply = client.post("/v1/cypher", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 422
