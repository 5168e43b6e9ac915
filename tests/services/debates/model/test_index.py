import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph.services.debates.model import survey
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.model.names import name_themes
from lexigraph.services.text.results import METHODS

# Model-written. An id's letter is its theme.
TEXTS = {
    "v1": "Il faut reconnaître le vote blanc",
    "v2": "Le vote blanc doit compter dans les élections",
    "v3": "Comptons les votes blancs à chaque élection",
    "v4": "Une élection sans vote blanc est faussée",
    "v5": "Reconnaître le vote blanc ferait revenir les électeurs",
    "i1": "Baissons les impôts des retraités",
    "i2": "Trop d'impôts et de taxes sur les salaires",
    "i3": "Les taxes écrasent les retraités",
    "i4": "Un impôt plus juste sur les salaires",
    "i5": "Supprimons cette taxe et cet impôt",
    "c1": "Des pistes cyclables pour les vélos",
    "c2": "Le vélo mérite de vraies pistes cyclables",
    "c3": "Je roule en ville sur mon vélo",
    "c4": "Une piste cyclable dans chaque rue de la ville",
    "c5": "La bicyclette en ville, sur des pistes",
}


@pytest.fixture(scope="module")
def index_of(lexigraph):
    def build(texts, method="lexical"):
        index = DebateIndex(lexigraph.texts, "fr", method)
        index.put(list(texts), lexigraph.texts.features(list(texts.values()), "fr", method))
        return index

    return build


@pytest.fixture(params=["whole", "sampled"])
def any_size(request, monkeypatch):
    """The code for large debates, run on a small one."""
    if request.param == "sampled":
        monkeypatch.setattr(survey, "CORE_SIZE", 12)


def everything(index):
    return index.neighbours(20), index.themes(), index.themes(4), index.positions()


@pytest.mark.parametrize("method", ["best", "lexical"])
def test_neighbours_and_themes_follow_the_subjects(index_of, method, any_size):
    index = index_of(TEXTS, method)
    for id, near in index.neighbours(2).items():
        assert [neighbour.id[0] for neighbour in near] == [id[0]] * 2
    themes = {theme.members[0][0]: theme for theme in index.themes()}
    assert sorted(sorted(theme.members) for theme in themes.values()) == [
        [f"{letter}{n}" for n in range(1, 6)] for letter in "civ"
    ]
    assert themes["v"].label.startswith("Vote blanc")
    assert "pistes cyclables" in themes["c"].label.lower()


@pytest.mark.parametrize("method", METHODS)
def test_explanations_give_the_score_of_similar(index_of, method, any_size):
    index = index_of(TEXTS | {"copy": TEXTS["i3"]}, method)
    neighbours = index.similar("i3", 100)
    assert len(neighbours) == len(TEXTS)
    for neighbour in neighbours:
        explanation = index.explain("i3", neighbour.id)
        assert explanation.score == pytest.approx(neighbour.score, abs=2e-6)
        assert sum(explanation.parts.values()) == pytest.approx(explanation.score)


def test_a_neighbourhood_is_told_by_the_contributions_around_both(index_of):
    index = index_of(TEXTS)
    around = index.explain("v1", "v4").around
    assert sorted(around.contributions) == ["v2", "v3", "v5"]
    assert around.terms[0] in ("vote blanc", "vote", "blanc")
    assert index.explain("v1", "c1").around is None
    assert index_of(TEXTS, "paper").explain("v1", "v4").around is None


def test_leftovers_and_vague_words_name_no_theme(lexigraph):
    leftovers = ["Un casino", "Des biscuits", "Le chat dort", "Bravo Paul", "Une brasserie"]
    prisons = [f"Dix ans de prison, {n} ans au total" for n in range(5)]
    groups = [lexigraph.texts.features(texts, "fr", "lexical") for texts in (leftovers, prisons)]
    (mixed, _), (label, _) = name_themes(groups, lexigraph.texts.lexicon("fr"))
    assert mixed == "Divers"
    assert "prison" in label.lower()
    assert "ans" not in label.lower().split(", ")


def test_history_leaves_no_trace(lexigraph, index_of, any_size):
    shuffled = list(TEXTS.items())
    random.Random(0).shuffle(shuffled)
    gone = {f"x{n}": f"Le chat {n} mange" for n in range(20)}
    index = index_of(gone | dict(shuffled) | {"v1": "Un juge au tribunal"}, "best")
    index.themes()
    index.remove(list(gone))
    query, first = lexigraph.texts.features(["des taxes", TEXTS["v1"]], "fr", "best")
    index.put(["v1"], [first])
    fresh = index_of(TEXTS, "best")
    assert everything(index) == everything(fresh)
    assert index.nearest(query, 99) == fresh.nearest(query, 99)


def test_copies_are_alike_and_sway_nothing(index_of):
    copies = {f"z{n}": TEXTS["c3"] for n in range(50)}
    index = index_of(TEXTS | copies)
    assert {(n.id, n.score) for n in index.similar("c3", 50)} == {(id, 1) for id in copies}
    assert [n for n in index.similar("i1", 99) if n.id in TEXTS] == index_of(TEXTS).similar(
        "i1", 99
    )
    assert {"c3", *copies} <= set(index.themes()[0].members)


def test_search_finds_a_synonym(lexigraph, index_of):
    [query] = lexigraph.texts.features(["patate"], "fr", "lexical")
    first, second = index_of(TEXTS | {"p": "Des pommes de terre"}).nearest(query, 2)
    assert first.id == "p"
    assert first.score > second.score == 0


def test_the_map_keeps_a_theme_together(index_of):
    points = index_of(TEXTS).positions()
    for id, point in points.items():
        closest = min(points.keys() - {id}, key=lambda other: math.dist(point, points[other]))
        assert closest[0] == id[0]


def test_any_count_of_themes_is_given(index_of, any_size):
    index = index_of(TEXTS)
    assert [len(index.themes(count)) for count in range(1, 17)] == [*range(1, 16), 15]


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from(["", "😀", "👍", "xqzt", "Oui", "oui !", "chat", "un chat"]), max_size=6
    )
)
def test_odd_debates_give_sensible_results(index_of, method, texts):
    index = index_of({str(n): text for n, text in enumerate(texts)}, method)
    ids = [str(n) for n in range(len(texts))]
    for themes in (index.themes(), index.themes(2)):
        assert sorted(id for theme in themes for id in theme.members) == ids
        assert len({theme.label for theme in themes if theme.label}) == len(themes)
    assert len(themes) == min(2, len(set(texts)))
    assert all(0 <= x <= 1 for point in index.positions().values() for x in point)
    for id in ids:
        neighbours = index.similar(id, 10)
        assert len(neighbours) == len(ids) - 1
        assert all(0 <= neighbour.score <= 1 for neighbour in neighbours)
        for neighbour in neighbours[:1]:
            assert index.explain(id, neighbour.id).score == pytest.approx(neighbour.score, abs=2e-6)
