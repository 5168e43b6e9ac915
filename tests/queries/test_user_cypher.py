import json

import pytest

from lexigraph import limits
from lexigraph.errors import InputError, LimitError
from lexigraph.server import configuration
from tests.support import cypher


def test_every_value_becomes_json(lexigraph):
    query = """MATCH path = (node:Term {name: 'félin'})-[link:IS_A]->()
    RETURN [0.0 / 0, -1.0 / 0], {on: date('2020-01-02')}, duration('P1DT2S'), point({x: 1, y: 2}),
           $bytes, node, link, path"""
    [row] = lexigraph.explorer.cypher(query, {"bytes": b"hi"}).rows
    *plain, node, link, path = json.loads(json.dumps(row, allow_nan=False))
    point = {"srid": 7203, "coordinates": [1, 2]}
    assert plain == [["NaN", "-Infinity"], {"on": "2020-01-02"}, "P1DT2S", point, "aGk="]
    assert (node["labels"], node["properties"]["name"]) == (["Term"], "félin")
    assert (link["type"], link["start"], link["properties"]["weight"]) == ("IS_A", node["id"], 150)
    assert (path["nodes"][0], path["relationships"]) == (node, [link])


@pytest.mark.parametrize(
    "query",
    [
        "CALL db.labels()",
        "RETURN 'LOAD CSV dbms.listConfig()' // db.ping()",
        "MATCH (n:Term) WHERE n.name IN ['chat'] AND (n.lang = 'fr') RETURN n.key AS `a.b()`;",
        "RETURN date.truncate('year', date()), [n IN range(1, 3) | n * 1.5]",
    ],
)
def test_harmless_queries_run(lexigraph, query):
    assert lexigraph.explorer.cypher(query).rows


@pytest.mark.parametrize("write", [False, True])
@pytest.mark.parametrize(
    "query",
    [
        "SHOW SETTINGS",
        "SHOW USERS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.listConfig",
        "CALL `db` . /* */ clearQueryCaches()",
        "RETURN [n IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
        r"RETURN [n IN [1] | COLLECT { CALL dbms\u002elistConfig() YIELD name RETURN name }]",
        "LOAD CSV FROM $file AS row RETURN row",
        "RETURN [n IN [1] | COLLECT { load/**/csv FROM $file AS row RETURN row }]",
        "CREATE INDEX FOR (n:Term) ON n.lang",
    ],
)
def test_nothing_but_the_graph_is_reached(lexigraph, tmp_path, query, write):
    (file := tmp_path / "table.csv").write_text("a,b")
    with pytest.raises(InputError, match=r"not allowed|use Browser"):
        lexigraph.explorer.cypher(query, {"file": file.as_uri()}, write=write)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("// nothing", "empty"),
        ("MATCH (n)\nRETRUN n", "line 2, column 1: Invalid input 'RETRUN'"),
        ("RETURN 1 / 0", "by zero"),
        ("RETURN $missing", "missing"),
        ("RETURN date('+999999-01-01')", "cannot be read"),
        ("RETURN " + "(" * 3000 + "1" + ")" * 3000, "nesting"),
        ("RETURN reduce(all = [], n IN range(1, 200) | [all])", "nesting"),
        ("RETURN [n IN range(1, 1000000000) | toString(n)]", "range"),
        ("MATCH (n) DETACH DELETE n", "--write"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_one_line(lexigraph, query, message):
    with pytest.raises(InputError, match=message) as raised:
        lexigraph.explorer.cypher(query)
    assert "\n" not in str(raised.value)


def test_rows_and_their_size_are_capped(lexigraph, monkeypatch):
    counting = "UNWIND range(1, $last) AS n RETURN n"
    assert not lexigraph.explorer.cypher(counting, {"last": 10_000}).truncated
    result = lexigraph.explorer.cypher(counting, {"last": 10**9})
    assert (len(result.rows), result.truncated) == (10_000, True)
    monkeypatch.setattr(limits, "CYPHER_RESULT", limits.Limit(80, "bytes"))
    result = lexigraph.explorer.cypher(counting, {"last": 100})
    assert (len(result.rows), result.truncated) == (10, True)


def test_time_is_capped(lexigraph, monkeypatch):
    monkeypatch.setattr(limits, "CYPHER_TIME", limits.Limit(1, "seconds"))
    with pytest.raises(LimitError, match="1 seconds"):
        lexigraph.explorer.cypher("MATCH (a), (b), (c), (d), (e) RETURN max([a, b, c, d, e])")


def test_memory_is_capped_and_neo4j_outlasts_it(new_home, monkeypatch):
    monkeypatch.setattr(configuration, "heap_megabytes", lambda: 256)
    with pytest.raises(LimitError, match="memory for a transaction"):
        new_home.explorer.cypher(
            "UNWIND range(1, 100000000) AS n RETURN size(collect($text + n))", {"text": "a" * 999}
        )
    with pytest.raises(LimitError, match="restarted"):
        new_home.explorer.cypher("RETURN size(reduce(text = 'a', n IN range(1, 29) | text + text))")
    assert new_home.explorer.cypher("RETURN 1").rows == [[1]]


def test_a_write_takes_effect_at_once(empty):
    empty.relations.add([("cat", "is a", "feline")], "en")
    created = empty.explorer.cypher(
        "MATCH (c:Term {name: 'cat'}) CREATE (:Term {name: 'Moggy', lang: 'en'})-[:SYNONYM]->(c)",
        write=True,
    )
    assert created.changes["relationships_created"] == 1
    assert empty.explorer.paths("moggy", "feline", "en")[0].terms == ("Moggy", "cat", "feline")
    [by_hand] = empty.explorer.term("moggy", "en").relations
    assert (by_hand.weight, by_hand.source) == (50, None)
    empty.explorer.cypher("MATCH ()-[link:IS_A]->() DELETE link", write=True)
    assert empty.explorer.paths("moggy", "feline", "en") == []


def test_a_write_is_whole_or_nothing(empty):
    with pytest.raises(InputError):
        empty.explorer.cypher("UNWIND [1, 0] AS n CREATE (:Note {n: 1 / n})", write=True)
    query = "UNWIND range(1, 12000) AS n CREATE (:Note) RETURN n"
    assert empty.explorer.cypher(query, write=True).truncated
    assert cypher(empty, "MATCH (note:Note) RETURN count(note)") == [(12_000,)]
