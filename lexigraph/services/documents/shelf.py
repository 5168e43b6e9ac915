"""A collection's files in the home: its model and its index. Both can be made again from Neo4j."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from filelock import FileLock, Timeout

from lexigraph.errors import ConflictError, UnavailableError
from lexigraph.services.documents.index.search import Index
from lexigraph.services.documents.index.segment import Segment
from lexigraph.services.documents.model import files
from lexigraph.services.documents.model.model import Model
from lexigraph.services.documents.store import State, new_stamp
from lexigraph.settings import Settings

_SECONDS_TO_WAIT = 30
_KEPT_OPEN = 8


class MissingFilesError(UnavailableError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"this home lacks the model or the index of the collection {name!r}; "
            "`lexigraph collection rebuild` makes them again from its documents"
        )


class Shelf:
    """Files are named by random stamps and never changed, so what is kept open is never stale."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._model = lru_cache(_KEPT_OPEN)(files.load)
        self._index = lru_cache(_KEPT_OPEN)(_load_index)

    @contextmanager
    def changing(self, name: str) -> Iterator[None]:
        """One writer at a time, across processes. Readers never wait."""
        lock = FileLock(self._settings.folder("locks") / f"collection-{_digest(name)}")
        try:
            held = lock.acquire(_SECONDS_TO_WAIT)
        except Timeout:
            raise ConflictError(f"the collection {name!r} is being changed; try later") from None
        with held:
            yield

    def model(self, state: State) -> Model:
        try:
            return self._model(self._folder(state.name) / state.build / "model")
        except UnavailableError as error:
            raise MissingFilesError(state.name) from error

    def index(self, state: State) -> Index:
        folder = self._folder(state.name) / state.build / "index"
        try:
            return self._index(folder, state.segments, state.removed)
        except (OSError, EOFError, ValueError, KeyError) as error:
            raise MissingFilesError(state.name) from error

    def save_model(self, name: str, build: str, model: Model) -> Model:
        return files.save(model, self._folder(name) / build / "model")

    def save_segment(self, name: str, build: str, segment: Segment) -> str:
        stamp = new_stamp()
        segment.save(self._folder(name) / build / "index" / stamp)
        return stamp

    def sweep(self, name: str, state: State | None) -> None:
        """Delete the files that the collection, if there still is one, does not use."""
        folder = self._folder(name)
        unused = [folder]
        if state:
            unused = [path for path in folder.glob("*") if path.name != state.build]
            segments = (folder / state.build / "index").glob("*")
            unused += [path for path in segments if path.name not in state.segments]
        for path in unused:
            shutil.rmtree(path, ignore_errors=True)  # Windows keeps a mapped file until next time

    def _folder(self, name: str) -> Path:
        return self._settings.folder("models") / "collections" / _digest(name)


def _load_index(folder: Path, segments: tuple[str, ...], removed: tuple[int, ...]) -> Index:
    return Index([Segment.load(folder / stamp) for stamp in segments], removed)


def _digest(name: str) -> str:
    return hashlib.blake2b(name.encode(), digest_size=8).hexdigest()
