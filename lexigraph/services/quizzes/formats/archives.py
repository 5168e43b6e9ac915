"""Zip archives held in memory: QTI packages and Excel workbooks."""

import copy
import io
import zipfile
import zlib
from collections.abc import Mapping

from lexigraph import limits
from lexigraph.errors import InputError

MAGIC = b"PK\x03\x04"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Archive:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE as error:
            raise InputError(f"{path}: truncated or damaged ({error})") from error
        size = sum(member.file_size for member in self._zip.infolist())
        limits.BANK_FILE.check(size, f"{path}, unpacked,")
        self.names = list(dict.fromkeys(self._zip.namelist()))

    def read(self, name: str) -> bytes:
        try:
            return self._zip.read(name)
        except (*_DAMAGE, KeyError, RuntimeError) as error:
            cause = "damaged, or protected by a password"
            raise InputError(f"{self.path}: {name} is {cause}") from error

    def with_members(self, changed: Mapping[str, bytes]) -> bytes:
        """The same members in the same order, with the same dates."""
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w") as archive:
            archive.comment = self._zip.comment
            for name in self.names:
                member = copy.copy(self._zip.getinfo(name))
                archive.writestr(member, changed.get(name) or self.read(name))
        return written.getvalue()
