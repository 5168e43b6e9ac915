"""An import, from files to a source in use: read, stage, write, switch, sweep."""

import itertools
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.files import input_files
from lexigraph.importers.bulk import write_in_bulk
from lexigraph.importers.formats import format_named
from lexigraph.importers.naming import Naming, default_name
from lexigraph.importers.online import write_attachments, write_online
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.preview import Changes, changes
from lexigraph.importers.sources import PendingImport, Sources
from lexigraph.importers.staging import Staging, staged
from lexigraph.queries.graph import Graph
from lexigraph.records import Record
from lexigraph.settings import Settings

BULK_FROM = 100_000  # relations; below this, restarting Neo4j costs more than it saves
_REJECTIONS_SHOWN = 20


@dataclass(frozen=True)
class Rejection:
    path: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


@dataclass(frozen=True)
class ImportReport:
    source: str
    nodes: int
    relations: int
    rejected: int
    skipped: int  # relations of nodes that the format's reader leaves out on purpose
    rejected_lines: list[Rejection]  # the first few
    rejected_file: str | None  # lists them all
    changes: Changes | None = None  # from a dry run, which changes nothing


def import_files(
    graph: Graph,
    format: str,
    paths: Sequence[Path | str],
    source: str | None,
    options: ReadOptions,
    dry_run: bool = False,
) -> ImportReport:
    """Import files as one source, replacing that source's last import. No path means download."""
    chosen = format_named(format)
    if not paths and not chosen.download:
        raise InputError(f"give the file or folder to import: lexigraph import {format} PATH")
    if not paths and chosen.download:
        paths = chosen.download(graph.settings, options)
    options = replace(options, named=frozenset(str(Path(path)) for path in paths))
    with input_files(paths) as files:
        if not files:
            raise InputError(f"{paths[0]}: there is no file in it")
        records = chosen.read(files, options)
        first = next(records)  # a wrong format is refused here, before anything changes
        records = itertools.chain([first], records)
        source, parts = Naming(source) if source else default_name(graph, format, files, options)
        return import_records(graph, records, source, format, dry_run, parts)


def import_records(
    graph: Graph,
    records: Iterable[Record],
    source: str,
    format: str,
    dry_run: bool = False,
    parts: list[str] | None = None,
) -> ImportReport:
    check_source_name(source)
    with staged(graph.settings) as staging:
        if dry_run:
            report = _stage(records, staging, source, graph.settings)
            return replace(report, changes=changes(graph, staging, source))
        sources = Sources(graph)
        with sources.lock, ThreadPoolExecutor(1) as background:
            begun = background.submit(sources.begin, source, format)
            if not graph.server or graph.server.status().running:
                begun.result()  # otherwise, read while Neo4j starts
            report = _stage(records, staging, source, graph.settings)
            pending = begun.result()
            sources.sweep()
            _write(graph, staging, pending)
            sources.activate(pending, _facts(staging) | {"parts": parts})
            sources.sweep()
            return report


def check_source_name(source: str) -> None:
    limits.NAME.check(len(source), "the source's name")
    if not source.strip() or not source.isprintable():
        raise InputError(f"{source!r} cannot be the name of a source")


def _stage(
    records: Iterable[Record], staging: Staging, source: str, settings: Settings
) -> ImportReport:
    staging.load(records)
    with progress.step("Linking and ranking"):
        staging.resolve()
    report = _report(staging, source, settings)
    if staging.is_empty:
        cause = report.rejected_lines[0] if report.rejected else "no term or concept was found"
        raise InputError(f"nothing to import into {source!r}: {cause}")
    return report


def _write(graph: Graph, staging: Staging, pending: PendingImport) -> None:
    if staging.counts.relations < BULK_FROM or not write_in_bulk(graph, staging, pending):
        write_online(graph, staging, pending)
    write_attachments(graph, staging, pending)


def _facts(staging: Staging) -> dict[str, object]:
    facts = staging.about._asdict() | staging.counts._asdict() | {"languages": staging.languages}
    del facts["lang"]
    return facts


def _report(staging: Staging, source: str, settings: Settings) -> ImportReport:
    first: list[Rejection] = []
    listing = None
    if staging.counts.rejected:
        listing = settings.folder("logs") / f"rejected-{staging.folder.name}.txt"
        with listing.open("w", encoding="utf-8") as file:
            for rows in staging.batches("rejections", 10_000):
                rejections = [Rejection(*row) for row in rows]
                first = first or rejections[:_REJECTIONS_SHOWN]
                file.writelines(f"{rejection}\n" for rejection in rejections)
    return ImportReport(source, *staging.counts, first, str(listing) if listing else None)
