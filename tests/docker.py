"""The Neo4j of docker/compose.yaml, through testcontainers, on a machine with a Docker engine."""

import os
import secrets
from pathlib import Path

import pytest
import yaml

COMPOSE = yaml.safe_load((Path(__file__).parents[1] / "docker" / "compose.yaml").read_bytes())


def neo4j_variables():
    """Without those that Compose fills in."""
    variables = COMPOSE["services"]["neo4j"]["environment"].items()
    return {name: value for name, value in variables if "$" not in value and "_FILE" not in name}


@pytest.fixture(scope="session")
def neo4j_container():
    """Its address and its password, or None where there is no engine."""
    if not (os.environ.get("DOCKER_HOST") or os.access("/var/run/docker.sock", os.W_OK)):
        yield None
        return
    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(COMPOSE["services"]["neo4j"]["image"], password=secrets.token_hex())
    container.with_envs(**neo4j_variables())
    container.ports = dict.fromkeys(container.ports, ("127.0.0.1",))  # any port, on loopback
    with container:
        yield container.get_connection_url(), container.password
