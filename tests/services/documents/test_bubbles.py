import math
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.documents.report.bubbles import HEIGHT, WIDTH, lay_out
from lexigraph.services.documents.results import TopicSummary, WeightedTerm

SHARE = st.floats(0, 1)


@given(st.lists(st.tuples(SHARE, SHARE, SHARE), min_size=1, max_size=50))
def test_discs_stay_on_the_map_and_apart(places):
    total, terms = sum(share for share, _, _ in places) or 1, [WeightedTerm("word", 1)]
    discs = lay_out([TopicSummary(0, "", 0, s / total, terms, [], x, y) for s, x, y in places])
    assert all(d.radius <= min(d.x, d.y, WIDTH - d.x, HEIGHT - d.y) for d in discs)
    for a, b in combinations(discs, 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) > 0.9 * (a.radius + b.radius)
