"""The domains of a store: the built-in ones, and those that its user added."""

import hashlib
from functools import cached_property
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import ConflictError, InputError, NotFoundError
from lexigraph.files import input_file
from lexigraph.queries.compiler import ALL
from lexigraph.queries.graph import Graph
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.domains.definition import read_definition
from lexigraph.services.parsing.domains.graph_domain import GraphDomain
from lexigraph.services.parsing.domains.scan import Scan
from lexigraph.services.parsing.programs import read_program
from lexigraph.services.parsing.results import DomainInfo, Execution

BUILT_IN = ("geography", "lexicon", "scan")


class Domains:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._added: dict[str, tuple[str, GraphDomain]] = {}  # with the digest of its file

    def add(
        self, path: Path | str, name: str | None = None, encoding: str | None = None
    ) -> DomainInfo:
        """Check a domain file and store it, under its own name unless one is given."""
        domain = self.read(path, name, encoding)
        text = domain.definition.text
        self._graph.write("parsing/save_domain", name=domain.name, text=text, digest=_digest(text))
        return _info(domain)

    def read(
        self, path: Path | str, name: str | None = None, encoding: str | None = None
    ) -> GraphDomain:
        """Check a domain file, and store nothing."""
        file = input_file(path)
        name = checked_name(name or Path(path).name.partition(".")[0], "domain")
        if name in BUILT_IN:
            raise ConflictError(f"the domain {name} is built in; give yours another name")
        limits.DOMAIN.check(len(file.head(limits.DOMAIN.most + 1)), file.path)
        domain = GraphDomain(name, read_definition(file.text(encoding), file.path), self._graph)
        domain.verify(planning=True)
        return domain

    def remove(self, name: str) -> None:
        if name in BUILT_IN:
            raise ConflictError(f"the domain {name} is built in")
        self.get(name)
        if users := self._graph.write("parsing/remove_domain", name=name)[0]["parsers"]:
            raise ConflictError(f"the parser {users[0]!r} uses this domain; remove it first")
        self._added.pop(name, None)

    def names(self) -> list[str]:
        return [*BUILT_IN, *self._graph.read("parsing/domains")[0]["names"]]

    def list(self) -> list[DomainInfo]:
        return [_info(self.get(name)) for name in self.names()]

    def execute(self, name: str, program: str) -> Execution:
        return self.get(name).run(read_program(program))

    def get(self, name: str) -> Domain:
        if name in BUILT_IN:
            built_in: Domain = getattr(self, f"_{name}")
            return built_in
        digest, domain = self._added.get(name, (None, None))
        found = self._graph.read("parsing/domain", name=name, known=digest)
        if not found:
            raise NotFoundError(f"no domain is named {name[:60]!r}; see `lexigraph domain list`")
        if not domain or found[0]["text"] is not None:
            domain = GraphDomain(name, read_definition(found[0]["text"], name), self._graph)
            domain.verify(planning=False)  # the stored file can have been edited
            self._added[name] = found[0]["digest"], domain
        return domain

    @cached_property
    def _geography(self) -> Domain:
        text = Path(__file__).with_name("geography.toml").read_text(encoding="utf-8")
        return GraphDomain("geography", read_definition(text, "geography.toml"), self._graph)

    @cached_property
    def _lexicon(self) -> Domain:
        from lexigraph.services.parsing.domains.lexicon.domain import Lexicon

        return Lexicon(self._graph)

    @cached_property
    def _scan(self) -> Domain:
        return Scan()


def checked_name(name: str, kind: str) -> str:
    """A name must fit in an address."""
    limits.LABEL.check(len(name), f"the {kind}'s name")
    if name != name.strip() or not name.strip(".") or not name.isprintable() or "/" in name:
        raise InputError(f"{name!r} cannot be the name of a {kind}")
    return name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _info(domain: Domain) -> DomainInfo:
    predicates = dict.fromkeys(predicate.name for predicate in domain.grammar.predicates)
    predicates.pop(ALL, None)
    return DomainInfo(domain.name, domain.name in BUILT_IN, [*predicates])
