"""`store-version-1.jsonl` holds every node and relationship of a store that release 0.1.0 made."""

import base64
import json
from datetime import datetime

import pytest

from lexigraph import Lexigraph
from lexigraph.queries.statements import statements_of
from lexigraph.services.debates.contributions import Contribution
from tests.support import FIXTURES, cypher, linked

KEY = "26939ee5608e83cb3b4ea690e1bd260b"
LOAD = """
CALL () { MATCH (node) DETACH DELETE node }
CALL () {
  UNWIND $nodes AS row CREATE (node:$(row.labels)) SET node = row.properties
  RETURN collect(node) AS nodes
}
UNWIND $links AS row
WITH row, nodes[row.start] AS start, nodes[row.end] AS end
CREATE (start)-[link:$(row.type)]->(end) SET link = row.properties
"""


def typed(value):
    if "bytes" in value:
        return base64.b64decode(value["bytes"])
    return datetime.fromisoformat(value["datetime"]) if "datetime" in value else value


def index_names(store):
    return {name for (name,) in cypher(store, "SHOW INDEXES YIELD name")}


@pytest.fixture
def first_format(empty):
    lines = (FIXTURES / "store-version-1.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line, object_hook=typed) for line in lines]
    nodes, links = ([row for row in rows if key in row] for key in ("labels", "type"))
    cypher(empty, LOAD, nodes=nodes, links=links)
    with Lexigraph(empty.settings.home) as store:
        yield store


def test_a_store_of_version_1_is_migrated_and_opens_whole(first_format):
    store = first_format
    assert sorted(store.graph.read("store/schema")[0]["applied"]) == statements_of("schema")
    assert [(s.name, s.relations) for s in store.sources.list()] == [("transports", 4), ("user", 1)]
    assert linked(store, "vélo") == {"véhicule", "bicyclette"}
    assert [(t.id, set(t.members), t.named) for t in store.debates.themes("ville")] == [
        ("ea1b05c5", {"2", "3"}, False),
        ("8773f577", {"0", "1"}, True),
    ]
    hidden = store.debates.contribution("ville", "4")
    assert (hidden.text, hidden.hidden, hidden.metadata) == ("Insulte", True, {"classe": "3e B"})
    assert store.moderation.settings("ville").question == "Quels transports ?"
    ana = store.participation.admit(KEY, "a secret of Ana's device")
    assert ana.pseudonym == "Ana"
    assert store.participation.post(ana, Contribution("Un vélo sain")).similar[0].id == "2"
    assert not any(theme.named for theme in store.moderation.undo("ville"))


def test_a_statement_that_a_store_has_not_had_runs_when_it_is_opened(empty):
    whole = index_names(empty)
    cypher(empty, "DROP INDEX lexigraph_term_key")
    cypher(empty, "MATCH (s:LexigraphStore) SET s.schema = []")
    with Lexigraph(empty.settings.home) as store:
        assert index_names(store) == whole
