"""What the network knows of one language, at one version of the graph."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress
from typing import Any, NamedTuple, TypeVar

from lexigraph.caching import BatchCache
from lexigraph.queries.graph import Graph, GraphState
from lexigraph.records import DEFAULT_WEIGHT
from lexigraph.relations import INCOMING, READ_AS

SENSE = "HAS_SENSE"
_MOST_SYNONYMS = 10
_CACHED_TERMS = 300_000
_CACHED_NEIGHBOURHOODS = 20_000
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


class Sense(NamedTuple):
    id: str
    name: str
    weight: float
    gloss: str | None
    pos: str | None


class Link(NamedTuple):
    target: str
    type: str
    outgoing: bool
    weight: float  # negative for a denied relation and for an exclusion
    strength: int  # the target's


class Neighbourhood(NamedTuple):
    """A node's links as columns, which cost far less than a `Link` for each."""

    targets: Sequence[str] = ()
    types: Sequence[str] = ()  # as stored: an incoming one starts with `<`
    weights: Sequence[float] = ()
    strengths: Sequence[int] = ()

    def links(self, to: str | None = None) -> list[Link]:
        return [
            Link(target, kind.removeprefix(INCOMING), kind[0] != INCOMING, weight, strength)
            for target, kind, weight, strength in zip(*self, strict=True)
            if to is None or target == to
        ]

    def ranked(self, types: Container[str]) -> list[tuple[str, float]]:
        """The targets and weights of the positive links of some types, heaviest first."""
        links = zip(self.targets, self.types, self.weights, strict=True)
        found = [(target, weight) for target, kind, weight in links if kind in types and weight > 0]
        return sorted(found, key=lambda link: (-link[1], link[0]))

    def denied(self) -> set[str]:
        """The nodes that this one is said not to be the same as, or to have nothing to do with."""
        if min(self.weights, default=0) >= 0:
            return set()
        links = list(zip(self.targets, self.weights, strict=True))
        return {node for node, w in links if w < 0} - {node for node, w in links if w > 0}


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
        self._terms = BatchCache(self._read_terms, _CACHED_TERMS)
        self._neighbourhoods = BatchCache(self._read_neighbourhoods, _CACHED_NEIGHBOURHOODS)
        self._synonyms = BatchCache(self._read_synonyms, _CACHED_TERMS)
        self._links = BatchCache(self._read_links, _CACHED_NEIGHBOURHOODS)
        self._senses = BatchCache(self._read_senses, _CACHED_NEIGHBOURHOODS)
        self._caches: dict[str, BatchCache[str, Any]] = {}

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

    def neighbourhoods(self, ids: Iterable[str]) -> dict[str, Neighbourhood]:
        """The same as `links`, as columns."""
        return self._neighbourhoods.get(ids)

    def synonyms(self, names: Iterable[str]) -> dict[str, list[str]]:
        """The strongest synonyms of each term."""
        return self._synonyms.get(names) if self.has_network else {name: [] for name in names}

    def senses(self, names: Iterable[str]) -> dict[str, list[Sense]]:
        """The senses of each term that has any, heaviest first."""
        return self._senses.get(names)

    def cache(
        self, name: str, read: Callable[[list[str]], dict[str, Value]], capacity: int
    ) -> BatchCache[str, Value]:
        """A cache of what `read` gives, which lasts as long as this version of the graph."""
        return self._caches.setdefault(name, BatchCache(read, capacity))

    def _read_senses(self, names: list[str]) -> dict[str, list[Sense]]:
        rows = self.graph.read(
            "lexicon/senses",
            names=names,
            lang=self.lang,
            imports=self.state.imports,
            default_weight=DEFAULT_WEIGHT,
        )
        return {name: list(map(Sense._make, senses)) for name, senses in rows}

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

    def _read_neighbourhoods(self, ids: list[str]) -> dict[str, Neighbourhood]:
        found: dict[str, Neighbourhood] = {}
        for node, *columns in self.graph.read("lexicon/links", ids=ids, imports=self.state.imports):
            if node in found:  # from another source
                columns = [[*a, *b] for a, b in zip(found[node], columns, strict=True)]
            found[node] = Neighbourhood(*map(tuple, columns))  # the garbage collector skips tuples
        return {node: _without_denied(near) for node, near in found.items()}

    def _read_links(self, ids: list[str]) -> dict[str, list[Link]]:
        return {node: near.links() for node, near in self.neighbourhoods(ids).items()}

    def _read_synonyms(self, names: list[str]) -> dict[str, list[str]]:
        prefix, nothing = f"{self.lang}:", Neighbourhood()
        around = self.neighbourhoods(prefix + name for name in names)
        # A wordnet joins words through their synsets alone. JeuxDeMots needs no second reading.
        synsets = {
            id: sense
            for id, near in around.items()
            for sense, _ in near.ranked({SENSE})[:1]
            if not sense.startswith("jdm")
        }
        members = self.neighbourhoods(synsets.values())
        found = {}
        for name in names:
            near = around.get(id := prefix + name, nothing)
            alike = near.ranked(SAME_MEANING)
            alike += members.get(synsets.get(id, ""), nothing).ranked({INCOMING + SENSE})
            barred = near.denied() | {id}
            ranked = dict.fromkeys(t for t, _ in sorted(alike, key=lambda k: (-k[1], k[0])))
            terms = [t[len(prefix) :] for t in ranked if t.startswith(prefix) and t not in barred]
            found[name] = terms[:_MOST_SYNONYMS]
        return found


def either_way(types: Iterable[str]) -> frozenset[str]:
    """Some types as a neighbourhood stores them, outgoing and incoming."""
    return frozenset(side + name for name in types for side in ("", INCOMING))


SAME_MEANING = either_way(["SYNONYM", "STRICT_SYNONYM", "VARIANT"])


def _preference(row: tuple[str, str, int, object]) -> tuple[int, str]:
    key, name, strength, _ = row
    return (strength + 1) * (_AS_WRITTEN_BONUS if name == key else 1), name


def _without_denied(near: Neighbourhood) -> Neighbourhood:
    """A negative weight from any source cancels the same relation from all of them."""
    if min(near.weights, default=0) >= 0:
        return near
    claims = [
        (t, READ_AS.get(kind, kind)) for t, kind in zip(near.targets, near.types, strict=True)
    ]
    denied = {claim for claim, weight in zip(claims, near.weights, strict=True) if weight < 0}
    kept = [w < 0 or claim not in denied for claim, w in zip(claims, near.weights, strict=True)]
    return Neighbourhood._make(tuple(compress(column, kept)) for column in near)
