"""Group commit: posts that arrive while one is being written are all written together next."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from lexigraph.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Has no thread and no delay: a caller that finds it idle does the work for all who wait."""

    def __init__(self, handle: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._handle = handle
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._is_busy = False
        self._changed = threading.Condition()

    def run(self, item: Item) -> Result:
        result: Future[Result] = Future()
        with self._changed:
            self._waiting.append((item, result))
            self._changed.wait_for(lambda: result.done() or not self._is_busy)
            if result.done():
                return result.result()
            batch, self._waiting, self._is_busy = self._waiting, [], True
        try:
            self._settle(batch)
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()
        return result.result()

    def give_way(self, seconds: float) -> None:
        """Wait for a pause, but no longer than that."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._is_busy or self._waiting), seconds)

    def _settle(self, batch: Sequence[tuple[Item, Future[Result]]]) -> None:
        try:
            values = self._handle([item for item, _ in batch])
        except BaseException as error:
            for item, result in batch:
                if isinstance(error, InputError) and len(batch) > 1:  # one caller's fault only
                    self._settle([(item, result)])
                else:
                    result.set_exception(error)
        else:
            for (_, result), value in zip(batch, values, strict=True):
                result.set_result(value)
