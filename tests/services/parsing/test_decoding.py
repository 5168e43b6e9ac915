"""Every decoder against the integer program, and that against plain enumeration."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.parsing.decoding.arborescence import chu_liu_edmonds, eisner, find_cycle
from lexigraph.services.parsing.decoding.conditional_gradient import relax_and_round
from lexigraph.services.parsing.decoding.decoders import decode, decode_as_published, rivals
from lexigraph.services.parsing.decoding.graph import (
    IMPOSSIBLE,
    POSSIBLE,
    ROOT,
    Scores,
    bounds,
    candidate_graph,
    layered_graph,
)
from lexigraph.services.parsing.decoding.integer_program import solve
from lexigraph.services.parsing.decoding.search import best_tree

VALENCIES = np.array([0, 1, 2, 0, 1])
seeds = st.integers(0, 10**6)


def random_scores(seed, length, ill_typed=0.25, shift=0.0):
    random, labels = np.random.default_rng(seed), len(VALENCIES)

    def drawn(*shape):
        return random.normal(0, 2, shape).astype(np.float32)

    pairs = np.where(
        random.random((2, 1, labels, labels)) < ill_typed, IMPOSSIBLE, drawn(2, 2, labels, labels)
    )
    nodes = drawn(1, length, labels) + np.float32(shift)
    return Scores(nodes, drawn(1, 2, length, length), drawn(1, length), pairs, drawn(labels))


def every_tree(graph, tree=(), waiting=(ROOT,)):
    if not waiting:
        yield list(tree)
        return
    for node, position in enumerate(graph.positions[0]):
        if (
            graph.gains[0, waiting[0], node] > POSSIBLE
            and position not in graph.positions[0, [*tree]]
        ):
            yield from every_tree(graph, (*tree, node), (*graph.slots(node), *waiting[1:]))


def arcs(graph, tree):
    waiting = [-1]
    for node in tree:
        position = graph.positions[0, node]
        yield waiting.pop(), position
        waiting += [position] * graph.valencies[0, node]


def crosses(pairs):
    return any(a < c < b < d for (a, b), (c, d) in combinations(sorted(map(sorted, pairs)), 2))


def assert_well_formed(graph, tree):
    assert len(set(graph.positions[0, tree])) == len(tree) == 1 + graph.valencies[0, tree].sum()
    assert graph.score(tree) > POSSIBLE


@given(seeds, st.integers(1, 3), st.booleans())
def test_the_integer_program_finds_the_best_of_all_trees(seed, length, projective):
    graph = candidate_graph(random_scores(seed, length), VALENCIES)
    trees = [t for t in every_tree(graph) if not (projective and crosses(arcs(graph, t)))]
    best = max(map(graph.score, trees))
    assert graph.score(solve(graph, projective=projective)) == pytest.approx(best, abs=1e-3)


def test_a_tree_scores_the_sum_of_its_parts():
    scores = random_scores(0, 3, ill_typed=0)
    tree = [1 * 5 + 2, 2 * 5 + 0, 0 * 5 + 3]  # label 2 at position 1, with arguments at 2 and 0
    nodes = scores.nodes[0, [1, 2, 0], [2, 0, 3]].sum() + scores.roots[0, 1] + scores.tops[2]
    first = scores.arcs[0, 0, 1, 2] + scores.pairs[0, 1, 2, 0]
    second = scores.arcs[0, 1, 1, 0] + scores.pairs[1, 0, 2, 3]
    total = candidate_graph(scores, VALENCIES).score(tree)
    assert total == pytest.approx(nodes + first + second, abs=1e-4)


@given(seeds, st.integers(1, 5))
def test_the_search_reaches_the_optimum_of_the_integer_program(seed, length):
    graph = candidate_graph(random_scores(seed, length), VALENCIES)
    found = best_tree(graph, bounds(graph), 10**6)
    assert found.proven
    assert_well_formed(graph, found.nodes)
    assert graph.score(found.nodes) == pytest.approx(graph.score(solve(graph)), abs=1e-3)


@given(seeds, st.integers(1, 8))
def test_the_beam_gives_different_trees_with_their_true_scores(seed, length):
    graph = candidate_graph(random_scores(seed, length), VALENCIES)
    found = rivals(graph)
    assert len({tuple(tree) for _, tree in found}) == len(found) > 0
    for score, tree in found:
        assert_well_formed(graph, tree)
        assert score == pytest.approx(graph.score(tree), abs=1e-2)


@pytest.mark.parametrize("seed", range(3))
def test_a_search_that_is_cut_short_still_gives_a_tree(seed):
    graph, tree = decode(random_scores(seed, 100, shift=3), VALENCIES, quickly=True)
    assert_well_formed(graph, tree)


def test_no_tree_is_given_where_none_is_well_typed():
    scores = random_scores(0, 1)
    scores.nodes[:, :, VALENCIES == 0] = IMPOSSIBLE
    assert decode(scores, VALENCIES).nodes == []
    assert decode_as_published(scores, VALENCIES, projective=False).nodes == []


@pytest.mark.parametrize("projective", [False, True])
def test_the_papers_decoder_recovers_a_tree_that_stands_out(projective):
    for seed in range(10):
        scores = random_scores(seed, 5, ill_typed=0, shift=-6)
        scores.nodes[0, [0, 1, 3, 4], [0, 2, 1, 3]] += 10
        scores.arcs[0, [0, 1, 0], [1, 1, 3], [0, 3, 4]] += 6
        scores.roots[0, 1] += 6
        graph = layered_graph(scores, VALENCIES, 3)
        tree = relax_and_round(graph, projective)
        assert_well_formed(graph, tree)
        assert not (projective and crosses(arcs(graph, tree)))
        best = graph.score(solve(graph, projective=projective))
        assert graph.score(tree) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_decoder_is_well_formed_on_any_scores(seed):
    assert_well_formed(*decode_as_published(random_scores(seed, 6), VALENCIES, projective=False))


@given(seeds, st.integers(2, 5))
def test_the_oracles_find_the_heaviest_arborescence(seed, size):
    weights = np.random.default_rng(seed).normal(size=(size, size))
    trees = [[-1, *heads] for heads in product(range(size), repeat=size - 1)]
    trees = [heads for heads in trees if not find_cycle(heads)]
    flat = [heads for heads in trees if not crosses(zip(heads[1:], range(1, size), strict=True))]

    def weight(heads):
        return weights[heads[1:], range(1, size)].sum()

    assert chu_liu_edmonds(weights) == max(trees, key=weight)
    assert eisner(weights) == max(flat, key=weight)
