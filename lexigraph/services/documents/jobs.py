"""Builds in the background. Each runs in a process of its own, which holds a lock while it lives.

A job is a folder of the home, so any API worker can report on it, even with Neo4j away. One that
has not ended and whose lock is free has died.
"""

import json
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lexigraph.errors import ConflictError, NotFoundError
from lexigraph.services.documents.job import LOCK, REQUEST, STATE, Job
from lexigraph.services.documents.records import Batch, Document, check_name
from lexigraph.services.documents.service import Collections, Training
from lexigraph.services.documents.store import new_stamp
from lexigraph.settings import Settings, write_privately

_WORKER = f"{__package__}.worker"
_KEPT = 100  # jobs that have ended


class Jobs:
    def __init__(self, collections: Collections, settings: Settings) -> None:
        self._collections, self._settings = collections, settings

    def start(self, name: str, documents: Sequence[Document] | None, training: Training) -> Job:
        """Build from these documents or, with None, from the stored ones."""
        check_name(name)
        training.over()  # what can be refused at once is
        if documents is None:
            self._collections.get(name)
        else:
            Batch.of(documents).require_documents()
            self._collections.all()  # Neo4j is there
        request = {
            "documents": None if documents is None else list(map(asdict, documents)),
            "training": asdict(training),
        }
        with self._turn():
            jobs = self._all()
            if any(job.collection == name and job.state == "running" for job in jobs):
                raise ConflictError(f"the collection {name!r} is being built; wait for that job")
            for job in [job for job in jobs if job.state != "running"][_KEPT:]:
                shutil.rmtree(self._root / job.id, ignore_errors=True)
            job = Job(new_stamp(), name, datetime.now(UTC).isoformat())
            self._launch(job, request)
        return self.get(name, job.id)

    def get(self, name: str, id: str) -> Job:
        with self._turn():
            is_there = re.fullmatch(r"[0-9a-f]{16}", id) and (self._root / id / STATE).exists()
            job = _settled(self._root / id) if is_there else None
        if job is None or job.collection != name:
            raise NotFoundError(f"no job {id[:40]!r} for the collection {name[:80]!r}")
        return job

    def all(self, name: str) -> list[Job]:
        """Latest first."""
        with self._turn():
            return [job for job in self._all() if job.collection == name]

    @property
    def _root(self) -> Path:
        return self._settings.folder("jobs")

    def _turn(self) -> FileLock:
        """Or one caller that tries a job's lock would pass for its worker with another."""
        return FileLock(self._settings.folder("locks") / "jobs")

    def _all(self) -> list[Job]:
        jobs = [_settled(state.parent) for state in self._root.glob(f"*/{STATE}")]
        return sorted(jobs, key=lambda job: job.started_at, reverse=True)

    def _launch(self, job: Job, request: dict[str, Any]) -> None:
        folder = self._root / job.id
        folder.mkdir()
        job.write(folder)
        write_privately(folder / REQUEST, json.dumps(request))
        command = [sys.executable, "-P", "-m", _WORKER, str(folder)]
        worker: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        with worker.stdin, worker.stdout:
            worker.stdout.readline()  # it holds its lock
            worker.stdin.write(json.dumps(asdict(self._settings), default=str).encode())
        threading.Thread(target=worker.wait, daemon=True).start()


def _settled(folder: Path) -> Job:
    job = Job.read(folder)
    if job.state != "running":
        return job
    try:
        with FileLock(folder / LOCK, timeout=0):
            job = Job.read(folder)  # it may have ended just now
            cause = "the process that was building the collection was stopped"
            return job.end(folder, cause) if job.state == "running" else job
    except Timeout:
        return job
