"""The six classic measures between two concepts, and their maximum over two words' senses."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import product, starmap

from lexigraph.services.relatedness.hierarchy import Concept, Hierarchy
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.results import Evidence
from lexigraph.services.relatedness.taxonomy import Taxonomy
from lexigraph.services.relatedness.vocabulary import Entry, Vocabulary

Formula = Callable[[Concept, Concept], float]
Content = Mapping[Concept, float]
JCN_CAP = 1e6


def path(a: Concept, b: Concept) -> float:
    """One over the number of nodes on the shortest way through a common ancestor."""
    return 1 / (_distance(a, b) + 1)


def leacock_chodorow(depths: Mapping[str, int], a: Concept, b: Concept) -> float:
    depth = depths.get(a.pos or "", 1)
    return math.log(max(1.0, 2 * depth / (_distance(a, b) + 1)))


def wu_palmer(hierarchy: Hierarchy, a: Concept, b: Concept) -> float:
    """Twice the depth of the lowest common ancestor, over the two depths counted through it."""
    lowest = hierarchy.lowest_common(a, b)
    if lowest is None:
        return 2 / (2 + _distance_by_virtual_root(a, b))
    twice_depth = 2 * lowest.max_depth + 2
    return twice_depth / (twice_depth + a.distances[lowest] + b.distances[lowest])


def resnik(content: Content, a: Concept, b: Concept) -> float:
    """The information content of the most telling common ancestor."""
    shared = max(map(content.__getitem__, a.ancestors & b.ancestors), default=0.0)
    return min(shared, content[a], content[b])  # in case a table counts a child above its parent


def jiang_conrath(content: Content, a: Concept, b: Concept) -> float:
    if not _share_a_root(a, b):
        return 0.0
    return 1 / max(content[a] + content[b] - 2 * resnik(content, a, b), 1 / JCN_CAP)


def lin(content: Content, a: Concept, b: Concept) -> float:
    both = content[a] + content[b]
    return 2 * resnik(content, a, b) / both if both else float(a is b)


def _distance(a: Concept, b: Concept) -> float:
    up_a, up_b = a.steps_up, b.steps_up
    ways = [up_a[top] + up_b[top] for top in a.ancestors & b.ancestors]
    return min(ways) if ways else _distance_by_virtual_root(a, b)


def _distance_by_virtual_root(a: Concept, b: Concept) -> float:
    return a.steps_to_virtual_root + b.steps_to_virtual_root if _share_a_root(a, b) else math.inf


def _share_a_root(a: Concept, b: Concept) -> bool:
    """The roots of one part of speech share a virtual one. Adjectives and adverbs have none."""
    return (a.pos == b.pos and a.pos not in ("a", "r")) or not a.ancestors.isdisjoint(b.ancestors)


class SenseMeasure(Measure[Sequence[Concept]]):
    """A formula's maximum over the senses of two words."""

    def __init__(
        self, taxonomy: Taxonomy, vocabulary: Vocabulary, pos: str | None, formula: Formula
    ) -> None:
        self.source = taxonomy.source.name
        self._taxonomy, self._vocabulary, self._pos = taxonomy, vocabulary, pos
        self._formula = formula

    def profiles(self, words: Collection[str]) -> Mapping[str, Sequence[Concept]]:
        return self._vocabulary.resolve(words, self._senses)

    def compare(self, a: Sequence[Concept], b: Sequence[Concept]) -> float:
        return max(starmap(self._formula, product(a, b)))

    def evidence(self, a: Sequence[Concept], b: Sequence[Concept]) -> Evidence:
        senses = max(product(a, b), key=lambda pair: self._formula(*pair))
        top = self._ancestor(*senses)
        chains = [sense.chain_to(top) for sense in senses] if top else []
        return Evidence(
            senses=tuple(sense.name for sense in senses),
            glosses=self._glosses(senses),
            ancestor=top.name if top else None,
            chains=tuple(tuple(each.name for each in chain) for chain in chains),
        )

    def _senses(self, entries: Mapping[str, Entry]) -> Mapping[str, Sequence[Concept]]:
        return self._taxonomy.senses(entries, self._pos)

    def _ancestor(self, a: Concept, b: Concept) -> Concept | None:
        return self._taxonomy.hierarchy.lowest_common(a, b)

    def _glosses(self, senses: Sequence[Concept]) -> tuple[str, ...]:
        glosses = self._taxonomy.catalogue.glosses(sense.id for sense in senses)
        return tuple(glosses.get(sense.id, "") for sense in senses)


class TypeMeasure(SenseMeasure):
    """Wu-Palmer between the types of two entities. A class stands for itself."""

    def __init__(self, taxonomy: Taxonomy, vocabulary: Vocabulary) -> None:
        super().__init__(taxonomy, vocabulary, None, partial(wu_palmer, taxonomy.hierarchy))

    def _senses(self, entries: Mapping[str, Entry]) -> Mapping[str, Sequence[Concept]]:
        found = {}
        for word, concepts in super()._senses(entries).items():
            classes = {node.id for node in entries[word].senses if node.kind == "Class"}
            types = [
                t for c in concepts for t in ([c] if c.id in classes else _narrowest(c.parents))
            ]
            if types:
                found[word] = list(dict.fromkeys(types))
        return found


def _narrowest(types: Sequence[Concept]) -> list[Concept]:
    """A dump may list all of an entity's types, and any two entities would share the widest."""
    wider = {top for each in types for parent in each.above for top in parent.ancestors}
    return [each for each in types if each not in wider]
