"""How far a batch's scores are from making its known programs the likeliest."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from lexigraph.services.parsing.decoding.beam import good_trees
from lexigraph.services.parsing.decoding.graph import (
    IMPOSSIBLE,
    POSSIBLE,
    Floats,
    Integers,
    Scores,
    bounds,
    candidate_graph,
)
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.network import Parts, mean_scores
from lexigraph.services.parsing.training.alignment import (
    Programs,
    Trees,
    likely_alignments,
    relaxed_alignment,
)
from lexigraph.services.parsing.training.lessons import Lesson

_ALIGNMENTS = 32
_RIVALS = 32
_CANDIDATES = 40
_LOCAL_SHARE = 0.3


def paper_loss(parts: Parts, lessons: Sequence[Lesson], copies: int) -> Tensor:
    """The bound on the partition function, less the score of the best alignment."""
    programs = Programs.of(lessons, copies)
    gains = programs.gains(Scores(*(part[0] for part in _values(parts))))
    positions = np.zeros((len(lessons), 1, programs.labels.shape[1]), np.intp)
    for row, lesson in enumerate(lessons):
        length, parents = len(lesson.words) * copies, [node.parent for node in lesson.nodes]
        found = relaxed_alignment(gains[row, :, :length, :length], parents)
        positions[row, 0, : len(parents)] = found
    local, _ = _tree_scores(parts, programs.anchored(positions))
    return _partition_bound(parts, lessons, copies) - local.sum()


def ranking_loss(
    parts: Parts, lessons: Sequence[Lesson], copies: int, labels: Labels, rivals: bool
) -> Tensor:
    """The paper's bound against many alignments and, with `rivals`, a contest with wrong trees.

    The members share one search, so that they come to agree on the anchors.
    """
    values, programs = _values(parts), Programs.of(lessons, copies)
    gains = programs.gains(Scores(*(part.mean(axis=0) for part in values)))
    positions, totals = likely_alignments(programs, gains, _ALIGNMENTS)
    local, whole = _tree_scores(parts, programs.anchored(positions))
    # The bound does not cover an impossible alignment, so rewarding one would have no end.
    is_aligned = torch.as_tensor(totals.max(axis=1) > POSSIBLE, device=local.device)
    posterior = torch.as_tensor(totals, device=local.device).softmax(dim=1) * is_aligned[:, None]
    loss = _partition_bound(parts, lessons, copies) - (local * posterior).sum()
    if not rivals:
        return loss
    trees, barred = _wrong_trees(values, programs, labels)
    right = whole + torch.as_tensor(_barred(totals > POSSIBLE), device=local.device)
    wrong = _tree_scores(parts, trees)[1] + torch.as_tensor(barred, device=local.device)
    contest = torch.nn.functional.softplus(wrong.logsumexp(dim=2) - right.logsumexp(dim=2))
    return _LOCAL_SHARE * loss + (contest * is_aligned).sum()


def _values(parts: Parts) -> Parts:
    return Parts(*(part.detach().cpu().numpy() for part in parts))


def _barred(allowed: NDArray[np.bool_]) -> Floats:
    return np.where(allowed, 0, IMPOSSIBLE).astype(np.float32)


def _partition_bound(parts: Parts, lessons: Sequence[Lesson], copies: int) -> Tensor:
    """Each position chooses its label, and its arc, as if the others did not exist."""
    length = parts.roots.shape[2]
    real = np.arange(length) < np.array([[len(lesson.words) * copies] for lesson in lessons])
    joined = real[:, :, None] & real[:, None] & ~np.eye(length, dtype=bool)
    no_arc, no_root = (
        torch.as_tensor(_barred(mask), device=parts.roots.device) for mask in (joined, real)
    )
    arcs = (parts.arcs + no_arc[:, None]).flatten(2, 3)
    arcs = torch.cat([arcs, (parts.roots + no_root)[:, :, None]], dim=2)
    return _log_partition(arcs, dim=2).sum() + _log_partition(parts.nodes, dim=3).sum()


def _log_partition(scores: Tensor, dim: int) -> Tensor:
    """Of these choices and the empty one. The floor spares slow subnormal numbers."""
    peak = scores.detach().amax(dim, keepdim=True).clamp(min=0)
    total = (scores - peak).clamp(min=-40).exp().sum(dim, keepdim=True) + (-peak).exp()
    return peak + total.log()


def _tree_scores(parts: Parts, trees: Trees) -> tuple[Tensor, Tensor]:
    """By member, sentence and tree: without the pairs of labels, then with them."""
    members, count, length, label_count = parts.nodes.shape
    positions, labels, heads, head_labels, slots = trees
    sentences, is_top = np.arange(count)[:, None, None], heads < 0
    own = sentences * length + positions
    arc = ((sentences * parts.arcs.shape[2] + slots) * length + heads) * length + positions
    pair = ((slots * 2 + (positions > heads)) * label_count + head_labels) * label_count + labels
    real = labels >= 0
    owners = torch.as_tensor(np.flatnonzero(real) // real.shape[2], device=parts.nodes.device)

    def picked(index: Integers, *tables: Tensor) -> Tensor:
        flat = torch.cat([table.reshape(members, -1) for table in tables], dim=1)
        return flat.gather(1, torch.as_tensor(index[real], device=flat.device).expand(members, -1))

    def summed(values: Tensor) -> Tensor:
        totals = values.new_zeros(members, real[:, :, 0].size)
        return totals.scatter_add(1, owners.expand(members, -1), values).reshape(members, count, -1)

    nodes = picked(own * label_count + labels, parts.nodes)
    arcs = picked(np.where(is_top, own, count * length + arc), parts.roots, parts.arcs)
    pairs = picked(np.where(is_top, labels, label_count + pair), parts.tops, parts.pairs)
    local = summed(nodes + arcs)
    return local, local + summed(pairs)


def _wrong_trees(values: Parts, programs: Programs, labels: Labels) -> tuple[Trees, Floats]:
    """The best trees, and IMPOSSIBLE for those that are the known program or do not exist."""
    graph = candidate_graph(mean_scores(values, labels), labels.typing.valencies, _CANDIDATES)
    size = programs.labels.shape[1]
    forest = good_trees(graph, bounds(graph), _RIVALS, size + 2)
    exists = forest.scores > POSSIBLE
    rows, real = np.arange(len(exists))[:, None, None], (forest.nodes >= 0) & exists[:, :, None]
    parents, slots = np.divmod(forest.slots - 1, graph.width)
    untyped = labels.typing.labels[graph.labels]
    found = np.where(real, untyped[rows, forest.nodes], -1)
    heads = np.where(parents < 0, -1, graph.positions[rows, parents])
    trees = Trees(graph.positions[rows, forest.nodes], found, heads, untyped[rows, parents], slots)
    common = min(size, found.shape[2])  # valencies end a program, so none begins another
    differs = (found[:, :, :common] != programs.labels[:, None, :common]).any(axis=2)
    named = programs.barred[rows, np.arange(common), trees.positions[:, :, :common]]
    return trees, _barred(exists & (differs | (named < 0).any(axis=2)))
