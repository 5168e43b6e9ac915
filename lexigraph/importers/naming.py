"""The name of a source when the user gives none.

Importing a source again replaces it. So the files that a source holds are recorded as its parts
(`r5`, `ontology`, `labels-en`), and an import takes a source's name only if it brings them all.
"""

import itertools
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lexigraph.files import InputFile
from lexigraph.importers.formats import format_named
from lexigraph.importers.options import ReadOptions
from lexigraph.queries.graph import Graph

_LONGEST_SUFFIX = 40

log = logging.getLogger(__name__)


class Naming(NamedTuple):
    source: str
    parts: list[str] | None = None


def default_name(
    graph: Graph, format: str, files: Sequence[InputFile], options: ReadOptions
) -> Naming:
    chosen = format_named(format)
    if not chosen.parts:
        return Naming(format)
    parts = chosen.parts(files, options)
    is_plain = chosen.plain_parts is None or parts <= chosen.plain_parts
    is_new = graph.server and not graph.server.ports.bolt  # never started: no need to wait
    rows = [] if is_new else graph.read("sources/parts")
    held = {
        name: set(its or ()) if its_format == format else None for name, its_format, its in rows
    }
    # A folder that has grown is still the same source, unless that is named after its one file.
    source = _replaced(held, parts, chosen.plain_parts is None) or next(
        name for name in _names(format, parts, is_plain) if held.get(name, set()) == set()
    )
    if is_plain and source != format and source not in held:
        log.info("The source %s holds other files, and is kept; these go to %s.", format, source)
    return Naming(source, sorted(parts))


def _replaced(held: Mapping[str, set[str] | None], parts: set[str], may_grow: bool) -> str | None:
    covered = {
        name: len(its)
        for name, its in held.items()
        if its and (its == parts or (may_grow and its < parts))
    }
    return max(covered, key=covered.__getitem__, default=None)


def _names(format: str, parts: set[str], is_plain: bool) -> Iterator[str]:
    if is_plain:
        yield format
    suffix = "+".join(sorted(parts))
    if len(suffix) > _LONGEST_SUFFIX:
        suffix = min(parts)[:_LONGEST_SUFFIX] + ("+more" if len(parts) > 1 else "")
    yield f"{format}-{suffix}"
    yield from (f"{format}-{suffix}-{number}" for number in itertools.count(2))
