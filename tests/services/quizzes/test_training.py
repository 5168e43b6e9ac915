"""The paper's protocol, and training and evaluation in a home."""

import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError, Lexigraph
from lexigraph.services.quizzes import evaluation
from lexigraph.services.quizzes.linking.linker import Linker
from lexigraph.services.quizzes.paper import svm
from lexigraph.services.quizzes.paper.annotation import Annotator
from lexigraph.services.quizzes.paper.measures import CRITERIA, MEASURES, Measures
from lexigraph.services.quizzes.paper.method import PaperMethod
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Example

DOCUMENT = (
    "Anna sold a car and an automobile to Boris. Boris sold Anna a dog. The tax was big in Paris."
)
GROUPS = [("dog", "cat", "goose"), ("car", "bicycle", "road"), ("Anna", "Boris", "Carla")]


@pytest.fixture
def bank(tmp_path):
    rows = [
        {"stem": f"Question {n}?", "answer": answer, "distractors": others, "document": DOCUMENT}
        for n in range(12)
        for answer, *others in [*GROUPS, ("Quux", "Zibble", f"Wug{n}")]
    ]
    (tmp_path / "bank.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "bank.jsonl"


@pytest.fixture
def home(lexigraph):
    yield lexigraph
    shutil.rmtree(lexigraph.settings.home / "models" / "quizzes", ignore_errors=True)


def test_the_measures_are_those_of_the_relatedness_service(lexigraph):
    linking = Linker(lexigraph.graph).current("en")
    dog, cat, unknown = Annotator(linking).annotate(["dog", "a little cat", "wug"]).values()
    rows = Measures(linking).features(dog, [cat, unknown], "A wug.")
    for name in ("gloss", "lch", "jcn", "lin"):
        expected = lexigraph.relatedness.score("dog", "cat", "en", name)
        assert rows[0, CRITERIA.index(name)] == pytest.approx(expected)
    assert rows[1].tolist() == [0] * len(MEASURES) + [1]


def test_the_two_sources_of_candidates_and_their_filter(lexigraph):
    questions = [
        Question("What rolls?", "car", ("bicycle",), DOCUMENT),
        Question("What else?", "bike", ("road", "to sell"), DOCUMENT),
        Question("Who sold it?", "Anna", ("Carla",), DOCUMENT),
    ]
    trials = PaperMethod(Linker(lexigraph.graph).current("en")).trials(questions)
    others = {
        (task, each.answer.text): {c.text for c in each.candidates[each.wanted :]}
        for (task, _), found in trials.items()
        for each in found
    }
    assert others["document", "car"] == {"a dog", "The tax"}  # not its synonym, an automobile
    assert others["options", "car"] == {"road"}  # nor a distractor's, nor a verb
    assert others["document", "Anna"] == {"Boris", "Paris"}


def test_candidates_that_tie_share_a_rank():
    wanted = np.array([True, True, False, False, False])
    assert evaluation.outcome([3, 0, 2, 1, 0], wanted) == (1 / 2, 1 / 2)
    assert evaluation.outcome([1, 1, 1, 1, 0], wanted) == (2 / 4, 1)


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), max_size=9))
def test_precision_is_at_most_recall(candidates):
    scores, wanted = zip((1, True), *candidates, strict=True)
    precision, recall = evaluation.outcome(scores, np.array(wanted))
    assert 0 <= precision <= recall <= 1


def test_the_svm_agrees_with_scikit_learn():
    from sklearn.svm import LinearSVC

    rows = np.random.default_rng(0).random((200, 2, 3), np.float32)
    rows[:, 0] += np.array([0.3, 0.1, 0], np.float32)
    ours = svm.fit([Example(each, np.array([True, False])) for each in rows])
    gaps = np.log1p(rows[:, 0]) - np.log1p(rows[:, 1])
    reference = LinearSVC(loss="hinge", C=50, fit_intercept=False, max_iter=100_000)
    theirs = reference.fit(np.vstack([gaps, -gaps]), [1] * 200 + [0] * 200).coef_[0]
    assert ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs) > 0.99


def test_the_papers_evaluation_has_a_row_for_each_measure(lexigraph, bank):
    rows = lexigraph.quizzes.evaluate(bank, method="paper").rows
    found = {(row.task, row.subset, row.measure): row for row in rows}
    assert [m for t, s, m in found if (t, s) == ("document", "entities")] == [*MEASURES, "svm"]
    assert found["options", "chunks", "svm"].questions == 24
    assert found["options", "chunks", "links"].recall == 1  # with no Wikipedia, all tie


def test_training_takes_effect_in_other_processes_until_it_is_forgotten(home, bank):
    def ask(store):
        found = store.quizzes.suggest("Which one?", "Quux", limit=1, method="lexical")
        ranking = store.quizzes.rank("Which one?", "dog", ["cat", "tax"], method="lexical")
        return [(each.option, each.source) for each in found], ranking

    with Lexigraph(home.settings.home) as other:
        suggested, ranking = ask(other)
        assert home.quizzes.train([bank], method="lexical").questions == 48
        assert ask(other)[0] == [("Zibble", "bank")] != suggested
        assert ask(other)[1] != ranking
        assert "48 of these" in other.quizzes.evaluate(bank, method="lexical").note
        assert home.quizzes.forget_training()
        assert ask(other) == (suggested, ranking)
    assert not home.quizzes.forget_training()


@pytest.mark.parametrize("method", ["best", "paper"])
def test_the_other_methods_train(home, bank, method):
    assert max(home.quizzes.train([bank], method=method).learned_from.values()) >= 24
    assert home.quizzes.rank("Which?", "dog", ["tax", "cat"], method=method)[0].option == "cat"


def test_training_on_too_few_questions_says_so(home, tmp_path):
    (tmp_path / "one.gift").write_text("Which barks? {=dog ~cat}")
    assert "stay as they were" in home.quizzes.train([tmp_path / "one.gift"], method="lexical").note


def test_a_small_bank_cannot_train_from_nothing(home, bank, tmp_path):
    with pytest.raises(InputError, match="needs 1,000 questions"):
        home.quizzes.train([bank], output=tmp_path / "weights")
    assert not (tmp_path / "weights").exists()


def test_damaged_weights_are_named(home):
    folder = home.settings.home / "models" / "quizzes"
    folder.mkdir(parents=True)
    (folder / "lexical.safetensors").write_bytes(b"not weights")
    with pytest.raises(InputError, match=r"lexical\.safetensors is damaged"):
        home.quizzes.rank("Which one?", "dog", ["cat"], method="lexical")
