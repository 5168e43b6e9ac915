"""The rules, on the small networks of `fixtures/`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, LimitError
from lexigraph.services.quizzes.checking.checker import Checker
from lexigraph.services.quizzes.linking.linker import Linker
from lexigraph.services.quizzes.questions import Question


@pytest.fixture
def check(lexigraph):
    def run(answer, *distractors, stem="Which one?", lang="en", method="lexical", **more):
        return lexigraph.quizzes.check(stem, answer, distractors, lang=lang, method=method, **more)

    return run


def found(result):
    return {(o.option, p.kind, p.severity) for o in result.options for p in o.problems}


def test_a_sound_question(check):
    result = check("car", "bicycle", "road")
    assert found(result) == set()
    assert [(o.option, o.right) for o in result.options] == [
        ("bicycle", False),
        ("road", False),
        ("car", True),
    ]
    assert result.options[0].concepts == ("wn30/bicycle.n.01",)


@pytest.mark.parametrize(
    ("answer", "option", "kind", "evidence"),
    [
        ("car", "automobile", "synonym", "meaning: a road vehicle with an engine and four wheels"),
        ("dog", "animal", "broader", "carnivore is a kind of animal"),
        ("animals", "a dog", "narrower", "dog is a kind of carnivore"),
        ("bicycle", "wheel", "part", "wheel is part of bicycle"),
        ("wheel", "bicycle", "whole", "wheel is part of bicycle"),
        ("city", "Paris", "narrower", "Paris is an instance of city"),
    ],
)
def test_an_option_that_may_be_right_too(check, answer, option, kind, evidence):
    (problem,) = check(answer, option).options[0].problems
    assert (problem.kind, problem.severity, problem.other) == (kind, "serious", answer)
    assert evidence in problem.evidence


def test_two_distractors_that_mean_the_same(check):
    assert found(check("car", "bicycle", "bike")) == {("bike", "synonym", "warning")}


def test_french(check):
    result = check("une voiture", "une automobile", "un véhicule", lang="fr")
    kinds = {(option, kind) for option, kind, _ in found(result)}
    assert kinds >= {("une automobile", "synonym"), ("un véhicule", "broader")}


@pytest.mark.parametrize(
    ("options", "severity"),
    [
        (["dog", "cat", "Dog."], "serious"),
        (["1 km", "2 km", "1000 m"], "serious"),
        (["0.5", "0.7", "1/2"], "serious"),
        (["dog", "cat", "goose", "dogs"], "warning"),
        (["AA", "aa", "Aa"], None),
        (["5 mW", "7 mW", "5 MW"], None),
        (["5 mM", "7 mM", "5 mm"], None),
        (["1010101010", "1110101010", "1010101011"], None),
        (["0010", "0100", "10"], None),
        (["OH-", "H+", "OH"], None),
        (["walk", "walked", "walks"], None),
        (["[picture]", "[picture]", "[picture]"], None),
    ],
)
def test_duplicates(check, options, severity):
    problems = check(*options).options[-2].problems
    assert next((p.severity for p in problems if p.kind == "duplicate"), None) == severity


def test_a_sign_is_part_of_a_name(check):
    assert found(check("car", "car++", "#car", "car()", "car-")) <= {("car()", "form", "note")}


def test_under_a_catch_all_answer_distractors_are_scored_against_one_another(check):
    def scores(answer):
        return [option.score for option in check(answer, "dog", "cat", "goose", "tax").options]

    dog, cat, goose, tax, _ = scores("All of the above")
    assert min(dog, cat, goose) > tax
    assert scores("None of these") == scores("All of the above")


def test_a_language_with_no_network_is_said(check):
    assert check("dog", "cat").note is None
    assert "meanings were not checked" in check("Hund", "Katze", lang="de").note


def test_another_type(check):
    problem = check("dog", "cat", "goose", "bicycle").options[2].problems[0]
    assert (problem.kind, problem.message[:29]) == ("type", "It is an object among animals")
    assert problem.evidence[1] == "dog, cat, goose come under “animal”"
    assert ("1789", "type", "warning") in found(check("dog", "cat", "goose", "1789"))


def test_the_encoder_finds_a_stray_that_the_graph_lacks(check):
    options = "oxygen", "nitrogen", "hydrogen", "parliament"
    assert found(check(*options)) == set()
    assert found(check(*options, method="best")) == {("parliament", "type", "warning")}


@pytest.mark.parametrize(
    ("stem", "options", "lang", "odd"),
    [
        ("A dog is an", ["animal", "hour", "unit"], "en", "unit"),
        ("It is a ____ that flies.", ["goose", "eagle", "unicorn"], "en", "eagle"),
        ("The ____ are tame.", ["dogs", "cats", "goose"], "en", "goose"),
        ("It is a(n)", ["goose", "eagle"], "en", None),
        ("Carrots have vitamin A ____", ["precursors", "acids"], "en", None),
        ("Il monte dans l'", ["avion", "hélicoptère", "train"], "fr", "train"),
    ],
)
def test_grammar(check, stem, options, lang, odd):
    result = found(check(*options, stem=stem, lang=lang))
    assert [option for option, kind, _ in result if kind == "grammar"] == [odd] * bool(odd)


def test_form_and_length(check):
    long = "because the leaves reflect one colour and absorb the others"
    assert (long, "length", "warning") in found(check(long, "rain", "cold", "iron"))
    assert ("Rain.", "form", "warning") in found(check("Rain.", "Snow", "Hail", "Fog"))


@pytest.mark.parametrize(
    "options",
    [
        ["dog", "cat", "goose", "All of the above"],
        ["None of these", "dog", "cat", "goose"],
        ["dog", "cat", "goose", "A and B"],
        ["12", "6", "24", "120"],
        ["1789", "14 July 1799", "the 1800s"],
        ["zibble", "frabnik", "wug"],
    ],
)
def test_catch_alls_numbers_dates_and_unknown_words_are_no_problem(check, options):
    assert found(check(*options)) == set()


def test_bad_input(check):
    assert check("dog").problems[0].kind == "no_distractors"
    assert ("", "empty", "serious") in found(check("dog", "", "cat"))
    html = check("animal", "<p>goose</p>", stem="<p>A dog is <b>an</b></p>", document="")
    assert ("<p>goose</p>", "grammar", "serious") in found(html)
    assert ("bike", "synonym", "serious") in found(check("dog", "bike", also_right=["bicycle"]))
    with pytest.raises(InputError, match="answer is empty"):
        check(" ", "cat")
    with pytest.raises(LimitError):
        check("dog", *["cat"] * 50)


def test_a_problem_keeps_its_id_when_the_options_are_shuffled(check):
    def ids(*options):
        return {p.id for o in check(*options).options for p in o.problems}

    assert ids("dog", "bike", "bicycle", "animal") == ids("dog", "animal", "bicycle", "bike")
    assert ids("car", "auto") != ids("car", "automobile")


def test_candidates_that_pass(lexigraph):
    question = Question("I ride in a", "car", ("bicycle",), lang="en")
    candidates = ["motorcar", "vehicle", "bike", "Car", "engine", "road"]
    assert Checker(Linker(lexigraph.graph)).passing(question, candidates) == ["road"]


def test_a_word_derived_from_the_answer_does_not_pass(lexigraph):
    passing = Checker(Linker(lexigraph.graph)).passing
    question = Question("Which?", "zibblate", lang="en")
    assert passing(question, ["zibblatic", "zibblite"]) == ["zibblite"]
    assert passing(Question("Which?", "bicycle", lang="en"), ["bicyclal"]) == []


def test_the_users_own_relations_count(empty):
    empty.relations.add([("zibble", "synonym", "wug"), ("frabnik", "is a", "zibble")], "en")
    result = empty.quizzes.check("?", "zibble", ["wug", "frabnik"], method="lexical", lang="en")
    assert found(result) == {("wug", "synonym", "serious"), ("frabnik", "narrower", "serious")}


def test_two_places_in_one_continent_are_not_in_each_other(empty):
    places = [("Corée", "Asie"), ("Mongolie", "Asie"), ("Asie", "Mongolie"), ("Séoul", "Corée")]
    empty.relations.add([(part, "located in", whole) for part, whole in places], "fr")

    def kinds(*options):
        result = empty.quizzes.check("?", options[0], options[1:], method="lexical", lang="fr")
        return [kind for _, kind, _ in found(result)]

    assert kinds("Corée", "Mongolie") == []
    assert kinds("Séoul", "Asie") == ["whole"]


_WORDS = st.sampled_from(["car", "auto", "a", "dog", "Paris", "12", "all", "(", ".", "l'", "___"])
_TEXTS = st.lists(_WORDS | st.text(max_size=4), max_size=3).map(" ".join)


@given(
    stem=_TEXTS,
    answer=_TEXTS,
    wrong=st.lists(_TEXTS, max_size=4),
    lang=st.sampled_from(["en", "fr"]),
)
def test_any_question_gets_scores(lexigraph, stem, answer, wrong, lang):
    result = lexigraph.quizzes.check(stem, f"x {answer}", wrong, method="lexical", lang=lang)
    assert [option.option for option in result.options[:-1]] == wrong
    assert all(0 <= option.score <= 1 for option in result.options)
