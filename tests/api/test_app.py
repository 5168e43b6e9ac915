import re
import socket

import pytest
from fastapi.testclient import TestClient

from lexigraph import limits
from lexigraph.api.app import create_app


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Bearer é".encode()])
def test_every_route_under_v1_needs_the_token(client, authorization):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(verb, path) for path in paths for verb in paths[path] if path.startswith("/v1")]
    assert len(routes) > 10
    for verb, path in routes:
        reply = client.request(verb, path, headers={"Authorization": authorization})
        assert (path, reply.status_code) == (path, 401)


def test_health_and_the_documentation_need_none(client):
    anonymous = {"Authorization": ""}
    assert client.get("/health", headers=anonymous).json() == {"status": "ok"}
    page = client.get("/docs", headers=anonymous).text
    assert "swagger-ui" in page
    addresses = re.findall(r"""(?:href=|src=|url: )["']([^"']+)""", page)
    assert len(addresses) == 4
    for address in addresses:  # relative, so that they hold under a proxy's path
        assert not address.startswith(("/", "http"))
        assert client.get(f"/{address}", headers=anonymous).status_code == 200


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_past_the_limit_is_refused(client, is_chunked):
    body = b" " * (limits.REQUEST_BODY.most + 1)
    reply = client.post("/v1/similarity", content=iter([body]) if is_chunked else body)
    assert reply.status_code == 413
    assert "50,000,000" in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff",
        b"[]",
        b'{"relations": [{"source": "a", "relation": "b", "target": "c", "weight": NaN}]}',
        b'{"relations": [{"source": "\\ud800", "relation": "b", "target": "c"}], "lang": "en"}',
    ],
)
def test_a_malformed_body_gets_one_line(client, body):
    reply = client.post("/v1/relations", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code in (400, 422)
    assert isinstance(reply.json()["detail"], str)


def test_it_answers_503_while_neo4j_is_away_and_serves_again_after(empty):
    headers = {"Authorization": f"Bearer {empty.settings.api_token()}"}
    with TestClient(create_app(empty), headers=headers) as client:
        empty.server.stop()
        assert client.get("/v1/sources").status_code == 503
        assert client.get("/health").status_code == 200
        assert client.get("/health/ready").status_code == 503
        empty.server.start()
        assert client.get("/health/ready", headers={"Authorization": ""}).status_code == 200
        assert client.get("/v1/sources").json() == {"sources": []}


def test_a_port_in_use_gets_one_line(lexigraph, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = command(lexigraph, "serve", "--port", taken.getsockname()[1])
    assert run.returncode == 1
    [line] = run.stderr.splitlines()
    assert "--port" in line


def test_half_of_a_character_is_a_word_like_any_other(client):
    body = r'{"pairs": [["\ud800 dog", "cat"]], "lang": "en"}'
    reply = client.post(
        "/v1/relatedness", content=body, headers={"Content-Type": "application/json"}
    )
    assert 0 <= reply.json()["scores"][0] <= 1
