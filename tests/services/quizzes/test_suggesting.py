"""Where suggestions come from, and how they are worded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.suggesting.inflection import after, inflected
from lexigraph.services.quizzes.suggesting.precedents import Precedents, Recalled
from lexigraph.services.quizzes.suggesting.quantities import variations
from lexigraph.services.quizzes.suggesting.relatives import Relatives


def suggested(store, stem, answer, **options):
    found = store.quizzes.suggest(stem, answer, **{"method": "lexical", "limit": 8} | options)
    return {each.option: each for each in found}


def test_siblings_are_worded_like_the_answer(lexigraph):
    found = suggested(lexigraph, "Which animals bark?", "Dogs.")
    assert next(iter(found)) == "Cats."
    assert (found["Cats."].source, found["Cats."].reason) == (
        "graph",
        "like Dogs, it comes under “carnivore”",
    )
    assert "Geese." in found


@pytest.mark.parametrize("method", ["best", "lexical"])
def test_suggestions_pass_the_check_together(lexigraph, method):
    found = list(suggested(lexigraph, "What do you drive?", "a car", method=method, limit=4))
    assert found
    assert not {"an automobile", "an auto", "a vehicle"} & set(found)
    assert not {"a bicycle", "a bike"} <= set(found)
    check = lexigraph.quizzes.check("What do you drive?", "a car", found, method=method)
    assert [p for o in check.options for p in o.problems if p.severity == "serious"] == []


def test_the_questions_own_distractors_are_not_offered(lexigraph):
    assert "cat" not in suggested(lexigraph, "Which one barks?", "dog", distractors=["Cats"])


@pytest.mark.parametrize("method", ["best", "lexical", "paper"])
def test_the_document_gives_names_for_a_name(lexigraph, method):
    document = "The prize went to Zorblat. It had been promised to Quenwick, who owns a dog."
    found = suggested(lexigraph, "Who won?", "Zorblat", document=document, method=method)
    assert found["Quenwick"].source == "document"


def test_french(lexigraph):
    assert "les chiens" in suggested(lexigraph, "Quels animaux miaulent ?", "les chats")


def test_a_french_name_takes_an_article_if_the_answer_has_one(lexigraph):
    def found(answer, **more):
        document = "On a vu Zorblande, puis Quenwick, puis Irmanie."
        return set(
            suggested(lexigraph, "Quel pays ?", answer, document=document, lang="fr", **more)
        )

    assert found("la Zorblande") >= {"le Quenwick", "l'Irmanie"}
    assert "Le Quenwick" in found("La Zorblande", distractors=["Le Wug"])
    assert "Quenwick" in found("La Zorblande")


def test_a_french_suggestion_has_the_gender_that_the_stem_asks_for(lexigraph):
    document = "Il prend le camion, puis la brouette."
    found = suggested(lexigraph, "Il conduit une", "voiture", document=document, lang="fr")
    assert ("brouette" in found, "camion" in found) == (True, False)


def test_a_slur_is_left_out_in_any_form_unless_the_author_wrote_it(lexigraph, monkeypatch):
    monkeypatch.setattr(Relatives, "offensive", property(lambda _: frozenset({"cat"})))
    assert "the cats" not in suggested(lexigraph, "Which bark?", "the dogs")
    assert "the cats" in suggested(lexigraph, "Which bark?", "the dogs", document="See the cats.")


def test_answers_that_are_no_words(lexigraph):
    assert list(suggested(lexigraph, "When?", "In 1789", limit=2)) == ["In 1790", "In 1788"]
    for method in ("lexical", "paper"):
        assert not suggested(lexigraph, "?", "All of these", document="Two cats", method=method)
    with pytest.raises(InputError, match="at least 1"):
        suggested(lexigraph, "Which one?", "dog", limit=0)


@given(st.text(max_size=30), st.text(min_size=1, max_size=20), st.sampled_from(["en", "fr"]))
def test_any_answer_is_refused_or_gets_other_options(lexigraph, stem, answer, lang):
    try:
        found = suggested(lexigraph, stem, answer, document=stem, lang=lang)
    except InputError:
        return
    assert answer not in found


@pytest.mark.parametrize(
    ("lemma", "model", "model_lemma", "pos", "lang", "form"),
    [
        ("mouse", "cats", "cat", "n", "en", "mice"),
        ("nucleus", "cells", "cell", "n", "en", "nuclei"),
        ("amino acid", "mice", "mouse", "n", "en", "amino acids"),
        ("point of view", "cats", "cat", "n", "en", "points of view"),
        ("sewage", "fumes", "fume", "n", "en", "sewage"),
        ("run", "walking", "walk", "v", "en", "running"),
        ("sell", "walked", "walk", "v", "en", "sold"),
        ("big", "smallest", "small", "a", "en", "biggest"),
        ("cheval", "chats", "chat", "n", "fr", "chevaux"),
        ("vert", "bleues", "bleu", "a", "fr", "vertes"),
        ("vendre", "mangée", "manger", "v", "fr", "vendue"),
    ],
)
def test_inflection(lemma, model, model_lemma, pos, lang, form):
    assert inflected(lemma, model, model_lemma, pos, lang) == form


@pytest.mark.parametrize(
    ("before", "word", "lang", "joined"),
    [
        ("A ", "apple", "en", "An apple"),
        ("in an ", "university", "en", "in a university"),
        ("Le ", "pomme", "fr", "La pomme"),
        ("du ", "eau", "fr", "de l'eau"),
        ("à la ", "marché", "fr", "au marché"),
        ("l’", "hibou", "fr", "le hibou"),
    ],
)
def test_articles_agree(before, word, lang, joined):
    assert after(before, word, {"pomme", "eau"}.__contains__, lang) == joined


@pytest.mark.parametrize(
    ("answer", "first"),
    [
        ("200 km", ["250 km", "150 km"]),
        ("2,5 kg", ["2,6 kg", "2,4 kg"]),
        ("10,000", ["15,000", "5,000"]),
        ("100%", ["50%"]),
        ("the 1960s", ["the 1970s", "the 1950s"]),
        ("14 July 1789", ["14 July 1790", "14 July 1788"]),
        ("1914-1918", ["1915-1919", "1913-1917"]),
        ("the 2nd century", ["the 3rd century", "the 1st century"]),
        ("Three hours", ["Four hours", "Two hours"]),
        ("True", ["False"]),
        ("twenty-one", ["thirty-one", "forty-one"]),
        ("One hour", ["Two hours", "Three hours"]),
        ("1 foot", ["2 feet", "3 feet"]),
        ("1 million", ["2 million", "3 million"]),
        ("2 hours", ["3 hours", "4 hours"]),
        ("31 July", ["30 July", "29 July"]),
        ("H2O", ["H3O", "H4O"]),
        ("1/2", ["1/3", "1/4"]),
        ("0,125", ["0,135", "0,115"]),
        ("1er mai", ["2 mai", "3 mai"]),
        ("au XIXe siècle", ["au XXe siècle", "au XVIIIe siècle"]),
    ],
)
def test_nearby_figures(answer, first):
    assert [each.option for each in variations(answer, "en")][:2] == first


@given(
    st.lists(st.sampled_from(["1", "20", "1789", "0,5", "un", "ten", "hour", "%", "/", "-", " "])),
    st.sampled_from(["en", "fr", "de"]),
)
def test_a_variation_differs_from_the_answer(parts, lang):
    answer = "".join(parts)
    assert answer not in [each.option for each in variations(answer, lang)]


def test_a_question_is_no_precedent_for_itself():
    asked = Question("Which gas do we breathe?", "oxygen", ("neon",))
    precedents = Precedents([asked, Question("Which gas burns?", "Hydrogen", ("Oxygen.", "argon"))])
    precedents.recall(asked, {}, recalled := Recalled.empty())
    assert set(recalled.beside) == {"hydrogen", "oxygen", "argon"}
    assert precedents.count("neon", asked) == 0
