"""`Lexigraph().explorer`."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from heapq import nsmallest
from typing import Any

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.queries import cypher_guard, user_cypher
from lexigraph.queries.graph import Graph
from lexigraph.queries.user_cypher import CypherResult
from lexigraph.records import DEFAULT_WEIGHT, is_term, local_name
from lexigraph.relations import INCOMING
from lexigraph.services.exploration import export, neighbours
from lexigraph.services.exploration.activation import spread
from lexigraph.services.exploration.nodes import Nodes
from lexigraph.services.exploration.paths import best_chains
from lexigraph.services.exploration.results import (
    Activation,
    Neighbour,
    Neighbourhood,
    Node,
    Relationship,
    TermPage,
    WeightedPath,
)
from lexigraph.services.exploration.rules import chosen_types, step_rules
from lexigraph.services.text.lexicon import Lexicons
from lexigraph.words import language_code, lookup_key

Types = Iterable[str] | None
_DIRECTIONS = ("out", "in", "both")
_DECIMALS = 6
_LAST_OFFSET = 2**31 - 1 - limits.PAGE.most


class Explorer:
    """Wherever a term is asked for, a concept will do: `dog.n.01`, `dbr/Paris`.

    A term that the graph lacks raises `NotFoundError`. With no `lang`, the likeliest is taken.
    """

    def __init__(self, graph: Graph, refresh: Callable[..., object]) -> None:
        self._graph, self._refresh = graph, refresh
        self._lexicons = Lexicons(graph)

    def paths(
        self, a: str, b: str, lang: str | None = None, types: Types = None, limit: int = 5
    ) -> list[WeightedPath]:
        """The best paths from `a` to `b`, best first; none if only far-fetched chains join them."""
        _check_count(limit, limits.PATHS)
        nodes = Nodes(self._graph)
        start, end = nodes.find([a, b], lang)
        parameters = step_rules(types) | {"imports": nodes.imports}
        chains = best_chains(self._graph, (start, end), limit, parameters)
        described = nodes.describe(id for chain in chains for id in chain.ids)
        return [
            WeightedPath(
                terms=tuple(described[id].name for id in chain.ids),
                relations=tuple(type.removeprefix(INCOMING) for type in chain.types),
                forward=tuple(not type.startswith(INCOMING) for type in chain.types),
                ids=chain.ids,
                weights=chain.weights,
                score=round(chain.value, _DECIMALS),
            )
            for chain in chains
        ]

    def activate(
        self, terms: Iterable[str], lang: str | None = None, types: Types = None, limit: int = 30
    ) -> list[Activation]:
        """The terms that these bring to mind, most active first. They come first themselves, at 1.

        Terms that the graph lacks are passed over, unless it lacks them all.
        """
        names = [terms] if isinstance(terms, str) else list(terms)
        limits.SEEDS.check(len(names), "the list")
        _check_count(limit, limits.PAGE)
        nodes = Nodes(self._graph)
        seeds = nodes.find_some(names, lang)
        reached = spread(self._graph, seeds, step_rules(types) | {"imports": nodes.imports})
        langs = {id.partition(":")[0] for id in seeds if is_term(id)}
        active = (
            (-round(activation, _DECIMALS), id not in seeds, local_name(id))
            for id, activation in reached.items()
            if is_term(id) and (not langs or id.partition(":")[0] in langs)
        )
        return [Activation(name, -rank) for rank, _, name in nsmallest(limit, active) if rank < 0]

    def term(
        self,
        name: str,
        lang: str | None = None,
        types: Types = None,
        *,
        direction: str = "out",
        limit: int = 100,
        offset: int = 0,
    ) -> TermPage:
        """A page of a term's relationships as they are stored, heaviest first."""
        _check_count(limit, limits.PAGE)
        if direction not in _DIRECTIONS:
            raise InputError(f"{direction[:40]!r} is not a direction; choose out, in or both")
        if offset < 0:
            raise InputError("the offset must not be negative")
        nodes = Nodes(self._graph)
        [id] = nodes.find([name], lang, lemmas=False)
        found = self._graph.read(
            "exploration/relationships",
            id=id,
            lang=id.partition(":")[0],
            name=local_name(id),
            outgoing=direction != "in",
            incoming=direction != "out",
            types=chosen_types(types),
            imports=nodes.imports,
            default_weight=DEFAULT_WEIGHT,
            limit=limit,
            offset=min(offset, _LAST_OFFSET),
        )
        total, page = found[0] if found else (0, [])
        relations = tuple(
            Relationship(type, target, weight if math.isfinite(weight) else DEFAULT_WEIGHT, *rest)
            for type, target, weight, *rest in page
        )
        return TermPage(nodes.describe([id])[id].name, id, relations, total)

    def neighbourhood(
        self, name: str, lang: str | None = None, types: Types = None, limit: int = 20
    ) -> Neighbourhood:
        """A varied choice of a term's strongest neighbours. Types are read from the term."""
        _check_count(limit, limits.PAGE)
        nodes = Nodes(self._graph)
        [id] = nodes.find([name], lang)
        links = self._lexicons.current("", nodes.state).links([id]).get(id, [])
        best = neighbours.ranked(links, chosen_types(types))[:limit]
        described = nodes.describe([id, *(each.id for each in best)])
        around = tuple(Neighbour(described[each.id], each.relations, each.weight) for each in best)
        return Neighbourhood(described[id], around, neighbours.types_among(links))

    def complete(self, prefix: str, lang: str | None = None, limit: int = 8) -> list[Node]:
        """Well-known terms that start so."""
        limits.NAME.check(len(prefix), "the prefix")
        _check_count(limit, limits.PAGE)
        if not prefix.strip():
            return []
        nodes = Nodes(self._graph)
        rows = self._graph.read(
            "exploration/complete",
            prefix=lookup_key(prefix),
            typed=prefix,
            lang=language_code(lang) if lang else None,
            imports=nodes.imports,
            limit=limit,
        )
        return list(nodes.describe(row["id"] for row in rows).values())

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> CypherResult:
        """Run a query within the limits. After a write, the derived data is brought up to date."""
        result = user_cypher.run(self._graph, query, parameters or {}, write)
        if result.changes:
            self._refresh(hand_made_only=cypher_guard.only_creates(query))
        return result

    def export_source(self, name: str) -> export.Export:
        """All that a source brought: `.save(path)` or `.to_networkx()`."""
        if name not in (row["name"] for row in self._graph.read("sources/list") if row["in_use"]):
            raise NotFoundError(f"no source is named {name[:60]!r}; see `lexigraph sources list`")
        return export.Export(partial(export.of_source, self._graph, name))

    def export_neighbourhood(
        self, name: str, lang: str | None = None, types: Types = None, depth: int = 1
    ) -> export.Export:
        """Every relationship within `depth` steps of a term: `.save(path)` or `.to_networkx()`."""
        if depth < 1:
            raise InputError("the depth must be at least 1")
        nodes = Nodes(self._graph)
        [id] = nodes.find([name], lang, lemmas=False)
        selection = {"imports": nodes.imports, "types": chosen_types(types)}
        return export.Export(partial(export.around, self._graph, id, depth, **selection))


def _check_count(count: int, limit: limits.Limit) -> None:
    if count < 1:
        raise InputError("the limit must be at least 1")
    limit.check(count, "the number asked for")
