"""The file of a backup: a zip with a manifest, Neo4j's own dump, and the trained models."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lexigraph.errors import InputError

DUMP = "neo4j.dump"
MODELS = "models"
_MANIFEST = "lexigraph-backup.json"
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class Manifest:
    made_at: str
    lexigraph: str
    schema_version: int
    has_graph: bool


def add_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=2))


def add_models(archive: ZipFile, folder: Path) -> None:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            archive.write(path, Path(MODELS) / path.relative_to(folder))


def unpack(path: Path, folder: Path) -> Manifest:
    """Into an empty folder, which then has `models` even if the backup has none."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    try:
        with ZipFile(path) as archive:
            fields = json.loads(archive.read(_MANIFEST))
            manifest = Manifest(*(fields[name] for name in Manifest.__dataclass_fields__))
            models = [name for name in archive.namelist() if name.startswith(f"{MODELS}/")]
            archive.extractall(folder, [DUMP, *models] if manifest.has_graph else models)
    except _DAMAGE as error:
        raise InputError(f"{path}: this is not a whole backup of Lexigraph") from error
    (folder / MODELS).mkdir(mode=0o700, exist_ok=True)
    return manifest
