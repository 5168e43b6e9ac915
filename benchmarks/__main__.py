import argparse
import importlib
import os
import pkgutil
import platform
from contextlib import closing

from benchmarks import cases
from benchmarks.bench import DATA, Bench

names = sorted(module.name for module in pkgutil.iter_modules(cases.__path__))
parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(names)}; all by default")
chosen = parser.parse_args().cases or names
if unknown := set(chosen) - set(names):
    parser.error(f"no such case: {', '.join(unknown)}")
if not DATA.is_dir():
    parser.error(f"the data sets are not in {DATA}")

print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}")
with closing(Bench()) as bench:
    for name in chosen:
        print(f"\n## {name}\n\n| Figure | Lexigraph | Peer | Goal |\n|---|---|---|---|")
        for figure in importlib.import_module(f"benchmarks.cases.{name}").run(bench):
            print("| " + " | ".join(map(str, figure)) + " |", flush=True)
