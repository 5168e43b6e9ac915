import pytest

from lexigraph import Lexigraph
from lexigraph.errors import InputError, NotFoundError
from lexigraph.services.quizzes.formats import parse_bank
from tests.support import FIXTURES, cypher

GIFT = (FIXTURES / "banks" / "mixed.gift").read_text(encoding="utf-8")


@pytest.fixture
def banks(lexigraph):
    yield lexigraph.quizzes.banks
    for bank in lexigraph.quizzes.banks.all():
        lexigraph.quizzes.banks.remove(bank.name)


def check(banks, text=GIFT, name="wheels"):
    return banks.check(parse_bank("wheels.gift", text.encode()), name, method="lexical", lang="en")


def synonym(review):
    problems = (p for question in review.questions for p in question.all_problems)
    return next(problem for problem in problems if problem.kind == "synonym")


def test_a_bank_is_stored_with_its_links(banks, lexigraph):
    review = check(banks)
    assert [q.status for q in review.questions][2:] == ["other", "malformed", "sound", "other"]
    assert banks.review("wheels") == review
    assert banks.download("wheels").content == GIFT.encode()
    linked = cypher(
        lexigraph,
        "MATCH (:Bank {name: 'wheels'})<--(:Question {number: 1})<--(o:Option)-[:DENOTES]->(c) "
        "RETURN o.text, c.id",
    )
    assert ("bicycle", "wn30/bicycle.n.01") in linked
    check(banks)
    assert cypher(lexigraph, "MATCH (q:Question) RETURN count(q)") == [(6,)]


def test_a_dismissal_outlives_uploads_and_other_names(banks):
    banks.dismiss(synonym(check(banks)).id)
    edited = "New {=a ~b}\n\n" + GIFT.replace("~train", "~road")
    assert synonym(check(banks, edited)).dismissed
    assert synonym(check(banks, edited, "copy")).dismissed
    banks.remove("wheels")
    assert synonym(banks.review("copy")).dismissed
    banks.restore(synonym(banks.review("copy")).id)
    assert not synonym(banks.review("copy")).dismissed
    with pytest.raises(NotFoundError):
        banks.dismiss("nothing")


def test_accepting_and_undoing(banks):
    check(banks)
    option = banks.accept("wheels", 1, 2, "road").options[1]
    assert (option.option, option.replaces, option.problems) == ("road", "automobile", ())
    moved = "New {=a ~b}\n\n" + GIFT
    assert check(banks, moved).questions[1].options[1].option == "automobile"  # the file as it is
    assert banks.review("wheels").questions[1].options[1].option == "road"
    assert banks.download("wheels").content.decode() == moved.replace("automobile", "road")
    assert banks.accept("wheels", 2, 2, None).status == "serious"
    assert banks.download("wheels").content.decode() == moved


def test_what_cannot_be_accepted(banks):
    check(banks)
    for place, text, cause in [
        ((1, 1), "bus", "right answer"),
        ((1, 2), " ", "empty"),
        ((3, 1), "bus", "has no option"),
        ((1, 2), "%50%bus", "cannot be written"),
    ]:
        with pytest.raises(InputError, match=cause):
            banks.accept("wheels", *place, text)
    assert banks.download("wheels").content == GIFT.encode()


def test_no_or_several_right_answers(banks):
    text = "A {~car ~dog}\n\nB {=car =dog ~cat}\n\nC {~%50%car ~%50%dog ~auto}"
    none, two, multiple = check(banks, text).questions
    assert [p.kind for p in none.all_problems] == ["no_answer"]
    assert [p.kind for p in two.problems] == ["several_answers"]
    assert (multiple.problems, multiple.options[2].problems[0].other) == ((), "car")


def test_repairs_replace_only_the_faulty_option(banks):
    text = "Which barks? {=dog ~domestic dog ~goose}"
    review = banks.with_suggestions(check(banks, text))
    best = review.questions[0].suggestions[0].option
    repaired = banks.repaired(review.name).content.decode()
    assert repaired == text.replace("domestic dog", best)
    assert check(banks, repaired).counts["serious"] == 0


def test_repairs_go_beside_what_was_accepted(banks):
    check(banks, "Which barks? {=dog ~domestic dog ~carnivore ~animal}")
    banks.accept("wheels", 1, 2, "cats")
    options = parse_bank("a.gift", banks.repaired("wheels").content).questions[0].distractors
    assert options[0] == "cats"
    assert not {"cat", "carnivore"} & set(options)


def test_a_repair_that_the_file_cannot_hold_costs_only_itself(banks, caplog):
    text = "question,answer,wrong\nHow cold?,-5 °C,-5 °C\nWhich barks?,dog,carnivore\n"
    banks.check(parse_bank("cold.csv", text.encode()), method="lexical")
    assert banks.repaired("cold").content.decode() == text.replace("carnivore", "cat")
    assert "question 1: '-6 °C' cannot be written" in caplog.text


@pytest.mark.parametrize(
    ("text", "changes"),
    [("Q {=car ~cat ~cat}", {2: "dog"}), ("Q {=car ~auto ~cat}", {2: "cat", 3: "dog"})],
)
def test_a_downloaded_bank_is_not_changed_again_when_it_comes_back(banks, text, changes):
    check(banks, text)
    for position, new in changes.items():
        banks.accept("wheels", 1, position, new)
    mended = banks.download("wheels").content
    check(banks, mended.decode())
    assert banks.download("wheels").content == mended


def test_a_bank_that_was_checked_with_no_network_says_so(banks):
    review = banks.check(parse_bank("a.gift", b"Wer? {=Hund ~Katze}"), lang="de", method="lexical")
    assert banks.review("a").note == review.note
    assert "meanings were not checked" in banks.report("a").content.decode()


def test_suggestions_see_a_bank_stored_by_another_process(banks, lexigraph):
    def suggested():
        found = lexigraph.quizzes.suggest("Which?", "zibble", method="lexical", lang="en")
        return {suggestion.option for suggestion in found}

    check(banks)
    assert "frabnik" not in suggested()
    with Lexigraph(lexigraph.settings.home) as other:
        check(other.quizzes.banks, "Which glorp? {=zibble ~frabnik}")
    assert "frabnik" in suggested()


def test_removing_leaves_nothing_and_spares_foreign_nodes(banks, lexigraph):
    cypher(lexigraph, "CREATE (:Question {foreign: 1})-[:IN_BANK]->(:Bank {name: 'wheels'})")
    banks.dismiss(synonym(check(banks)).id)
    banks.accept("wheels", 1, 4, "road")
    banks.remove("wheels")
    left = "MATCH (n:Bank|BankFile|Question|Option|Dismissal|Replacement) DETACH DELETE n"
    assert cypher(lexigraph, f"{left} RETURN count(*)") == [(2,)]
    with pytest.raises(NotFoundError):
        banks.review("wheels")


def test_the_report_keeps_text_as_text(banks):
    check(banks, "[plain]<script>x</script> {=car ~automobile}")
    page = banks.report("wheels").content.decode()
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "Same meaning" in page
