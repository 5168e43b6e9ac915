import csv
import io
from collections import Counter

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.exploration.export import Edge, Exported, Vertex, write_graphml
from tests.support import FIXTURES


def edges(graph):
    return Counter((a, b, e["relation"], e["weight"]) for a, b, e in graph.edges(data=True))


@pytest.mark.parametrize("name", ["jeuxdemots", "wordnet"])
def test_a_source_is_exported_whole(lexigraph, tmp_path, name):
    [source] = (source for source in lexigraph.sources.list() if source.name == name)
    export = lexigraph.explorer.export_source(name)
    assert export.save(tmp_path / "all.graphml") == Exported(source.nodes, source.relations)
    read, built = networkx.read_graphml(tmp_path / "all.graphml"), export.to_networkx()
    assert edges(read) == edges(built)
    assert dict(read.nodes(data=True)) == dict(built.nodes(data=True))


@pytest.mark.parametrize("depth", [1, 2, 50])
def test_a_neighbourhood_has_each_relationship_within_its_depth_once(lexigraph, depth):
    whole = lexigraph.explorer.export_source("jeuxdemots").to_networkx()
    inner = networkx.ego_graph(whole, "fr:avocat", depth - 1, undirected=True)
    expected = Counter(edge for edge in edges(whole) if edge[0] in inner or edge[1] in inner)
    found = lexigraph.explorer.export_neighbourhood("avocat", "fr", depth=depth).to_networkx()
    assert edges(found) == expected
    assert all(name for _, name in found.nodes(data="name"))


def test_a_csv_is_safe_in_a_spreadsheet_and_is_imported_again(empty, tmp_path):
    names = ["=1+1", "-ment", "@home", "+33", 'a "b", c', "été"]
    empty.relations.add([(name, "synonym", "mot", -2.5) for name in names], "fr", "mine")
    path = tmp_path / "mine.csv"
    empty.explorer.export_source("mine").save(path)
    rows = list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    assert not any(row["source"][0] in "=+-@" for row in rows)
    empty.import_source("relations", path, source="copy")
    mine, copy = (empty.explorer.export_source(name).to_networkx() for name in ("mine", "copy"))
    assert edges(copy) == edges(mine)
    assert len(edges(copy)) == len(names)


def test_concepts_and_other_languages_come_back_as_they_were(empty, tmp_path):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    empty.relations.add([("chien", "translation", "en:dog")], "fr")
    export = empty.explorer.export_neighbourhood("dog", "en", depth=2)
    graph = export.to_networkx()
    assert {"fr:chien", "wn30/carnivore.n.01"} <= set(graph)
    export.save(tmp_path / "dog.csv")
    empty.import_source("relations", tmp_path / "dog.csv", source="table")
    empty.relations.load(graph, "graph")
    for name in ("table", "graph"):
        assert edges(empty.explorer.export_source(name).to_networkx()) == edges(graph)


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_name_gives_well_formed_graphml(name):
    file = io.StringIO()
    id = f"en:{name}"
    write_graphml([Vertex(id, name, "Term", "en", None, None), Edge(id, id, name, 1, None)], file)
    graph = networkx.parse_graphml(file.getvalue())
    assert (len(graph), graph.size()) == (1, 1)
    if name.isprintable():
        assert graph.nodes[id]["name"] == name


def test_a_file_is_replaced_only_when_asked(lexigraph, tmp_path):
    path = tmp_path / "cat.csv"
    path.write_text("mine")
    export = lexigraph.explorer.export_neighbourhood("félin", "fr", ["IS_A"])
    with pytest.raises(InputError, match="exists"):
        export.save(path)
    assert path.read_text() == "mine"
    assert export.save(path, overwrite=True).relations == 2
    assert list(tmp_path.iterdir()) == [path]


def test_an_unknown_source_or_format(lexigraph, tmp_path):
    with pytest.raises(NotFoundError):
        lexigraph.explorer.export_source("nothing")
    with pytest.raises(InputError, match="must end in"):
        lexigraph.explorer.export_source("wordnet").save(tmp_path / "all.xlsx")
