import json

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError, LimitError
from lexigraph.importers.own.claims import parse_weight
from tests.support import FIXTURES, cypher, linked, relationships

ROWS = [("thé", "IS_A", "boisson", 80, "mine"), ("thé", "SE_BOIT_DANS", "tasse à thé", 50, "mine")]
TABLES = {
    "plain.csv": "source,relation,target,weight\n"
    "thé,is_a,boisson,80\nthé,se boit dans,tasse à thé,\n",
    "excel.csv": "Mes relations\n\nTarget;Source;Relation;Weight\nboisson;thé;Is A;80,0\n;;;\n"
    "tasse  à thé ;thé;se boit dans;\n",
    "rows.jsonl": json.dumps(
        {"source": "thé", "relation": "r_isa", "target": "boisson", "weight": 80}
    )
    + "\n"
    + json.dumps({"source": "thé", "relation": "se-boit-dans", "target": "tasse à thé"}),
}


@pytest.fixture
def french(empty):
    empty.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt")
    return empty


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_the_same_however_it_is_saved(empty, tmp_path, name):
    (tmp_path / name).write_text(TABLES[name], encoding="utf-8")
    empty.import_source("relations", tmp_path / name, source="mine", lang="fr")
    assert relationships(empty) == ROWS


def test_a_second_table_does_not_replace_the_first(empty, tmp_path):
    for name, target in (("march.csv", "b"), ("may.csv", "c"), ("march.csv", "d")):
        (tmp_path / name).write_text(f"source,relation,target\na,syn,{target}\n")
        empty.import_source("relations", tmp_path / name, lang="en")
    assert [row[2::2] for row in relationships(empty)] == [
        ("c", "relations-may"),
        ("d", "relations"),
    ]


