"""atheris on each parser that we wrote, and schemathesis on the whole OpenAPI schema.

What they find is left in `.work/fuzzing`. BENCHMARK_PART is `readers` or `routes` for one half.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import DATA, WORK, Bench, Figure
from benchmarks.furniture import GEOQUERY, NAME, furnished, lines
from tests.support import FIXTURES

_FOLDER = WORK / "fuzzing"
_SECONDS_A_READER = 30
_LONGEST = 3000


def run(bench: Bench) -> Iterator[Figure]:
    tools, part = _FOLDER / "tools", os.environ.get("BENCHMARK_PART")
    if not tools.exists():  # apart, as schemathesis would add its plug-in to every run of pytest
        install = ["pip", "install", "-q", "--target", tools, "atheris", "schemathesis"]
        subprocess.run([sys.executable, "-m", *install], check=True)
    environment = os.environ | {"PYTHONPATH": f"{Path.cwd()}{os.pathsep}{tools}"}
    if part != "routes":
        yield from (_fuzz(reader, seeds, environment) for reader, seeds in _seeds().items())
    if part != "readers":
        yield _requests(bench, environment)


def _seeds() -> dict[str, list[bytes]]:
    def both_ends(*paths: Path) -> list[bytes]:
        contents = [path.read_bytes() for path in paths]
        return [end for whole in contents for end in (whole[:_LONGEST], whole[-_LONGEST:])]

    banks, samples = DATA / "mcq" / "formats", DATA / "jdm" / "samples"
    return {
        "jeuxdemots": both_ends(FIXTURES / "jeuxdemots.txt", *samples.iterdir()),
        "geobase": both_ends(FIXTURES / "geobase.pl"),
        "gift": both_ends(*FIXTURES.glob("banks/*.gift"), *banks.glob("*.gift")),
        "aiken": both_ends(*FIXTURES.glob("banks/*aiken*"), *banks.glob("*aiken*")),
        "programs": [row["program"].encode() for row in lines(GEOQUERY / "iid_dev.jsonl")],
    }


def _fuzz(reader: str, seeds: list[bytes], environment: dict[str, str]) -> Figure:
    (corpus := _FOLDER / reader).mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_total_time={_SECONDS_A_READER}", f"-max_len={_LONGEST}", "-timeout=10"]
    command = [sys.executable, "-m", "benchmarks.fuzz_reader", reader, corpus, "-seed=1", *limits]
    done = subprocess.run(command, env=environment, cwd=_FOLDER, capture_output=True)
    (_FOLDER / f"{reader}.log").write_bytes(done.stdout + done.stderr)
    runs = re.search(rb"Done (\d+) runs", done.stderr)
    found = f"no fault in {int(runs[1]):,} inputs" if runs else f"a fault: see {reader}.log"
    return Figure(f"The reader of {reader}", found, goal="no fault")


def _requests(bench: Bench, environment: dict[str, str]) -> Figure:
    """First on things that exist, so that requests get past the look-up; then on any name."""
    existing = _FOLDER / "existing.toml"
    existing.write_text(f'[parameters]\n"path.name" = "{NAME}"\n', encoding="utf-8")
    passes = {
        "existing": ["--config-file", existing, "run", "--exclude-method=DELETE", "-n", "70"],
        "any": ["run", "-n", "20"],
    }
    with furnished(bench) as store, bench.server(store) as client:
        for name, options in passes.items():
            command = [
                *(sys.executable, "-c", "from schemathesis.cli import schemathesis as s; s()"),
                *(*options, f"{client.base_url}/openapi.json", "--seed=1", "--no-shrink"),
                *("--phases=examples,coverage,fuzzing", "--checks=not_a_server_error"),
                *("--suppress-health-check=all", "--request-timeout=120", "--max-redirects=0"),
                f"--header=Authorization: {client.headers['Authorization']}",
            ]
            with (_FOLDER / f"{name}.log").open("wb") as log:
                subprocess.run(command, env=environment, cwd=_FOLDER, stdout=log, check=False)
        logs = store.settings.folder("logs").glob("requests-*")
        statuses = Counter(entry["status"] for log in logs for entry in lines(log))
    by_status = dict(sorted(statuses.items()))
    return Figure(f"{statuses.total():,} generated requests", by_status, goal="10,000, no 500")
