"""Writing a bank, a report or a model to disk."""

import os
import tempfile
from pathlib import Path

from lexigraph.errors import InputError


def write_whole(path: Path, content: bytes) -> None:
    """Written aside, then renamed: a full disk leaves the earlier file as it was."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lexigraph-") as folder:
            written = Path(folder) / "new"
            with written.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                written.chmod(target.stat().st_mode)
            written.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from error
