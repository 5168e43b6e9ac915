"""The process of one background build. Its settings hold secrets, so they come by a pipe."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from lexigraph import progress
from lexigraph.errors import LexigraphError
from lexigraph.services.documents.job import LOCK, REQUEST, Job
from lexigraph.tuning import tune_process

_SECONDS_BETWEEN_REPORTS = 0.5


def main(folder: Path) -> None:
    with FileLock(folder / LOCK):
        print(flush=True)
        job = Job.read(folder)
        progress.show_with(_Reporter(job, folder).step)
        try:
            job.end(folder, result=_build(job.collection, folder))
        except (LexigraphError, OSError) as error:
            job.end(folder, str(error))
        except MemoryError:
            job.end(folder, "the machine ran out of memory")
        except KeyboardInterrupt:
            job.end(folder, "the build was interrupted")


def _build(name: str, folder: Path) -> dict[str, Any]:
    given = json.load(sys.stdin)  # before the slow imports, which the server need not wait for
    from lexigraph.queries.graph import Graph
    from lexigraph.services.documents.records import Document
    from lexigraph.services.documents.service import Collections, Training
    from lexigraph.settings import Settings

    settings = Settings(**given | {path: Path(given[path]) for path in ("home", "cache")})
    request = json.loads((folder / REQUEST).read_bytes())
    training = Training(**request["training"])
    with closing(Graph(settings)) as graph:
        if request["documents"] is None:
            return asdict(Collections(graph).rebuild(name, training))
        documents = [Document(**fields) for fields in request["documents"]]
        return asdict(Collections(graph).build(name, documents, training))


class _Reporter:
    """Writes down the outermost step."""

    def __init__(self, job: Job, folder: Path) -> None:
        self._job, self._folder = job, folder
        self._is_busy = False

    @contextmanager
    def step(self, description: str, total: float | None) -> Iterator[progress.Advance]:
        if self._is_busy:
            yield lambda amount: None
            return
        done, reported = 0.0, -_SECONDS_BETWEEN_REPORTS

        def advance(amount: float) -> None:
            nonlocal done, reported
            done += amount
            if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                share = round(min(done / total, 1), 3) if total else None
                replace(self._job, step=description, progress=share).write(self._folder)

        self._is_busy = True
        try:
            advance(0)
            yield advance
        finally:
            self._is_busy = False


if __name__ == "__main__":
    tune_process()
    main(Path(sys.argv[1]))
