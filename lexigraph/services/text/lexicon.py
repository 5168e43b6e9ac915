"""What the network knows of one language, at one version of the graph."""

import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from lexigraph.queries.graph import Graph, GraphState
from lexigraph.relations import INCOMING, READ_AS

_CACHED_TERMS = 300_000
_CACHED_NEIGHBOURHOODS = 20_000
_ASKED_AT_ONCE = 5_000
_AS_WRITTEN_BONUS = 3  # `état` is preferred to `État` unless that one is far better known
Value = TypeVar("Value")


class Lemma(NamedTuple):
    name: str
    weight: float
    pos: str | None  # WordNet's letter, or a JeuxDeMots tag such as `Ver:Inf`


class KnownTerm(NamedTuple):
    name: str
    id: str
    strength: int  # the sum of the square roots of its positive weights
    lemmas: tuple[Lemma, ...]


class Link(NamedTuple):
    target: str
    type: str
    outgoing: bool
    weight: float  # negative for a denied relation and for an exclusion
    strength: int  # the target's


class Lexicons:
    """Gives the lexicon of a language for the graph as it is now."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._latest: dict[str, Lexicon] = {}

    def current(self, lang: str, state: GraphState | None = None) -> "Lexicon":
        state = state or self._graph.state()
        lexicon = self._latest.get(lang)
        if lexicon is None or lexicon.state.version != state.version:
            lexicon = self._latest[lang] = Lexicon(self._graph, state, lang)
        return lexicon


class Lexicon:
    def __init__(self, graph: Graph, state: GraphState, lang: str) -> None:
        self.graph, self.state, self.lang = graph, state, lang
        self.has_network = lang in state.languages
        self._terms = _Cache(self._read_terms, _CACHED_TERMS)
        self._links = _Cache(self._read_links, _CACHED_NEIGHBOURHOODS)

    @cached_property
    def compounds(self) -> frozenset[str]:
        """The look-up keys of the terms of several words."""
        pieces = self.graph.read("lexicon/compounds", lang=self.lang, imports=self.state.imports)
        return frozenset(chain.from_iterable(piece["keys"].split("\n") for piece in pieces))

    def look_up(self, keys: Iterable[str]) -> dict[str, KnownTerm]:
        """The term for each look-up key that the network has."""
        return self._terms.get(keys) if self.has_network else {}

    def links(self, ids: Iterable[str]) -> dict[str, list[Link]]:
        """The strongest links of each term or concept that has any, over all sources."""
        return self._links.get(ids)

    def _read_terms(self, keys: list[str]) -> dict[str, KnownTerm]:
        rows = self.graph.read(
            "lexicon/look_up", keys=keys, lang=self.lang, imports=self.state.imports
        )
        terms = {}
        for key, name, strength, lemmas in sorted(rows, key=_preference):
            candidates = tuple(
                Lemma(lemma, weight, tags[0] if tags else None) for lemma, weight, tags in lemmas
            )
            terms[key] = KnownTerm(name, f"{self.lang}:{name}", strength, candidates)
        return terms

    def _read_links(self, ids: list[str]) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {}
        for node, targets, types, weights, strengths in self.graph.read(
            "lexicon/links", ids=ids, imports=self.state.imports
        ):
            names = [kind.removeprefix(INCOMING) for kind in types]
            outgoing = [kind[0] != INCOMING for kind in types]
            columns = zip(targets, names, outgoing, weights, strengths, strict=True)
            found.setdefault(node, []).extend(map(Link._make, columns))
        return {node: _without_denied(links) for node, links in found.items()}


def _preference(row: tuple[str, str, int, object]) -> tuple[int, str]:
    key, name, strength, _ = row
    return (strength + 1) * (_AS_WRITTEN_BONUS if name == key else 1), name


def _without_denied(links: list[Link]) -> list[Link]:
    """A negative weight from any source cancels the same relation from all of them."""
    denied = {_claim(link) for link in links if link.weight < 0}
    targets = {target for target, _ in denied}
    return [
        link
        for link in links
        if link.target not in targets or link.weight < 0 or _claim(link) not in denied
    ]


def _claim(link: Link) -> tuple[str, str]:
    incoming = INCOMING + link.type
    return link.target, link.type if link.outgoing else READ_AS.get(incoming, incoming)


class _Cache(Generic[Value]):
    """Reads what it lacks in batches, remembers absences too, and forgets the oldest first."""

    def __init__(self, read: Callable[[list[str]], dict[str, Value]], capacity: int) -> None:
        self._read, self._capacity = read, capacity
        self._values: dict[str, Value | None] = {}
        self._lock = threading.Lock()

    def get(self, keys: Iterable[str]) -> dict[str, Value]:
        wanted = dict.fromkeys(keys)
        with self._lock:
            values = {key: self._values[key] for key in wanted if key in self._values}
        missing = [key for key in wanted if key not in values]
        for start in range(0, len(missing), _ASKED_AT_ONCE):
            asked = missing[start : start + _ASKED_AT_ONCE]
            read = dict.fromkeys(asked) | self._read(asked)
            values |= read
            self._remember(read)
        return {key: value for key in wanted if (value := values[key]) is not None}

    def _remember(self, read: dict[str, Value | None]) -> None:
        with self._lock:
            self._values |= read
            if len(self._values) > self._capacity:
                self._values = dict(list(self._values.items())[-self._capacity // 2 :])
