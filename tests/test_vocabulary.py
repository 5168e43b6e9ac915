import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError, relations
from lexigraph.records import Term, is_term, local_name
from lexigraph.words import language_code, lookup_key


def test_spellings_of_a_term_share_a_key():
    assert lookup_key("Chef-d’Œuvre") == lookup_key("chef d'oeuvre") == "chef d oeuvre"
    assert lookup_key("e\u0301te\u0301") == "été"


@pytest.mark.parametrize("code", ["fr", "FR", "fr-CA", "fr_FR", "fra"])
def test_language_codes_are_normalised(code):
    assert language_code(code) == "fr"


@pytest.mark.parametrize("code", ["", "french", "f/r", "fr:"])
def test_what_is_no_language_code_is_refused(code):
    with pytest.raises(InputError):
        language_code(code)


@given(st.text())
def test_a_term_is_told_from_a_concept_whatever_its_name(name):
    assert is_term(Term("fr", name).id)
    assert not is_term(f"iri/{name}")
    assert local_name(Term("fr", name).id) == local_name(f"iri/{name}") == name


def test_inverses_come_in_pairs():
    for kind in relations.TYPES.values():
        assert relations.TYPES[kind.inverse].inverse == kind.name
        assert relations.type_name(kind.name.lower()) == kind.name


def test_no_two_types_share_a_source_name():
    kinds = relations.TYPES.values()
    ids = [kind.jeuxdemots_id for kind in kinds if kind.jeuxdemots_id is not None]
    pointers = [kind.wordnet_pointer for kind in kinds if kind.wordnet_pointer]
    assert len({*ids, *pointers}) == len(ids) + len(pointers)


def test_a_relationship_reads_as_a_sentence():
    assert relations.sentence("animal", "HAS_KIND", "cat", "en") == "cat is a kind of animal"
    assert relations.sentence("thé", "SE_BOIT_DANS", "tasse", "fr") == "thé se boit dans tasse"
