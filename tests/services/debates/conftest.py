from contextlib import suppress

import pytest

from lexigraph import Lexigraph
from lexigraph.errors import NotFoundError


@pytest.fixture
def debates(lexigraph):
    return lexigraph.debates


@pytest.fixture
def worker(lexigraph):
    """The service of another process on the same store."""
    with Lexigraph(lexigraph.settings.home) as other:
        yield other.debates


@pytest.fixture
def name(debates, request):
    """An empty English debate."""
    name = request.function.__name__
    debates.put(name, "en", "lexical")
    yield name
    with suppress(NotFoundError):
        debates.remove(name)
