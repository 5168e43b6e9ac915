"""What two texts share, read off their terms alone: far quicker than taking their score apart."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import nlargest

from lexigraph.services.text.network import Network
from lexigraph.services.text.results import SharedTerm
from lexigraph.services.text.spelling import stem

_MAIN = 3  # terms of each text whose synonyms are looked up
_INDIRECT = 0.5  # what a synonym, or a word of the same family, is worth beside the same term


class Overlap:
    def __init__(self, terms: Mapping[str, Mapping[str, float]], network: Network | None) -> None:
        """`terms` has each text's weights, by id. With no `network`, only same terms match."""
        counts = Counter(name for own in terms.values() for name in own)
        rarity = {name: (1 + math.log(len(terms) / n)) ** 0.5 for name, n in counts.items()}
        self._terms = {id: {k: w * rarity[k] for k, w in own.items()} for id, own in terms.items()}
        main = {k for own in self._terms.values() for k in nlargest(_MAIN, own, own.__getitem__)}
        self._synonyms = network.synonyms(main) if network else {}
        self._families = {
            id: {stem(name): name for name in sorted(own) if network and " " not in name}
            for id, own in terms.items()
        }

    def shared(self, a: str, b: str) -> tuple[SharedTerm, ...]:
        """Heaviest first. Weights compare with one another, and are no shares of a score."""
        if a not in self._terms or b not in self._terms:
            return ()
        return tuple(sorted(self._matches(a, b), key=lambda s: (-s.weight, s.term, s.other)))

    def _matches(self, a: str, b: str) -> Iterator[SharedTerm]:
        ours, theirs = self._terms[a], self._terms[b]
        for name, weight in ours.items():
            if name in theirs:
                yield SharedTerm(name, weight * theirs[name], name, "same")
                continue
            for other in self._synonyms.get(name, ()):
                if other in theirs and other not in ours:
                    yield SharedTerm(name, _INDIRECT * weight * theirs[other], other, "network")
        for family in self._families[a].keys() & self._families[b].keys():
            name, other = self._families[a][family], self._families[b][family]
            if name not in theirs and other not in ours:
                yield SharedTerm(name, _INDIRECT * ours[name] * theirs[other], other, "spelling")
