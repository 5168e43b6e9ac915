"""RDF, with what RDFS, OWL, SKOS and SKOS-XL say of it.

Keeps resources (a `Class` for a SKOS concept or a class, otherwise an `Entity`), their labels in
every language as terms, one definition, the hierarchy, and any other link between two resources,
named after its property. Drops other literals, blank nodes, schemes, collections and properties.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from lexigraph import relations
from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.labels import ALIAS, HIDDEN, MAIN, label, language
from lexigraph.importers.readers.rdf import triples
from lexigraph.importers.readers.rdf.triples import OWL, RDF, RDFS
from lexigraph.importers.readers.recognition import recognised, undated_name
from lexigraph.records import About, Concept, ConceptLabel, NextFile, Record, Rejected, Relation
from lexigraph.words import WORD

SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = RDF + "type"
_LABELS = {
    **{base + "prefLabel": MAIN for base in (SKOS, _XL)},
    **{base + "altLabel": ALIAS for base in (SKOS, _XL)},
    **{base + "hiddenLabel": HIDDEN for base in (SKOS, _XL)},
    RDFS + "label": MAIN,
    "http://xmlns.com/foaf/0.1/name": MAIN,
    "http://schema.org/name": MAIN,
    "https://schema.org/name": MAIN,
    "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym": ALIAS,
}
_DEFINITIONS = [  # the best first
    SKOS + "definition",
    "http://purl.obolibrary.org/obo/IAO_0000115",
    RDFS + "comment",
    "http://purl.org/dc/terms/description",
    SKOS + "scopeNote",
]
_BETWEEN_CLASSES = {
    **{SKOS + name: "IS_A" for name in ("broader", "broadMatch")},
    **{SKOS + name: "HAS_KIND" for name in ("narrower", "narrowMatch")},
    **{SKOS + name: "ASSOCIATED" for name in ("related", "relatedMatch")},
    SKOS + "exactMatch": "SYNONYM",
    SKOS + "closeMatch": "SIMILAR",
    RDFS + "subClassOf": "IS_A",
    OWL + "equivalentClass": "SYNONYM",
    OWL + "disjointWith": "DISJOINT",
}
_LINKS = _BETWEEN_CLASSES | {
    _TYPE: "INSTANCE_OF",
    OWL + "sameAs": "SYNONYM",
    RDFS + "seeAlso": "SEE_ALSO",
}
_CLASS_TYPES = {SKOS + "Concept", RDFS + "Class", OWL + "Class"}
_THING_TYPES = {OWL + "NamedIndividual", OWL + "Thing", RDFS + "Resource"}
_STANDARDS = (RDF, RDFS, OWL, SKOS, _XL)


def parts(files: Sequence[InputFile], options: ReadOptions) -> set[str]:
    found = recognised(files, triples.serialisation, options, warn=False)
    return {undated_name(file) for file, _ in found}


def read(files: Sequence[InputFile], options: ReadOptions) -> Iterator[Record]:
    files = [file for file, _ in recognised(files, triples.serialisation, options)]
    graph = _Graph(options.lang or "en")
    for file in files:  # statements come in any order, so a first pass learns what is what
        triples.check(file)
        for statement in triples.statements(file, options.encoding):
            if not isinstance(statement, Rejected):
                graph.survey(*statement[1].triple)
    yield About()
    for file in files:
        yield NextFile(file.path)
        for statement in triples.statements(file, options.encoding):
            if isinstance(statement, Rejected):
                yield statement
            else:
                yield from graph.records(statement[0], *statement[1].triple)
    yield from graph.concepts()


class _Graph:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._classes: set[str] = set()
        self._machinery: set[str] = set()  # schemes, properties, SKOS-XL labels...
        self._literal_forms: dict[str, Literal] = {}
        self._used: set[str] = set()
        self._names: dict[str, tuple[bool, int, str]] = {}  # the least of each is the best
        self._glosses: dict[str, tuple[bool, int, str]] = {}

    def survey(self, subject: object, predicate: NamedNode, value: object) -> None:
        if not isinstance(subject, NamedNode):
            return
        if isinstance(value, Literal) and predicate.value == _XL + "literalForm":
            self._literal_forms[subject.value] = value
            self._machinery.add(subject.value)
        elif isinstance(value, NamedNode) and predicate.value in _BETWEEN_CLASSES:
            self._classes.update((subject.value, value.value))
        elif isinstance(value, NamedNode) and predicate.value == _TYPE:
            if value.value in _CLASS_TYPES:
                self._classes.add(subject.value)
            elif not value.value.startswith(_STANDARDS):
                self._classes.add(value.value)
            elif value.value not in _THING_TYPES:
                self._machinery.add(subject.value)

    def records(
        self, line: int, subject: object, predicate: NamedNode, value: object
    ) -> Iterator[Record]:
        if not isinstance(subject, NamedNode) or not self._is_kept(subject.value):
            return
        if isinstance(value, NamedNode) and predicate.value in _LABELS:
            value = self._literal_forms.get(value.value)
        if isinstance(value, Literal):
            yield from self._literal(line, subject.value, predicate.value, value)
        elif isinstance(value, NamedNode):
            yield from self._link(line, subject.value, predicate.value, value.value)

    def concepts(self) -> Iterator[Record]:
        for iri in self._used:
            name = self._names[iri][2] if iri in self._names else _local_name(iri)
            gloss = self._glosses[iri][2] if iri in self._glosses else None
            kind: ConceptLabel = "Class" if iri in self._classes else "Entity"
            yield Concept(f"iri/{iri}", kind, name, gloss=gloss)

    def _is_kept(self, iri: str) -> bool:
        is_machinery = iri in self._machinery and iri not in self._classes
        return not is_machinery and not iri.startswith(_STANDARDS)

    def _literal(self, line: int, iri: str, predicate: str, text: Literal) -> Iterator[Record]:
        lang = language(text.language) or self._lang
        if predicate in _LABELS and text.value.strip():
            rank, best = -_LABELS[predicate], self._names
            yield from label(lang, text.value, f"iri/{iri}", _LABELS[predicate], line)
        elif predicate in _DEFINITIONS:
            rank, best = _DEFINITIONS.index(predicate), self._glosses
        else:
            return
        self._used.add(iri)
        candidate = lang != self._lang, rank, text.value
        best[iri] = min(best.get(iri, candidate), candidate)

    def _link(self, line: int, start: str, predicate: str, end: str) -> Iterator[Record]:
        if predicate == _TYPE and end in _CLASS_TYPES | _THING_TYPES:
            self._used.add(start)
        name = _LINKS.get(predicate) or _type_of(predicate)
        if name and self._is_kept(end):
            self._used.update((start, end))
            if name in relations.TYPES and not relations.TYPES[name].is_primary:
                start, name, end = end, relations.TYPES[name].inverse, start
            yield Relation(f"iri/{start}", name, f"iri/{end}", line=line)


@lru_cache(10_000)
def _type_of(predicate: str) -> str | None:
    """`ex:worksWith` gives `WORKS_WITH`."""
    words = WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _local_name(predicate)[:100]))
    if predicate.startswith(_STANDARDS) or not words:
        return None
    return relations.type_name(" ".join(words))


def _local_name(iri: str) -> str:
    return unquote(re.split(r"[/#:]", iri.rstrip("/#"))[-1]).replace("_", " ")
