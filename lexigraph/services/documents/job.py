"""What is known of one background build. Light to import, so that its process starts at once."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from lexigraph.settings import write_privately

STATE, REQUEST, LOCK = "state.json", "request.json", "lock"  # in its folder


@dataclass(frozen=True)
class Job:
    id: str
    collection: str
    started_at: str
    state: Literal["running", "done", "failed"] = "running"
    step: str | None = None
    progress: float | None = None  # of that step, from 0 to 1
    error: str | None = None
    result: dict[str, Any] | None = None  # the collection, and what was skipped

    @classmethod
    def read(cls, folder: Path) -> "Job":
        return cls(**json.loads((folder / STATE).read_bytes()))

    def write(self, folder: Path) -> None:
        write_privately(folder / STATE, json.dumps(asdict(self)))

    def end(
        self, folder: Path, error: str | None = None, result: dict[str, Any] | None = None
    ) -> "Job":
        ended = replace(
            self,
            state="failed" if error else "done",
            step=None,
            progress=None,
            error=error,
            result=result,
        )
        (folder / REQUEST).unlink(missing_ok=True)
        ended.write(folder)
        return ended
