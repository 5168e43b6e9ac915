import csv
import logging
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import spearmanr

from lexigraph.errors import InputError, LimitError
from lexigraph.services.text import encoder
from lexigraph.services.text.explanations import node_name
from lexigraph.services.text.features import word_weight
from lexigraph.services.text.languages import is_infinitive
from lexigraph.services.text.paper_stages import Stages
from lexigraph.services.text.results import METHODS
from tests.support import FIXTURES

WORDS = "voiture bagnole route avocat juge impôt taxe chat chien le de votes blancs 😀 xqzt , vélo"
some_text = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(max_size=9)


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=25)
@given(some_text, some_text)
def test_scores_are_symmetric_bounded_and_explained(lexigraph, method, a, b):
    texts = lexigraph.texts
    forth, back, same = texts.similarity([(a, b), (b, a), (a, a)], "fr", method)
    assert 0 <= forth == back <= same == 1
    explanation = texts.explain(a, b, "fr", method)
    assert explanation.score == pytest.approx(forth, abs=2e-6)
    assert sum(explanation.parts.values()) == pytest.approx(explanation.score)
    assert sum(term.weight for term in explanation.shared) <= explanation.score + 1e-4


def test_a_batch_changes_neither_encodings_nor_scores(lexigraph):
    batch = [f"{start} {'très ' * n}loin" for n in range(0, 40, 8) for start in ("Il va", "On va")]
    texts = lexigraph.texts
    assert texts.features(batch, "fr", "best") == [
        texts.features([text], "fr", "best")[0] for text in batch
    ]
    pairs = [(text, "Une voiture sur la route") for text in batch]
    assert texts.similarity(pairs) == [texts.similarity([pair])[0] for pair in pairs]


def test_stored_encodings_are_used(lexigraph):
    stored = bytes(range(128)) * 3
    kept, made = lexigraph.texts.features(["un chat", "un chien"], "fr", "best", [stored, None])
    assert kept.encoding == stored != made.encoding


def test_the_encoder_sees_a_paraphrase_with_no_word_in_common(lexigraph):
    text = "Prices keep going up"
    close, far = lexigraph.texts.similarity([(text, "Inflation is high"), (text, "My aunt sings")])
    assert close > far + 0.25


def test_explanation_names_shared_terms_and_paths(lexigraph):
    found = lexigraph.texts.explain("Le vélo et les impôts", "Un vélo, une taxe", "fr", "lexical")
    assert [(t.term, t.other, t.via) for t in found.shared] == [
        ("vélo", "vélo", "same"),
        ("impôt", "taxe", "network"),
    ]
    assert [str(path) for path in found.paths] == ["impôt -SYNONYM-> taxe"]


def test_a_wordnet_path_goes_through_named_senses(lexigraph):
    [path] = lexigraph.texts.explain("cars", "automobiles", "en", "lexical").paths
    assert str(path) == "car -HAS_SENSE-> car (noun 1) <-HAS_SENSE- automobile"
    assert node_name("jdm-fr/avocat>fruit") == "avocat (fruit)"


def test_a_path_that_did_not_count_is_only_related(lexigraph):
    found = lexigraph.texts.explain("voiture", "bicyclette", "fr", "paper")
    assert not found.paths
    assert found.related


@pytest.mark.parametrize("method", ["best", "lexical"])
def test_users_relations_move_scores(empty, method):
    empty.import_source("wordnet", FIXTURES / "wordnet")
    pairs = [("The bank is closed", "A zorglub opens"), ("A red car", "An old automobile")]
    unrelated, synonyms = empty.texts.similarity(pairs, "en", method)
    rows = [("bank", "zorglub", 50), ("car", "automobile", -50)]
    relations = [{"source": a, "relation": "SYNONYM", "target": b, "weight": w} for a, b, w in rows]
    empty.relations.add(relations, "en")
    taught, denied = empty.texts.similarity(pairs, "en", method)
    assert taught > unrelated + 0.01
    assert denied < synonyms - 0.01
    assert empty.texts.explain(*pairs[0], "en", method).paths[0].relations == ("SYNONYM",)
    assert not empty.texts.explain(*pairs[1], "en", method).paths