def test_bad_rows_are_named_and_cypher_stays_text(empty, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(
        "source,relation,target,weight\n"
        "x'}) DETACH DELETE n //,`]->() DELETE n,'=1+1,1\n"
        'a,syn,,1\na,syn,b,heavy\na,syn,b,"1,234"\n'
    )
    report = empty.import_source("relations", path, source="mine", lang="en")

    assert relationships(empty) == [("x'}) DETACH DELETE n //", "DELETE_N", "=1+1", 1, "mine")]
    assert [(each.line, each.cause) for each in report.rejected_lines] == [
        (3, "the target is empty"),
        (4, "the weight 'heavy' is not a number"),
        (5, "the weight 1,234 is ambiguous: write 1234 or 1.234"),
    ]


def test_a_table_without_the_columns_is_refused(empty, tmp_path):
    (tmp_path / "rows.csv").write_text("source,word\na,b\n")
    with pytest.raises(InputError, match="no column is named relation"):
        empty.import_source("relations", tmp_path / "rows.csv")
    assert empty.sources.list() == []


@given(st.floats(-1e14, 1e14))
def test_a_written_weight_reads_back(weight):
    assert parse_weight(repr(weight)) == parse_weight(weight) == weight


@given(st.text() | st.floats() | st.integers())
def test_a_weight_is_finite_or_refused(value):
    try:
        assert abs(parse_weight(value)) < 1e15
    except InputError as error:
        assert "the weight" in str(error)  # noqa: PT017


def _data_frame():
    import pandas

    rows = [("thé", "is a", "boisson", 80), ("thé", "se boit dans", "tasse à thé", None)]
    return pandas.DataFrame(rows, columns=["Source", "relation", "target", "weight"])


def _networkx():
    graph = networkx.MultiDiGraph()
    graph.add_edge("thé", "boisson", relation="IS_A", weight=80)
    graph.add_edge("thé", "tasse à thé", relation="se boit dans")
    return graph


def _subgraph():
    from py2neo import Node, Relationship

    tea, drink, cup = (Node("Word", name=name) for name in ("thé", "boisson", "tasse à thé"))
    return Relationship(tea, "IS_A", drink, weight=80) | Relationship(tea, "SE_BOIT_DANS", cup)


@pytest.mark.parametrize("make", [_data_frame, _networkx, _subgraph])
def test_python_objects_are_imported(empty, make):
    empty.relations.load(make(), "mine", "fr")
    assert relationships(empty) == ROWS


def test_a_py2neo_client_reads_the_store(lexigraph):
    import py2neo

    client = py2neo.Graph(lexigraph.status().bolt_uri, auth=("neo4j", lexigraph.server.password))
    query = "MATCH (:Term {name: 'impôt'})-[:SYNONYM]->(other) RETURN other.name"
    assert client.evaluate(query) == "taxe"


def test_added_relations_accumulate_and_take_effect(french):
    french.relations.add([("Voiture", "synonym", "char à moteur")], "fr")
    added = french.relations.add([("voiture", "syn", "char à moteur", 9), ("a", "x", "b")], "fr")

    assert (added.relations, added.created) == (2, 1)
    assert ("voiture", "SYNONYM", "char à moteur", 9, "user") in relationships(french)
    assert {"char à moteur", "bagnole"} <= linked(french, "voiture")
    assert "char à moteur" in french.texts.lexicon("fr").compounds
    assert [(s.nodes, s.relations) for s in french.sources.list() if s.name == "user"] == [(4, 2)]


def test_adding_in_steps_leaves_nothing_to_refresh(empty):
    for pair in ("ab", "bc", "cd", "de", "ab", "ca", "ef"):
        empty.relations.add([(pair[0], "syn", pair[1], ord(pair[1]))], "en")
    assert empty.refresh().neighbourhoods == 0


@pytest.mark.parametrize("denial", [("vélo", "is_a", "véhicule"), ("véhicule", "hyponym", "vélo")])
def test_a_negative_weight_overrides_another_source(french, denial):
    french.relations.add([(*denial, -1)], "fr")
    assert "véhicule" not in linked(french, "vélo")
    assert "véhicule" not in {t.term for t in french.texts.vector("vélo", "fr", "paper").terms}

    french.sources.remove("user")
    assert "véhicule" in linked(french, "vélo")


@pytest.mark.parametrize("method", ["lexical", "paper"])
def test_a_synonym_raises_the_similarity_of_texts(french, method):
    pair = [("Ce tacot est bruyant", "La voiture roule")]
    before = french.texts.similarity(pair, "fr", method)
    french.relations.add([("tacot", "synonym", "voiture")], "fr")
    assert french.texts.similarity(pair, "fr", method) > before


def test_adding_is_all_or_nothing(french):
    with pytest.raises(InputError, match="relation 2: the target is empty"):
        french.relations.add([("a", "syn", "b"), ("a", "syn", " ")], "fr")
    with pytest.raises(InputError, match="imported whole"):
        french.relations.add([("a", "syn", "b")], "fr", source="jeuxdemots")
    with pytest.raises(LimitError, match="10,000"):
        french.relations.add([("a", "syn", "b")] * 10_001, "fr")
    assert cypher(french, "MATCH (t:Term {name: 'a'}) RETURN t") == []


def test_refresh_takes_in_edits_made_by_hand(french):
    assert french.refresh().neighbourhoods == 0
    for edit in (
        "MATCH (t:Term {name: 'chat'}) "
        "CREATE (t)-[:SYNONYM]->(:Term {lang: 'fr', name: 'Matou Tigré'})",
        "MATCH (:Term {name: 'chat'})-[r:IS_A]->(:Term {name: 'félin'}) SET r.weight = -5",
        "MATCH (t:Term {name: 'animal'}) DETACH DELETE t",
        "MATCH (t:Term {name: 'chien'}) SET t.name = 'toutou'",
    ):
        cypher(french, edit)

    assert french.refresh().neighbourhoods > 0

    assert {"Matou Tigré", "toutou"} <= linked(french, "chat")
    assert not {"animal", "chien"} & linked(french, "chat")
    assert "véhicule" in linked(french, "vélo")
    assert french.texts.vector("un matou tigré", "fr", "paper").terms[0].term == "Matou Tigré"
    assert french.refresh().neighbourhoods == 0


def test_relations_are_added_through_rest(empty):
    from fastapi.testclient import TestClient

    from lexigraph.api.app import create_app

    headers = {"Authorization": f"Bearer {empty.settings.api_token()}"}
    client = TestClient(create_app(empty), headers=headers)
    body = {"relations": [{"source": "tea", "relation": "is a", "target": "drink"}], "lang": "en"}

    assert client.post("/v1/relations", json=body).json()["created"] == 1
    assert linked(empty, "tea", "en") == {"drink"}
    body["relations"][0]["relation"] = "!"
    assert client.post("/v1/relations", json=body).status_code == 422


def test_another_apostrophe_or_ligature_names_the_networks_term(empty):
    empty.relations.add([("aujourd'hui", "associated", "œuf")], "fr", "network")
    empty.relations.add([("aujourd’hui", "associated", "oeuf", -1)], "fr")
    assert cypher(empty, "MATCH (t:Term) RETURN count(t)") == [(2,)]
    assert empty.explorer.paths("aujourd'hui", "œuf", "fr") == []
