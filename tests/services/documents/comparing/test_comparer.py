"""The news items are model-written."""

import json
import lzma
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, LimitError
from lexigraph.services.documents.comparing import comparer as comparer_module
from lexigraph.services.documents.comparing.comparer import Comparer
from lexigraph.services.documents.comparing.methods import METHODS
from lexigraph.services.documents.model.files import save
from lexigraph.settings import Settings
from tests.services.documents.model.corpus import WORDS, model, text

CACHE = Settings.from_environment().cache
ALONE = Comparer(None, CACHE)
STORIES = {
    "zh": (
        "台风海葵周一在福建登陆，福州多条道路被淹，三万居民连夜转移。",
        "受台风海葵影响，福建福州暴雨成灾，数万名居民已被转移。",
        "央行周一宣布下调贷款利率，银行股随即上涨。",
    ),
    "en": (
        "Storm Hugo flooded the port of Dover on Monday, and ferries were cancelled.",
        "Ferries from Dover stayed in port after flooding caused by storm Hugo.",
        "The central bank cut its lending rate on Monday, and shares rose.",
    ),
    "fr": (
        "La tempête Hugo a inondé lundi le port de Calais, et les ferries sont annulés.",
        "Aucun ferry ne quitte Calais, dont le port est inondé depuis la tempête Hugo.",
        "La banque centrale a baissé lundi son taux, et les actions ont monté.",
    ),
}
PAIRS = [(text("sport", 50), text(subject, 51)) for subject in WORDS] + [STORIES["en"][:2]]


@pytest.fixture
def comparer():
    return Comparer(model(), CACHE)


@pytest.mark.parametrize("lang", STORIES)
@pytest.mark.parametrize("method", ["best", "lexical"])
def test_the_same_story_is_told_from_another_with_or_without_a_collection(lang, method, comparer):
    story, retold, other = STORIES[lang]
    for each in ALONE, comparer:
        assert each.compare([(story, retold), (story, other)], method).similar == (True, False)


@pytest.mark.parametrize("method", METHODS)
def test_a_score_depends_on_its_pair_alone(method, comparer, monkeypatch):
    scores = comparer.compare(PAIRS, method).scores
    assert scores[0] > max(scores[1:4])
    assert scores == tuple(comparer.compare([(b, a)], method).scores[0] for a, b in PAIRS)
    monkeypatch.setattr(comparer_module, "_CHARACTERS_AT_ONCE", 300)
    assert scores == comparer.compare(PAIRS[::-1], method).scores[::-1]


