"""The connection to Neo4j, managed or the user's own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import neo4j
from neo4j import Record
from neo4j.exceptions import AuthError, ConfigurationError, DatabaseError, DriverError, Neo4jError

from lexigraph.errors import InputError, UnavailableError
from lexigraph.queries.migrations import migrate
from lexigraph.queries.statements import statement
from lexigraph.server.configuration import HOST
from lexigraph.server.managed import DATABASE, USER, ManagedServer
from lexigraph.settings import Settings

_DEADLOCK, _DEADLOCK_RETRIES = "Neo.TransientError.Transaction.DeadlockDetected", 5
_RESTART = "; make room if the disk is full, then `lexigraph db stop` and `lexigraph db start`"
_DRIVER_OPTIONS: dict[str, Any] = {
    "telemetry_disabled": True,
    "notifications_min_severity": "OFF",
    "connection_timeout": 5,
    "initial_retry_delay": 0.02,
    "max_transaction_retry_time": 1.5,  # outlasts a deadlock, yet says soon that Neo4j is away
    "fetch_size": -1,
}


@dataclass(frozen=True)
class GraphState:
    """What the knowledge in the graph is just now. Caches are tied to `version`."""

    version: str
    imports: list[int]  # the imports in use; 0 stands for relationships made by hand
    languages: list[str]  # those that have a network


class Transaction:
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Record]:
        return list(self._transaction.run(statement(name), parameters))


class Graph:
    """Runs named statements. It connects on first use, starting the managed server if need be."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.server = None if settings.neo4j_uri else ManagedServer(settings)
        self._database = DATABASE if self.server else settings.neo4j_database
        # Only a cluster needs bookmarks, and they would not outlive a bulk import.
        self._bookmarks = None if self.server else neo4j.GraphDatabase.bookmark_manager()
        self.is_routed = (settings.neo4j_uri or "").lower().startswith("neo4j")
        self._driver: neo4j.Driver | None = None
        self._connecting = threading.RLock()

    def read(self, name: str, /, **parameters: Any) -> list[Record]:
        self.connect()
        try:  # in one round trip; only a failure is worth a transaction that the driver retries
            with self.session(default_access_mode=neo4j.READ_ACCESS) as session:
                return list(session.run(statement(name), parameters))
        except UnavailableError:
            return self._execute(name, parameters, neo4j.RoutingControl.READ)

    def write(self, name: str, /, **parameters: Any) -> list[Record]:
        """One durable transaction. It is retried after a deadlock or a lost connection."""
        for _ in range(_DEADLOCK_RETRIES):
            try:
                return self._execute(name, parameters, neo4j.RoutingControl.WRITE)
            except UnavailableError as error:  # a large batch outlasts the driver's own retries
                if getattr(error.__cause__, "code", None) != _DEADLOCK:
                    raise
        return self._execute(name, parameters, neo4j.RoutingControl.WRITE)

    def write_repeatable(self, name: str, /, **parameters: Any) -> list[Record]:
        """`write` in one round trip, not two, for a statement that is harmless to run twice."""
        try:
            return self.write_in_batches(name, **parameters)
        except (UnavailableError, Neo4jError):
            return self.write(name, **parameters)

    def write_in_batches(self, name: str, /, **parameters: Any) -> list[Record]:
        """For a statement that commits by itself, with `CALL ... IN TRANSACTIONS`."""
        with self.session() as session:
            return list(session.run(statement(name), parameters))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Several statements that commit together when the block ends."""
        with self.session() as session, session.begin_transaction() as transaction:
            yield Transaction(transaction)

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        options |= {"database": self._database, "bookmark_manager": self._bookmarks}
        with self._translating_errors(), self.connect().session(**options) as session:
            yield session

    def state(self) -> GraphState:
        return GraphState(**self.read("store/state")[0])

    def catch_up(self) -> None:
        """Have later reads see all that any process has written, even on a cluster's readers."""
        if self.is_routed:
            self.write_repeatable(
                "store/schema"
            )  # changes nothing, and brings the writer's bookmark

    def is_reachable(self) -> bool:
        try:
            self.state()
        except UnavailableError:
            return False
        return True

    def connect(self) -> neo4j.Driver:
        with self._connecting, self._translating_errors():
            if self._driver is None:
                self._driver = self._open_driver()
                try:
                    migrate(self)
                except BaseException:
                    self.close()
                    raise
            return self._driver

    def close(self) -> None:
        with self._connecting:
            if self._driver:
                self._driver.close()
            self._driver = None

    def _execute(
        self, name: str, parameters: dict[str, Any], routing: neo4j.RoutingControl
    ) -> list[Record]:
        with self._translating_errors():
            return self.connect().execute_query(
                statement(name),
                parameters,
                routing,
                self._database,
                bookmark_manager_=self._bookmarks,
                result_transformer_=list,
            )

    def _open_driver(self) -> neo4j.Driver:
        if server := self.server:
            return neo4j.GraphDatabase.driver(
                str(server.start().bolt_uri),
                auth=(USER, server.password),
                resolver=lambda _: [neo4j.Address((HOST, server.ports.bolt))],  # may move
                **_DRIVER_OPTIONS,
            )
        credentials = (self.settings.neo4j_user, self.settings.neo4j_password)
        try:
            return neo4j.GraphDatabase.driver(
                str(self.settings.neo4j_uri), auth=credentials, **_DRIVER_OPTIONS
            )
        except (ConfigurationError, ValueError) as error:
            raise InputError(
                "LEXIGRAPH_NEO4J_URI is not an address such as neo4j://host:7687"
            ) from error

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        where = "the managed Neo4j" if self.server else "the Neo4j of LEXIGRAPH_NEO4J_URI"
        try:
            yield
        except AuthError as error:
            remedy = "" if self.server else "; check LEXIGRAPH_NEO4J_USER and _PASSWORD"
            raise UnavailableError(f"{where} refuses the password{remedy}") from error
        except DriverError as error:
            remedy = "; `lexigraph db start` starts it" if self.server else ""
            raise UnavailableError(f"cannot reach {where}{remedy}") from error
        except Neo4jError as error:
            is_ours = ".ClientError.Statement." in (error.code or "")
            if is_ours and "hints" not in (error.message or ""):  # an index is still being built
                raise
            cause = (error.message or str(error.code)).splitlines()[0]
            remedy = _RESTART if self.server and isinstance(error, DatabaseError) else ""
            raise UnavailableError(f"{where} says: {cause}{remedy}") from error
