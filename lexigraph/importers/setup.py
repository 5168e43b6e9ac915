"""All that a language needs: its networks, and the sentence encoder."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lexigraph import downloads
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.pipeline import import_files
from lexigraph.importers.readers.jeuxdemots import site
from lexigraph.importers.readers.wordnet import omw, wordnets
from lexigraph.importers.sources import Source, Sources
from lexigraph.queries.graph import Graph
from lexigraph.server import java
from lexigraph.settings import Settings

log = logging.getLogger(__name__)


class Need(NamedTuple):
    name: str
    is_met: bool
    download_bytes: int | None
    meet: Callable[[], object]


@dataclass(frozen=True)
class SetupStep:
    name: str
    download_bytes: int | None  # None if the site does not say
    was_ready: bool


@dataclass(frozen=True)
class Setup:
    lang: str
    steps: list[SetupStep]


class _Network(NamedTuple):
    name: str
    format: str
    lang: str
    download_bytes: Callable[[Settings, str], int | None]
    version: str | None = None

    def is_among(self, sources: list[Source]) -> bool:
        return any(
            source.in_use
            and source.format == self.format
            and self.lang in source.languages
            and self.version in (None, source.version)
            for source in sources
        )


_WORDNET = _Network("WordNet 3.0", "wordnet", "en", lambda s, _: wordnets.to_fetch(s), "3.0")
_NETWORKS = {
    "en": [_WORDNET],
    "fr": [
        _Network("JeuxDeMots", "jeuxdemots", "fr", lambda s, _: site.total_size(site.newest(s)))
    ],
    "zh": [_WORDNET, _Network("Chinese Open Wordnet", "omw", "zh", omw.to_fetch)],
}


def set_up(graph: Graph, lang: str, models: list[Need], dry_run: bool) -> Setup:
    """Say what is missing and how large it is, then fetch and import it."""
    if lang not in _NETWORKS:
        log.warning("no network is known for %r; `lexigraph import` takes yours", lang)
    sources = [] if graph.server and not graph.server.ports.bolt else _networks(graph)
    networks = [_need(graph, network, sources) for network in _NETWORKS.get(lang, [])]
    needs = [*_server(graph), *networks, *models]
    steps = [SetupStep(n.name, 0 if n.is_met else n.download_bytes, n.is_met) for n in needs]
    missing = [need for need in needs if not need.is_met]
    if missing and not dry_run:
        sizes = (f"{need.name} ({downloads.in_words(need.download_bytes)})" for need in missing)
        log.info("To fetch and set up: %s.", ", ".join(sizes))
        for need in missing:
            need.meet()
    return Setup(lang, steps)


def _networks(graph: Graph) -> list[Source]:
    """The sources, less any that is a mere piece of JeuxDeMots, such as a page or one relation."""
    pieces = {
        name
        for name, format, parts in graph.read("sources/parts")
        if format == "jeuxdemots" and parts and not {"dump", "r0"} & {*parts}
    }
    return [source for source in Sources(graph).list() if source.name not in pieces]


def _server(graph: Graph) -> list[Need]:
    if not graph.server:
        return []
    folder = graph.settings.cache / f"neo4j-{java.NEO4J_VERSION}"
    is_fetched = all((folder / jar.file_name).exists() for jar in java.pinned_jars())
    return [Need("Neo4j", is_fetched, 130_000_000, graph.connect)]


def _need(graph: Graph, network: _Network, sources: list[Source]) -> Need:
    is_met = network.is_among(sources)
    size = 0 if is_met else network.download_bytes(graph.settings, network.lang)
    return Need(network.name, is_met, size, partial(_import, graph, network))


def _import(graph: Graph, network: _Network) -> None:
    report = import_files(graph, network.format, [], None, ReadOptions(network.lang, graph=graph))
    counts = (f"{count:,}" for count in (report.nodes, report.relations, report.rejected))
    log.info("Imported %s: %s nodes, %s relations, %s rejected.", report.source, *counts)
