import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.text.analysis import Analyser
from lexigraph.services.text.languages import detect_language
from lexigraph.services.text.lemmas import read_words
from lexigraph.services.text.lexicon import KnownTerm, Lemma
from lexigraph.services.text.tokens import split_words


@pytest.fixture
def keys(lexigraph):
    def analyse(text, lang="fr", **switches):
        return [t.key for t in Analyser(lexigraph.texts.lexicon(lang), **switches).terms(text)]

    return analyse


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Une pomme de terre", ["pomme de terre"]),
        ("Il met les pieds dans le plat", ["mettre les pieds dans le plat"]),
        ("Les voitures autonomes", ["voiture autonome"]),
        ("pomme de terre cuite", ["pomme", "terre cuite"]),
        ("Je refuse ce vote, blanc ou pas", ["refuser", "vote", "blanc"]),
        ("le vote\nblanc", ["vote", "blanc"]),
        ("nous avions peur", ["peur"]),
        ("les avions", ["avion"]),
        ("nous les avions", []),
        ("ce sont des piétons", ["piéton"]),
        ("Il peut prendre le pouvoir cet été", ["prendre", "pouvoir", "été"]),
        ("L’Etat, la droite et les valeurs", ["état", "droite", "valeur"]),
        ("les votes https://example.org/page", ["vote"]),
    ],
)
def test_french_terms(keys, text, expected):
    assert keys(text) == expected


def test_english_and_chinese_terms(keys):
    assert keys("The children fed ice creams to the geese", "en") == [
        *("child", "feed", "ice cream", "goose")
    ]
    assert keys("我们喜欢民主的制度", "zh") == ["喜欢", "民主", "制度"]


def test_languages_without_lists_of_their_own(keys):
    assert keys("Los gatos de la ciudad", "es") == ["gato", "ciudad"]
    assert keys("Ẹ káàbọ̀ sí ilé", "yo")[-1] == "ilé"


def test_each_stage_has_a_switch(keys):
    text = "les votes blancs"
    assert keys(text) == ["vote blanc"]
    assert keys(text, compounds=False) == ["vote", "blanc"]
    assert keys(text, lemmas=False) == ["votes", "blancs"]
    assert keys(text, stop_words=False) == ["les", "vote blanc"]
    assert keys("les votes comptent", extra_stop_words={"vote"}) == ["compter"]


def test_a_term_has_the_networks_spelling_and_its_own(lexigraph):
    [term] = Analyser(lexigraph.texts.lexicon("fr")).terms("Les Coeurs")
    assert (term.name, term.id, term.surface, term.position) == ("cœur", "fr:cœur", "Coeurs", 1)


@given(st.text() | st.just("a" * 5000), st.sampled_from(["fr", "en", "zh", "yo"]))
def test_terms_are_short_and_in_their_place(lexigraph, text, lang):
    end = 0
    for term in Analyser(lexigraph.texts.lexicon(lang)).terms(text):
        assert text[term.start : term.end] == term.surface
        assert term.start >= end
        assert 0 < len(term.name) < 1000
        end = term.end


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Il faut baisser les impôts", "fr"),
        ("voiture", "fr"),
        ("Cars pollute", "en"),
        ("Die Katze schläft im Haus", "de"),
        ("El gato duerme en la casa", "es"),
        ("我们喜欢民主", "zh"),
        ("😀", "en"),
        ("xqzt blorp", "en"),
    ],
)
def test_language_detection(text, lang):
    assert detect_language([text]) == lang


def test_a_plain_noun_is_not_read_as_a_verb_or_a_town():
    lemmas = {"données": "donner", "tours": "Tours", "notes": "notes"}
    known = {k: KnownTerm(k, f"fr:{k}", 1, (Lemma(v, 60, None),)) for k, v in lemmas.items()}
    text = "Trop de données, deux tours, les notes"
    readings = read_words(text, split_words(text), "fr", known)
    assert {"donnée", "tour", "note"} <= {reading.lemma for reading in readings}
