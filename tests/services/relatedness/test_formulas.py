"""The measures on taxonomies in memory, against networkx and worked examples."""

import math
from functools import partial
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.caching import BatchCache
from lexigraph.services.relatedness import classic
from lexigraph.services.relatedness.best import combine
from lexigraph.services.relatedness.esa import POSTING
from lexigraph.services.relatedness.esa_building import postings
from lexigraph.services.relatedness.gloss import Text, overlaps
from lexigraph.services.relatedness.hierarchy import Hierarchy, Place
from lexigraph.services.relatedness.information import InformationContent, parse_table
from lexigraph.services.relatedness.links import compare_links
from lexigraph.services.relatedness.taxonomy import take_census
from lexigraph.services.relatedness.vectors import SparseVector
from lexigraph.services.relatedness.vocabulary import heads, lemma_forms

letters = st.sampled_from("abcdefgh")
tangles = st.lists(st.tuples(letters, letters).filter(lambda e: e[0] != e[1]), min_size=1)


def places_of(edges):
    nodes = {node for edge in edges for node in edge}
    return {n: Place(n, n, None, sorted({p for c, p in edges if c == n})) for n in sorted(nodes)}


def measures_on(edges, only=None):
    places = places_of(edges)
    census, hierarchy = take_census(places), Hierarchy()
    hierarchy.add({node: places[node] for node in only or places})
    content = InformationContent(census["counts"], census["totals"], least=1)
    formulas = {
        "path": classic.path,
        "wup": partial(classic.wu_palmer, hierarchy),
        "lch": partial(classic.leacock_chodorow, census["depths"]),
        "res": partial(classic.resnik, content),
        "jcn": partial(classic.jiang_conrath, content),
        "lin": partial(classic.lin, content),
    }
    return hierarchy, formulas


@given(tangles)
def test_any_tangle_gives_finite_symmetric_scores_that_peak_at_the_concept_itself(edges):
    hierarchy, formulas = measures_on(edges)
    for a, b in product(hierarchy.concepts.values(), repeat=2):
        for formula in formulas.values():
            assert 0 <= formula(a, b) == formula(b, a) <= formula(a, a) < math.inf
        assert formulas["wup"](a, a) == formulas["lin"](a, a) == formulas["path"](a, a) == 1


@given(tangles, letters, letters)
def test_a_score_needs_only_what_is_above_the_pair(edges, a, b):
    graph = nx.DiGraph(edges)
    if a in graph and b in graph:
        whole, formulas = measures_on(edges)
        part, partial_formulas = measures_on(
            edges, {a, b} | nx.descendants(graph, a) | nx.descendants(graph, b)
        )
        for name, formula in formulas.items():
            found = partial_formulas[name](part.concepts[a], part.concepts[b])
            assert found == formula(whole.concepts[a], whole.concepts[b])


@given(tangles)
def test_paths_ancestors_and_counts_agree_with_networkx(edges):
    graph = nx.DiGraph(edges)
    up = dict(nx.all_pairs_shortest_path_length(graph))
    hierarchy, _ = measures_on(edges)
    counts = take_census(places_of(edges))["counts"]
    for (x, a), (y, b) in product(hierarchy.concepts.items(), repeat=2):
        assert counts.get(x, 1) == len(nx.ancestors(graph, x)) + 1
        if common := up[x].keys() & up[y].keys():
            assert classic.path(a, b) == 1 / (1 + min(up[x][c] + up[y][c] for c in common))
            lowest = hierarchy.lowest_common(a, b)
            assert all(c in up[lowest.id] for c in common if lowest.id in up[c])
            assert len(a.chain_to(lowest)) == up[x][lowest.id] + 1
        else:
            assert hierarchy.lowest_common(a, b) is None


def test_a_chain_deeper_than_the_stack():
    hierarchy = Hierarchy()
    hierarchy.add({str(n): Place(str(n), "", None, [str(n - 1)] * (n > 0)) for n in range(3000)})
    a, b = hierarchy.concepts["2999"], hierarchy.concepts["999"]
    assert classic.wu_palmer(hierarchy, a, b) == 2 * 1000 / (3000 + 1000)


