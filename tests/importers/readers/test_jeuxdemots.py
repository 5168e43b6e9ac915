import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError
from tests.importers.readers.support import first_record, read, write
from tests.support import cypher

NAMES = st.text("abcéœ|\"';= -", min_size=1, max_size=12).map(lambda name: f"x{name}x")
WEIGHTS = st.integers(-1000, 10**6)
EDGES = st.dictionaries(st.tuples(NAMES, NAMES), WEIGHTS, min_size=1, max_size=40)
PAGE = """<html><CODE>
// DUMP pour le terme 'eau' (eid=1)
e;1;'eau';1;50
e;2;'château d'eau';1;50
e;3;'eau>9';1;50;'eau>liquide'
e;4;':r70';10;0
e;5;'fréquent';1;50
e;6;'_COM';1;0
rt;998;'r_annotation';'r_annotation';Une aide
r;70;1;2;0;40;0.5;2
r;71;1;3;1;30
r;72;4;5;998;25
r;73;1;6;0;1000000
// END
</CODE></html>
"""


def numbered(edges):
    names = dict.fromkeys(name for pair in edges for name in pair)
    ids = {name: 2**40 + number for number, name in enumerate(names)}
    return ids, [(rid, ids[a], ids[b], w) for rid, ((a, b), w) in enumerate(edges.items(), 1)]


def as_dump(edges):
    ids, rows = numbered(edges)
    lines = [f'eid={number}|n="{name}"|t=1|w=50' for name, number in ids.items()]
    return "\n".join(lines + ["rid={}|n1={}|n2={}|t=5|w={}".format(*row) for row in rows]) + "\n"


def as_page(edges):
    ids, rows = numbered(edges)
    lines = [f"  e;{number};'{name}';1;50" for name, number in ids.items()]
    return "\n".join(["<CODE>", *lines, *("r;{};{};{};5;{}".format(*r) for r in rows), "</CODE>"])


def as_reply(edges):
    ids, rows = numbered(edges)
    nodes = [{"id": number, "name": name, "type": 1} for name, number in ids.items()]
    links = [{"id": r, "node1": a, "node2": b, "type": 5, "w": w} for r, a, b, w in rows]
    return json.dumps({"nodes": nodes, "relations": links})


def as_list(edges):
    lines = [f"{a} ; {b} ; {weight}" for (a, b), weight in edges.items()]
    return "\r\n".join([" **** r_syn", "", *lines]).replace("œ", "&oelig;")


@pytest.mark.parametrize("form", [as_dump, as_page, as_reply, as_list])
@given(EDGES.filter(lambda edges: not any(" ;" in name for pair in edges for name in pair)))
def test_every_form_gives_the_same_relations(tmp_path_factory, form, edges):
    path = write(tmp_path_factory.getbasetemp() / "R5.txt", form(edges))

    result = read("jeuxdemots", path, encoding="utf-8")

    assert result.weights == {(f"fr:{a}", "SYNONYM", f"fr:{b}"): w for (a, b), w in edges.items()}
    assert not result.rejected


@given(st.integers(1, 60), st.text("rid=|12x", max_size=20))
def test_a_bad_line_in_a_dump_costs_only_itself(tmp_path_factory, position, junk):
    lines = as_dump({(f"a{n % 7}", f"b{n}"): n for n in range(60)}).splitlines()
    lines.insert(len(lines) - position, f"?{junk}")

    result = read("jeuxdemots", write(tmp_path_factory.getbasetemp() / "d.txt", "\n".join(lines)))

    assert (len(result.weights), result.rejected) == (60, [len(lines) - position])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", [as_dump, as_page, as_list])
def test_the_encoding_is_found(tmp_path, form, encoding):
    path = write(tmp_path / "R5.txt", form({("cœur", "félin"): 5}), encoding)
    assert read("jeuxdemots", path).links("SYNONYM") == {("fr:cœur", "fr:félin")}


def test_a_dump_s_nodes_are_terms_senses_tags_or_nothing(tmp_path):
    service = ["_COM", ":r12", "::>13:7>29:1", "an:x", "bn:00015267n", "0f" * 16]
    lines = [f'eid={100 + n}|n="{name}"|t=1|w=1' for n, name in enumerate(service)]
    lines += [
        'eid=1|n="chat>63235"|t=1|w=1|nf="chat>mammifère"',
        'eid=2|n="pie>146885"|t=1|w=1|nf="pie>Nom:"',
        'eid=3|n="en:cat"|t=1|w=1',
        'eid=4|n="Nom:"|t=4|w=1',
        'eid=5|n="c&oelig;ur AT&T"|t=1|w=1',
        'eid=6|n="Morpho:nospace"|t=18|w=1',
    ]
    nodes = read("jeuxdemots", write(tmp_path / "d.txt", "\n".join(lines))).nodes
    assert {*nodes} == {"jdm-fr/chat>mammifère", "fr:pie", "en:cat", "jdm-tag/Nom:", "fr:cœur AT&T"}


