import errno
import os

import pytest

from lexigraph.errors import InputError
from lexigraph.services.saving import save_whole


def test_a_file_is_replaced_whole_or_not_at_all_and_stays_private(tmp_path, monkeypatch):
    def fill_the_disk(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "themes.csv"
    path.touch(0o600)
    save_whole(path, b"first")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(InputError, match="No space"):
        save_whole(path, b"half")
    assert (path.read_bytes(), path.stat().st_mode & 0o077) == (b"first", 0)
    assert list(tmp_path.iterdir()) == [path]
