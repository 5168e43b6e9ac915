"""One Neo4j process for each home, shared by every command and left running between them."""

import logging
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import psutil
from filelock import FileLock

from lexigraph import progress
from lexigraph.errors import UnavailableError
from lexigraph.server import configuration
from lexigraph.server.admin import run_admin
from lexigraph.server.archive import MODELS
from lexigraph.server.configuration import HOST, Ports
from lexigraph.server.java import java_command
from lexigraph.settings import Settings

USER = DATABASE = "neo4j"
_START_SECONDS = 600  # recovery after a crash can take minutes
_STOP_SECONDS = 120
_START_ATTEMPTS = 3  # another program may take a port between our choice and Neo4j's binding
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    running: bool
    pid: int | None = None
    bolt_uri: str | None = None
    browser_url: str | None = None

    @property
    def sign_in_url(self) -> str:
        """Browser, with all but the password filled in."""
        address = str(self.bolt_uri).replace("://", f"://{USER}@")
        return f"{self.browser_url}?{urlencode({'dbms': address, 'db': DATABASE})}"


class ManagedServer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._root = settings.home / "neo4j"
        self._replacement = self._root / "replacement"
        self._home_argument = f"--home-dir={self._root}"
        self._lock = FileLock(settings.folder("locks") / "server")

    @property
    def password(self) -> str:
        return self._settings.secret("neo4j-password")

    @property
    def ports(self) -> Ports:
        return configuration.configured_ports(self._root) or Ports(0, 0)

    @property
    def has_database(self) -> bool:
        return (self._root / "data" / "databases" / DATABASE).exists() or self._replacement.exists()

    def status(self) -> Status:
        process = self._process()
        if process is None:
            return Status(running=False)
        bolt, http = self.ports
        return Status(True, process.pid, f"bolt://{HOST}:{bolt}", f"http://{HOST}:{http}/browser/")

    def start(self) -> Status:
        """Start Neo4j unless it runs already, and wait until it answers."""
        with self._lock:
            process = self._process()
            if not (process and self._await_ports(process)):
                self._launch()
                log.info("Neo4j is running; `lexigraph db stop` stops it.")
            return self.status()

    def stop(self) -> bool:
        """Stop Neo4j, and say whether it was running."""
        with self._lock, suppress(psutil.NoSuchProcess):
            if process := self._process():
                process.terminate()
                if not _await_exit(process):
                    process.kill()  # committed writes are in the log, and the next start replays it
                    _await_exit(process)
                return True
        return False

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop Neo4j, with its log replayed, and keep other commands from starting it meanwhile."""
        with self._lock:
            self.start()
            self.stop()
            try:
                yield
            finally:
                self._launch()

    def build_database(self, folder: Path, arguments: Sequence[str]) -> Path:
        """Run the bulk importer in `folder`, apart from the live store. Gives its data folder."""
        configuration.configure(folder, self.ports)
        run_admin(self._settings, folder, ["database", "import", "full", DATABASE, *arguments])
        return folder / "data"

    def dump_database(self, folder: Path) -> None:
        """Write `neo4j.dump` there. The server must be `paused`."""
        run_admin(self._settings, self._root, ["database", "dump", DATABASE, f"--to-path={folder}"])

    def load_database(self, folder: Path) -> Path:
        """Load the `neo4j.dump` in `folder`, apart from the live store. Gives its data folder."""
        configuration.configure(folder, self.ports)
        run_admin(self._settings, folder, ["database", "load", DATABASE, f"--from-path={folder}"])
        return folder / "data"

    def replace_database(self, data: Path, may_discard: Callable[[], bool] | None) -> bool:
        """Restart on the database in `data`, and on its `models` if any. Says whether it did.

        It does not if `may_discard` says no, or if anyone writes between that answer and the stop.
        """
        with self._lock:
            written = self._bytes_logged()
            if may_discard and not may_discard():
                return False
            self.stop()
            if is_replaced := not may_discard or self._bytes_logged() == written:
                self._settings.folder(self._root.name)
                self._swap_in_replacement()  # an earlier one, if it was interrupted
                data.rename(self._replacement)  # from here on, any start finishes the swap
            self._launch()
            return is_replaced

    def _bytes_logged(self) -> int:
        logs = self._root.glob(f"data/transactions/{DATABASE}/neostore.transaction.db.*")
        return sum(file.stat().st_size for file in logs)

    def _launch(self) -> None:
        self._settings.folder(self._root.name)
        self._swap_in_replacement()
        java = java_command(self._settings, configuration.heap_megabytes())
        preferred = configuration.configured_ports(self._root)
        with progress.step("Starting Neo4j"):
            for _ in range(_START_ATTEMPTS):
                configuration.configure(self._root, configuration.free_ports(preferred))
                self._set_first_password()
                if self._await_ports(self._spawn(java)):
                    return
                preferred = None
        raise UnavailableError(f"Neo4j did not start; see {self._console_log}")

    def _swap_in_replacement(self) -> None:
        places = {
            Path("transactions", DATABASE): self._root / "data",
            Path("databases", DATABASE): self._root / "data",
            Path(MODELS): self._settings.home,
        }
        for part, place in places.items():
            new, old = self._replacement / part, place / part
            if new.exists():
                shutil.rmtree(old, ignore_errors=True)
                old.parent.mkdir(parents=True, exist_ok=True)
                new.rename(old)
        shutil.rmtree(self._replacement, ignore_errors=True)

    def _set_first_password(self) -> None:
        if not (self._root / "data" / "dbms" / "auth.ini").exists():
            run_admin(self._settings, self._root, ["dbms", "set-initial-password", self.password])

    @property
    def _console_log(self) -> Path:
        return self._settings.folder("logs") / "neo4j.log"

    def _spawn(self, java: list[str]) -> psutil.Process:
        arguments = [self._home_argument, f"--config-dir={self._root / 'conf'}", "--console-mode"]
        detached = 0
        if sys.platform == "win32":
            detached = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        with self._console_log.open("wb") as output:
            return psutil.Popen(
                [*java, "org.neo4j.server.CommunityEntryPoint", *arguments],
                cwd=self._root,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=detached,
            )

    def _process(self) -> psutil.Process | None:
        """Found by its command line: unlike a pid file, that is never stale or missing."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name().startswith("java") and self._home_argument in process.cmdline():
                    return process
        return None

    def _await_ports(self, process: psutil.Process) -> bool:
        """Wait until this very process listens on both ports. False if it ends first."""
        deadline = time.monotonic() + _START_SECONDS
        while _is_alive(process):
            with suppress(psutil.Error):
                sockets = process.net_connections("tcp")
                listening = {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN}
                if listening >= set(self.ports):
                    return True
            if time.monotonic() > deadline:
                raise UnavailableError(f"Neo4j is still starting; see {self._console_log}")
            time.sleep(0.1)
        return False


def _is_alive(process: psutil.Process) -> bool:
    try:
        # A JVM's main thread turns zombie while its other threads still hold the store's files.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.Error:
        return False


def _await_exit(process: psutil.Process) -> bool:
    deadline = time.monotonic() + _STOP_SECONDS
    while _is_alive(process) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not _is_alive(process)
