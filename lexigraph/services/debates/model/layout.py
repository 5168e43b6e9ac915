"""A map of the debate: t-SNE on the graph of neighbours, from a fixed start."""

import numpy as np

from lexigraph.services.text.matrices import Dense

_STEPS = 200


def lay_out(graph: Dense, closeness: Dense) -> Dense:
    """A point of the unit square for each text."""
    size = len(graph)
    attraction = (graph + 1e-3 / size) / (graph.sum() + 1e-3 * size)
    points = _start(closeness).astype(np.float32)
    speed = np.zeros_like(points)
    for step in range(_STEPS):
        squares = (points**2).sum(axis=1)
        near = 1 / (1 + squares + squares[:, None] - 2 * points @ points.T)
        exaggeration = 4 if step < _STEPS / 4 else 1.5
        pull = (exaggeration * attraction - near / near.sum()) * near
        speed = 0.8 * speed + size / 4 * (pull @ points - pull.sum(axis=1)[:, None] * points)
        points += speed
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    fitted: Dense = 0.5 + points / max(2 * float(np.abs(points).max()), 1e-9)
    return fitted


def _start(closeness: Dense) -> Dense:
    """Roughly the two main axes, by power iteration, with a jitter that parts equal points."""
    axes = jitter = np.random.default_rng(0).normal(size=(len(closeness), 2))
    for _ in range(10 if len(closeness) > 2 else 0):
        axes = closeness @ axes
        axes = np.linalg.qr(axes - axes.mean(axis=0)).Q
    start: Dense = axes * len(closeness) ** 0.5 + jitter / 100
    return start
