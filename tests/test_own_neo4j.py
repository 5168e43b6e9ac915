"""The main flows on a Neo4j that is someone else's too, through `neo4j://`."""

import logging

import pytest
from fastapi.testclient import TestClient

from lexigraph import Lexigraph
from lexigraph.api.app import create_app
from lexigraph.services.documents.service import Training
from tests.services.documents.articles import ARTICLES
from tests.support import FIXTURES, cypher

# Their labels are common words, and so are ours.
LABELS = """Person Source Term Concept Debate Contribution Theme Participant Collection Document
Topic Bank Question Option Grammar Predicate Program State City River Geo Domain AstNode""".split()  # noqa: SIM905
FOREIGN = """
CREATE (owner:Person {theirs: 'owner'}) WITH owner UNWIND $labels AS label
CREATE (owner)-[:IS_A {since: 1999}]->(:$(label) {theirs: label, name: 'theirs', id: 7})
"""
THEIRS = """
MATCH (node WHERE node.theirs IS NOT NULL)
RETURN labels(node), properties(node), [(node)-[link]-() | properties(link)] ORDER BY node.theirs
"""
OURS = "MATCH (node WHERE node.theirs IS NULL) RETURN DISTINCT labels(node)"


@pytest.fixture
def shared(external):
    """A test removes what it made. The foreign data must then be all that is left, unchanged."""
    cypher(external, FOREIGN, labels=LABELS)
    before = cypher(external, THEIRS)
    yield external
    assert cypher(external, THEIRS) == before
    assert cypher(external, OURS) == [(["LexigraphStore"],)]


@pytest.fixture
def rest(shared):
    headers = {"Authorization": f"Bearer {shared.settings.api_token()}"}
    with TestClient(create_app(shared), headers=headers) as client:
        yield lambda verb, route, **body: client.request(
            verb, f"/v1/{route}", json=body or None
        ).raise_for_status()


def test_networks_debates_and_banks_come_and_go(shared, rest):
    for _ in range(2):
        shared.import_source("wordnet", FIXTURES / "wordnet", source="wordnet")
    assert rest("POST", "relatedness", pairs=[["dog", "cat"]], lang="en", measure="wup").json()[
        "scores"
    ] > [0.5]
    assert rest("GET", "paths?from=dog&to=cat&lang=en").json()["paths"]
    rest("PUT", "debates/ours", lang="en", method="lexical")
    rest("POST", "debates/ours/contributions", id="1", text="Dogs bark")
    posted = rest("POST", "debates/ours/contributions", text="A dog bites")
    assert posted.json()["similar"][0]["id"] == "1"
    assert rest("GET", "debates/ours/themes").json()["themes"]
    assert [debate.name for debate in shared.debates.list()] == ["ours"]
    shared.quizzes.banks.check(FIXTURES / "banks" / "mixed.gift", method="lexical")
    assert [bank["name"] for bank in rest("GET", "banks").json()["banks"]] == ["mixed"]
    shared.refresh()
    rest("DELETE", "banks/mixed")
    rest("DELETE", "debates/ours")
    shared.sources.remove("wordnet")


def test_a_collection_comes_and_goes(shared, rest):
    for _ in range(2):
        shared.collections.build("ours", ARTICLES, training=Training(method="lexical"))
    found = rest("POST", "collections/ours/search", text=ARTICLES[0].text).json()
    assert found["similar"][0]["id"] == ARTICLES[0].id
    assert [collection.name for collection in shared.collections.all()] == ["ours"]
    rest("DELETE", "collections/ours")


def test_a_domain_and_its_parser_come_and_go(shared, rest, tmp_path):
    for _ in range(2):
        shared.import_source("geobase", FIXTURES / "geobase.pl", source="geobase")
    counted = rest("POST", "domains/geography/execute", program="answer(count(state(all)))")
    assert counted.json()["answer"] == [5]
    (examples := tmp_path / "examples.csv").write_text("question,program\nstates,state(all)\n")
    shared.parsers.train("ours", examples, domain="geography", epochs=1)
    assert rest("POST", "parsers/ours/parse", questions=["states"]).json()["programs"][0]
    assert [parser.name for parser in shared.parsers.list()] == ["ours"]
    shared.parsers.remove("ours")
    shared.sources.remove("geobase")


def test_reads_ask_for_a_reader_and_wait_for_another_processs_write(external, caplog):
    with Lexigraph(settings=external.settings) as other:
        other.graph.connect()
        with external.graph.session() as session:
            session.run("CREATE (:Person)").consume()
            [written] = session.last_bookmarks().raw_values
        other.graph.catch_up()
        with caplog.at_level(logging.DEBUG, "neo4j"):
            other.graph.state()
    [sent] = [message for message in caplog.messages if "C: RUN" in message]
    assert "'mode': 'r'" in sent
    assert written in sent
