import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from lexigraph.errors import InputError
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.insights.duplicates import are_duplicates, find_duplicates
from lexigraph.services.debates.insights.evaluation import read_labelled
from lexigraph.services.debates.insights.measures import adjusted_rand_index, ranking_quality
from lexigraph.services.debates.insights.overview import overview, secondary_themes
from lexigraph.services.debates.model.results import Neighbour
from lexigraph.services.debates.results import DebateTheme
from lexigraph.tables.writing import as_csv, as_workbook


def debate(texts):
    return [Contribution(text, str(number)) for number, text in enumerate(texts)]


def theme(*members):
    return DebateTheme("label", tuple(map(str, members)), ())


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30))
def test_ari_is_scikit_learns(pairs):
    ours, theirs = zip(*pairs, strict=True)
    assert adjusted_rand_index(ours, theirs) == pytest.approx(adjusted_rand_score(ours, theirs))


def test_ranking_quality_counts_any_shared_label_and_skips_lone_texts():
    labels = [{"a", "b"}, {"a"}, {"c"}, {"b"}]
    quality = ranking_quality(labels, [(0, [1, 2, 3]), (2, [0, 1, 3])])
    assert quality == pytest.approx((2 / 5, (1 + 2 / 3) / 2))


def test_duplicates_allow_typos_but_no_other_claim():
    texts = [
        "Il faut rendre le vote obligatoire à 18 ans dans toutes les élections",
        "Des arbres",
        "il faut rendre le vote obligatoir a 18 ans dans toutes les elections !",
        "Il faut rendre le vote obligatoire à 16 ans dans toutes les élections",
        "Il ne faut pas rendre le vote obligatoire à 18 ans dans toutes les élections",
        "👍",
        "👎",
    ]
    assert [group.members for group in find_duplicates(debate(texts))] == [("0", "2")]


@given(st.lists(st.text("ab é", min_size=1, max_size=12)))
def test_each_duplicate_is_near_the_first_of_its_only_group(texts):
    groups = [[int(id) for id in group.members] for group in find_duplicates(debate(texts))]
    members = [member for group in groups for member in group]
    assert len(members) == len(set(members))
    assert all(are_duplicates(texts[group[0]], texts[n]) for group in groups for n in group)
    assert {n for n, text in enumerate(texts) if texts.count(text) > 1} <= set(members)


@pytest.mark.parametrize(("authors", "emerges"), [("abc", True), ("aAa", False)])
def test_a_theme_emerges_when_three_people_take_it_up_late(authors, emerges):
    contributions = {
        str(n): Contribution("text", str(n), authors[n % 3], f"2025-01-{n + 1:02}", stance="for")
        for n in range(12)
    }
    old, new = overview(contributions, [theme(*range(9)), theme(9, 10, 11)]).themes
    assert (old.emerging, new.emerging) == (False, emerges)
    assert (new.authors, new.stances) == (len(set(authors.lower())), {"for": ("9", "10", "11")})


def test_a_secondary_theme_holds_two_of_the_closest():
    similar = {str(n): [] for n in range(7)}
    similar["0"] = [Neighbour(id, 0.5) for id in "15623"]
    similar["1"] = [Neighbour(id, 0.5) for id in "05234"]
    found = secondary_themes([theme(*range(5)), theme(5, 6)], similar)
    assert {id: places for id, places in found.items() if places} == {"0": [1]}


def test_formulas_stay_text():
    cells = ["=1+1", " @SUM(A1)", "-2+3", "{=A1}", "<r>a & b</r>", "007", "-1"]
    written = as_csv([cells]).decode("utf-8-sig")
    assert next(csv.reader([written])) == ["'=1+1", "' @SUM(A1)", "'-2+3", *cells[3:]]
    sheet = openpyxl.load_workbook(io.BytesIO(as_workbook({"s": [cells]}))).active
    assert [(c.value, c.data_type) for c in sheet[1]] == [
        *((c, "s") for c in cells[:-1]),
        (-1, "n"),
    ]


def test_ids_are_not_taken_for_the_missing_texts(tmp_path):
    (tmp_path / "labelled.csv").write_text("debate,id,theme\nTown,1,bus\nTown,2,bus\n")
    with pytest.raises(InputError, match="no column seems to hold text"):
        read_labelled(tmp_path / "labelled.csv")
