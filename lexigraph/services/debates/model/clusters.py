"""Groups texts into themes: a tree by average linkage, cut where its groups stand out most."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage

from lexigraph.services.text.matrices import Dense, Sparse, inverse_root

_RESOLUTION = 1.5  # of modularity: higher gives more themes
_MOST_THEMES = 60
_CRUMB = 0.25  # of the mean size
_ROUNDS = 10


def cluster(closeness: Dense, graph: Dense, count: int | None) -> Dense:
    """Each text's group, numbered from 0. There are `count` groups if the texts are enough."""
    size = len(closeness)
    if size == 1:
        return np.zeros(1, int)
    distances = 1 - closeness[np.triu_indices(size, 1)]
    cuts = _cuts(linkage(distances, "average"))
    if count is None:
        edges = sparse.coo_array(graph)
        groups = max(islice(cuts, _MOST_THEMES), key=lambda cut: _modularity(edges, cut))
        groups = _without_crumbs(closeness, groups)
    else:
        groups = next(islice(cuts, min(count, size) - 1, None))
    return _settle(closeness, groups)


def affinities(closeness: Dense, groups: Dense) -> Dense:
    """The cosine of each text to the centre of each group."""
    members = membership(groups)
    sums = closeness @ members
    lengths = np.bincount(groups, sums[np.arange(len(groups)), groups])
    scaled: Dense = sums * inverse_root(lengths)
    return scaled


def membership(groups: Dense) -> Sparse:
    return sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))


def _cuts(tree: Dense) -> Iterator[Dense]:
    """The texts in one group, then two, and so on, by undoing the merges from the last."""
    size = len(tree) + 1
    merges = tree[:, :2].astype(int).tolist()
    leaves = [[text] for text in range(size)]
    for left, right in merges:
        leaves.append(leaves[left] + leaves[right])
    groups = np.zeros(size, int)
    yield groups.copy()
    for number, (_, right) in enumerate(reversed(merges), 1):
        groups[leaves[right]] = number
        yield groups.copy()


def _modularity(edges: Sparse, groups: Dense) -> float:
    weights = edges.data / (edges.data.sum() or 1)
    inside = weights[groups[edges.row] == groups[edges.col]].sum()
    return float(inside - _RESOLUTION * (np.bincount(groups[edges.row], weights) ** 2).sum())


def _without_crumbs(closeness: Dense, groups: Dense) -> Dense:
    """Share out the groups that are far too small, beside the others, to be themes."""
    sizes = np.bincount(groups)
    kept = sizes >= _CRUMB * sizes.mean()
    closest = affinities(closeness, groups)[:, kept].argmax(axis=1)
    regrouped: Dense = np.where(kept[groups], (kept.cumsum() - 1)[groups], closest)
    return regrouped


def _settle(closeness: Dense, groups: Dense) -> Dense:
    """Move each text to its closest group, as k-means does, unless that would empty one."""
    for _ in range(_ROUNDS):
        moved = affinities(closeness, groups).argmax(axis=1)
        if (moved == groups).all() or len(np.unique(moved)) <= groups.max():
            break
        groups = moved
    return groups
