"""Places topics on a map: each near its closest ones, and none on top of another."""

import numpy as np

from lexigraph.services.documents.model.space import distances
from lexigraph.services.text.matrices import Dense

_NEIGHBOURS = 3
_DETOUR = 4  # how much longer any other link counts
_ROOM = 0.05
_STEPS = 300


def map_places(topics: Dense) -> Dense:
    """Two coordinates from 0 to 1 for each topic, by stress majorisation."""
    apart = _along_neighbours(distances(topics, topics) ** 2 + _ROOM)
    weights = (1 - np.eye(len(apart))) / np.maximum(apart, _ROOM) ** 2
    places = _main_axes(apart)
    for _ in range(_STEPS):
        offsets = places[:, None] - places
        errors = apart / np.maximum(np.linalg.norm(offsets, axis=2), 1e-9) - 1
        pushes = np.einsum("ij,ijk->ik", weights * errors, offsets)
        places += 0.7 * pushes / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    scaled: Dense = 0.5 + places / max(np.ptp(places, axis=0).max(), 1e-9)
    return scaled.clip(0, 1)


def _along_neighbours(direct: Dense) -> Dense:
    """Shortest paths. In 100 dimensions, all but the nearest topics are equally far."""
    near = direct.argsort(axis=1, kind="stable").argsort(axis=1) <= _NEIGHBOURS
    paths: Dense = np.where(near | near.T, direct, _DETOUR * direct) * (1 - np.eye(len(direct)))
    for middle in range(len(paths)):
        paths = np.minimum(paths, paths[:, middle, None] + paths[middle])
    return paths


def _main_axes(apart: Dense) -> Dense:
    """Classical scaling, with a jitter that parts equal topics."""
    centring = np.eye(len(apart)) - 1 / len(apart)
    values, axes = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    jitter = np.random.default_rng(0).normal(0, 0.01, (len(apart), 2))
    start: Dense = axes[:, -2:] * np.sqrt(np.abs(values[-2:])) + jitter
    return start
