"""Slows a flood: each caller has a burst to spend, which comes back at a steady rate."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from lexigraph.errors import TooFastError

_MOST_CALLERS = 100_000


class Pace:
    def __init__(
        self, burst: int, seconds_each: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._seconds_each, self._clock = burst, seconds_each, clock
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: Hashable) -> None:
        """A refused call costs nothing, so that waiting as told is always enough."""
        with self._lock:
            now = self._clock()
            rested_at = max(self._rested_at.get(caller, now), now) + self._seconds_each
            wait = rested_at - now - self._burst * self._seconds_each
            if wait > 1e-6:
                raise TooFastError(math.ceil(wait))
            self._rested_at[caller] = rested_at
            self._rested_at.move_to_end(caller)
            if len(self._rested_at) > _MOST_CALLERS:
                self._rested_at.popitem(last=False)
