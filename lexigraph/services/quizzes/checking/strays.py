"""A distractor that is about something else, by the sentence encoder. It needs no graph."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from lexigraph.services.quizzes.checking.results import Problem
from lexigraph.services.quizzes.checking.subject import Findings, Subject

_FAR, _GAP = 0.25, 0.15  # mean cosines: to the rest, and below the rest's own


def find(subject: Subject, vectors: Mapping[str, NDArray[np.float32]]) -> Findings:
    for option, rest in subject.each_with_the_rest():
        rows = np.array([vectors[other.text] for other in rest if other.text in vectors])
        if option.right or option.text not in vectors or len(rows) < 2:
            continue
        own = float((rows @ vectors[option.text]).mean())
        theirs = float((rows @ rows.T)[np.triu_indices(len(rows), 1)].mean())
        if own < min(_FAR, theirs - _GAP):
            figures = f"its closeness to them is {own:.2f}, and theirs to one another {theirs:.2f}"
            message = "It seems to have little to do with the other options."
            yield option, Problem("type", "warning", message, evidence=(figures,))
