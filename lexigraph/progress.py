"""Progress of long steps. Silent unless a display is installed, as the command line does."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]


@contextmanager
def silent(description: str, total: float | None) -> Iterator[Advance]:
    yield lambda amount: None


_display: Display = silent


def show_with(display: Display) -> None:
    global _display
    _display = display


def step(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Use as `with step("Encoding", len(texts)) as advance`."""
    return _display(description, total)
