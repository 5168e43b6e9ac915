"""The triples of an RDF file in any usual serialisation. A bad statement is a `Rejected`."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice
from urllib.parse import quote

from pyoxigraph import Quad, RdfFormat, parse

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.importers.readers.recognition import WrongFormatError, opening, unicode_lines
from lexigraph.importers.readers.safe_xml import check_for_another_parser
from lexigraph.records import Rejected

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
_LINES_AT_ONCE = 1000
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|[\w:]+\s+[\w:]+\s*=)")
_DIRECTIVE = re.compile(rb"^[ \t]*+(@?prefix\s+\S*:\s*<|@?base\s+<)", re.I | re.M)
_STATEMENT = re.compile(rb"^[ \t]*(<[^\s<>]+>|_:\S+)\s+(<[^\s<>]+>|a\s)", re.M)
_TURTLE_ONLY = re.compile(rb"[;,\[]\s*$|^\S+\s+a\s", re.M)

Statement = tuple[int, Quad]  # with its line, or 0 where the serialisation does not tell it


def serialisation(file: InputFile) -> RdfFormat:
    """By content, since DBpedia's `.ttl` files are N-Triples and `.owl` can be anything."""
    head = re.sub(rb"(?m)^#.*", b"", opening(file))
    if _XML.match(head):
        if RDF.encode() in head and b"<Ontology" not in head:
            return RdfFormat.RDF_XML
        raise WrongFormatError("XML, but not RDF/XML; save it as RDF/XML or Turtle")
    if re.match(rb'[\s\[]*\{\s*"', head) and re.search(rb'"@(context|graph|id)"', head):
        return RdfFormat.JSON_LD
    if _DIRECTIVE.search(head):
        return RdfFormat.TRIG  # Turtle is a part of it
    if _STATEMENT.search(head):
        if file.name.endswith((".nt", ".nq")):  # a damaged line can look like Turtle
            return RdfFormat.N_QUADS
        is_turtle = _TURTLE_ONLY.search(head.rpartition(b"\n")[0]) or file.name.endswith(".trig")
        return RdfFormat.TRIG if is_turtle else RdfFormat.N_QUADS
    raise WrongFormatError("not RDF (Turtle, N-Triples, N-Quads, TriG, RDF/XML or JSON-LD)")


def check(file: InputFile) -> None:
    """To be called before `statements`, and before anything is changed."""
    if serialisation(file) == RdfFormat.RDF_XML:
        check_for_another_parser(file)


def statements(file: InputFile, encoding: str | None) -> Iterator[Statement | Rejected]:
    syntax = serialisation(file)
    return _by_line(file, encoding) if syntax == RdfFormat.N_QUADS else _streamed(file, syntax)


def _by_line(file: InputFile, encoding: str | None) -> Iterator[Statement | Rejected]:
    """Lines are parsed in runs, and alone where a run has a fault, so that none hides the next."""
    lines = (
        entry for entry in unicode_lines(file, encoding) if entry[1].lstrip()[:1] not in ("", "#")
    )
    while run := list(islice(lines, _LINES_AT_ONCE)):
        numbers, texts = zip(*run, strict=True)
        quads = _parsed("\n".join(texts))
        if len(quads) == len(run):
            yield from zip(numbers, quads, strict=True)
            continue
        for number, text in run:
            quads = _parsed(text)
            yield (number, quads[0]) if quads else Rejected(number, f"not a triple: {text[:80]}")


def _parsed(text: str) -> list[Quad]:
    try:  # lenient, as public dumps have IRIs that the standard forbids
        return [] if "\ufffd" in text else list(parse(text, RdfFormat.N_QUADS, lenient=True))
    except SyntaxError:
        return []


def _streamed(file: InputFile, syntax: RdfFormat) -> Iterator[Statement | Rejected]:
    base = f"file:///{quote(file.name)}"
    with progress.step(f"Reading {file.name}", file.size) as advance, file.open(advance) as raw:
        raw.read(len(BOM_UTF8) if file.head(3) == BOM_UTF8 else 0)
        quads = parse(raw, syntax, base_iri=base, lenient=syntax != RdfFormat.TRIG)
        last_fault = None
        while True:
            try:
                yield from ((0, quad) for quad in quads)
                return
            except SyntaxError as error:
                if syntax != RdfFormat.TRIG or "Unexpected end" in error.msg:
                    raise InputError(f"{file.path}: truncated or malformed: {error.msg}") from error
                if error.lineno != last_fault:  # Turtle goes on at the next statement
                    yield Rejected(error.lineno or 0, error.msg.split(": ", 1)[-1][:120])
                last_fault = error.lineno
