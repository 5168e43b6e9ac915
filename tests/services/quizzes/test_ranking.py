"""The three methods with their shipped weights, and the parts that learn."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError, Lexigraph
from lexigraph.errors import LimitError
from lexigraph.services.quizzes.ranking.encodings import fit_projection, project, unit
from lexigraph.services.quizzes.ranking.listings import lists_in
from lexigraph.services.quizzes.ranking.network import Example, Network, Schedule

METHODS = ["best", "lexical", "paper"]
STEM, CANDIDATES = "Which animal barks?", ["In 1789.", "tax", "cat", "He sold his car.", "road"]


@pytest.mark.parametrize("method", METHODS)
def test_a_sibling_comes_first_and_the_answer_last(lexigraph, method):
    ranking = lexigraph.quizzes.rank(STEM, "dog", [*CANDIDATES, "dog", "cat"], method=method)
    assert len(ranking) == len(CANDIDATES) + 1
    assert ranking[0].option == "cat"
    assert (ranking[-1].option, ranking[-1].score) == ("dog", 0)


@pytest.mark.parametrize("method", METHODS)
def test_neither_order_nor_earlier_requests_matter(lexigraph, method):
    many = [*CANDIDATES, *(f"{n} geese" for n in range(60))]
    lexigraph.quizzes.rank("What rolls?", "car", many[::2], "A cat and a car.", method)
    with Lexigraph(lexigraph.settings.home) as other:
        fresh = other.quizzes.rank(STEM, "dog", many, method=method)
    assert lexigraph.quizzes.rank(STEM, "dog", many[::-1], method=method) == fresh


def test_lexical_loads_no_encoder(lexigraph, tmp_path, command):
    (tmp_path / "bank.gift").write_text("Which animal barks? {=dog ~tax}\n")
    arguments = ("quiz", "suggest", tmp_path / "bank.gift", "--method", "lexical")
    result = command(lexigraph, *arguments, PYTHONPROFILEIMPORTTIME="1")
    lexigraph.quizzes.banks.remove("bank")  # or it would lend its options to later tests
    assert "cat" in result.stdout
    assert "ctranslate2" not in result.stderr


def test_a_store_with_no_network_still_ranks(empty):
    assert empty.quizzes.rank(STEM, "dog", CANDIDATES)[0].option == "cat"


@given(
    st.text(max_size=30),
    st.text(min_size=1, max_size=20).filter(str.strip),
    st.lists(st.text(max_size=20), max_size=4),
    st.sampled_from(METHODS),
)
def test_any_texts_get_scores_in_order(lexigraph, stem, answer, candidates, method):
    ranking = lexigraph.quizzes.rank(stem, answer, candidates, stem, method, "en")
    scores = [each.score for each in ranking]
    assert {each.option for each in ranking} == set(candidates)
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 and math.isfinite(score) for score in scores)


def test_refusals(lexigraph):
    with pytest.raises(InputError, match="answer is empty"):
        lexigraph.quizzes.rank(STEM, " ", CANDIDATES)
    with pytest.raises(InputError, match="not a method"):
        lexigraph.quizzes.rank(STEM, "dog", CANDIDATES, method="magic")
    with pytest.raises(LimitError):
        lexigraph.quizzes.rank(STEM, "dog", ["cat"] * 20_001)


def test_lists():
    text = "it holds iron, copper, and the zinc. the heart or lungs"
    assert list(lists_in(text, "en")) == [["zinc", "copper", "iron"], ["lung", "heart"]]


def test_the_network_learns_what_no_line_separates():
    rows = np.random.default_rng(0).standard_normal((300, 8, 3), np.float32)
    examples = [Example(each, np.arange(8) == np.abs(each[:, 0]).argmax()) for each in rows]
    network = Network.untrained(examples, 16).trained(examples[:200], Schedule(300, 2e-2, 0, 0))
    hits = [wanted[network.scores(features).argmax()] for features, wanted in examples[200:]]
    assert np.mean(hits) > 0.85


def test_the_projection_ignores_what_varies_within_a_question():
    chance = np.random.default_rng(0)
    rows = np.repeat(chance.standard_normal((600, 384), np.float32), 2, axis=0)
    rows[:, :200] = 3 * chance.standard_normal((1200, 200), np.float32)
    rows = unit(rows)
    kinds = project(rows[1000:], fit_projection(rows[:1000], [2] * 500))
    before, after = ((each[::2] * each[1::2]).sum(axis=1).mean() for each in (rows[1000:], kinds))
    assert before < 0.2 < 0.7 < after
