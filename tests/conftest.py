"""Every test that needs Neo4j gets a real one, managed by the product, in a temporary home."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import hypothesis
import pytest

from lexigraph import Lexigraph
from lexigraph.settings import Settings
from tests.support import FIXTURES, SHARED_DATA, cypher

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")

# Tests never touch the user's own store, whatever the environment says. They share the cache.
for _name in [name for name in os.environ if name.startswith("LEXIGRAPH_")]:
    if _name not in ("LEXIGRAPH_CACHE", "LEXIGRAPH_MAVEN_MIRROR"):
        del os.environ[_name]
# A test's Neo4j does not live long enough to repay Java's optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1"


@pytest.fixture(scope="session", autouse=True)
def _no_default_home(tmp_path_factory):
    with _store_in(tmp_path_factory.mktemp("default")) as store:
        os.environ["LEXIGRAPH_HOME"] = str(store.settings.home)
        yield


@contextmanager
def _store_in(home):
    with Lexigraph(home) as store:
        try:
            yield store
        finally:
            store.server.stop()


@pytest.fixture(scope="session")
def lexigraph(tmp_path_factory):
    """A store with the two small networks of `fixtures/`. Tests leave those as they are."""
    with _store_in(tmp_path_factory.mktemp("networks")) as store:
        store.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt")
        store.import_source("wordnet", FIXTURES / "wordnet")
        yield store


@pytest.fixture(scope="session")
def _scratch(tmp_path_factory):
    with _store_in(tmp_path_factory.mktemp("scratch")) as store:
        yield store


@pytest.fixture
def empty(_scratch):
    """A store with nothing in it, on a server that is shared to save its start."""
    _scratch.server.start()
    _wipe(_scratch)
    shutil.rmtree(_scratch.settings.folder("models"))
    with Lexigraph(_scratch.settings.home) as store:
        yield store


@pytest.fixture
def new_home(tmp_path):
    """A store that has never been started."""
    with _store_in(tmp_path / "home é") as store:
        yield store


@pytest.fixture
def external(request, neo4j_container, tmp_path):
    """An empty Neo4j, reached as a user's own would be: a container, or else that of `empty`."""
    if neo4j_container:
        uri, password = neo4j_container
    else:
        server = request.getfixturevalue("empty").server
        uri, password = server.status().bolt_uri, server.password
    settings = replace(
        Settings.from_environment(tmp_path / "external"),
        neo4j_uri=uri.replace("bolt:", "neo4j:"),
        neo4j_password=password,
    )
    with Lexigraph(settings=settings) as store:
        _wipe(store)
        yield store


def _wipe(store):
    cypher(store, "MATCH (n) WHERE NOT n:LexigraphStore DETACH DELETE n")
    cypher(store, "MATCH (s:LexigraphStore) SET s.version = randomUUID(), s.retired = []")


@pytest.fixture(scope="session")
def client(lexigraph):
    """A REST client of the `lexigraph` store that sends the token."""
    from fastapi.testclient import TestClient

    from lexigraph.api.app import create_app

    headers = {"Authorization": f"Bearer {lexigraph.settings.api_token()}"}
    with TestClient(create_app(lexigraph), headers=headers) as client:
        yield client


@pytest.fixture(scope="session")
def command():
    """Runs the real command line: `command(store, "sources", "list", "--json")`."""

    def run(store, *arguments, cwd=None, **variables):
        return subprocess.run(
            [sys.executable, "-m", "lexigraph", *map(str, arguments)],
            env=os.environ | {"LEXIGRAPH_HOME": str(store.settings.home)} | variables,
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return run


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the real data sets in ../shared/data")
    return SHARED_DATA


pytest_plugins = ["tests.chromium", "tests.docker"]
