import bz2
import json
from urllib.parse import quote
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError
from lexigraph.importers.readers.encyclopedia.wikitext import Wikitext
from tests.importers.readers.support import first_record, read, write
from tests.support import cypher

DBR, DBO = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
LINK, REDIRECT = f"<{DBO}wikiPageWikiLink>", f"<{DBO}wikiPageRedirects>"
ONTOLOGY = f"""@prefix : <{DBO}> . @prefix rdfs: <{RDFS}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:City a owl:Class ; rdfs:label "city"@en, "ville"@fr ; rdfs:comment "A large town"@en ;
    rdfs:subClassOf :Place, <http://schema.org/City> .
:Place a owl:Class ; rdfs:subClassOf owl:Thing .
:mayor a owl:ObjectProperty ; rdfs:label "mayor"@en .
"""
TITLES = st.text("abé\"'%?&(/中", max_size=6).map("T{}".format)


def export(*pages, lang="en"):
    spaces = '<namespace key="0"/><namespace key="14">Catégorie</namespace>'
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>{ns}</ns>"
        f"<revision><text>old</text></revision><revision><text>{escape(text)}</text></revision>"
        "</page>\n"
        for title, ns, text in pages
    )
    return f'<mediawiki xml:lang="{lang}"><siteinfo>{spaces}</siteinfo>\n{body}</mediawiki>'


@given(st.sets(st.tuples(TITLES, TITLES).filter(lambda pair: pair[0] != pair[1]), min_size=1))
def test_the_three_forms_name_an_article_alike(tmp_path_factory, links):
    folder = tmp_path_factory.getbasetemp()
    dump = "".join(f"<{DBR}{quote(a)}> {LINK} <{DBR}{quote(b)}> .\n" for a, b in links)
    table = "".join(f"{quote(a)}\t{quote(b)}\n" for a, b in links)
    pages = export(*((a, 0, f"[[{escape(b)}]]") for a, b in links))

    for format, name, text in [
        ("dbpedia", "links.ttl", dump),
        ("wikipedia", "links.tsv", table),
        ("wikipedia", "pages.xml", pages),
    ]:
        result = read(format, write(folder / name, text))
        assert result.links("LINKS_TO") == {(f"dbr/{a}", f"dbr/{b}") for a, b in links}


def test_a_dbpedia_folder(tmp_path):
    write(tmp_path / "README.md", f"About {DBR}")
    write(tmp_path / "ontology.ttl", ONTOLOGY)
    write(tmp_path / "ontology-2015.ttl", ONTOLOGY.replace(":Place", ":City"))
    write(tmp_path / "z-redirects.nt", f"<{DBR}NYC> {REDIRECT} <{DBR}New_York_(city)> .\n")
    write(tmp_path / "aliases.tsv", f"big apple\t{DBR}NYC\n")
    lines = [
        "# started 2016",
        f"<{DBR}Lyon> {TYPE} <{DBO}City> .",
        f'<{DBR}Lyon> <{RDFS}label> "never closed@en .',
        f"<{DBR}Lyon> {TYPE} <http://schema.org/City> .",
        f'<{DBR}Lyon> <{RDFS}label> "里昂"@zh .',
        f'<{DBR}Lyon> <{RDFS}comment> "A \\"city\\"."@en .',
        f"<{DBR}Lyon> {LINK} <{DBR}NYC> .",
        f"<{DBR}Lyon> {LINK} <{DBR}Category:Cities> .",
        f"<http://fr.dbpedia.org/resource/Lyon> {TYPE} <{DBO}City> .",
    ]
    (tmp_path / "facts.ttl.bz2").write_bytes(bz2.compress("\n".join(lines).encode()))

    result = read("dbpedia", tmp_path)

    new_york = "dbr/New_York_(city)"
    assert result.links("IS_A") == {("dbo/City", "dbo/Place"), ("dbo/Place", "dbo/Thing")}
    assert result.links("INSTANCE_OF") == {("dbr/Lyon", "dbo/City"), ("dbr-fr/Lyon", "dbo/City")}
    assert result.links("LINKS_TO") == {("dbr/Lyon", new_york)}
    assert {a: w for (a, kind, b), w in result.weights.items() if b == new_york and ":" in a} == {
        "en:New York (city)": 100,
        "en:NYC": 50,
        "en:big apple": 50,
        "en:New York": 25,
    }
    assert {("fr:ville", "dbo/City"), ("zh:里昂", "dbr/Lyon")} < result.links("HAS_SENSE")
    assert result.nodes["dbr/Lyon"].gloss == 'A "city".'
    assert not {"dbr/NYC", "en:mayor"} & {*result.nodes}
    assert result.rejected == [3]


def test_a_truncated_dump_is_refused(tmp_path):
    path = tmp_path / "types.ttl.bz2"
    path.write_bytes(bz2.compress(f"<{DBR}Lyon> {TYPE} <{DBO}City> .\n".encode() * 99)[:-9])
    with pytest.raises(InputError, match="truncated"):
        first_record("dbpedia", path)


