"""A cache for values that are best made many at a time, and that differ much in size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
_MADE_AT_ONCE = 1_000


class BatchCache(Generic[Key, Value]):
    """Remembers absences too. Past `capacity`, counted by `size`, it forgets the least used."""

    def __init__(
        self,
        make: Callable[[list[Key]], Mapping[Key, Value]],
        capacity: int,
        size: Callable[[Value], int] = lambda _: 0,
    ) -> None:
        self._make, self._room, self._size = make, capacity, size
        self._values: OrderedDict[Key, Value | None] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, keys: Iterable[Key]) -> dict[Key, Value]:
        wanted = dict.fromkeys(keys)
        with self._lock:
            values = {key: self._values[key] for key in wanted if key in self._values}
            for key in values:
                self._values.move_to_end(key)
        missing = [key for key in wanted if key not in values]
        for start in range(0, len(missing), _MADE_AT_ONCE):
            asked = missing[start : start + _MADE_AT_ONCE]
            made = dict.fromkeys(asked) | dict(self._make(asked))
            values |= made
            self._remember(made)
        return {key: value for key in wanted if (value := values[key]) is not None}

    def _remember(self, made: Mapping[Key, Value | None]) -> None:
        with self._lock:
            for key, value in made.items():
                if key not in self._values:  # subtracting the keys would walk the whole cache
                    self._values[key] = value
                    self._room -= self._cost(key, value)
            while self._room < 0:
                self._room += self._cost(*self._values.popitem(last=False))

    def _cost(self, key: Key, value: Value | None) -> int:
        long_text = len(key) // 200 if isinstance(key, str) else 0
        return 1 + long_text + (0 if value is None else self._size(value))
