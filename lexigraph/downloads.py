"""Downloads into the cache: resumable, checked, and never visible half-written."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from lexigraph import progress
from lexigraph.errors import UnavailableError
from lexigraph.settings import Settings

if TYPE_CHECKING:
    import requests

_TIMEOUT_SECONDS = 120
_thread = threading.local()


@dataclass(frozen=True)
class Artifact:
    """A jar in a Maven repository, pinned by its checksum."""

    coordinates: str  # group:artifact:version[:classifier]
    sha256: str

    @property
    def file_name(self) -> str:
        return "-".join(self.coordinates.split(":")[1:]) + ".jar"

    @property
    def repository_path(self) -> str:
        group, artifact, version = self.coordinates.split(":")[:3]
        return "/".join([*group.split("."), artifact, version, self.file_name])

    def is_in(self, folder: Path) -> bool:
        path = folder / self.file_name
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def locked(folder: Path) -> FileLock:
    """Makes a folder of the cache, and keeps other commands from downloading into it meanwhile."""
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / ".lock")


def fetch_artifacts(artifacts: list[Artifact], folder: Path, settings: Settings, what: str) -> None:
    """Make sure that the folder holds each artifact, whole. Damaged ones are fetched again."""
    with locked(folder):
        missing = [artifact for artifact in artifacts if not artifact.is_in(folder)]
        if not missing:
            return
        from jgo.constants import MAVEN_CENTRAL_URL

        repository = (settings.maven_mirror or MAVEN_CENTRAL_URL).rstrip("/")
        with (
            progress.step(f"Downloading {what}", len(missing)) as advance,
            ThreadPoolExecutor(8) as pool,
        ):
            for _ in pool.map(lambda artifact: _fetch(artifact, repository, folder), missing):
                advance(1)


def _fetch(artifact: Artifact, repository: str, folder: Path) -> None:
    path = folder / artifact.file_name
    download(f"{repository}/{artifact.repository_path}", path, "LEXIGRAPH_MAVEN_MIRROR")
    if not artifact.is_in(folder):
        path.unlink()
        raise UnavailableError(f"{path.name} arrived with a wrong checksum; run the command again")


def download(
    url: str, path: Path, mirror: str, advance: progress.Advance | None = None, what: str = ""
) -> None:
    """Save an address as a file, going on from where an interrupted download stopped.

    `mirror` is the setting that the error message recommends.
    """
    import requests

    partial = path.with_name(f"{path.name}.part")
    done = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    try:
        with _session().get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
            if done and reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                partial.unlink()
                return download(url, path, mirror, advance, what)
            reply.raise_for_status()
            resumed = reply.status_code == HTTPStatus.PARTIAL_CONTENT
            advance = advance or (lambda amount: None)
            advance(done if resumed else 0)
            with partial.open("ab" if resumed else "wb") as file:
                for chunk in reply.iter_content(1 << 16):
                    advance(file.write(chunk))
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", None)
        cause = f"HTTP {status}" if status else type(error).__name__
        raise UnavailableError(
            f"cannot download {what or path.name} ({cause}); check the network, or set {mirror}"
        ) from error
    partial.replace(path)
    return None


def size(url: str) -> int | None:
    """How many bytes an address holds, if its server says."""
    import requests

    headers = {"Accept-Encoding": "identity"}
    try:
        reply = _session().head(url, headers=headers, allow_redirects=True, timeout=10)
        return int(reply.headers["Content-Length"]) if reply.ok else None
    except (requests.RequestException, KeyError, ValueError):
        return None


def in_words(size: int | None) -> str:
    if not size:
        return "size unknown" if size is None else "already downloaded"
    return f"{max(1, round(size / 1e6)):,} MB"


def _session() -> "requests.Session":
    """One session a thread, so that hundreds of small files share a few connections."""
    import requests

    if not hasattr(_thread, "session"):
        _thread.session = requests.Session()
        for scheme in ("http://", "https://"):
            _thread.session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=2))
    session: requests.Session = _thread.session
    return session
