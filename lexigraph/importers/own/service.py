"""Teaching the graph relations of one's own."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.importers.online import stored_weight
from lexigraph.importers.own.claims import to_records
from lexigraph.importers.own.objects import claims_in
from lexigraph.importers.pipeline import ImportReport, check_source_name, import_records
from lexigraph.importers.refresh import refresh_around
from lexigraph.queries.graph import Graph, Transaction
from lexigraph.records import Concept, NextFile, Rejected, Relation, RelationColumns, Term
from lexigraph.words import language_code, lookup_key

_ADDED = "added"  # the format of a source that grows, and that no import replaces
DEFAULT_SOURCE = "user"


@dataclass(frozen=True)
class Added:
    source: str
    nodes: int  # the distinct terms and concepts named
    relations: int  # the distinct relations given
    created: int  # those that the source did not have; the others got their new weight


class OwnRelations:
    """`data` is a pandas DataFrame, a networkx graph, a py2neo Subgraph, or rows such as
    `("bagnole", "synonym", "voiture", 80)` or `{"source": ..., "relation": ..., "target": ...}`.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def load(
        self, data: Any, source: str, lang: str | None = None, *, dry_run: bool = False
    ) -> ImportReport:
        """Import any number of relations as a source, replacing that source's last import."""
        records = to_records(claims_in(data), lang and language_code(lang), self._graph)
        named = chain([NextFile(type(data).__name__)], records)
        return import_records(self._graph, named, source, "relations", dry_run)

    def add(self, data: Any, lang: str | None = None, source: str = DEFAULT_SOURCE) -> Added:
        """Add a few relations to a source, all or none. They take effect at once."""
        check_source_name(source)
        ends, links = self._checked(data, lang)
        if not links:
            return Added(source, 0, 0, 0)
        languages = sorted({each.lang for each in ends.values() if isinstance(each, Term)})
        with self._graph.transaction() as transaction:
            opened = transaction.run("own/open", source=source, format=_ADDED, languages=languages)
            import_id = opened[0]["import_id"]
            if import_id is None:
                raise InputError(f"{source!r} was imported whole; add to another source")
            nodes = _nodes(transaction, ends.values())
            rows = [
                [nodes[start], kind, nodes[end], stored_weight(weight)]
                for (start, kind, end), weight in links.items()
            ]
            written = transaction.run("own/add", rows=rows, source=source, import_id=import_id)
            columns = RelationColumns.of(*zip(*rows, strict=True))
            refresh_around(transaction, self._graph.settings, import_id, columns)
        return Added(source, len(ends), len(links), written[0]["created"])

    def _checked(
        self, data: Any, lang: str | None
    ) -> tuple[dict[Any, Term | Concept], dict[tuple[Any, str, Any], float]]:
        claims = list(islice(claims_in(data), limits.RELATIONS.most + 1))
        limits.RELATIONS.check(len(claims), "the number of relations")
        ends: dict[Any, Term | Concept] = {}
        links = {}
        for record in to_records(claims, lang and language_code(lang), self._graph):
            match record:
                case Rejected(number, cause):
                    raise InputError(f"relation {number}: {cause}")
                case Term() | Concept():
                    ends[record.id] = record
                case Relation(start, kind, end, weight):
                    links[start, kind, end] = weight
        return ends, links


def _nodes(transaction: Transaction, ends: Collection[Term | Concept]) -> dict[Any, int]:
    """Neo4j's id for each end. Terms are created if need be."""
    rows = {
        "terms": [[t.id, t.lang, t.name, lookup_key(t.name)] for t in ends if isinstance(t, Term)],
        "concepts": [[c.id, c.id, c.label] for c in ends if isinstance(c, Concept)],
    }
    nodes: dict[Any, int] = {}
    for kind, some in rows.items():
        if some:
            nodes.update(zip(*transaction.run(f"writing/{kind}", rows=some)[0], strict=True))
    return nodes
