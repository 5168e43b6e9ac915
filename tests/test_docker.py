from lexigraph.server.configuration import Ports, configure
from tests.docker import COMPOSE, neo4j_variables

# What the managed server sets because of where it runs, and not to be safe.
OF_THE_MACHINE = (
    "listen_address",
    "advertised_address",
    "server.memory",
    "db.memory",
    "server.directories",
    "server.bolt.enabled",
    "server.http.enabled",
    "post_connect_cmd",
    "quiet_period",
    "db.checkpoint",
)


def test_its_neo4j_is_as_closed_as_the_managed_one(tmp_path):
    configure(tmp_path, Ports(1, 2))
    lines = (tmp_path / "conf" / "neo4j.conf").read_text(encoding="utf-8").splitlines()[1:]
    managed = dict(line.split("=", 1) for line in lines)
    wanted = {k: v for k, v in managed.items() if not any(part in k for part in OF_THE_MACHINE)}
    given = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in neo4j_variables().items()
    }
    assert wanted["dbms.usage_report.enabled"] == "false"
    assert {name: given.get(name) for name in wanted} == wanted


def test_ports_are_on_loopback_and_secrets_are_not_in_the_file():
    for service in COMPOSE["services"].values():
        assert all(port.startswith("127.0.0.1:") for port in service["ports"])
        secret = [n for n in service["environment"] if n.endswith(("AUTH", "PASSWORD", "TOKEN"))]
        assert secret == []
