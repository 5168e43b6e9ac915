"""Trained weights and remembered questions: the home's if it has any, or else the shipped ones."""

import gzip
import json
import threading
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexigraph.errors import InputError
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.network import Network
from lexigraph.services.quizzes.ranking.views import Floats
from lexigraph.services.quizzes.suggesting.precedents import Precedents
from lexigraph.services.saving import save_whole

SHIPPED = Path(__file__).with_name("weights")
_PRECEDENTS = "questions.json.gz"
_FORMAT = 1  # raised whenever a feature is added, removed or changed
_DAMAGE = (
    SafetensorError,
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    gzip.BadGzipFile,
    zlib.error,
)
Value = TypeVar("Value")
Tensors = Mapping[str, Floats]


class Stages(NamedTuple):
    first: Network
    second: Network


class Weights(NamedTuple):
    """Those of `best` or of `lexical`."""

    ranking: Stages
    suggesting: Stages
    projection: Floats | None

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> Self:
        ranking, suggesting = (
            Stages(*(Network.from_tensors(tensors, f"{task}.{stage}") for stage in Stages._fields))
            for task in ("ranking", "suggesting")
        )
        return cls(ranking, suggesting, tensors.get("projection"))

    def tensors(self) -> Tensors:
        found = {} if self.projection is None else {"projection": self.projection}
        for task, stages in (("ranking", self.ranking), ("suggesting", self.suggesting)):
            for stage, network in stages._asdict().items():
                found |= network.tensors(f"{task}.{stage}")
        return found


class Models:
    """Each use looks at the file's stamp, so a training by another process takes effect."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "models" / "quizzes"
        self._loaded: dict[Path, tuple[object, Any]] = {}
        self._loading = threading.Lock()

    def weights(
        self, method: str, parse: Callable[[Tensors], Value], shipped: bool = False
    ) -> Value:
        def read(content: bytes) -> Value:
            tensors = {name: value.astype(np.float32) for name, value in load(content).items()}
            if tensors.pop("format") != _FORMAT:
                raise ValueError("another format")
            return parse(tensors)

        name = f"{method}.safetensors"
        own = None if shipped else self._read(self.folder / name, read)
        found = own or self._read(SHIPPED / name, read)
        if found is None:
            raise InputError(f"{SHIPPED / name} is missing; install Lexigraph again")
        return found

    def precedents(self) -> Precedents | None:
        """The questions of the last training."""
        return self._read(self.folder / _PRECEDENTS, _parse_precedents)

    def remember(self, questions: Sequence[Question]) -> None:
        rows = [[each.stem, each.answer, each.distractors] for each in questions]
        save_whole(self.folder / _PRECEDENTS, gzip.compress(json.dumps(rows).encode(), 4, mtime=0))

    def forget(self) -> bool:
        """Whether there was anything to forget."""
        files = [*self.folder.glob("*.safetensors"), *self.folder.glob(_PRECEDENTS)]
        for file in files:
            file.unlink(missing_ok=True)
        return bool(files)

    def _read(self, path: Path, parse: Callable[[bytes], Value]) -> Value | None:
        with self._loading:
            try:
                status = path.stat()
                stamp = status.st_ino, status.st_mtime_ns, status.st_size
                if path not in self._loaded or self._loaded[path][0] != stamp:
                    self._loaded[path] = stamp, parse(path.read_bytes())
            except FileNotFoundError:
                self._loaded.pop(path, None)
                return None
            except _DAMAGE as error:
                raise InputError(
                    f"{path} is damaged, or was made by another version of Lexigraph; "
                    "run `lexigraph quiz train` again, or `lexigraph quiz train --reset`"
                ) from error
            value: Value = self._loaded[path][1]
            return value


def save_weights(folder: Path, method: str, tensors: Tensors) -> None:
    halved = {name: np.ascontiguousarray(value, np.float16) for name, value in tensors.items()}
    save_whole(
        folder / f"{method}.safetensors", save(halved | {"format": np.array([_FORMAT], np.float16)})
    )


def _parse_precedents(content: bytes) -> Precedents:
    rows = json.loads(gzip.decompress(content))
    return Precedents(Question(stem, answer, tuple(others)) for stem, answer, others in rows)
