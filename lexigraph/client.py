"""The Python interface. The command line and the REST server call the same objects."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexigraph.errors import InputError
from lexigraph.settings import Settings

# Services are imported when first used, so that a command loads only what it needs.
if TYPE_CHECKING:
    from lexigraph.importers.own.service import OwnRelations
    from lexigraph.importers.pipeline import ImportReport
    from lexigraph.importers.refresh import Refreshed
    from lexigraph.importers.setup import Setup
    from lexigraph.importers.sources import Sources
    from lexigraph.queries.graph import Graph
    from lexigraph.server.managed import ManagedServer, Status
    from lexigraph.services.backups import Backups
    from lexigraph.services.debates.aren import Aren
    from lexigraph.services.debates.aren_key import ArenKey
    from lexigraph.services.debates.demo import Demo
    from lexigraph.services.debates.insights.service import Insights
    from lexigraph.services.debates.live.moderation import Moderation
    from lexigraph.services.debates.live.participation import Participation
    from lexigraph.services.debates.service import Debates
    from lexigraph.services.documents.jobs import Jobs
    from lexigraph.services.documents.service import Collections
    from lexigraph.services.exploration.service import Explorer
    from lexigraph.services.parsing.domains.service import Domains
    from lexigraph.services.parsing.service import Parsers
    from lexigraph.services.quizzes.service import Quizzes
    from lexigraph.services.relatedness.service import Relatedness
    from lexigraph.services.text.service import Texts


class Lexigraph:
    """A store, and every service on it. Neo4j is started when something first needs it.

    >>> with Lexigraph() as lexigraph:
    ...     lexigraph.import_source("wordnet")
    ...     lexigraph.texts.explain("Cars pollute", "Automobiles foul the air")
    """

    def __init__(self, home: Path | str | None = None, *, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment(home)

    @cached_property
    def graph(self) -> Graph:
        from lexigraph.queries.graph import Graph

        return Graph(self.settings)

    @cached_property
    def server(self) -> ManagedServer:
        from lexigraph.server.managed import ManagedServer

        if self.settings.neo4j_uri:
            raise InputError("LEXIGRAPH_NEO4J_URI is set: that Neo4j is not Lexigraph's to manage")
        return ManagedServer(self.settings)

    @cached_property
    def backups(self) -> Backups:
        from lexigraph.services.backups import Backups

        return Backups(self.graph)

    @cached_property
    def sources(self) -> Sources:
        from lexigraph.importers.sources import Sources

        return Sources(self.graph)

    @cached_property
    def texts(self) -> Texts:
        from lexigraph.services.text.service import Texts

        return Texts(self.graph, self.settings)

    @cached_property
    def relatedness(self) -> Relatedness:
        from lexigraph.services.relatedness.service import Relatedness

        return Relatedness(self.graph, lambda: self.explorer)

    @cached_property
    def debates(self) -> Debates:
        from lexigraph.services.debates.service import Debates

        return Debates(self.graph, self.texts)

    @cached_property
    def quizzes(self) -> Quizzes:
        from lexigraph.services.quizzes.service import Quizzes

        return Quizzes(self.graph)

    @cached_property
    def moderation(self) -> Moderation:
        from lexigraph.services.debates.live.moderation import Moderation

        return Moderation(self.graph, self.debates)

    @cached_property
    def participation(self) -> Participation:
        from lexigraph.services.debates.live.participation import Participation

        return Participation(self.graph, self.debates)

    @cached_property
    def insights(self) -> Insights:
        from lexigraph.services.debates.insights.service import Insights

        return Insights(self.graph, self.texts, self.debates)

    @cached_property
    def domains(self) -> Domains:
        from lexigraph.services.parsing.domains.service import Domains

        return Domains(self.graph)

    @cached_property
    def parsers(self) -> Parsers:
        from lexigraph.services.parsing.service import Parsers

        return Parsers(self.graph, self.domains, lambda: self.setup("en", encoder=False))

    @cached_property
    def collections(self) -> Collections:
        from lexigraph.services.documents.service import Collections

        return Collections(self.graph)

    @cached_property
    def collection_jobs(self) -> Jobs:
        from lexigraph.services.documents.jobs import Jobs

        return Jobs(self.collections, self.settings)

    @cached_property
    def aren(self) -> Aren:
        from lexigraph.services.debates.aren import Aren

        return Aren(self.texts, self.insights)

    @cached_property
    def aren_key(self) -> ArenKey:
        from lexigraph.services.debates.aren_key import ArenKey

        return ArenKey(self.settings)

    @cached_property
    def relations(self) -> OwnRelations:
        from lexigraph.importers.own.service import OwnRelations

        return OwnRelations(self.graph)

    def refresh(self, *, hand_made_only: bool = False) -> Refreshed:
        """Take in edits made in Browser. The flag saves time if they only created things."""
        from lexigraph.importers.refresh import refresh

        return refresh(self.graph, hand_made_only)

    @cached_property
    def explorer(self) -> Explorer:
        from lexigraph.services.exploration.service import Explorer

        return Explorer(self.graph, self.refresh)

    def import_source(
        self,
        format: str,
        *paths: Path | str,
        source: str | None = None,
        lang: str | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> ImportReport:
        """Import files or folders as one source, replacing that source's last import.

        Without `source`, it is named after the format, and after the files if that name holds
        others. With no path, a public source is downloaded.
        """
        from lexigraph.importers.options import ReadOptions
        from lexigraph.importers.pipeline import import_files
        from lexigraph.words import language_code

        if format == "geobase":  # facts with properties, which no lexical record can hold
            from lexigraph.importers.geobase.importing import import_geobase

            return import_geobase(self.graph, paths, source, encoding, dry_run)
        options = ReadOptions(language_code(lang) if lang else None, encoding, self.graph)
        return import_files(self.graph, format, paths, source, options, dry_run)

    def setup(self, lang: str, *, encoder: bool = True, dry_run: bool = False) -> Setup:
        """Fetch and import what a language needs and does not have yet."""
        from functools import partial

        from lexigraph.importers.setup import Need, set_up
        from lexigraph.services.text.encoder_files import converted_model, model_folder
        from lexigraph.words import language_code

        is_there = model_folder(self.settings.cache).is_dir()
        fetch = partial(converted_model, self.settings.cache)
        models = [Need("Sentence encoder", is_there, 480_000_000, fetch)] if encoder else []
        return set_up(self.graph, language_code(lang), models, dry_run)

    def demo(self, lang: str = "en", method: str = "best") -> Demo:
        """Analyse a bundled sample debate, after importing WordNet if it is not there."""
        from lexigraph.services.debates.demo import run_demo, sample
        from lexigraph.services.text.results import method_named
        from lexigraph.words import language_code

        lang, method = language_code(lang), method_named(method)
        sample(lang)  # a wrong choice is refused before the downloads
        self.setup("en", encoder=False)
        return run_demo(self.debates, lang, method, self.settings.folder("reports"))

    def status(self) -> Status:
        """Whether Neo4j is running, managed or not. It starts nothing."""
        from lexigraph.server.managed import Status

        if self.settings.neo4j_uri:
            return Status(self.graph.is_reachable(), bolt_uri=self.settings.neo4j_uri)
        return self.server.status()

    def credentials(self) -> dict[str, str]:
        """The REST token and, for the managed Neo4j, its user and password."""
        from lexigraph.server.managed import USER

        token = {"token": self.settings.api_token()}
        if self.settings.neo4j_uri:
            return token
        return {"user": USER, "password": self.server.password} | token

    def close(self) -> None:
        """Close the connection. The managed Neo4j keeps running: `server.stop()` stops it."""
        if "graph" in vars(self):
            self.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
