"""Hashes of runs of characters or words, by which copies are found."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def run_hashes(codes: NDArray[Any], length: int) -> NDArray[np.uint64]:
    """One for each run of `length` codes. The high bits are the well-mixed ones."""
    hashes = np.zeros(max(len(codes) - length + 1, 0), np.uint64)
    for start in range(length):
        hashes += codes[start : start + len(hashes)]
        hashes *= _MIXER
    return hashes
