import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.documents.comparing.evaluation import calibrate, evaluate, f_measure
from lexigraph.services.documents.comparing.methods import method_named

PAPER = method_named("paper")
SCORES = st.lists(st.integers(0, 20).map(lambda n: n / 20), min_size=5, max_size=30)


def test_the_papers_table_3():
    """HybridDL said yes to 37 of the 56 similar pairs, and to 4 of the 24 others."""
    scores = [0.7] * 37 + [0.6] * 19 + [0.7] * 4 + [0.6] * 20
    found = evaluate(scores, [True] * 56 + [False] * 24, PAPER)
    assert (found.precision, found.recall, found.f) == pytest.approx(
        (0.9024, 0.6607, 0.7629), abs=5e-5
    )


def test_never_saying_yes_scores_nothing():
    found = evaluate([0.2, 0.1], [True, False], PAPER)
    assert (found.precision, found.recall, found.f, found.auc) == (0, 0, 0, 1)


@given(SCORES, SCORES)
def test_auc_and_threshold_agree_with_trying_everything(similar, others):
    scores, labels = similar + others, [True] * len(similar) + [False] * len(others)
    found = calibrate(scores, labels, PAPER)
    wins = [(a > b) + (a == b) / 2 for a in similar for b in others]
    assert found.after.auc == pytest.approx(np.mean(wins))
    best = max(f_measure(np.array(scores) >= cut, np.array(labels)) for cut in scores)
    assert found.after.f == pytest.approx(best)
    assert found == calibrate(scores[::-1], labels[::-1], PAPER)


def test_cross_validation_does_not_see_the_pair_that_it_judges():
    found = calibrate([0.3, 0.9, 0.9, 0.9, 0.9] + [0.1] * 5, [True] * 5 + [False] * 5, PAPER)
    assert (found.threshold, found.after.f, found.cross_validated_f) == (0.2, 1, 8 / 9)
