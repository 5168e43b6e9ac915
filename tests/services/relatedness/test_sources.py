"""The same measures on other sources, and what a change to the graph does to them."""

import json
import math

import pytest

from lexigraph import InputError, Lexigraph
from tests.support import FIXTURES, cypher

SKOS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:tool a skos:Concept; skos:prefLabel "Werkzeug"@de .
:saw a skos:Concept; skos:prefLabel "Säge"@de; skos:broader :tool;
    skos:definition "trennt hartes Holz"@de .
:axe a skos:Concept; skos:prefLabel "Axt"@de; skos:broader :tool;
    skos:definition "spaltet hartes Holz"@de .
:wood a skos:Concept; skos:prefLabel "Holz"@de .
"""
ONTOLOGY, RESOURCE = "http://dbpedia.org/ontology/", "http://dbpedia.org/resource/"
PLANETS = ["Mars", "Venus", "Saturn", "Neptune", "Jupiter", "Uranus", "Mercury"]
FRUITS = ["Apple", "Pear", "Plum", "Cherry", "Peach", "Apricot", "Quince"]


def add(store, lang, *relations):
    names = ("source", "relation", "target", "weight")
    store.relations.add([dict(zip(names, each, strict=False)) for each in relations], lang)


def attachments(store, kind):
    return cypher(store, "MATCH (a:Attachment {kind: $kind}) RETURN count(a)", kind=kind)[0][0]


def test_a_users_table_with_a_cycle_and_two_roots(empty, tmp_path):
    (tmp_path / "own.csv").write_text(
        "source,relation,target\noak,IS_A,tree\ntree,HAS_KIND,elm\ntree,IS_A,plant\n"
        "plant,IS_A,flora\nflora,IS_A,plant\niron,IS_A,metal\n"
    )
    empty.import_source("relations", tmp_path / "own.csv", source="own", lang="en")
    pairs = [("oaks", "elm"), ("oak", "iron"), ("plant", "flora")]
    found = empty.relatedness.scores(pairs, "en", "path")
    assert (found.source, found.scores) == ("own", [1 / 3, 1 / 7, 1 / 2])
    assert empty.relatedness.score("oak", "elm", "en", "res") == pytest.approx(math.log(7 / 3))


def test_skos(empty, tmp_path):
    (tmp_path / "tools.ttl").write_text(SKOS, encoding="utf-8")
    empty.import_source("rdf", tmp_path / "tools.ttl")
    found = empty.relatedness.explain("Säge", "axt", measure="wup")
    assert (found.score, found.lang, found.ancestor) == (0.5, "de", "Werkzeug")
    assert "hartes holz" in empty.relatedness.explain("Säge", "Axt", "de", "gloss").shared
    assert empty.relatedness.score("Holz", "Holz", "de", "wup") == 1  # it has no link


def test_the_users_relations_take_effect_at_once(empty):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    empty.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt")

    def scores(a, b, lang):
        measures = ("wup", "network", "best")
        return [empty.relatedness.score(a, b, lang, m, method="lexical") for m in measures]

    pairs = [("dog", "cat", "en"), ("chat", "animal", "fr"), ("river", "road", "en")]
    english, french, apart = (scores(*pair) for pair in pairs)
    assert scores("wug", "cat", "en") == [None] * 3
    add(empty, "en", ("wug", "IS_A", "carnivore"), ("river", "SYNONYM", "road"))
    assert scores("wug", "cat", "en")[0] == english[0]
    assert scores("river", "road", "en")[2] > apart[2] + 0.2
    add(empty, "en", ("dog", "IS_A", "carnivore", -50))
    assert scores("dog", "cat", "en")[0] < english[0]
    add(empty, "fr", ("animal", "HAS_KIND", "chat", -50))
    assert all((now or 0) < was for now, was in zip(scores(*pairs[1]), french, strict=True))


def test_tables_of_information_content_and_lent_words(empty, tmp_path):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    for name, carnivores in (("ic-old", 50), ("ic-new", 10)):
        counts = f"wnver::x\n65n 100 ROOT\n1296n 50\n1428n {carnivores}\n1544n 5\n1633n 0\n"
        (tmp_path / f"{name}.dat").write_text(counts)
        empty.import_source("wordnet-ic", tmp_path / f"{name}.dat")
    lent = "# Test\tfra\thttp://example.org\tCC0\n00001544-n\tfra:lemma\tchien\n"
    (tmp_path / "wn-data-fra.tab").write_text(lent)
    empty.import_source("omw", tmp_path / "wn-data-fra.tab")
    for asked, used, ratio in (
        (None, "ic-new", 10),
        ("ic-old", "ic-old", 2),
        ("graph",) * 2 + (25 / 3,),
    ):
        found = empty.relatedness.scores([("chiens", "cat.n.01")], "fr", "res", ic=asked)
        assert (found.source, found.ic) == ("wordnet", used)
        assert found.scores == [pytest.approx(math.log(ratio))]
    jcn = empty.relatedness.score("carnivore", "cat", "en", "jcn")
    assert jcn == pytest.approx(1 / math.log(10 / 0.5))


def test_dbpedia_types(empty, tmp_path):
    above = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
    has_type = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
    owl, kinds = "http://www.w3.org/2002/07/owl#", ("City", "Country")
    lines = [f"<{ONTOLOGY}{kind}> {has_type} <{owl}Class> ." for kind in ("Place", *kinds)]
    lines += [f"<{ONTOLOGY}{kind}> {above} <{ONTOLOGY}Place> ." for kind in kinds]
    lines += [f"<{ONTOLOGY}Place> {above} <{owl}Thing> ."]
    types = [
        ("Kyoto", "City"),
        ("Kyoto", "Place"),
        ("Lyon", "City"),
        ("Peru", "Country"),
        ("Peru", "Place"),
    ]
    (tmp_path / "ontology.nt").write_text("\n".join(lines) + "\n")
    typed = (f"<{RESOURCE}{entity}> {has_type} <{ONTOLOGY}{kind}> .\n" for entity, kind in types)
    (tmp_path / "instance_types_en.nt").write_text("".join(typed))
    empty.import_source("dbpedia", tmp_path)
    pairs = [("Kyoto", "lyon"), ("Kyoto", "Peru"), ("dbr/Peru", "dbo/Country"), ("Kyoto", "Oz")]
    assert empty.relatedness.scores(pairs, "en", "dbpedia-wup").scores == [1, 4 / 6, 1, None]


def test_wikipedia(empty, tmp_path, command):
    links = [f"{a}\t{b}\n" for each in (PLANETS, FRUITS) for a in each for b in each if a != b]
    (tmp_path / "links.tsv").write_text("# FORMAT:   linkSource   linkTarget\n" + "".join(links))
    articles = [{"title": name, "text": f"{name} is a planet in orbit."} for name in PLANETS]
    articles += [{"title": name, "text": f"{name} is a fruit with seeds."} for name in FRUITS]
    (tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, articles)))
    with pytest.raises(InputError, match="import wikipedia"):
        empty.relatedness.train_links()
    empty.import_source("wikipedia", tmp_path)
    relatedness = empty.relatedness

    pairs = [("Mars", "Mars"), ("Mars", "Venus"), ("Mars", "Pear")]
    shipped = relatedness.scores(pairs, "en", "links").scores
    assert 1 == shipped[0] >= shipped[1] > 0.5 > shipped[2] > 0
    [attributes] = relatedness.link_attributes([("Mars", "Venus")], "en")
    assert attributes.intersection_in == attributes.intersection_out == 5 / 7
    assert json.loads(command(empty, "train-links", "--json").stdout)["auc"] == 1
    assert relatedness.scores(pairs, "en", "links").scores != shipped

    pairs = [
        ("planets", "orbit"),
        ("planet", "seed"),
        ("the planet of fruit", "seed"),
        ("the", "seed"),
    ]
    expected = [1, 0, pytest.approx(0.5**0.5, abs=1e-3), None]
    assert relatedness.scores(pairs, "en", "esa").scores == expected
    kept = attachments(empty, "esa")
    with Lexigraph(empty.settings.home) as other:
        assert other.relatedness.scores(pairs, "en", "esa").scores == expected
    assert attachments(empty, "esa") == kept > 0
    assert relatedness.explain("Mars", "Venus", method="lexical").parts["links"] is not None

    empty.sources.remove("wikipedia")
    assert attachments(empty, "esa") == attachments(empty, "pages") == 0
    assert relatedness.scores(pairs, "en", "esa").scores == [None] * 4


OTHER_WORDNET = """<LexicalResource><Lexicon id="oewn" language="en" version="2024">
<LexicalEntry id="d"><Lemma writtenForm="dog"/><Sense id="d1" synset="s1"/></LexicalEntry>
<LexicalEntry id="p"><Lemma writtenForm="andiron"/><Sense id="p1" synset="s2"/></LexicalEntry>
<Synset id="s1" partOfSpeech="n"><SynsetRelation relType="hypernym" target="s2"/></Synset>
<Synset id="s2" partOfSpeech="n"/></Lexicon></LexicalResource>"""


def test_princeton_is_told_from_another_wordnet_whatever_their_names(empty, tmp_path):
    (tmp_path / "other.xml").write_text(OTHER_WORDNET)
    (tmp_path / "wn-data-fra.tab").write_text("00001544-n\tfra:lemma\tchien\n")
    empty.import_source("wordnet", FIXTURES / "wordnet", source="princeton")
    empty.import_source("omw", tmp_path / "wn-data-fra.tab")
    alone = empty.relatedness.score("dog.n.01", "cat.n.01", "en", "network")
    empty.import_source("wordnet", tmp_path / "other.xml")

    def wup(lang="fr", word="chien"):
        return empty.relatedness.scores([(word, "cat.n.01")], lang, "wup")

    assert (wup().source, wup().scores) == ("princeton", [0.75])
    assert wup("en", "dog").source == "princeton"
    assert empty.relatedness.score("dog.n.01", "andiron", "en", "network") < alone

    empty.sources.remove("princeton")
    assert wup().scores == [None]
    assert "import wordnet" in wup().note
    with pytest.raises(InputError, match="import wordnet"):
        empty.import_source("omw", tmp_path / "wn-data-fra.tab")
    empty.import_source("wordnet", FIXTURES / "wordnet")
    assert wup().scores == [0.75]


def test_an_unfinished_wordnet_is_not_used(empty, tmp_path):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    cypher(empty, "MATCH (s:Source) SET s.state = 'unfinished' REMOVE s.import_id")
    assert empty.relatedness.scores([("wn30/dog.n.01",) * 2], "en").scores == [None]
    (tmp_path / "wn-data-fra.tab").write_text("00001544-n\tfra:lemma\tchien\n")
    with pytest.raises(InputError, match="import wordnet"):
        empty.import_source("omw", tmp_path / "wn-data-fra.tab")


def test_a_users_taxonomy_is_amended_and_not_hidden_by_their_other_sources(empty):
    empty.relations.load([("oak", "is a", "tree"), ("elm", "is a", "tree")], "trees", "en")
    empty.relations.load([("oak", "synonym", "quercus")], "relations", "en")
    found = empty.relatedness.scores([("oak", "elm")], "en", "path")
    assert (found.source, found.scores) == ("trees", [1 / 3])
    add(empty, "en", ("ash", "is a", "tree"))
    assert empty.relatedness.score("ash", "oak", "en", "path") == 1 / 3
    assert empty.relatedness.score("ash", "oak", "en", "path", source="trees") == 1 / 3
    add(empty, "en", ("elm", "is a", "tree", -1))
    assert empty.relatedness.score("elm", "oak", "en", "path", source="trees") < 1 / 3


def test_a_denial_between_words_holds_for_their_synsets(empty):
    empty.import_source("wordnet", FIXTURES / "wordnet")

    def steps(a, b):
        return {path.terms[1:3] for path in empty.explorer.paths(a, b, "en")}

    before = empty.relatedness.score("dog", "cat", "en", "network")
    assert ("dog.n.01", "carnivore.n.01") in steps("dog", "cat")
    assert ("car.n.01", "automobile") in steps("car", "automobile")
    add(empty, "en", ("dog", "is a", "carnivore", -50), ("automobile", "synonym", "car", -50))
    assert ("dog.n.01", "carnivore.n.01") not in steps("dog", "cat")
    assert ("car.n.01", "automobile") not in steps("car", "automobile")
    assert (empty.relatedness.score("dog", "cat", "en", "network") or 0) < 0.6 * before


@pytest.mark.parametrize("way", ["add", "load"])
def test_a_relationship_to_a_concept_is_denied_as_it_is_listed(empty, way):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    [sense] = empty.explorer.term("motorcar", "en").relations
    denials = [
        ("motorcar", sense.type, sense.target, -50),
        ("wn30/dog.n.01", "is a", "carnivore.n.01", -50),
    ]
    getattr(empty.relations, way)(denials, source="corrections", lang="en")
    assert empty.explorer.paths("motorcar", "automobile", "en") == []
    assert empty.relatedness.score("dog", "cat", "en", "wup") < 0.75
    assert cypher(empty, "MATCH (t:Term) WHERE t.name CONTAINS '.n.' RETURN t") == []
    empty.sources.remove("corrections")
    assert empty.relatedness.score("dog", "cat", "en", "wup") == 0.75


def test_two_wordnets_do_not_give_each_path_twice(empty, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.xml").write_text(OTHER_WORDNET.replace("oewn", name))
        empty.import_source("wordnet", tmp_path / f"{name}.xml")
    assert len(empty.explorer.paths("dog", "andiron", "en")) == 1
