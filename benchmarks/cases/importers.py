"""Every importer on its real files: the reader's CPU time, and the whole command."""

import json
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import DATA, EXTRACT, WORK, Bench, Figure
from lexigraph import Lexigraph
from lexigraph.files import input_file, input_files
from lexigraph.importers.formats import FORMATS
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.jeuxdemots.site import RELATIONS
from lexigraph.importers.readers.wordnet import wordnets

Case = tuple[str, str, list[Path]]


def run(bench: Bench) -> Iterator[Figure]:
    for group in _groups():
        with bench.new_home() as store:
            store.graph.connect()
            for title, format, paths in group:
                reading = _reading_seconds(store, format, paths)
                whole = bench.command(store, "import", format, *paths, "--json")
                report = json.loads(whole.output)
                yield Figure(
                    f"{title}: {report['nodes']:,} nodes, {report['relations']:,} relations",
                    f"{whole.seconds:.1f} s, {whole.megabytes:.0f} MB (reader {reading:.1f} s CPU)",
                )


def _groups() -> list[list[Case]]:
    """Each group starts from an empty store."""
    wikipedia = DATA / "wikipedia"
    return [
        [
            ("Princeton WordNet 3.0", "wordnet", wordnets.download(Lexigraph().settings)),
            ("Information content", "wordnet-ic", [DATA / "wordnet" / "ic-brown.dat.xz"]),
            ("OMW, French", "omw", [DATA / "french" / "wn-data-fra.tab"]),
            ("Wikispeedia", "wikipedia", sorted(wikipedia.glob("wikispeedia-*"))),
            ("MediaWiki XML, 206 pages", "wikipedia", sorted(wikipedia.glob("enwiki-*"))),
            ("RDF, DBpedia's ontology", "rdf", [DATA / "dbpedia" / "ontology.owl.xz"]),
            ("JeuxDeMots pages and replies", "jeuxdemots", [DATA / "jdm" / "samples"]),
        ],
        [("Open English WordNet", "wordnet", [DATA / "wordnet" / "english-wordnet-2024.xml.xz"])],
        [("DBpedia", "dbpedia", [DATA / "dbpedia"])],
        [("JeuxDeMots, dump", "jeuxdemots", [EXTRACT])],
        [("JeuxDeMots, one zip a relation", "jeuxdemots", [_relation_zips()])],
    ]


def _reading_seconds(store: Lexigraph, format: str, paths: list[Path]) -> float:
    started = time.process_time()
    with input_files(paths) as files:
        for _ in FORMATS[format].read(files, ReadOptions(graph=store.graph)):
            pass
    return time.process_time() - started


def _relation_zips() -> Path:
    """The extract, rewritten as the files that `setup fr` downloads."""
    folder = WORK / "relation-zips"
    if len(list(folder.glob("*.zip"))) == len(RELATIONS):
        return folder
    names, lines = {}, defaultdict(list)
    for _, line in input_file(EXTRACT).lines("cp1252"):
        if line.startswith("eid="):
            number, _, rest = line[4:].partition('|n="')
            name, _, readable = rest.partition('|nf="')
            names[number] = readable[:-1] or name.rpartition('"|t=')[0]
        elif line.startswith("rid="):
            _, start, end, kind, weight = (cell.partition("=")[2] for cell in line.split("|"))
            lines[int(kind)].append(f"{names[start]} ; {names[end]} ; {weight}\n")
    folder.mkdir(parents=True, exist_ok=True)
    for kind in RELATIONS:
        with zipfile.ZipFile(folder / f"R{kind}.txt.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"R{kind}.txt", "".join(lines[kind]).encode("cp1252", "replace"))
    return folder
