"""Where Lexigraph keeps its files and which Neo4j it uses, from the environment."""

import os
import secrets
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs


@dataclass(frozen=True)
class Settings:
    home: Path
    cache: Path
    token: str | None = field(default=None, repr=False)
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: str = field(default="", repr=False)
    neo4j_database: str | None = None
    maven_mirror: str | None = None
    jeuxdemots_mirror: str | None = None
    omw_mirror: str | None = None
    public_url: str | None = None

    @classmethod
    def from_environment(cls, home: Path | str | None = None) -> Self:
        home = home or variable("HOME") or platformdirs.user_data_path("lexigraph", False)
        cache = variable("CACHE") or platformdirs.user_cache_path("lexigraph", False)
        return cls(
            home=Path(home).expanduser().resolve(),
            cache=Path(cache).expanduser().resolve(),
            token=secret_variable("TOKEN"),
            neo4j_uri=variable("NEO4J_URI"),
            neo4j_user=variable("NEO4J_USER") or "neo4j",
            neo4j_password=secret_variable("NEO4J_PASSWORD") or "",
            neo4j_database=variable("NEO4J_DATABASE"),
            maven_mirror=variable("MAVEN_MIRROR"),
            jeuxdemots_mirror=variable("JEUXDEMOTS_MIRROR"),
            omw_mirror=variable("OMW_MIRROR"),
            public_url=variable("PUBLIC_URL"),
        )

    def folder(self, name: str) -> Path:
        """A folder of the home that only its owner can enter, made on first use."""
        path = self.home / name
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    def secret(self, name: str) -> str:
        """A random secret, made once and kept in the home."""
        from filelock import FileLock

        path = self.folder("secrets") / name
        with FileLock(self.folder("locks") / "secrets"):
            if not path.exists():
                write_privately(path, secrets.token_hex(24))
        return path.read_text(encoding="utf-8").strip()

    def api_token(self) -> str:
        return self.token or self.secret("token")


def variable(name: str) -> str | None:
    """The value of LEXIGRAPH_<name>. An empty value counts as none."""
    return os.environ.get(f"LEXIGRAPH_{name}") or None


def secret_variable(name: str) -> str | None:
    """That, or what is in the file that LEXIGRAPH_<name>_FILE names, as containers give secrets."""
    file = variable(f"{name}_FILE")
    return variable(name) or (Path(file).read_text(encoding="utf-8").strip() if file else None)


def write_privately(path: Path, text: str) -> None:
    """Replace a file in one step, readable by its owner alone."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)
