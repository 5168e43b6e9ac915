"""Lexigraph: how texts and words are related, and why."""

from lexigraph.client import Lexigraph
from lexigraph.errors import InputError, LexigraphError, LimitError, NotFoundError, UnavailableError

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Lexigraph",
    "LexigraphError",
    "LimitError",
    "NotFoundError",
    "UnavailableError",
]
