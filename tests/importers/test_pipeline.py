import gzip
import os
import subprocess
import sys
import time

import pytest

from lexigraph import InputError, NotFoundError
from lexigraph.importers import bulk, pipeline
from lexigraph.importers.staging import STRONGEST_LINKS
from tests.support import FIXTURES, cypher, linked, relationships

DUMP = FIXTURES / "jeuxdemots.txt"


def dump_of(path, relations):
    """Write (start, type id, end, weight) in the dump's format."""
    names = dict.fromkeys(name for start, _, end, _ in relations for name in (start, end))
    ids = {name: number for number, name in enumerate(names, 1)}
    lines = [f'eid={number}|n="{name}"|t=1|w=50' for name, number in ids.items()]
    lines += [
        f"rid={rid}|n1={ids[start]}|n2={ids[end]}|t={kind}|w={weight}"
        for rid, (start, kind, end, weight) in enumerate(relations, 1)
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def everything(store):
    """The whole graph, less what tells one import from another."""
    rows = cypher(
        store,
        """MATCH (n) WHERE NOT n:LexigraphStore|Source
           RETURN labels(n), properties(n),
                  [(n)-[r]->(m) | [type(r), m.name, r.weight, r.source, r.annotations]]""",
    )
    return sorted(
        str((sorted(labels), sorted(_comparable(node)), sorted(links, key=str)))
        for labels, node, links in rows
    )


def _comparable(node):
    node.pop("import_id", None)
    return (node | {"text": sorted(node.get("text", "").split("\n"))}).items()


def test_an_import_is_counted_and_listed(empty):
    report = empty.import_source("jeuxdemots", DUMP)

    assert report.relations == len(relationships(empty)) > 80
    assert [(report.nodes,)] == cypher(empty, "MATCH (n:Term|Concept) RETURN count(n)")
    assert ("voiture", "SYNONYM", "carrosse", -20, "jeuxdemots") in relationships(empty)
    [source] = empty.sources.list()
    assert (source.state, source.licence, source.languages) == ("ready", "CC0", ["fr"])


def test_the_two_writers_build_the_same_graph(empty, new_home, tmp_path, monkeypatch):
    awkward = dump_of(tmp_path / "more.txt", [('dit "oui", non', 0, "a\\b;c", 2.5)])
    awkward.write_text(
        awkward.read_text()
        .replace("id=", "id=900")
        .replace("|n1=", "|n1=900")
        .replace("|n2=", "|n2=900")
    )
    empty.import_source("jeuxdemots", DUMP, awkward)
    monkeypatch.setattr(pipeline, "BULK_FROM", 0)
    before = new_home.server.start()

    new_home.import_source("jeuxdemots", DUMP, awkward)

    after = new_home.server.status()
    assert after.pid != before.pid
    assert after.bolt_uri == before.bolt_uri
    assert everything(new_home) == everything(empty)
    assert ('dit "oui", non', "ASSOCIATED", "a\\b;c", 2.5, "jeuxdemots") in relationships(new_home)
    indexes = "SHOW INDEXES YIELD name WHERE name STARTS WITH 'lexigraph' RETURN name"
    assert cypher(new_home, indexes) == cypher(empty, indexes)


def test_a_write_during_a_bulk_import_is_kept(empty, monkeypatch):
    answers = []

    def empty_until_just_after_the_last_check(graph):
        answers.append(True)
        if len(answers) == 2:
            cypher(empty, "CREATE (:Note {text: 'mine'})")
        return True

    monkeypatch.setattr(pipeline, "BULK_FROM", 0)
    monkeypatch.setattr(bulk, "_is_empty", empty_until_just_after_the_last_check)

    empty.import_source("jeuxdemots", DUMP)

    assert cypher(empty, "MATCH (n:Note) RETURN n.text") == [("mine",)]
    assert "bagnole" in linked(empty, "voiture")


def test_importing_again_replaces_the_source(empty, tmp_path):
    empty.import_source("jeuxdemots", DUMP)
    once = everything(empty)
    empty.import_source("jeuxdemots", DUMP)
    assert everything(empty) == once

    empty.import_source("jeuxdemots", dump_of(tmp_path / "new.txt", [("chat", 5, "matou", 30)]))

    assert relationships(empty) == [("chat", "SYNONYM", "matou", 30, "jeuxdemots")]
    assert cypher(empty, "MATCH (n:Term|Concept) RETURN count(n)") == [(2,)]


def test_removing_a_source_removes_only_what_it_brought(external, tmp_path):
    cypher(external, "CREATE (:Shop)-[:SELLS {import_id: 1}]->(:Term {lang: 'fr', name: 'chien'})")
    cypher(external, "MATCH (t:Term) SET t.key = 'chien'")
    other = dump_of(tmp_path / "other.txt", [("chat", 6, "animal", 7)])
    external.import_source("jeuxdemots", other, source="other")
    before = everything(external)
    external.import_source("jeuxdemots", DUMP)

    external.sources.remove("jeuxdemots")

    assert everything(external) == before
    with pytest.raises(NotFoundError, match="no source is named 'jeuxdemots'"):
        external.sources.remove("jeuxdemots")


def test_bad_lines_are_counted_and_listed(empty, tmp_path):
    path = dump_of(tmp_path / "dump.txt", [("chat", 5, "matou", 30)])
    path.write_text(path.read_text() + "rid=2|n1=1|n2=99|t=0|w=5\n" + "rid=oops\n" * 30)

    report = empty.import_source("jeuxdemots", path)

    assert (report.relations, report.rejected) == (1, 31)
    assert str(report.rejected_lines[0]).endswith(
        "dump.txt, line 4: one end of the relation is not among the nodes"
    )
    with open(report.rejected_file, encoding="utf-8") as listing:  # noqa: PTH123
        assert len(listing.readlines()) == 31


def test_a_file_of_another_format_changes_nothing(empty):
    with pytest.raises(InputError, match="JeuxDeMots"):
        empty.import_source("jeuxdemots", FIXTURES / "wordnet" / "data.noun")
    assert empty.sources.list() == []


def test_a_source_is_not_replaced_by_another_format(empty):
    empty.import_source("jeuxdemots", DUMP, source="mine")
    with pytest.raises(InputError, match="another format"):
        empty.import_source("wordnet", FIXTURES / "wordnet", source="mine")
    assert [source.state for source in empty.sources.list()] == ["ready"]


def test_a_failed_import_leaves_the_last_one_in_use(empty, tmp_path):
    empty.import_source("jeuxdemots", DUMP)
    before = everything(empty)
    cut = tmp_path / "cut.txt.gz"
    cut.write_bytes(gzip.compress(DUMP.read_bytes() + b"// padding\n" * 1_500_000)[:-20])

    with pytest.raises(InputError, match=r"cut\.txt\.gz: truncated"):
        empty.import_source("jeuxdemots", cut)

    [source] = empty.sources.list()
    assert (source.state, source.in_use) == ("unfinished", True)
    assert everything(empty) == before


def test_a_killed_import_is_unused_and_completes_when_run_again(empty, tmp_path):
    empty.import_source("jeuxdemots", DUMP)
    before = linked(empty, "chat")
    pairs = [(f"mot{n % 300}", 0, f"mot{n // 300}x", 9) for n in range(90_000)]
    large = dump_of(tmp_path / "large.txt", [("chat", 5, "matou", 30), *pairs])
    count = "MATCH ()-[r {source: 'large'}]->() RETURN count(r)"
    process = subprocess.Popen(
        [sys.executable, "-m", "lexigraph", "import", "jeuxdemots", large, "--source", "large"],
        env=os.environ | {"LEXIGRAPH_HOME": str(empty.settings.home)},
    )
    while cypher(empty, count) == [(0,)] and process.poll() is None:
        time.sleep(0.01)
    process.kill()
    process.wait()

    states = {source.name: (source.state, source.in_use) for source in empty.sources.list()}
    assert states == {"jeuxdemots": ("ready", True), "large": ("unfinished", False)}
    assert linked(empty, "chat") == before

    empty.import_source("jeuxdemots", large, source="large")
    assert cypher(empty, count) == [(90_001,)]
    assert linked(empty, "chat") == before | {"matou"}
    assert list(empty.settings.folder("staging").iterdir()) == []


def test_a_hub_keeps_its_strongest_links_and_its_rarer_types(empty, tmp_path):
    crowd = [("hub", 0, f"mot{weight}", weight) for weight in range(10, 500)]
    rare = [("hub", 6, "genre", 1), ("hub", 0, "faux", -1)]
    empty.import_source("jeuxdemots", dump_of(tmp_path / "hub.txt", crowd + rare))

    strongest = {f"mot{weight}" for weight in range(500 - STRONGEST_LINKS, 500)}
    assert linked(empty, "hub") == strongest | {"genre"}


def test_a_dry_run_shows_the_changes_and_makes_none(empty, tmp_path):
    old = [("a", 0, "b", 1), ("a", 0, "c", 1), ("a", 0, "d", 1)]
    empty.import_source("jeuxdemots", dump_of(tmp_path / "old.txt", old))
    before = everything(empty), empty.sources.list()
    new = dump_of(tmp_path / "new.txt", [("a", 0, "b", 1), ("a", 0, "c", 2), ("a", 5, "e", 3)])

    changes = empty.import_source("jeuxdemots", new, dry_run=True).changes

    assert (changes.added, changes.removed, changes.reweighted) == (1, 1, 1)
    assert [(c.change, c.target) for c in changes.examples] == [
        ("added", "e"),
        ("removed", "d"),
        ("reweighted", "c"),
    ]
    assert (everything(empty), empty.sources.list()) == before
