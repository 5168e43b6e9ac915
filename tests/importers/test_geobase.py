import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.importers.geobase.importing import read_atlas
from tests.support import FIXTURES, cypher

GEOBASE = FIXTURES / "geobase.pl"
STATE = "state('isle','is','port',100.0e+3,900,5,'a','b','c','d').\n"


def graph_of(path):
    atlas, rejected = read_atlas([path], None)
    nodes = sorted(
        (sorted(f.labels), sorted(f.properties.items())) for f in atlas.features.values()
    )
    links = sorted((a.properties["id"], type, b.properties["id"]) for a, type, b in atlas.links)
    return nodes, links, [(each.line, each.cause) for each in rejected]


def written(tmp_path, text, name="facts.pl"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_prolog_and_json_give_the_same_graph(shared_data):
    folder = shared_data / "parsing" / "geoquery"
    assert graph_of(folder / "geobase.pl") == graph_of(folder / "geobase.json")


def test_layout_comments_and_compression_change_nothing(tmp_path):
    text = GEOBASE.read_text().replace(",", " ,\r\n  ").replace("%", "/* a. */ %", 1)
    (tmp_path / "facts.gz").write_bytes(gzip.compress(f"big(X) :- city(X).\n{text}".encode()))
    assert graph_of(tmp_path / "facts.gz") == graph_of(GEOBASE)


def test_a_bad_fact_is_rejected_with_its_line(tmp_path):
    bad = "city('isle','is','port',many).\ncity('mars','ma','x',1).\n"
    bad += "river('a',1).\nvolcano(a).\ncity(.\n"
    assert sorted(graph_of(written(tmp_path, STATE + bad))[2]) == [
        (2, "the population of a city is not a number"),
        (3, "no state is named 'mars'"),
        (4, "the states of a river are not a list"),
        (5, "'volcano' is not a kind of fact"),
        (6, "not a fact such as city('texas','tx','austin',345496)."),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,relation,target\n", "not a geobase"),
        (STATE + "city('isle','is'", "line 2: the last fact has no full stop"),
        ('{"state": [{"name": ', "not valid JSON"),
        (json.dumps({"state": [{"name": "isle"}]}), "nothing to import"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        graph_of(written(tmp_path, text))


@given(st.integers(0, 1500), st.text("(),.'[]%a1 \n\\", max_size=4), st.integers(0, 6))
def test_any_damage_gives_a_graph_or_one_line(tmp_path_factory, place, inserted, cut):
    text = GEOBASE.read_text()
    path = written(tmp_path_factory.getbasetemp(), text[:place] + inserted + text[place + cut :])
    try:
        result = graph_of(path)[0]
    except InputError as error:
        result = "\n" not in str(error)
    assert result


def test_it_is_a_source_like_any_other(empty, tmp_path):
    cypher(empty, "CREATE (:Geo:State {name: 'mine'})")
    report = empty.import_source("geobase", GEOBASE)
    assert (report.source, report.nodes, report.rejected) == ("geobase", 32, 0)
    assert empty.graph.state().languages == []
    smaller = written(tmp_path, STATE)
    assert empty.import_source("geobase", smaller, dry_run=True).changes.added == 0
    assert cypher(empty, "MATCH (x:Geo) RETURN count(x)") == [(33,)]
    empty.import_source("geobase", smaller)
    assert [(source.name, source.nodes) for source in empty.sources.list()] == [("geobase", 3)]
    with pytest.raises(InputError, match="one geobase"):
        empty.import_source("geobase", GEOBASE, source="second")
    empty.sources.remove("geobase")
    assert cypher(empty, "MATCH (x:Geo) RETURN x.name") == [("mine",)]
