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


class Catalogue:
    def __init__(self, graph: Graph, state: GraphState) -> None:
        self.graph, self.state = graph, state
        self._deriving = threading.RLock()

    def read(self, name: str, /, **parameters: Any) -> list[Record]:
        return self.graph.read(
            f"relatedness/{name}", **{"imports": self.state.imports} | parameters
        )

    @cached_property
    def sources(self) -> list[Source]:
        """The last imported first."""
        rows = self.read("sources")
        return [
            Source(name, format, id, tuple(langs), size) for name, format, id, langs, size in rows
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
                return self._usual(self.of_format("wordnet"))
            if source.format not in _TAXONOMIES:
                raise InputError(f"the source {source.name} has no taxonomy")
            return source
        for format in _TAXONOMIES:
            is_lent = format == "wordnet" and self.of_format("omw", lang=lang)
            if found := self.of_format(format, lang=None if is_lent else lang):
                return self._usual(found)
        return self._usual(self.of_format("wordnet"))  # a synset's name has no language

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

    @staticmethod
    def _usual(sources: list[Source]) -> Source | None:
        """The one that has its format's own name, else the last imported."""
        return min(sources, key=lambda source: source.name != source.format, default=None)