def test_a_mediawiki_export(tmp_path):
    markup = """{{Infobox|ville=[[Lyon]]|x={{y}}}}<!-- [[Caché]] -->
[[File:a.png|thumb|Une image]]
Le '''chat''' ({{API|ʃa}}) mange des [[souris]]<ref>Lu</ref> et des [[Piaf#Vie|oiseau]]x.
== Voir ==
{| class="wikitable"
| cellule
|}
[[Catégorie:Félin]] [[en:Cat]] [[Boucle]]"""
    pages = [
        ("Chat", 0, markup),
        ("Piaf", 0, "#REDIRECTION [[moineau]]"),
        ("Boucle", 0, "#REDIRECT [[Boucle]]"),
        ("Abîmé", 0, "{{a|" * 50_000),
        ("Catégorie:Félin", 14, "[[Tigre]]"),
    ]

    result = read("wikipedia", write(tmp_path / "export.xml", export(*pages, lang="fr")))

    lead = "Le chat mange des souris et des oiseaux."
    assert result.attachments == {"dbr-fr/Chat": f"{lead}\nVoir\nBoucle"}
    assert result.nodes["dbr-fr/Chat"].gloss == lead
    assert {end for _, end in result.links("LINKS_TO")} == {
        f"dbr-fr/{title}" for title in ("Lyon", "Souris", "Moineau", "Boucle")
    }
    title, redirect, anchor = (
        result.weights[f"fr:{name}", "HAS_SENSE", "dbr-fr/Moineau"]
        for name in ("Moineau", "Piaf", "oiseaux")
    )
    assert title > redirect > anchor
    assert len(result.rejected) == 2


@given(st.lists(st.sampled_from([*"a|:#\n&", "[[", "]]", "{{", "}}", "<ref>", "&#0;", "{|", "''"])))
def test_any_markup_gives_text_and_titles(pieces):
    wikitext, markup = Wikitext(), "".join(pieces)
    assert len(wikitext.plain(markup)) <= len(markup)
    assert all(title and "[" not in title for title, _ in wikitext.links(markup))


def test_wikispeedia_s_files(tmp_path):
    text = (
        "   #copyright\n\nÉire\n\n2007 Schools Wikipedia Selection. Related subjects: A;\nB\n\n"
        '   An island.\n   Retrieved from "\n   http://example.org"\n   This reference article'
    )
    article = json.dumps({"id": "%C3%89ire", "title": "Éire", "text": text})
    write(tmp_path / "articles.jsonl", f'{article}\n{{"title": 3}}\n')
    write(tmp_path / "plain" / "%C3%85land.txt", text)
    write(tmp_path / "a.tsv", "# FORMAT:   linkSource   linkTarget\n\n%C3%89ire\tIsle_of_Man\nx\n")
    write(tmp_path / "b.tsv", '# FORMAT:   article   category\r"%C3%89ire"\tsubject.Places.Isles')
    write(tmp_path / "paths.tsv", "# FORMAT:   hashedIpAddress   timestamp\n")

    result = read("wikipedia", tmp_path)

    assert result.attachments == {"dbr/Éire": "An island.", "dbr/Åland": "An island."}
    assert result.links("LINKS_TO") == {("dbr/Éire", "dbr/Isle_of_Man")}
    assert ("dbr/Éire", "wikispeedia/Places.Isles") in result.links("DOMAIN")
    assert result.rejected == [4, 2]


def test_separate_imports_share_one_node_for_an_article(empty, tmp_path):
    name = quote("O'Neil\"})_DETACH_DELETE_n_//")
    empty.import_source("dbpedia", write(tmp_path / "t.nt", f"<{DBR}{name}> {TYPE} <{DBO}City> ."))
    empty.import_source("wikipedia", write(tmp_path / "links.tsv", f"{name}\tLyon\n"))

    query = "MATCH (:Class)<-[:INSTANCE_OF]-(e:Entity)-[:LINKS_TO]->(f) RETURN e.name, f.name"
    assert cypher(empty, query) == [("O'Neil\"}) DETACH DELETE n //", "Lyon")]


def test_the_real_ontology_reads_alike_in_both_serialisations(shared_data):
    xml, turtle = (
        read("dbpedia", shared_data / "dbpedia" / f"ontology.{kind}.xz") for kind in ("owl", "ttl")
    )
    assert xml.links("IS_A") == turtle.links("IS_A")
    assert ("dbo/Person", "dbo/Animal") in xml.links("IS_A")
    assert not xml.rejected + turtle.rejected


def test_real_dumps(shared_data):
    native = read("dbpedia", shared_data / "dbpedia" / "native")
    french = read("wikipedia", shared_data / "wikipedia" / "frwiki-sample.xml.bz2", lang="fr")

    assert ("dbr/British_Airways", "dbo/Company") in native.links("INSTANCE_OF")
    assert ("en:CityBerlin", "dbr/Berlin") in native.links("HAS_SENSE")
    assert "linguiste" in french.nodes["dbr-fr/Antoine_Meillet"].gloss
    assert not native.rejected + french.rejected
