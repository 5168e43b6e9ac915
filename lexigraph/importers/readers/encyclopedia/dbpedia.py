"""DBpedia's ontology and dumps.

Keeps the ontology's classes with their hierarchy and their labels in every language; and entities
with their types in that ontology, labels, abstracts and page links. A redirect is a name of its
target, not an entity. Drops properties, infobox facts, categories, files, templates and the types
of other vocabularies.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal as OneOf
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, Quad

from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.encyclopedia.entities import Edition, spaced
from lexigraph.importers.readers.labels import MAIN, label, language
from lexigraph.importers.readers.rdf import triples
from lexigraph.importers.readers.rdf.triples import OWL, RDF, RDFS
from lexigraph.importers.readers.recognition import (
    WrongFormatError,
    opening,
    recognised,
    undated_name,
    unicode_lines,
)
from lexigraph.records import About, Concept, NextFile, Record, Rejected, Relation

_ABOUT = About(licence="CC BY-SA 3.0", credit="DBpedia, and Wikipedia's contributors")
_ONTOLOGY = "http://dbpedia.org/ontology/"
_TYPE, _LABEL, _COMMENT = RDF + "type", RDFS + "label", RDFS + "comment"
_LINK, _REDIRECT = _ONTOLOGY + "wikiPageWikiLink", _ONTOLOGY + "wikiPageRedirects"
_ABSTRACTS = (_COMMENT, _ONTOLOGY + "abstract")
_RESOURCE = re.compile(r"https?://(?:([a-z]{2,3})\.)?dbpedia\.org/resource/(.+)")
_NOT_AN_ARTICLE = re.compile(
    r"(?:Category|File|Image|Template|Wikipedia|Portal|Help|Catégorie|Fichier|Modèle|Wikipédia"
    r"|Portail|Aide):\S|.*__\d+$"
)
_ALIAS_LINE = re.compile(rb"^[^<\t\n][^\t\n]*\thttps?://[a-z.]*dbpedia\.org/resource/", re.M)

log = logging.getLogger(__name__)
Kind = OneOf["ontology", "redirects", "aliases", "facts"]


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    found = recognised(files, _kind, options, warn=False)
    return {kind if kind == "ontology" else undated_name(file) for file, kind in found}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    found = recognised(files, _kind, options)
    for file, kind in found:
        if kind != "aliases":
            triples.check(file)
    ontology = _fullest([file for file, kind in found if kind == "ontology"], options)
    dump = _Dump(options)
    for file, kind in found:
        if kind == "redirects":
            dump.learn_redirects(file)
    yield from ontology
    for file, kind in found:
        yield NextFile(file.path)  # an ontology's file may hold entities too
        yield from dump.aliases(file) if kind == "aliases" else dump.facts(file)
    yield _ABOUT._replace(lang=options.lang or dump.main_language)


def _kind(file: InputFile) -> Kind:
    head = opening(file, 1 << 20)
    if _ALIAS_LINE.search(head):
        return "aliases"
    triples.serialisation(file)
    if _ONTOLOGY.encode() in head and re.search(rb"owl[:#]Class\b", head):
        return "ontology"
    if b"dbpedia.org/resource/" not in head:
        raise WrongFormatError("RDF, but not DBpedia's; import it as `rdf`")
    return "redirects" if b"wikiPageRedirects" in head else "facts"


def _fullest(files: list[InputFile], options: ReadOptions) -> list[Record]:
    """The records of one ontology: releases disagree, and together they would be none of them."""
    if not files:
        return []
    readings = {file.path: [NextFile(file.path), *_classes(file, options)] for file in files}
    ids = {
        path: {record.id for record in records if isinstance(record, Concept)}
        for path, records in readings.items()
    }
    best = max(ids, key=lambda path: len(ids[path]))
    if len(files) > 1:
        log.info("Of %d ontologies, using the one with most classes: %s", len(files), best)
    return readings[best]


def _classes(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    quads = [s[1] for s in triples.statements(file, options.encoding) if isinstance(s[1], Quad)]
    facts = [
        (q.subject.value, q.predicate.value, q.object)
        for q in quads
        if isinstance(q.subject, NamedNode)
    ]
    declared = {iri for iri, _, value in facts if value == NamedNode(OWL + "Class")}
    for iri, predicate, value in facts:
        if iri not in declared or not (concept := _class(iri)):
            continue
        if isinstance(value, NamedNode):
            if predicate == _TYPE:
                yield concept
            elif predicate == RDFS + "subClassOf" and (parent := _class(value.value)):
                yield from (parent, Relation(concept.id, "IS_A", parent.id))
        elif isinstance(value, Literal) and value.value.strip():
            lang = language(value.language) or "en"
            if predicate == _LABEL:
                yield from label(lang, value.value, concept.id, MAIN, 0)
            elif predicate == _COMMENT and lang == "en":
                yield concept._replace(gloss=value.value)


@lru_cache(10_000)
def _class(iri: str) -> Concept | None:
    name = "Thing" if iri == OWL + "Thing" else iri.removeprefix(_ONTOLOGY)
    if name == iri or not name or name.startswith("Wikidata:"):
        return None
    return Concept(f"dbo/{name}", "Class", name)


class _Dump:
    def __init__(self, options: ReadOptions) -> None:
        self._encoding = options.encoding
        self._editions: dict[str, Edition] = {}
        self._languages: Counter[str] = Counter()
        self._article = lru_cache(1 << 16)(self._find_article)

    @property
    def main_language(self) -> str:
        languages = self._languages or Counter(list(self._editions) or ["en"])
        return languages.most_common(1)[0][0]

    def learn_redirects(self, file: InputFile) -> None:
        for _, quad in triples.statements(file, self._encoding):
            if isinstance(quad, Quad) and quad.predicate.value == _REDIRECT:
                start, end = self._article(quad.subject), self._article(quad.object)
                if start and end:
                    start[0].redirects[start[1]] = end[1]

    def aliases(self, file: InputFile) -> Iterator[Record]:
        for number, line in unicode_lines(file, self._encoding):
            name, _, iri = line.partition("\t")
            if name.strip() and "\ufffd" not in line and (article := self._article_at(iri.strip())):
                yield from article[0].alias(name, article[1], number)
            elif line.strip() and not line.startswith("#"):
                yield Rejected(number, f"not a name, a tab and a resource: {line[:60]}")

    def facts(self, file: InputFile) -> Iterator[Record]:
        for statement in triples.statements(file, self._encoding):
            if isinstance(statement, Rejected):
                yield statement
            elif article := self._article(statement[1].subject):
                line, quad = statement
                value = quad.object
                if isinstance(value, NamedNode):
                    yield from self._link(*article, quad.predicate.value, value, line)
                elif isinstance(value, Literal):
                    yield from self._text(*article, quad.predicate.value, value, line)

    def _link(
        self, edition: Edition, title: str, predicate: str, value: NamedNode, line: int
    ) -> Iterator[Record]:
        if predicate == _REDIRECT and (target := self._article(value)):
            yield from edition.alias(title, target[1], line)
        elif title in edition.redirects:
            return
        elif predicate == _TYPE:
            yield from edition.declare(title, line)
            if (kind := _class(value.value)) and kind.name != "Thing":
                yield from (kind, Relation(edition.id(title), "INSTANCE_OF", kind.id, line=line))
        elif predicate == _LINK and (target := self._article(value)):
            other, other_title = target[0], target[0].target(target[1])
            yield from edition.declare(title, line) + other.declare(other_title, line)
            if other_title != title:
                yield Relation(edition.id(title), "LINKS_TO", other.id(other_title), line=line)

    def _text(
        self, edition: Edition, title: str, predicate: str, value: Literal, line: int
    ) -> Iterator[Record]:
        lang, text = language(value.language) or edition.lang, value.value
        if title in edition.redirects or not text.strip():
            return
        if predicate == _LABEL:
            self._languages[lang] += 1
            yield from edition.declare(title, line)
            if (lang, text) != (edition.lang, title):
                yield from label(lang, text, edition.id(title), MAIN, line)
        elif predicate in _ABSTRACTS and lang == edition.lang:
            yield from edition.declare(title, line)
            yield Concept(edition.id(title), "Entity", gloss=text)

    def _find_article(self, node: object) -> tuple[Edition, str] | None:
        return self._article_at(node.value) if isinstance(node, NamedNode) else None

    def _article_at(self, iri: str) -> tuple[Edition, str] | None:
        found = _RESOURCE.fullmatch(iri)
        if not found or _NOT_AN_ARTICLE.match(name := unquote(found[2])):
            return None
        lang = found[1] or "en"
        if lang not in self._editions:
            self._editions[lang] = Edition(lang)
        return (self._editions[lang], title) if (title := spaced(name)) else None
