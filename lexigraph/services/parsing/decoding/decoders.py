"""The two ways from the scores of one sentence to its tree."""

from typing import NamedTuple

from lexigraph import limits
from lexigraph.services.parsing.decoding.beam import good_trees
from lexigraph.services.parsing.decoding.graph import (
    POSSIBLE,
    Graph,
    Integers,
    Scores,
    bounds,
    candidate_graph,
    layered_graph,
)
from lexigraph.services.parsing.decoding.search import best_tree

_FEWEST_CANDIDATES, _CANDIDATES_A_POSITION, _MOST_CANDIDATES = 48, 4, 160
_WIDER = 3
_BEAM = 16
_MOST_STEPS, _FEW_STEPS = 4000, 1000  # a thousand take a few milliseconds
_PAPER_LABELS = 8  # at each position


class Decoded(NamedTuple):
    graph: Graph
    nodes: list[int]  # parents first; empty if no tree is well typed

    @property
    def score(self) -> float:
        return self.graph.score(self.nodes)


def decode(scores: Scores, valencies: Integers, quickly: bool = False) -> Decoded:
    """The best tree on the likely nodes. A search that runs too long is helped by a beam."""
    wanted = _CANDIDATES_A_POSITION * scores.nodes.shape[1]
    size = min(max(wanted, _FEWEST_CANDIDATES), _MOST_CANDIDATES)
    for candidates in (size, _WIDER * size):
        graph = candidate_graph(scores, valencies, candidates)
        found = best_tree(graph, bounds(graph), _FEW_STEPS if quickly else _MOST_STEPS)
        trees = [found.nodes, *([] if found.proven else (nodes for _, nodes in rivals(graph)))]
        if trees := [tree for tree in trees if 0 < len(tree) < limits.PROGRAM_DEPTH.most]:
            return Decoded(graph, max(trees, key=graph.score))
    return Decoded(graph, [])


def decode_as_published(scores: Scores, valencies: Integers, projective: bool) -> Decoded:
    """Where the relaxation's support holds no tree, the default decoder answers."""
    from lexigraph.services.parsing.decoding.conditional_gradient import relax_and_round

    per_position = max(2, min(_PAPER_LABELS, _WIDER * _MOST_CANDIDATES // scores.nodes.shape[1]))
    graph = layered_graph(scores, valencies, per_position)
    nodes = relax_and_round(graph, projective)
    return Decoded(graph, nodes) if nodes else decode(scores, valencies)


def rivals(graph: Graph) -> list[tuple[float, list[int]]]:
    """Some good trees with their scores, best first."""
    most_nodes = min(int(graph.positions.max()) + 1, limits.PROGRAM_DEPTH.most - 1)
    forest = good_trees(graph, bounds(graph), _BEAM, most_nodes)
    return [
        (score, [node for node in nodes if node >= 0])
        for score, nodes in zip(forest.scores[0].tolist(), forest.nodes[0].tolist(), strict=True)
        if score > POSSIBLE
    ]
