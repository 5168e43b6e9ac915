"""`import geobase`: the facts replace the earlier ones in one transaction."""

import re
from collections.abc import Sequence
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files import InputFile, input_files
from lexigraph.importers.geobase.atlas import Atlas
from lexigraph.importers.geobase.facts import FIELDS, Fact, read_facts
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.pipeline import ImportReport, Rejection, check_source_name
from lexigraph.importers.preview import Change, Changes
from lexigraph.importers.readers.recognition import WrongFormatError, opening, recognised
from lexigraph.importers.sources import Sources
from lexigraph.queries.graph import Graph

FORMAT = "geobase"
_SHOWN = 20
_CREDIT = "John Zelle and Raymond Mooney, University of Texas at Austin"


def import_geobase(
    graph: Graph,
    paths: Sequence[Path | str],
    source: str | None,
    encoding: str | None,
    dry_run: bool,
) -> ImportReport:
    if not paths:
        raise InputError("give the file to import: lexigraph import geobase geobase.pl")
    atlas, rejected = read_atlas(paths, encoding)
    sources = Sources(graph)
    with sources.lock:
        earlier = next((each for each in sources.list() if each.format == FORMAT), None)
        source = source or (earlier.name if earlier else FORMAT)
        check_source_name(source)
        if earlier and earlier.name != source:
            raise InputError(f"a store holds one geobase; remove the source {earlier.name!r} first")
        if not dry_run:
            _write(graph, sources, atlas, source, len(rejected))
    listing = None
    if rejected:
        listing = graph.settings.folder("logs") / f"rejected-{FORMAT}.txt"
        listing.write_text("".join(f"{each}\n" for each in rejected), encoding="utf-8")
    return ImportReport(
        source=source,
        nodes=len(atlas.features),
        relations=len(atlas.links),
        rejected=len(rejected),
        skipped=0,
        rejected_lines=rejected[:_SHOWN],
        rejected_file=str(listing) if listing else None,
        changes=_changes(graph, atlas) if dry_run else None,
    )


def read_atlas(paths: Sequence[Path | str], encoding: str | None) -> tuple[Atlas, list[Rejection]]:
    facts: list[tuple[str, Fact]] = []
    rejected: list[Rejection] = []
    with input_files(paths) as files:
        options = ReadOptions(named=frozenset(str(Path(path)) for path in paths))
        for file, _ in recognised(files, _check_format, options, warn=False):
            for found in read_facts(file, encoding):
                if isinstance(found, Fact):
                    facts.append((file.path, found))
                else:
                    rejected.append(Rejection(file.path, *found))
    if not any(fact.kind == "state" for _, fact in facts):
        raise InputError(f"nothing to import: {rejected[0] if rejected else 'no state was found'}")
    atlas = Atlas()
    for path, fact in sorted(facts, key=lambda entry: list(FIELDS).index(entry[1].kind)):
        try:
            atlas.add(fact)
        except InputError as error:
            rejected.append(Rejection(path, fact.line, str(error)))
    atlas.finish()
    return atlas, rejected


def _check_format(file: InputFile) -> None:
    start = opening(file).lower()
    kinds = "|".join(FIELDS).encode()
    if not re.search(rb'(?m)^\s*(%s)\s*\(|\A\s*\{\s*"(%s)"\s*:\s*[\[{]' % (kinds, kinds), start):
        raise WrongFormatError("not a geobase: Prolog facts such as state(...), or those as JSON")


def _changes(graph: Graph, atlas: Atlas) -> Changes:
    before = {tuple(row) for row in graph.read("geobase/links")}
    after = {(a.properties["id"], type, b.properties["id"]) for a, type, b in atlas.links}
    changed = {"added": sorted(after - before), "removed": sorted(before - after)}
    examples = [
        Change(change, start, type, end, 1)
        for change, links in changed.items()
        for start, type, end in links[:_SHOWN]
    ]
    return Changes(len(changed["added"]), len(changed["removed"]), 0, examples)


def _write(graph: Graph, sources: Sources, atlas: Atlas, source: str, rejected: int) -> None:
    pending = sources.begin(source, FORMAT)
    places = {feature: place for place, feature in enumerate(atlas.features.values())}
    graph.write(
        "geobase/replace",
        import_id=pending.import_id,
        nodes=[[sorted(feature.labels), feature.properties] for feature in places],
        links=[[places[start], type, places[end]] for start, type, end in atlas.links],
    )
    counts = {"nodes": len(places), "relations": len(atlas.links), "rejected": rejected}
    sources.activate(pending, counts | {"credit": _CREDIT, "languages": []})
    sources.sweep()