def test_only_zero_counts_are_raised_and_parts_of_speech_have_their_own_totals():
    content = parse_table("w/a.n.01\t8\tROOT\nw/b.n.01\t2\nw/c.n.01\t0\nw/d.v.01\t5\tROOT")
    hierarchy = Hierarchy()
    ids = ["w/a.n.01", "w/b.n.01", "w/c.n.01", "w/d.v.01"]
    hierarchy.add({id: Place(id, id, id[4], ()) for id in ids})
    found = [content[hierarchy.concepts[id]] for id in ids]
    assert found == pytest.approx([0, math.log(4), math.log(16), 0])


@pytest.mark.parametrize(
    ("a", "b", "phrases"),
    [
        (["a sheet of thin paper"], ["the thin paper on a sheet"], ["thin paper", "sheet"]),
        (["part of the body of"], ["part of the body of"], ["part of the body"]),
        (["of the"], ["of the"], []),
        (["red wine", "glass"], ["red wine glass"], ["red wine", "glass"]),
        (["cat cat"], ["cat"], ["cat"]),
    ],
)
def test_overlaps_are_the_longest_phrases_with_content_words_at_both_ends(a, b, phrases):
    stop_words = {"a", "of", "the", "on"}
    found = overlaps(Text(a, stop_words), Text(b, stop_words))
    assert [" ".join(phrase) for phrase in found] == phrases


@given(st.lists(letters), st.lists(letters))
def test_overlaps_are_symmetric_and_use_each_word_once(a, b):
    x, y = Text([" ".join(a)], ()), Text([" ".join(b)], ())
    assert list(overlaps(x, y)) == list(overlaps(y, x))
    assert sum(map(len, overlaps(x, y))) == sum(min(a.count(w), b.count(w)) for w in set(a))


def links(pages):
    return SparseVector(sorted(pages), [1.0] * len(pages))


def test_link_attributes_of_a_worked_example():
    found = compare_links(links({1, 2, 3, 4}), links({3, 4}), 1000)
    distance = (math.log(4) - math.log(2)) / (math.log(1000) - math.log(2))
    assert found == pytest.approx((math.log(5) / math.log(1001), 0.5, 1 - distance, 0.5**0.5))


@given(st.sets(st.integers(0, 12)), st.sets(st.integers(0, 12)), st.integers(2, 20))
def test_link_attributes_are_symmetric_and_between_0_and_1(a, b, pages):
    found = compare_links(links(a), links(b), pages)
    assert found == compare_links(links(b), links(a), pages)
    assert all(0 <= value <= 1 for value in found)


def test_postings_are_the_tf_idf_of_lemmas():
    found = postings(["The dogs and a dog, a cat", "cats", "of the"], "en")
    assert found.keys() == {"dog", "cat"}
    dog, cat = (1 + math.log(2)) * math.log(4), math.log(2)
    cats = np.frombuffer(found["cat"], POSTING)
    assert cats["document"].tolist() == [0, 1]
    assert cats["weight"].tolist() == pytest.approx([cat / math.hypot(dog, cat), 1], abs=1e-3)


def test_a_missing_signal_does_not_read_as_zero():
    alone = combine({"network": 0.8}, 0)
    assert (
        combine({"network": 0.8, "esa": None}, 0) == alone > combine({"network": 0.8, "esa": 0}, 0)
    )
    assert combine({"network": None}, 0) is None


@pytest.mark.parametrize(
    ("phrase", "lang", "expected"),
    [
        ("a tub of cream", "en", ["tub of cream", "tub"]),
        ("cold ice cream", "en", ["ice cream", "cream"]),
        (
            "la voiture de course rouge",
            "fr",
            ["voiture de course rouge", "voiture de course", "voiture"],
        ),
        ("红色的汽车", "zh", ["汽车"]),
        ("of the", "en", []),
        ("dog", "en", []),
    ],
)
def test_heads(phrase, lang, expected):
    assert heads(phrase, lang) == expected


def test_the_head_of_a_phrase_is_lemmatised_first():
    assert lemma_forms("swimming pools", "en")[0] == "swimming pool"
    assert lemma_forms("pommes de terre", "fr")[0] == "pomme de terre"


def test_the_cache_is_bounded_and_keeps_what_is_used():
    asked = []

    def make(keys):
        asked.extend(keys)
        return {key: key for key in keys if key != "absent"}

    cache = BatchCache(make, 10, len)
    for key in ["absent", "aaa", "absent", "bbb", "absent", "ccc", "absent", "aaa"]:
        assert cache.get([key]) == ({} if key == "absent" else {key: key})
    assert asked == ["absent", "aaa", "bbb", "ccc", "aaa"]
