"""Relatedness from the links of two Wikipedia pages, after Milne and Witten (2013)."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import product, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexigraph.caching import BatchCache
from lexigraph.errors import InputError
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.relatedness.measure import Measure
from lexigraph.services.relatedness.results import Evidence, LinkAttributes
from lexigraph.services.relatedness.vectors import SparseVector
from lexigraph.services.relatedness.vocabulary import Entry, Vocabulary

WEIGHTS_FILE = "link_weights.json"
_MOST_PAGES = 3  # of one word; as a link's anchor it can lead to hundreds
_LEAST_SHARE = 0.5  # of the weight of its main page
_CACHED_LINKS = 5_000_000


class Page(NamedTuple):
    number: int
    name: str
    incoming: SparseVector
    outgoing: SparseVector


class Weights(NamedTuple):
    """A logistic regression on the eight attributes."""

    bias: float
    attributes: LinkAttributes

    @classmethod
    def load(cls, models: Path) -> "Weights":
        """Those that the user trained, or else the shipped ones."""
        own = models / WEIGHTS_FILE
        file = own if own.is_file() else Path(__file__).with_name(WEIGHTS_FILE)
        try:
            saved = json.loads(file.read_bytes())
            weights = (float(saved["weights"][name]) for name in LinkAttributes._fields)
            return cls(float(saved["bias"]), LinkAttributes(*weights))
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{file}: not a file of link weights; delete it") from error

    def probability(self, attributes: LinkAttributes) -> float:
        total = self.bias + sum(w * x for w, x in zip(self.attributes, attributes, strict=True))
        return (1 + math.tanh(total / 2)) / 2


class Pages:
    """The linked pages of every Wikipedia and DBpedia source, as one web."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.get = BatchCache(
            self._read, _CACHED_LINKS, lambda p: len(p.incoming) + len(p.outgoing)
        ).get

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The number of pages in each source that has links."""
        catalogue = self._catalogue
        sizes = {
            source.name: catalogue.derived("pages", "count", source, partial(self._count, source))
            for source in catalogue.of_format("wikipedia", "dbpedia")
        }
        return {name: size for name, size in sizes.items() if size}

    @cached_property
    def size(self) -> int:
        return max([2, *self.sizes.values()])

    def attributes(self, a: Page, b: Page) -> LinkAttributes:
        incoming = compare_links(a.incoming, b.incoming, self.size)
        return LinkAttributes(*incoming, *compare_links(a.outgoing, b.outgoing, self.size))

    def _count(self, source: Source) -> int:
        return int(self._catalogue.read("page_count", import_id=source.import_id)[0]["pages"])

    def _read(self, handles: list[str]) -> dict[str, Page]:
        return {
            handle: Page(number, name, self._vector(*incoming), self._vector(*outgoing))
            for handle, number, name, incoming, outgoing in self._catalogue.read(
                "page_links", handles=handles
            )
            if incoming[0] or outgoing[0]
        }

    def _vector(self, pages: list[int], weights: list[float], degrees: list[int]) -> SparseVector:
        """Link frequency times inverse article frequency."""
        rarity = np.log((self.size + 1) / np.clip(degrees, 1, self.size))
        return SparseVector(pages, np.multiply(weights, rarity))


def compare_links(
    a: SparseVector, b: SparseVector, pages: int
) -> tuple[float, float, float, float]:
    """The union, intersection, closeness and cosine of two sets of links among so many pages."""
    products = a.products(b)
    shared, fewer, more = len(products), *sorted((len(a), len(b)))
    union = fewer + more - shared
    size = min(1.0, math.log1p(union) / math.log1p(pages))
    if not shared:
        return size, 0.0, 0.0, 0.0
    distance = math.log(more / shared) / math.log(max(pages, union + 1) / fewer)
    return size, shared / union, max(0.0, 1 - distance), min(1.0, float(products.sum()))


class LinkMeasure(Measure[Sequence[Page]]):
    def __init__(self, pages: Pages, vocabulary: Vocabulary, weights: Weights) -> None:
        self._pages, self._vocabulary, self._weights = pages, vocabulary, weights
        self.source = ", ".join(sorted(pages.sizes))

    def profiles(self, words: Collection[str]) -> Mapping[str, Sequence[Page]]:
        return self._vocabulary.resolve(words, self._main_pages)

    def compare(self, a: Sequence[Page], b: Sequence[Page]) -> float:
        return max(starmap(self._score, product(a, b)))

    def attributes(self, a: Sequence[Page], b: Sequence[Page]) -> LinkAttributes:
        return self._pages.attributes(*self._closest(a, b))

    def evidence(self, a: Sequence[Page], b: Sequence[Page]) -> Evidence:
        names = tuple(page.name for page in self._closest(a, b))
        return Evidence(senses=names, parts=self.attributes(a, b)._asdict())

    def _closest(self, a: Sequence[Page], b: Sequence[Page]) -> tuple[Page, Page]:
        return max(product(a, b), key=lambda pair: self._score(*pair))

    def _score(self, a: Page, b: Page) -> float:
        if a.number == b.number:
            return 1.0
        return self._weights.probability(self._pages.attributes(a, b))

    def _main_pages(self, entries: Mapping[str, Entry]) -> dict[str, list[Page]]:
        senses = {
            w: [s for s in entry.senses if s.kind == "Entity"] for w, entry in entries.items()
        }
        main = {
            word: [
                s.handle for s in each[:_MOST_PAGES] if s.weight >= _LEAST_SHARE * each[0].weight
            ]
            for word, each in senses.items()
        }
        pages = self._pages.get(handle for each in main.values() for handle in each)
        found = {word: [pages[h] for h in each if h in pages] for word, each in main.items()}
        return {word: each for word, each in found.items() if each}