def test_an_official_dump_without_its_end_is_truncated(tmp_path):
    text = "// MAX RELATION ID = 9\n" + as_dump({("a", "b"): 1})
    assert read("jeuxdemots", write(tmp_path / "whole.txt", text + "//EOF")).weights
    with pytest.raises(InputError, match="truncated"):
        read("jeuxdemots", write(tmp_path / "cut.txt", text))


def test_a_relation_s_zip_is_typed_by_its_name(tmp_path):
    path = tmp_path / "20260319-LEXICALNET-JEUXDEMOTS-R1.txt.zip"
    lines = [
        "chat ; chat>mammifère ; 284",
        "chat ; _COM ; 1000000",
        "chat ; chat [sujet] manger ; 5",
        "chat ; :r12 [chat --r_isa#6:7--> animal] ; 5",
        "chat ; chat>jeu ; beaucoup",
        "chat ; Qui pourrait miauler ? ; 5",
        "chat ; c4:animaux ; 5",
    ]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(path.stem, "\n".join(lines).encode("latin-1"))

    result = read("jeuxdemots", path)

    assert result.weights == {("fr:chat", "HAS_SENSE", "jdm-fr/chat>mammifère"): 284}
    assert result.rejected == [5]
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="truncated or damaged"):
        first_record("jeuxdemots", path)


def test_parts_of_speech_in_a_list_are_tags(tmp_path):
    result = read("jeuxdemots", write(tmp_path / "r_pos.txt", "chat ; Nom:Mas+SG ; 50\n"))
    assert result.links("PART_OF_SPEECH") == {("fr:chat", "jdm-tag/Nom:Mas+SG")}


def test_entry_lists_give_terms(tmp_path):
    text = '\n id;terme;\n\n1;vraiment;\n9;"avant toute chose";\n2;c&oelig;ur;\n3;_SW;\noops\n'
    result = read("jeuxdemots", write(tmp_path / "entries.txt", text))
    assert {*result.nodes} == {"fr:vraiment", "fr:avant toute chose", "fr:cœur"}
    assert result.rejected == [8]


def test_a_reply_s_senses_are_spelled_out_from_the_other_files(tmp_path):
    nodes = [(3, "eau>9"), (20, "glace>1"), (21, "glace>77"), (22, None)]
    reply = {"nodes": [{"id": i, "name": name, "type": 1} for i, name in nodes], "relations": [{}]}
    files = write(tmp_path / "a.json", json.dumps(reply)), write(tmp_path / "b.html", PAGE)

    result = read("jeuxdemots", *files)

    senses = {name for name in result.nodes if ">" in name}
    assert senses == {"jdm-fr/eau>liquide", "jdm-fr/glace>eau", "jdm-fr/glace>77"}
    assert len(result.rejected) == 2


def test_annotations_become_properties(empty, tmp_path):
    report = empty.import_source("jeuxdemots", write(tmp_path / "eau.html", PAGE))

    assert cypher(empty, "MATCH ()-[r:ASSOCIATED]->(b) RETURN b.name, r.annotations") == [
        ("château d'eau", ["fréquent"])
    ]
    assert (report.relations, report.skipped, report.rejected) == (2, 2, 0)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pairs.txt", "a ; b ; 5\n", "must tell its relation"),
        ("R36.txt", "a ; _INFO ; 5\n", "service nodes"),
        ("page.html", PAGE.partition("// END")[0], "truncated"),
        ("reply.json", '{"nodes": [{"id"', "truncated or malformed JSON"),
        ("reply.json", '{"relations": [{"node1": 1}]}', "names none of its nodes"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        first_record("jeuxdemots", write(tmp_path / name, text))


@pytest.mark.parametrize(
    ("name", "relations"),
    [
        ("dump-lines-2017.txt", 32),
        ("api-relations-from-baobab-isa.json", 68),
        ("api-relations-to-baobab-isa.json", 6),
    ],
)
def test_real_samples_keep_their_relations(shared_data, name, relations):
    assert len(read("jeuxdemots", shared_data / "jdm" / "samples" / name).weights) == relations


def test_the_real_samples_together_have_no_fault_and_no_service_node(shared_data):
    result = read("jeuxdemots", shared_data / "jdm" / "samples")

    assert not result.rejected
    assert not [node for node in result.nodes if node.startswith(("fr:_", "fr::")) or "Ã" in node]
    assert result.weights["fr:boit", "LEMMA", "fr:boire"] == 62
    assert ("fr:tigre", "jdm-fr/chat>mammifère") in result.links("IS_A")
