"""A source's records as tables on disk, where they are joined and ranked before any is stored."""

import csv
import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import duckdb
import numpy as np

from lexigraph import limits, relations
from lexigraph.records import (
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
from lexigraph.words import lookup_key

STRONGEST_LINKS = 128  # kept in a stored neighbourhood, and as many negative ones
STRONGEST_OF_A_TYPE = 10  # kept as well, so that a hub's rarer relations are not crowded out
_HEAVIEST = 10**15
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

    def resolve(self) -> None:
        self.run(
            "resolve",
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
            case Relation() if not abs(record.weight) < _HEAVIEST:
                self._add(Rejected(record.line, f"the weight is not a number below {_HEAVIEST:,}"))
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
                self._write_rejection((len(self._files), line, _one_line(cause)))
            case NextFile(path):
                self._flush_relations()
                self._files.append(path)
            case About():
                self.about = record

    def _add_node(self, node: Term | Concept) -> None:
        """A node without a usable name is left out, which rejects its relations."""
        reference = hash(node.id) if node.number is None else node.number
        name = _one_line(node.name)
        if isinstance(node, Term):
            if name and len(name) <= limits.NAME.most:
                term = f"{node.lang}:{name}", "Term", name, node.lang, lookup_key(name)
                self._write_node((reference, *term, None, None, None, None))
        elif len(node.id) <= limits.NAME.most:
            concept = _one_line(node.id), node.label, name, node.lang, None, node.pos
            self._write_node((reference, *concept, _one_line(node.gloss), node.code, None))

    def _flush_relations(self) -> None:
        if not self._relations:
            return
        starts, types, ends, weights, lines, numbers = zip(*self._relations, strict=True)
        positions = {name: position for position, name in enumerate(dict.fromkeys(types))}
        self._insert(
            RelationColumns(
                starts=_as_numbers(starts),
                type_names=list(positions),
                types=np.array([positions[name] for name in types]),
                ends=_as_numbers(ends),
                weights=np.array(weights, np.float64),
                lines=np.array(lines),
                numbers=np.array(numbers),
            )
        )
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


@cache
def _script(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def _new_file(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="replace", newline="")


def _one_line(text: str | None) -> str | None:
    """Control characters become spaces: they separate fields in what follows."""
    return text and " ".join(text.replace("\0", " ").split())


def _as_numbers(references: Iterable[Reference]) -> "np.ndarray[Any, np.dtype[np.int64]]":
    # A 64-bit hash of each id lets the tables be joined with no dictionary of ids in memory.
    return np.fromiter((hash(r) if isinstance(r, str) else r for r in references), np.int64)
