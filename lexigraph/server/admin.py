"""Neo4j's admin tool."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lexigraph.errors import UnavailableError
from lexigraph.server.configuration import heap_megabytes
from lexigraph.server.java import java_command
from lexigraph.settings import Settings, write_privately


def run_admin(settings: Settings, root: Path, arguments: Sequence[str]) -> None:
    """Run the tool on the Neo4j home at `root`."""
    environment = os.environ | {"NEO4J_HOME": str(root), "NEO4J_CONF": str(root / "conf")}
    command = [*java_command(settings, heap_megabytes()), "org.neo4j.cli.AdminTool"]
    with tempfile.TemporaryDirectory(dir=root) as folder:
        # In a file, because other users can read a command line and it may hold the password.
        listing = Path(folder) / "arguments"
        escaped = (argument.replace("\\", "\\\\").replace('"', '\\"') for argument in arguments)
        write_privately(listing, "\n".join(f'"{argument}"' for argument in escaped))
        done = subprocess.run(
            [*command, f"@{listing}"],
            cwd=root,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    if done.returncode:
        log = settings.folder("logs") / "admin.log"
        log.write_bytes(done.stdout + done.stderr)
        raise UnavailableError(f"Neo4j's `{' '.join(arguments[:2])}` failed; see {log}")
