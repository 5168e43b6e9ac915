import json

import pytest

from lexigraph.errors import InputError
from lexigraph.services.quizzes.banks.saving import Outputs
from lexigraph.services.quizzes.formats import read_bank

TEXT = "Which barks? {=dog ~carnivore ~goose}\n\nNot closed {=a\n"


@pytest.fixture
def bank(tmp_path, lexigraph):
    (path := tmp_path / "pets.gift").write_text(TEXT)
    yield path
    for stored in lexigraph.quizzes.banks.all():
        lexigraph.quizzes.banks.remove(stored.name)


def test_check_then_suggest(command, lexigraph, bank, tmp_path):
    (empty := tmp_path / "course.txt").touch()
    copy, better, page = (tmp_path / name for name in ("copy.gift", "better.gift", "pets.html"))
    common = bank, "--method", "lexical", "--report", page
    done = command(lexigraph, "quiz", "check", *common, "--output", copy, "--document", empty)
    assert "dog is a kind of carnivore" in done.stdout
    assert f"{bank}, line 3: its {{ is not closed" in done.stderr
    assert "the document is empty" in done.stderr
    assert copy.read_text() == TEXT
    done = command(lexigraph, "quiz", "suggest", *common, "--output", better, "--json")
    best = json.loads(done.stdout)["questions"][0]["suggestions"][0]["option"]
    assert better.read_text() == TEXT.replace("carnivore", best)
    assert "Wrong options to try" in page.read_text(encoding="utf-8")
    assert bank.read_text() == TEXT


def test_the_users_file_is_not_overwritten_unasked(command, lexigraph, bank, tmp_path):
    done = command(lexigraph, "quiz", "suggest", bank, "--output", bank)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "--force" in done.stderr
    (own := tmp_path / "own.html").write_text("<p>Mine</p>")
    for outputs, cause in [
        (Outputs(report=bank, force=True), "this is the bank"),
        (Outputs(report=own), "it exists"),
        (Outputs(tmp_path / "pets.xml"), "keeps its format"),
        (Outputs(tmp_path / "nowhere" / "pets.gift"), "no such folder"),
    ]:
        with pytest.raises(InputError, match=cause):
            outputs.check(read_bank(bank))
    assert bank.read_text() == TEXT


def test_train_and_evaluate(command, lexigraph, tmp_path):
    families = ["dog cat goose", "car bicycle train", "tax money bank", "red green blue"]
    rows = [
        {"stem": f"Question {number} on {answer}?", "answer": answer, "distractors": rest}
        for number in range(15)
        for answer, *rest in map(str.split, families)
    ]
    (path := tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    common = path, "--method", "lexical", "--json"
    try:
        assert json.loads(command(lexigraph, "quiz", "train", *common).stdout)["questions"] == 60
        done = command(lexigraph, "quiz", "evaluate", *common)
    finally:
        assert lexigraph.quizzes.forget_training()
    (evaluation,) = json.loads(done.stdout)["evaluations"]
    assert all(0 <= row["f"] <= 1 for row in evaluation["rows"])
    assert "trained on" in done.stderr
