import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, RdfFormat, Triple

from lexigraph import InputError
from tests.importers.readers.support import first_record, read, write
from tests.support import cypher

SKOS = "http://www.w3.org/2004/02/skos/core#"
PREFIXES = f"""@prefix : <urn:x:> . @prefix skos: <{SKOS}> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
THESAURUS = f"""{PREFIXES}:scheme a skos:ConceptScheme ; skos:prefLabel "Pets"@en .
:cat a skos:Concept ; skos:prefLabel "cat"@en-GB, "chat"@fr ; skos:altLabel "puss" ;
    skos:definition "Un félin"@fr, "A feline"@en ; skos:inScheme :scheme ; :legs 4 .
:animal skos:narrower :cat ; xl:prefLabel :label ; skos:broader :cat .
:label xl:literalForm "animal"@en .
:tom a :cat ; :livesWith :jerry, [ :name "someone" ] .
"""
SYNTAXES = [getattr(RdfFormat, n) for n in ("TURTLE", "N_TRIPLES", "TRIG", "RDF_XML", "JSON_LD")]
LABELS = st.text("ab é\"'\\<&{`中", max_size=8).map("x{}x".format)


@pytest.mark.parametrize("syntax", SYNTAXES, ids=str)
@given(st.lists(st.tuples(LABELS, st.integers(0, 5)), min_size=1, max_size=6))
def test_every_serialisation_gives_the_same_thesaurus(tmp_path_factory, syntax, concepts):
    triples = [
        Triple(NamedNode(f"urn:x:{n}"), NamedNode(SKOS + name), value)
        for n, (label, parent) in enumerate(concepts)
        for name, value in [
            ("prefLabel", Literal(label, language="fr")),
            ("broader", NamedNode(f"urn:x:{parent}")),
        ]
    ]
    path = tmp_path_factory.getbasetemp() / "no-extension"
    path.write_bytes(pyoxigraph.serialize(triples, format=syntax))

    result = read("rdf", path)

    ids = [f"iri/urn:x:{n}" for n in range(6)]
    assert result.links("IS_A") == {(ids[n], ids[up]) for n, (_, up) in enumerate(concepts)}
    assert result.links("HAS_SENSE") == {(f"fr:{c[0]}", ids[n]) for n, c in enumerate(concepts)}


def test_a_thesaurus_with_a_cycle_in_the_store(empty, tmp_path):
    report = empty.import_source("rdf", write(tmp_path / "pets.ttl", THESAURUS, "utf-8-sig"))

    assert {*cypher(empty, "MATCH (a)-[r]->(b) RETURN a.name, type(r), b.name")} == {
        *((word, "HAS_SENSE", "cat") for word in ("cat", "chat", "puss")),
        ("animal", "HAS_SENSE", "animal"),
        ("cat", "IS_A", "animal"),
        ("animal", "IS_A", "cat"),
        ("tom", "INSTANCE_OF", "cat"),
        ("tom", "LIVES_WITH", "jerry"),
    }
    assert {*cypher(empty, "MATCH (c:Class) RETURN c.id, c.gloss")} == {
        ("iri/urn:x:cat", "A feline"),
        ("iri/urn:x:animal", None),
    }
    assert report.rejected == 0


def test_a_bad_statement_is_listed_and_a_truncated_file_refused(tmp_path):
    text = f"{PREFIXES}:a skos:broader :b .\n:a typo:broader :c .\n:b skos:broader :d .\n"

    result = read("rdf", write(tmp_path / "t.ttl", text))

    assert (len(result.links("IS_A")), result.rejected) == (2, [4])
    with pytest.raises(InputError, match="truncated"):
        first_record("rdf", write(tmp_path / "t.ttl", text + ':d skos:prefLabel "cu'))


def test_an_editor_s_abbreviations_are_read(tmp_path):
    text = f"""<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x:">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
    <s:Concept rdf:about="&x;a"><s:broader rdf:resource="&x;b"/></s:Concept></rdf:RDF>"""
    result = read("rdf", write(tmp_path / "o.owl", text))
    assert result.links("IS_A") == {("iri/urn:x:a", "iri/urn:x:b")}
