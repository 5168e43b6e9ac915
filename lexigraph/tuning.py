"""Settings for a process that is Lexigraph's alone. A program that imports it keeps its own."""

import gc
import os
import sys


def tune_process() -> None:
    # Neo4j's driver imports pandas if it can. That takes a second, and no command needs it.
    sys.modules.setdefault("pandas", None)  # type: ignore[arg-type]
    # Idle BLAS threads otherwise spin, on the cores that the encoder and Neo4j need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    gc.set_threshold(100_000, 50, 100)  # commands make millions of objects, and few cycles
