from tests.importers.readers.support import write
from tests.importers.readers.test_encyclopedia import DBO, DBR, ONTOLOGY, TYPE
from tests.importers.readers.test_wordnet import WORDNET, lmf_file
from tests.support import relationships


def test_one_relation_after_another_adds_up_and_a_newer_one_replaces(empty, tmp_path):
    def imported(date, relation, target):
        path = tmp_path / f"{date}-LEXICALNET-JEUXDEMOTS-R{relation}.txt"
        return empty.import_source("jeuxdemots", write(path, f"chat ; {target} ; 5\n")).source

    assert imported("05162021", 5, "minet") == "jeuxdemots"
    assert imported("05162021", 6, "animal") == "jeuxdemots-r6"
    assert imported("20260319", 5, "matou") == "jeuxdemots"
    assert imported("20260319", 6, "félin") == "jeuxdemots-r6"
    assert {row[2] for row in relationships(empty)} == {"matou", "félin"}


def test_a_folder_that_has_grown_is_the_same_source(empty, tmp_path):
    ontology = write(tmp_path / "ontology.ttl", ONTOLOGY)
    assert empty.import_source("dbpedia", tmp_path).source == "dbpedia"
    write(tmp_path / "types.nt", f"<{DBR}Lyon> {TYPE} <{DBO}City> .")
    assert empty.import_source("dbpedia", tmp_path).source == "dbpedia"

    assert empty.import_source("dbpedia", ontology).source == "dbpedia-ontology"
    assert ("Lyon", "INSTANCE_OF", "City", 50, "dbpedia") in relationships(empty)


def test_the_name_wordnet_is_princeton_s_and_a_chosen_name_is_left_alone(empty, tmp_path):
    lexicon = lmf_file(tmp_path, [(["dog"], 0)])

    empty.import_source("wordnet", lexicon, source="mine")
    empty.import_source("wordnet", lexicon)
    empty.import_source("wordnet", WORDNET)

    assert [source.name for source in empty.sources.list()] == ["mine", "wordnet", "wordnet-t"]
