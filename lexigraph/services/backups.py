"""Saves the graph and the trained models as one file, and brings them back."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from lexigraph import progress
from lexigraph.errors import ConflictError, InputError, UnavailableError
from lexigraph.importers.sources import Sources
from lexigraph.queries.graph import Graph
from lexigraph.queries.migrations import SCHEMA_VERSION, check_version
from lexigraph.server import archive
from lexigraph.server.archive import Manifest
from lexigraph.server.managed import ManagedServer


@dataclass(frozen=True)
class Backup:
    path: str
    bytes: int
    made_at: str
    has_graph: bool


class Backups:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._settings = graph, graph.settings
        self._imports = Sources(graph).lock  # stopping Neo4j would break a running import

    def save(self, path: Path | str, *, replace: bool = False, models_only: bool = False) -> Backup:
        """Neo4j is stopped while its files are copied. The file appears only once it is whole."""
        path = Path(path)
        server = None if models_only else self._server("back it up")
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path}: name a file in a folder that exists")
        if path.exists() and not replace:
            raise ConflictError(f"{path} exists; name another file, or give --replace")
        made_at = datetime.now(UTC).isoformat(timespec="seconds")
        manifest = Manifest(
            made_at, version("lexigraph"), SCHEMA_VERSION, has_graph=not models_only
        )
        with TemporaryDirectory(prefix=f"{path.name}.unfinished-", dir=path.parent) as folder:
            unfinished = Path(folder) / "backup"
            unfinished.touch(0o600)
            with unfinished.open("wb") as file:
                with ZipFile(file, "w", strict_timestamps=False) as packed:
                    archive.add_manifest(packed, manifest)
                    self._pack(packed, server, Path(folder).resolve())
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        return _described(path, manifest)

    def restore(self, path: Path | str, *, replace: bool | Callable[[], bool] = False) -> Backup:
        """Nothing changes until the whole file is read. A home that holds data needs `replace`.

        As a function, `replace` is asked only if there is something to lose.
        """
        with self._imports:
            folder = self._settings.folder("restoring")
            shutil.rmtree(folder)  # what an interrupted run left
            folder.mkdir(0o700)
            try:
                with progress.step("Reading the backup"):
                    manifest = archive.unpack(Path(path), folder)
                check_version(manifest.schema_version, "backup")
                restore = self._restore_all if manifest.has_graph else self._restore_models
                restore(folder, replace if callable(replace) else lambda: replace)
            finally:
                shutil.rmtree(folder, ignore_errors=True)
        return _described(Path(path), manifest)

    def _pack(self, packed: ZipFile, server: ManagedServer | None, folder: Path) -> None:
        models = self._settings.folder(archive.MODELS)
        if server is None:
            return archive.add_models(packed, models)
        self._graph.connect()
        with self._imports, server.paused(), progress.step("Copying the graph and the models"):
            server.dump_database(folder)
            archive.add_models(packed, models)
        return packed.write(folder / archive.DUMP, archive.DUMP)

    def _restore_all(self, folder: Path, may_replace: Callable[[], bool]) -> None:
        server = self._server("load the `neo4j.dump` that this zip file holds")
        is_in_use = not self._is_unused(server)
        if is_in_use and not may_replace():
            raise self._in_use("data")
        with progress.step("Loading the graph"):
            data = server.load_database(folder)
        (folder / archive.MODELS).rename(data / archive.MODELS)
        if not server.replace_database(
            data, None if is_in_use else lambda: self._is_unused(server)
        ):
            raise self._in_use("data")
        self._graph.close()
        self._graph.write("store/new_version")  # migrates it; running servers drop their caches

    def _restore_models(self, folder: Path, may_replace: Callable[[], bool]) -> None:
        if self._has_models() and not may_replace():
            raise self._in_use("trained models")
        models = self._settings.folder(archive.MODELS)
        models.rename(folder / "replaced")
        (folder / archive.MODELS).rename(models)

    def _is_unused(self, server: ManagedServer) -> bool:
        """A store that cannot be opened may hold anything, and is the very one to be restored."""
        if self._has_models():
            return False
        try:
            return not server.has_database or bool(self._graph.read("store/is_empty")[0]["empty"])
        except UnavailableError:
            return False

    def _has_models(self) -> bool:
        return any(path.is_file() for path in self._settings.folder(archive.MODELS).rglob("*"))

    def _in_use(self, what: str) -> ConflictError:
        return ConflictError(
            f"{self._settings.home} holds {what}; give --replace to discard that, or restore "
            "into another LEXIGRAPH_HOME"
        )

    def _server(self, job: str) -> ManagedServer:
        if self._graph.server is None:
            raise InputError(
                f"LEXIGRAPH_NEO4J_URI is set: use that Neo4j's own tools to {job}; "
                "`db backup --models-only` saves the rest"
            )
        return self._graph.server


def _described(path: Path, manifest: Manifest) -> Backup:
    return Backup(str(path), path.stat().st_size, manifest.made_at, manifest.has_graph)
