"""The graph at one version: its sources, and the derived texts that are kept with their imports."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from neo4j import Record

from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph, GraphState

HAND_MADE = 0  # the import id of relationships that have none
USERS_FORMATS = ("relations", "added")
_TAXONOMIES = ("jeuxdemots", "wordnet", "rdf", *USERS_FORMATS, "dbpedia")  # the default comes first


class Source(NamedTuple):
    name: str
    format: str
    import_id: int
    languages: tuple[str, ...]
    relations: int
    is_princeton: bool  # WordNet 3.0, to whose synsets OMW gives words


class Catalogue:
    def __init__(self, graph: Graph, state: GraphState) -> None:
        self.graph, self.state = graph, state
        self._deriving = threading.RLock()
        self._with_taxonomy: dict[Source, bool] = {}

    def read(self, name: str, /, **parameters: Any) -> list[Record]:
        return self.graph.read(
            f"relatedness/{name}", **{"imports": self.state.imports} | parameters
        )

    @cached_property
    def sources(self) -> list[Source]:
        """The last imported first."""
        rows = self.read("sources")
        return [
            Source(name, format, id, tuple(langs), *rest) for name, format, id, langs, *rest in rows
        ]

    def of_format(self, *formats: str, lang: str | None = None) -> list[Source]:
        return [
            source
            for source in self.sources
            if source.format in formats and (lang is None or lang in source.languages)
        ]

    def named(self, name: str) -> Source:
        """A source by its name or, failing that, by its format."""
        found = [source for source in self.sources if source.name == name] or self.of_format(name)
        if not found:
            names = ", ".join(sorted(source.name for source in self.sources)) or "none"
            raise InputError(f"no source is named {name[:40]!r}; the imported ones are: {names}")
        return found[0]

    def taxonomy_source(self, name: str | None, lang: str) -> Source | None:
        """The named source, or else the usual one for the language."""
        if name:
            source = self.named(name)
            if source.format == "omw":  # it only gives words to WordNet's synsets
                return self._usual([each for each in self.sources if each.is_princeton])
            if source.format not in _TAXONOMIES:
                raise InputError(f"the source {source.name} has no taxonomy")
            return source
        is_lent = bool(self.of_format("omw", lang=lang))
        candidates = [
            each
            for each in sorted(self.of_format(*_TAXONOMIES), key=_usual_first)
            if lang in each.languages or (is_lent and each.is_princeton)
        ]
        if len(candidates) == 1:
            return candidates[0]
        # A list of synonyms, or of entries, must not hide a taxonomy.
        if found := next(filter(self._has_taxonomy, candidates), None):
            return found
        # A synset's name has no language; but OMW's words lead to no other wordnet's synsets.
        return None if is_lent else self._usual(self.of_format("wordnet"))

    def glosses(self, ids: Iterable[str]) -> dict[str, str]:
        wanted = list(set(ids))
        rows = self.read("definitions", ids=wanted) if wanted else []
        return {id: gloss.strip() for id, gloss in rows}

    def attachments(self, kind: str, owners: Iterable[str], source: Source) -> dict[str, str]:
        rows = self.read("attachments", kind=kind, owners=list(owners), import_id=source.import_id)
        return dict(map(tuple, rows))

    def attach(self, kind: str, texts: Mapping[str, str], source: Source) -> None:
        rows = list(texts.items())
        self.graph.write("relatedness/attach", kind=kind, rows=rows, import_id=source.import_id)

    def derived(self, kind: str, of: str, source: Source, make: Callable[[], Any]) -> Any:
        """A JSON value, made when first needed and again when the source has grown or shrunk."""
        with self._deriving:
            if text := self.attachments(kind, [of], source).get(of):
                relations, value = json.loads(text)
                if relations == source.relations:
                    return value
            value = make()
            self.attach(kind, {of: json.dumps([source.relations, value])}, source)
            return value

    def _has_taxonomy(self, source: Source) -> bool:
        if source not in self._with_taxonomy:
            self._with_taxonomy[source] = (
                source.format == "wordnet"
                or self.read("has_taxonomy", import_id=source.import_id)[0]["found"]
            )
        return self._with_taxonomy[source]

    @staticmethod
    def _usual(sources: list[Source]) -> Source | None:
        return min(sources, key=_usual_first, default=None)


def _usual_first(source: Source) -> tuple[int, bool, bool]:
    """Within a format: the one that has the format's own name, Princeton's, the last imported."""
    return _TAXONOMIES.index(source.format), source.name != source.format, not source.is_princeton
