"""Sources and the life of their imports.

All that an import writes carries its id, and readers use only the ids that a Source names as its
own. So an import takes effect, or a source goes, in one small transaction; what is no longer named
is swept afterwards, by this command or by the next.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from filelock import FileLock

from lexigraph import progress
from lexigraph.errors import InputError, NotFoundError, UnavailableError
from lexigraph.queries.graph import Graph

_SWEEP_BATCH = 5_000


@dataclass(frozen=True)
class Source:
    name: str
    format: str
    state: Literal["ready", "unfinished"]  # of its last import
    in_use: bool  # an earlier import stays in use while a later one is unfinished
    version: str | None
    licence: str | None
    credit: str | None
    languages: list[str]
    nodes: int
    relations: int
    rejected: int
    imported_at: str | None


class PendingImport(NamedTuple):
    source: str
    import_id: int


class Sources:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.lock = FileLock(graph.settings.folder("locks") / "sources")

    def list(self) -> list[Source]:
        return [Source(**row) for row in self._graph.read("sources/list")]

    def remove(self, name: str) -> None:
        """Remove what the source brought, and nothing else."""
        with self.lock:
            was_there = self._graph.write("sources/remove", source=name)
            self.sweep()
        if not was_there:
            raise NotFoundError(f"no source is named {name!r}; see `lexigraph sources list`")

    def begin(self, name: str, format: str) -> PendingImport:
        started = self._graph.write("sources/begin", source=name, format=format)
        if not started:
            raise InputError(f"the source {name!r} is of another format; choose another --source")
        return PendingImport(name, started[0]["import_id"])

    def activate(self, pending: PendingImport, facts: dict[str, Any]) -> None:
        if not self._graph.write("sources/activate", facts=facts, **pending._asdict()):
            raise UnavailableError(f"another command imported or removed {pending.source!r}")

    def sweep(self) -> None:
        for import_id, total in self._graph.read("sources/retired"):
            with progress.step("Removing what is no longer used", total) as advance:
                while ids := self._next_to_sweep(import_id):
                    self._graph.write_in_batches(
                        "sources/sweep_relationships", import_id=import_id, ids=ids
                    )
                    self._graph.write("sources/sweep_nodes", import_id=import_id, ids=ids)
                    advance(len(ids))
            self._graph.write_in_batches("sources/sweep_attachments", import_id=import_id)
            self._graph.write("geobase/sweep", import_id=import_id)
            self._graph.write("sources/swept", import_id=import_id)

    def _next_to_sweep(self, import_id: int) -> Any:
        return self._graph.read("sources/to_sweep", import_id=import_id, limit=_SWEEP_BATCH)[0][0]
