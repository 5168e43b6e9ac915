"""Writes the files that users name: reports, exports, banks and weights."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from lexigraph.errors import InputError


def check_target(path: Path, what: str) -> None:
    """Refuse at once what would fail after the work is done."""
    if path.is_dir() or not path.parent.is_dir():
        cause = "this is a folder" if path.is_dir() else "no such folder"
        raise InputError(f"{path}: {cause}; give the {what} another name")


def save_whole(path: Path, content: bytes) -> None:
    """Written apart, then renamed: a full disk leaves the earlier file as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(content)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".lexigraph-") as folder:
            with (written := Path(folder) / "new").open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, written)
            written.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from error
