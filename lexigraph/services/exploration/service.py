"""`Lexigraph().explorer`."""

from collections.abc import Iterable

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.relations import INCOMING
from lexigraph.services.exploration.nodes import Nodes
from lexigraph.services.exploration.paths import best_chains
from lexigraph.services.exploration.results import WeightedPath
from lexigraph.services.exploration.rules import step_rules

_DECIMALS = 6


class Explorer:
    """Wherever a term is asked for, a concept will do: `dog.n.01`, `dbr/Paris`."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def paths(
        self,
        a: str,
        b: str,
        lang: str | None = None,
        types: Iterable[str] | None = None,
        limit: int = 5,
    ) -> list[WeightedPath]:
        """The best paths from `a` to `b`, best first; none if only far-fetched chains join them.

        A term that the graph lacks raises `NotFoundError`.
        """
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


def _check_count(count: int, limit: limits.Limit) -> None:
    if count < 1:
        raise InputError("the limit must be at least 1")
    limit.check(count, "the number asked for")
