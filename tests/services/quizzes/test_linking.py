"""Options and documents annotated from the small networks of `fixtures/`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.quizzes.linking.linker import Linker
from tests.support import FIXTURES


@pytest.fixture(scope="module")
def linker(lexigraph):
    return Linker(lexigraph.graph)


def test_the_head_stands_in_for_a_phrase_but_not_for_a_name(linker):
    whole, phrase, name = linker.link(["Ice cream.", "the little cats", "Purple Cat"], "en")
    assert (whole.chosen.id, whole.is_whole) == ("wn30/ice_cream.n.01", True)
    assert (phrase.chosen.id, phrase.is_whole, phrase.number) == ("wn30/cat.n.01", False, "plural")
    assert (name.is_name, name.meanings) == (True, ())


@pytest.mark.parametrize(
    ("options", "context", "meant"),
    [
        (["bank"], "", "wn30/bank.n.01"),
        (["bank"], "The sloping land beside the river", "wn30/bank.n.02"),
    ],
)
def test_the_context_chooses_the_sense(linker, options, context, meant):
    assert linker.link(options, "en", context)[0].chosen.id == meant


@pytest.mark.parametrize(
    ("option", "chunk"),
    [
        ("a big dog", "NP"),
        ("to sell a car", "VP"),
        ("on the train", "PP"),
        ("very big", "ADJP"),
        ("He sold his car.", "S"),
        ("12", "NUM"),
        ("…", None),
    ],
)
def test_syntactic_types(linker, option, chunk):
    assert linker.link([option], "en")[0].chunk == chunk


def test_a_documents_chunks_and_names(linker):
    text = "Mr. Smith sold a big car in Paris. The dogs were very small."
    spans = linker.current("en").spans([text])[text]
    assert [span.text for span in spans if span.is_name] == ["Mr. Smith", "Paris"]
    chunks = {(span.text, span.chunk) for span in spans if not span.is_name}
    assert chunks >= {("a big car", "NP"), ("in Paris", "PP"), ("very small", "ADJP")}
    assert linker.link(["Mr. Smith"], "en")[0].entity_type == "person"


def test_french(linker):
    (option,) = linker.link(["les voitures"], "fr")
    assert (option.term, option.is_whole, option.number) == ("voiture", True, "plural")


def test_an_import_takes_effect_at_once(empty):
    linker = Linker(empty.graph)
    assert linker.link(["dog"], "en")[0].meanings == ()
    empty.import_source("wordnet", FIXTURES / "wordnet")
    assert linker.link(["dog"], "en")[0].chosen.id == "wn30/dog.n.01"


@given(st.text(max_size=60), st.sampled_from(["en", "fr", "zh"]))
def test_any_text_is_linked_and_chunked(linker, text, lang):
    assert linker.link([text], lang, text)[0].text == text
    for span in linker.current(lang).spans([text])[text]:
        assert text[span.start : span.end] == span.text != ""
