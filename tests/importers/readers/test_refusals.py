"""What every format refuses, before its first record."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError
from tests.importers.readers.support import first_record, read, write
from tests.support import FIXTURES

FORMATS = ["jeuxdemots", "wordnet", "omw", "wordnet-ic", "dbpedia", "wikipedia", "rdf"]
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="urn:x:">
<rdf:Description rdf:about="http://dbpedia.org/resource/A"><x:y>&b;</x:y></rdf:Description>
</rdf:RDF>"""
XML = {
    "wordnet": '<LexicalResource><Lexicon id="t" label="&b;"/></LexicalResource>',
    "wikipedia": "<mediawiki><page><title>&b;</title></page></mediawiki>",
    "dbpedia": RDF,
    "rdf": RDF,
}


@pytest.mark.parametrize("format", FORMATS)
@given(st.binary(max_size=200) | st.sampled_from([b"", b"id,text\n1,hello\n", b"<html>", b"{}"]))
def test_a_file_of_another_format(tmp_path_factory, format, content):
    path = tmp_path_factory.getbasetemp() / "other.txt"
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"other\.txt"):
        first_record(format, path)


@pytest.mark.parametrize("format", XML)
@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">',
        f'<!ENTITY b "{"ha" * 1000}">',
        '<!ENTITY b SYSTEM "neighbour.txt">',
        '<!ENTITY % a SYSTEM "neighbour.txt"> %a;',
    ],
    ids=["nested", "long", "external", "parameter"],
)
def test_xml_entities(tmp_path, format, declarations):
    write(tmp_path / "neighbour.txt", "not to be read")
    path = write(tmp_path / "a.xml", f"<!DOCTYPE x [{declarations}]>{XML[format]}")
    with pytest.raises(InputError, match="entity declarations are refused"):
        first_record(format, path)


def test_an_entity_hidden_in_a_comment(tmp_path):
    text = f'<!DOCTYPE x [<!ENTITY b "ha"><!-- <!ENTITY b "&b;&b;"> -->]>{RDF}'
    with pytest.raises(InputError, match="entity declarations are refused"):
        first_record("rdf", write(tmp_path / "a.rdf", text))


def test_a_stray_file_is_refused_if_named_and_left_out_of_a_folder(tmp_path, caplog):
    dump = write(tmp_path / "dump.txt", 'eid=1|n="chat"|t=1|w=5')
    stray = write(tmp_path / "notes.txt", "to do")
    write(tmp_path / "README.md", "about")

    assert {*read("jeuxdemots", tmp_path).nodes} == {"fr:chat"}
    assert ["notes.txt" in message for message in caplog.messages] == [True]
    with pytest.raises(InputError, match=r"notes\.txt: not a JeuxDeMots"):
        first_record("jeuxdemots", dump, stray)
    with pytest.raises(InputError, match="neither WN-LMF nor"):
        first_record("wordnet", FIXTURES / "jeuxdemots.txt")


def test_parsers_are_loaded_only_when_used():
    code = "import sys, lexigraph.importers.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyoxigraph", "mwparserfromhell", "requests"} & {*loaded}
