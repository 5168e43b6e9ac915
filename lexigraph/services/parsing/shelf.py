"""A parser's files in the home: one folder for each training, named by a random stamp.

The graph says which stamp is in use, so a parser is replaced in one transaction.
"""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from lexigraph.services.parsing.names import Name
from lexigraph.services.parsing.programs import Notation, Tree
from lexigraph.settings import Settings

_WORDING = "wording.json"


class Shelf:
    def __init__(self, settings: Settings, parser: str) -> None:
        key = hashlib.sha256(parser.encode()).hexdigest()[:24]
        self._root = settings.folder("models") / "parsers" / key
        self.lock = FileLock(settings.folder("locks") / f"parser-{key}")

    def folder(self, stamp: str) -> Path:
        """In hexadecimal again: the stamp is read from the graph, and must name no other path."""
        return self._root / stamp.encode().hex()[:64]

    def keep_only(self, stamp: str | None) -> None:
        if stamp is None:
            shutil.rmtree(self._root, ignore_errors=True)
            return
        for folder in self._root.glob("*"):
            if folder != self.folder(stamp):
                shutil.rmtree(folder, ignore_errors=True)


def write_wording(folder: Path, notation: Notation, names: Sequence[Name]) -> None:
    listed = [[name.phrase, name.constant.predicate, *name.constant.values] for name in names]
    text = json.dumps({"notation": asdict(notation), "names": listed})
    (folder / _WORDING).write_text(text, encoding="utf-8")


def read_wording(folder: Path) -> tuple[Notation, list[Name]]:
    saved = json.loads((folder / _WORDING).read_text(encoding="utf-8"))
    names = [
        Name(phrase, Tree(kind, values=(*values,))) for phrase, kind, *values in saved["names"]
    ]
    return Notation(**saved["notation"]), names