def test_another_process_builds_the_same_model_and_gives_the_same_scores(tmp_path):
    program = (
        "from tests.services.documents.comparing.test_comparer import *\n"
        "print(json.dumps([Comparer(model(), CACHE).compare(PAIRS, m).scores for m in METHODS]))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    here = Comparer(save(model(), tmp_path / "model"), CACHE)
    assert json.loads(printed) == [list(here.compare(PAIRS, m).scores) for m in METHODS]


@pytest.mark.parametrize("method", METHODS)
def test_a_copy_scores_1_in_either_script_and_an_empty_text_0(method, comparer):
    simplified, traditional = (
        "医院的医生为患者治疗，药物有效。",
        "醫院的醫生為患\n者治療，藥物有效。\0&nbsp;",
    )
    pairs = [(simplified, traditional), (simplified, ""), ("", ""), ("\0", " &nbsp;")]
    found = comparer.compare(pairs, method)
    assert (found.scores, found.similar) == ((1, 0, 0, 0), (True, False, False, False))


@pytest.mark.parametrize("method", ["best", "lexical"])
def test_a_text_of_stop_words_is_like_itself(method):
    assert ALONE.compare([("To be or not to be", "to be, or not to be")], method).similar == (True,)


def test_a_translation_is_the_same_story():
    english, french = STORIES["en"][2], STORIES["fr"][2]
    pairs = [(english, STORIES["zh"][2]), (english, french), (french, STORIES["zh"][0])]
    assert ALONE.compare(pairs).similar == (True, True, False)


def test_long_texts_are_not_alike_for_being_long(shared_data):
    with lzma.open(shared_data / "documents" / "sogou.jsonl.xz") as file:
        articles = [json.loads(line) for line in file]
    sport, money = (
        "\n".join(each["text"] for each in articles if each["category"] == category)[:8000]
        for category in ("sports", "finance")
    )
    for method in "best", "lexical":
        found = ALONE.compare([(sport, money)], method)
        assert found.scores[0] < found.threshold * 0.7


def test_the_paper_keeps_its_threshold(comparer):
    found = comparer.compare(PAIRS[:1], "paper")
    assert (found.threshold, found.similar) == (0.65, (True,))


@given(st.text(), st.text())
def test_any_two_texts_have_one_score_from_0_to_1(a, b):
    forth, back = ALONE.compare([(a, b), (b, a)], "lexical").scores
    assert 0 <= forth == back <= 1
    assert ALONE.explain([(a, b)], "lexical")[0].score == forth


@pytest.mark.parametrize("method", METHODS)
def test_an_explanation_gives_topics_terms_and_passages(method, comparer):
    story, retold, _ = STORIES["zh"]
    a = f"{text('money', 1, 60)}{story}{text('sport', 2, 60)}"
    b = f"{text('health', 3, 60)}{text('sport', 4, 60)}{retold}"
    [found] = comparer.explain([(a, b)], method)
    assert found.score == comparer.compare([(a, b)], method).scores[0]
    assert sum(found.parts.values()) == pytest.approx(1, abs=1e-3)
    [topic] = found.topics
    assert set(topic.terms) <= set(WORDS["sport"])
    assert "海葵" in [term.term for term in found.terms]
    closest = found.passages[0]
    assert closest.a in a
    assert closest.b in b
    assert all(any(word in side for word in WORDS["sport"]) for side in (closest.a, closest.b))


def test_unrelated_or_empty_texts_share_nothing(comparer):
    for found in comparer.explain([(text("money", 1), text("health", 1)), (text("money", 1), "")]):
        assert (found.similar, found.topics, found.terms, found.passages) == (False, (), (), ())


def test_labelled_pairs_recalibrate_the_answer(comparer):
    pairs = [(text("sport", n), text(s, n + 50)) for s in ("sport", "money") for n in range(6)]
    labels = [True] * 6 + [False] * 6
    found = comparer.calibrate(pairs, labels, "paper")
    assert found.before == comparer.evaluate(pairs, labels, "paper")
    assert found.after.f == 1
    assert comparer.compare(pairs, "paper", found.threshold).similar == tuple(labels)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ALONE.compare(PAIRS, "fast"), InputError, "choose among best"),
        (lambda: ALONE.compare(PAIRS, "paper"), InputError, "learn from a collection"),
        (lambda: ALONE.compare(PAIRS, threshold=float("nan")), InputError, "from 0 to 1"),
        (lambda: ALONE.compare([("a",)]), InputError, "pair 1 is not two texts"),
        (lambda: ALONE.compare(["ab"]), InputError, "pair 1 is not two texts"),
        (lambda: ALONE.compare(PAIRS[:1] * 10_001), LimitError, "10,000 pairs"),
        (lambda: ALONE.compare([("a", "b" * 2_000_001)]), LimitError, "2,000,000"),
        (lambda: ALONE.evaluate(PAIRS, [True]), InputError, "5 pairs and 1 label"),
        (lambda: ALONE.evaluate(PAIRS, [True] * 5), InputError, "1 not similar"),
        (lambda: ALONE.evaluate(PAIRS, ["no"] * 5), InputError, "true for a similar pair"),
        (lambda: ALONE.calibrate(PAIRS[:2], [True, False]), InputError, "at least 5"),
    ],
)
def test_a_wrong_request_gets_one_line(call, error, message):
    with pytest.raises(error, match=message):
        call()
