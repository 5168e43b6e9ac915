import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import httpx
from prometheus_client.parser import text_string_to_metric_families

from lexigraph.api.monitoring import RequestLog
from lexigraph.settings import Settings
from tests.faults.kills import Api

SEARCH = {"method": "GET", "route": "/v1/debates/{name}/search", "status": "404"}


def counted(http, labels):
    families = text_string_to_metric_families(http.get("/metrics").raise_for_status().text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name.endswith("_total") and s.labels == labels)


def test_requests_are_counted_and_logged_without_their_names_or_keys(lexigraph, client):
    before = counted(client, SEARCH)
    client.get("/v1/debates/private-name/search", params={"q": "private-words"})
    client.post("/aren/private-key/scalar")
    client.get("/private-path")
    assert counted(client, SEARCH) == before + 1
    assert "private" not in client.get("/metrics").text
    assert client.get("/metrics", headers={"Authorization": ""}).status_code == 401
    logged = max(lexigraph.settings.folder("logs").glob("requests-*")).read_text(encoding="utf-8")
    assert "private" not in logged
    assert lexigraph.settings.api_token() not in logged
    entries = [json.loads(line) for line in logged.splitlines()]
    assert (SEARCH["route"], 404) in [(entry["route"], entry["status"]) for entry in entries]


def test_old_request_logs_are_deleted(tmp_path):
    names = ["requests-2020-01-01.jsonl", f"requests-{date.today()}.jsonl", "neo4j.log"]
    for name in names:
        (tmp_path / name).touch()
    log = RequestLog(tmp_path)
    log.write("GET", "/health", 200, 0.001)
    log.close()
    assert [(tmp_path / name).exists() for name in names] == [False, True, True]


def test_several_workers_agree_and_count_together(empty):
    with Api(empty, "--workers", 2) as api, ThreadPoolExecutor(8) as threads:

        def everywhere(route):
            """Each on a connection of its own, so that both workers get some."""
            url, headers = api.http.base_url.join(route), api.http.headers
            ask = lambda _: httpx.get(url, headers=headers, timeout=120).text  # noqa: E731
            return set(threads.map(ask, range(16)))

        assert len(everywhere("/v1/debates/both/search?q=tram")) == 1
        assert counted(api.http, SEARCH) == 16
        api.http.put("/v1/debates/both", json={"lang": "en", "method": "lexical"})
        api.http.post("/v1/debates/both/contributions", json={"text": "More streetcars"})
        before = everywhere("/v1/debates/both/search?q=tram")
        relation = {"source": "tram", "relation": "synonym", "target": "streetcar"}
        api.http.post("/v1/relations", json={"relations": [relation], "lang": "en"})
        after = everywhere("/v1/debates/both/search?q=tram")
        assert (len(before), len(after), before != after) == (1, 1, True)


def test_a_secret_can_come_from_a_file(tmp_path, monkeypatch):
    (tmp_path / "secret").write_text("open sesame\n", encoding="utf-8")
    monkeypatch.setenv("LEXIGRAPH_NEO4J_PASSWORD_FILE", str(tmp_path / "secret"))
    assert Settings.from_environment().neo4j_password == "open sesame"
