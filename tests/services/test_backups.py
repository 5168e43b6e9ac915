import json
import zipfile

import pytest

from lexigraph.errors import ConflictError, InputError, UnavailableError
from lexigraph.services.debates.contributions import Contribution
from tests.support import FIXTURES, relationships


def write_model(store, name, content):
    path = store.settings.folder("models") / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)


def models(store):
    folder = store.settings.home / "models"
    return {p.name: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_backup_comes_back_whole_and_replaces_nothing_unasked(empty, new_home, command, tmp_path):
    empty.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt")
    empty.debates.put("cours", "fr", "lexical")
    empty.debates.post("cours", Contribution("Le chat dort", "1"))
    write_model(empty, "kept/weights", b"trained")
    file = tmp_path / "sauvegarde é.zip"
    try:
        assert command(empty, "db", "backup", file).returncode == 0
    finally:
        (empty.settings.home / "models/kept/weights").unlink()
    assert [path.name for path in tmp_path.glob("sauvegarde*")] == [file.name]
    assert file.stat().st_mode & 0o077 == 0
    assert empty.server.password.encode() not in file.read_bytes()
    assert "--replace" in command(empty, "db", "backup", file).stderr

    assert command(new_home, "db", "restore", file).returncode == 0
    assert relationships(new_home) == relationships(empty)
    assert models(new_home) == {"weights": b"trained"}

    new_home.debates.post("cours", Contribution("Un chat ronronne", "2"))
    write_model(new_home, "later", b"")
    refused = command(new_home, "db", "restore", file)
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert len(new_home.debates.search("cours", "chat")) == 2

    assert command(new_home, "db", "restore", file, "--replace").returncode == 0
    assert [near.id for near in new_home.debates.search("cours", "chat")] == ["1"]  # not cached
    assert models(new_home) == {"weights": b"trained"}


@pytest.fixture
def saved_models(external, tmp_path):
    write_model(external, "weights", b"trained" * 100)
    with pytest.raises(InputError, match="--models-only"):
        external.backups.save(tmp_path / "all.zip")
    external.backups.save(tmp_path / "models.zip", models_only=True)
    return tmp_path / "models.zip"


def test_with_ones_own_neo4j_the_models_are_saved_alone(external, saved_models):
    write_model(external, "weights", b"changed")
    with pytest.raises(ConflictError):
        external.backups.restore(saved_models)
    external.backups.restore(saved_models, replace=True)
    assert models(external) == {"weights": b"trained" * 100}


@pytest.mark.parametrize(
    "spoil",
    [lambda whole: whole[:-30], lambda whole: whole.replace(b"trained", b"drained"), lambda _: b""],
    ids=["cut", "altered", "empty"],
)
def test_a_damaged_backup_changes_nothing(external, saved_models, spoil):
    saved_models.write_bytes(spoil(saved_models.read_bytes()))
    with pytest.raises(InputError, match="not a whole backup"):
        external.backups.restore(saved_models, replace=True)
    assert models(external) == {"weights": b"trained" * 100}


def test_a_backup_of_a_later_format_is_refused(new_home, tmp_path):
    manifest = {"made_at": "", "lexigraph": "9", "schema_version": 99, "has_graph": False}
    with zipfile.ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.writestr("lexigraph-backup.json", json.dumps(manifest))
    with pytest.raises(UnavailableError, match="upgrade"):
        new_home.backups.restore(tmp_path / "later.zip")
