"""A source's records as tables on disk, where they are joined and ranked before any is stored."""

import csv
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import duckdb
import numpy as np
import psutil
from numpy.typing import NDArray

from lexigraph import limits, relations
from lexigraph.errors import UnavailableError
from lexigraph.records import (
    HEAVIEST,
    About,
    Attachment,
    Concept,
    NextFile,
    Omitted,
    Record,
    Reference,
    Rejected,
    Relation,
    RelationColumns,
    Term,
)
from lexigraph.settings import Settings
from lexigraph.words import lookup_key, one_line

STRONGEST_LINKS = 128  # kept in a stored neighbourhood, and as many negative ones
STRONGEST_OF_A_TYPE = 10  # kept as well, so that a hub's rarer relations are not crowded out
_BATCH = 200_000
_MEMORY_LIMIT = "1GB"  # DuckDB spills to disk beyond this


class Counts(NamedTuple):
    nodes: int = 0
    relations: int = 0
    rejected: int = 0
    skipped: int = 0  # relations of omitted nodes


class Staging:
    """After `resolve`, holds the tables `nodes`, `links` and `rejections` of `sql/resolve.sql`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.about = About()
        self.counts = Counts()
        self.languages: list[str] = []
        self.database = duckdb.connect(
            folder / "staging.duckdb",
            config={"memory_limit": _MEMORY_LIMIT, "preserve_insertion_order": False},
        )
        self.run("tables")
        self._attachments_path = folder / "attachments.jsonl"
        self._files = [""]
        self._types: dict[str, int] = {}
        self._relations: list[Relation] = []

    def close(self) -> None:
        self.database.close()

    def run(self, name: str, **variables: Any) -> duckdb.DuckDBPyConnection:
        """Run a script of `sql/`, which reads its variables with `getvariable`."""
        for variable, value in variables.items():
            self.database.execute(f"SET VARIABLE {variable} = ?", [value])
        return self.database.execute(_script(name))

    def batches(self, name: str, size: int, **variables: Any) -> Iterator[list[Any]]:
        result = self.run(name, **variables)
        while rows := result.fetchmany(size):
            yield rows

    def node_ranges(self, size: int) -> Iterator[dict[str, int]]:
        """Values for the variables `first` and `last` that cover all the nodes."""
        for first in range(0, self.counts.nodes, size):
            yield {"first": first, "last": first + size - 1}

    def load(self, records: Iterable[Record]) -> None:
        nodes_path, rejected_path = self.folder / "read.csv", self.folder / "rejected.csv"
        with (
            _new_file(nodes_path) as nodes_file,
            _new_file(rejected_path) as rejected_file,
            _new_file(self._attachments_path) as self._attachments_file,
        ):
            self._write_node = csv.writer(nodes_file).writerow
            self._write_rejection = csv.writer(rejected_file).writerow
            for record in records:
                self._add(record)
            self._flush_relations()
        self.run("load", nodes_path=str(nodes_path), rejected_path=str(rejected_path))

    def resolve(self, only: Iterable[int] | None = None) -> None:
        """`only` numbers the nodes whose neighbourhoods are whole, if not all are."""
        self.run(
            "resolve",
            whole=None if only is None else list(only),
            files=self._files,
            types=list(self._types),
            forms=relations.FORMS,
            exclusions=relations.EXCLUSIONS,
            strongest_links=STRONGEST_LINKS,
            strongest_of_a_type=STRONGEST_OF_A_TYPE,
        )
        *counts, languages = self.run("counts").fetchall()[0]
        self.counts = Counts(*counts)
        self.languages = [self.about.lang] if self.about.lang else languages or []

    def attachments(self) -> Iterator[Attachment]:
        with self._attachments_path.open(encoding="utf-8", newline="\n") as file:
            yield from (Attachment(*json.loads(line)) for line in file)
        for ((lang, keys),) in self.batches("compounds", 1, languages=self.languages):
            yield Attachment("compounds", lang, keys)

    @property
    def is_empty(self) -> bool:
        return not self.counts.nodes and not self._attachments_path.stat().st_size

    def _add(self, record: Record) -> None:  # noqa: C901
        match record:
            case Term() | Concept():
                self._add_node(record)
            case Relation() if not abs(record.weight) < HEAVIEST:
                self._add(Rejected(record.line, f"the weight is not a number below {HEAVIEST:,}"))
            case Relation():
                self._relations.append(record)
                if len(self._relations) == _BATCH:
                    self._flush_relations()
            case Omitted(number, relation_number):
                self._write_node((number, *[None] * 8, relation_number))
            case RelationColumns():
                self._insert(record)
            case Attachment():
                print(json.dumps(record, ensure_ascii=False), file=self._attachments_file)
            case Rejected(line, cause):
                self._write_rejection((len(self._files), line, one_line(cause)))
            case NextFile(path):
                self._flush_relations()
                self._files.append(path)
            case About():
                self.about = record

    def _add_node(self, node: Term | Concept) -> None:
        """A node without a usable name is left out, which rejects its relations."""
        reference = hash(node.id) if node.number is None else node.number
        name = node.name and one_line(node.name)
        if isinstance(node, Term):
            if name and len(name) <= limits.NAME.most:
                term = f"{node.lang}:{name}", "Term", name, node.lang, lookup_key(name)
                self._write_node((reference, *term, None, None, None, None))
        elif len(node.id) <= limits.NAME.most:
            gloss = node.gloss and one_line(node.gloss)
            concept = one_line(node.id), node.label, name, node.lang, None, node.pos
            self._write_node((reference, *concept, gloss, node.code, None))

    def _flush_relations(self) -> None:
        if not self._relations:
            return
        starts, types, ends, weights, lines, numbers = zip(*self._relations, strict=True)
        columns = _as_numbers(starts), types, _as_numbers(ends), weights, lines, numbers
        self._insert(RelationColumns.of(*columns))
        self._relations.clear()

    def _insert(self, columns: RelationColumns) -> None:
        codes = [self._types.setdefault(name, len(self._types) + 1) for name in columns.type_names]
        batch = columns._asdict() | {
            "types": np.array(codes)[columns.types],
            "files": np.full(len(columns.lines), len(self._files)),
        }
        del batch["type_names"]
        self.database.register("batch", {k: np.ascontiguousarray(v) for k, v in batch.items()})
        self.run("insert_relations")


@contextmanager
def staged(settings: Settings) -> Iterator[Staging]:
    """Empty tables in a folder of the home, deleted afterwards."""
    parent = settings.folder("staging")
    for folder in parent.glob("[0-9]*-*"):
        if not psutil.pid_exists(int(folder.name.partition("-")[0])):  # its process was killed
            shutil.rmtree(folder, ignore_errors=True)
    try:
        with (
            tempfile.TemporaryDirectory(prefix=f"{os.getpid()}-", dir=parent) as name,
            closing(Staging(Path(name))) as staging,
        ):
            yield staging
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        cause = str(error).splitlines()[0]
        raise UnavailableError(f"{parent}: {cause}; make room, and import again") from error


@cache
def _script(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def _new_file(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="replace", newline="")


def _as_numbers(references: Iterable[Reference]) -> NDArray[np.int64]:
    # A 64-bit hash of each id lets the tables be joined with no dictionary of ids in memory.
    return np.fromiter((hash(r) if isinstance(r, str) else r for r in references), np.int64)
