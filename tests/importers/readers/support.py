"""What a reader's records amount to, without a store."""

from dataclasses import dataclass, field

from lexigraph.files import input_files
from lexigraph.importers.formats import FORMATS
from lexigraph.importers.options import ReadOptions
from lexigraph.records import (
    About,
    Attachment,
    Concept,
    Omitted,
    Rejected,
    Relation,
    RelationColumns,
    Term,
)


@dataclass
class Reading:
    nodes: dict = field(default_factory=dict)  # by id
    weights: dict = field(default_factory=dict)  # by (start, type, end)
    rejected: list = field(default_factory=list)  # lines
    attachments: dict = field(default_factory=dict)
    about: About = field(default_factory=About)

    def links(self, kind):
        return {(start, end) for start, name, end in self.weights if name == kind}


def read(format, *paths, **options):  # noqa: C901
    options = ReadOptions(named=frozenset(map(str, paths)), **options)
    with input_files(paths) as files:
        records = list(FORMATS[format].read(files, options))
    result, ids = Reading(), {}
    for record in records:
        match record:
            case Term() | Concept():
                ids[record.id if record.number is None else record.number] = record.id
                if getattr(record, "gloss", None) or record.id not in result.nodes:
                    result.nodes[record.id] = record
            case Omitted():
                ids[record.number] = None
            case Rejected():
                result.rejected.append(record.line)
            case Attachment():
                result.attachments[record.of] = record.text
            case About():
                result.about = record
    for start, kind, end, weight, line in _relations(records):
        if start not in ids or end not in ids:
            result.rejected.append(line)
        elif ids[start] and ids[end]:
            key = ids[start], kind, ids[end]
            result.weights[key] = max(weight, result.weights.get(key, weight))
    return result


def first_record(format, *paths):
    """All that a reader does before the store is touched."""
    with input_files(paths) as files:
        return next(FORMATS[format].read(files, ReadOptions(named=frozenset(map(str, paths)))))


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def _relations(records):
    for record in records:
        if isinstance(record, Relation):
            yield record[:5]
        elif isinstance(record, RelationColumns):
            names = [record.type_names[position] for position in record.types]
            columns = record.starts, names, record.ends, record.weights, record.lines
            yield from zip(*columns, strict=True)