def test_a_missing_network_is_named_once(empty, caplog):
    with caplog.at_level(logging.WARNING):
        scores = [empty.texts.similarity([("un chat", "des chats")], "fr", "lexical") for _ in "ab"]
    assert scores == [[1], [1]]
    assert caplog.text.count("lexigraph import jeuxdemots") == 1


def test_vector_has_unit_length(lexigraph):
    terms = lexigraph.texts.vector("Les piétons craignent les voitures autonomes").terms
    assert {"piéton", "voiture autonome"} <= {term.term for term in terms}
    assert math.hypot(*(term.weight for term in terms)) == pytest.approx(1)


@pytest.mark.parametrize("method", ["best", "lexical"])
@pytest.mark.parametrize(
    ("lang", "text", "kept", "discarded"),
    [
        ("fr", "L'avocat plaide au tribunal", "avocat>justice", "avocat>fruit"),
        ("fr", "Je mange un avocat en salade", "avocat>fruit", "avocat>justice"),
        ("fr", "La voiture du train entre en gare", "voiture>train", "voiture>automobile"),
        ("fr", "voiture", "voiture>automobile", "voiture>train"),
        ("en", "The bank of the river", "bank.n.02", "bank.n.01"),
        ("en", "The bank has my money", "bank.n.01", "bank.n.02"),
    ],
)
def test_context_chooses_a_sense(lexigraph, method, lang, text, kept, discarded):
    choices = {c.sense: c.kept for c in lexigraph.texts.vector(text, lang, method).senses}
    assert (choices[kept], choices[discarded]) == (True, False)


@settings(max_examples=25)
@given(some_text)
def test_each_word_keeps_exactly_one_sense(lexigraph, text):
    senses = lexigraph.texts.vector(text, "fr").senses
    assert sorted(c.word for c in senses if c.kept) == sorted({c.word for c in senses})
    assert not lexigraph.texts.vector(text, "fr", stages=Stages(senses=False)).senses


def test_common_verbs_and_adverbs_weigh_less_than_nouns():
    verbs = [w for w in ("manger", "venir", "prendre", "loyer", "avenir") if is_infinitive(w, "fr")]
    assert verbs == ["manger", "venir", "prendre"]
    for light in ("penser", "totalement"):
        assert word_weight(light, "fr") < 0.6 * word_weight("logement", "fr")


def test_one_text_is_encoded_while_a_batch_is_held_up(lexigraph, monkeypatch):
    encode, release = encoder._encode, threading.Event()

    def held_up(model, batch):
        if threading.current_thread().name.startswith("bulk"):
            release.wait(30)
        return encode(model, batch)

    monkeypatch.setattr(encoder, "_encode", held_up)
    model = encoder.SentenceEncoder(lexigraph.settings.cache)
    texts = ["mot " * n for n in range(1, 60)]
    batch = model.start(texts)
    with ThreadPoolExecutor() as threads:
        try:
            alone = threads.submit(lambda: model.start(texts[:1])()).result(20)
        finally:
            release.set()
    assert alone == batch()[:1]


def test_bad_requests_are_refused(lexigraph):
    with pytest.raises(LimitError):
        lexigraph.texts.similarity([("a" * 20_001, "b")])
    with pytest.raises(InputError, match="best, lexical, paper"):
        lexigraph.texts.explain("a", "b", method="quick")


def test_scores_follow_human_judgement(lexigraph, shared_data):
    with (shared_data / "similarity/fr_stsb.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[::6]
    scores = lexigraph.texts.similarity([(row["text1"], row["text2"]) for row in rows], "fr")
    assert spearmanr(scores, [float(row["score"]) for row in rows]).statistic > 0.8
