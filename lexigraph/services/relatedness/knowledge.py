"""Everything that is cached for one version of the graph, and the measures made from it."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from lexigraph.services.relatedness import classic, information
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.relatedness.esa import EsaMeasure, Index
from lexigraph.services.relatedness.links import LinkMeasure, Pages, Weights
from lexigraph.services.relatedness.measure import Lacking, Measure
from lexigraph.services.relatedness.network import Network, NetworkMeasure
from lexigraph.services.relatedness.taxonomy import Taxonomy
from lexigraph.services.relatedness.vocabulary import Vocabulary
from lexigraph.services.text.lexicon import Lexicon

Part = TypeVar("Part")
_MOST_PARTS = 100  # a caller can name any number of languages
_MOST_CONCEPTS = 150_000
_WITH_CONTENT = {"res": classic.resnik, "jcn": classic.jiang_conrath, "lin": classic.lin}


class Knowledge:
    def __init__(self, catalogue: Catalogue, models: Path) -> None:
        self.catalogue, self._models = catalogue, models
        self._parts: dict[Hashable, Any] = {}

    @property
    def is_full(self) -> bool:
        """Concepts point to one another, so they are forgotten all at once."""
        parts = list(self._parts.values())
        concepts = sum(len(each.hierarchy.concepts) for each in parts if isinstance(each, Taxonomy))
        return len(parts) > _MOST_PARTS or concepts > _MOST_CONCEPTS

    @cached_property
    def pages(self) -> Pages:
        return Pages(self.catalogue)

    def vocabulary(self, lang: str) -> Vocabulary:
        return self._part(Vocabulary, self.catalogue, lang)

    def network(self, lang: str, pos: str | None) -> Measure[Any]:
        if not self.catalogue.sources and not self.catalogue.state.languages:
            return Lacking("a network", _usual_format(lang))
        return NetworkMeasure(self._part(_network, self.catalogue), self.vocabulary(lang), pos)

    def on_taxonomy(
        self, name: str, lang: str, pos: str | None, source_name: str | None, ic: str | None
    ) -> Measure[Any]:
        source = self.catalogue.taxonomy_source(source_name, lang)
        if source is None:
            is_lent = self.catalogue.of_format("omw", lang=lang)
            return Lacking("a taxonomy", "wordnet" if is_lent else _usual_format(lang))
        taxonomy, vocabulary = self._taxonomy(source), self.vocabulary(lang)
        measure = partial(classic.SenseMeasure, taxonomy, vocabulary, pos)
        match name:
            case "path":
                return measure(classic.path)
            case "wup":
                return measure(partial(classic.wu_palmer, taxonomy.hierarchy))
            case "lch":
                return measure(partial(classic.leacock_chodorow, taxonomy.census["depths"]))
            case "gloss":
                from lexigraph.services.relatedness.gloss import Glosses, GlossMeasure

                return GlossMeasure(self._part(Glosses, taxonomy), vocabulary, pos)
        table = self._part(information.choose_table, taxonomy, ic)
        content = self._part(information.information_content, taxonomy, table)
        informed = measure(partial(_WITH_CONTENT[name], content))
        informed.ic = table.name if table else information.FROM_GRAPH
        return informed

    def types(self, lang: str, source_name: str | None) -> Measure[Any]:
        if not (source_name or self.catalogue.of_format("dbpedia")):
            return Lacking("DBpedia's types", "dbpedia")
        source = self.catalogue.taxonomy_source(source_name or "dbpedia", lang)
        if source is None:
            return Lacking("a taxonomy", "wordnet")
        return classic.TypeMeasure(self._taxonomy(source), self.vocabulary(lang))

    def links(self, lang: str) -> Measure[Any]:
        if not self.pages.sizes:
            return Lacking("Wikipedia's links", "wikipedia")
        return LinkMeasure(self.pages, self.vocabulary(lang), Weights.load(self._models))

    def esa(self, lang: str, source_name: str | None) -> Measure[Any]:
        if source_name is None:
            return self.esa_on(self.catalogue.of_format("wikipedia", lang=lang), lang)
        source = self.catalogue.named(source_name)
        return self.esa_on([source] if lang in source.languages else [], lang)

    def esa_on(self, sources: list[Source], lang: str) -> Measure[Any]:
        if not sources:
            return Lacking(f"Wikipedia's articles in {lang}", "wikipedia")
        indexes = [self._part(Index, self.catalogue, source, lang) for source in sources]
        return EsaMeasure(indexes, self.vocabulary(lang))

    def _taxonomy(self, source: Source) -> Taxonomy:
        return self._part(Taxonomy, self.catalogue, source)

    def _part(self, make: Callable[..., Part], *arguments: Hashable) -> Part:
        """Made once for each set of arguments. Of two made at the same time, the first is kept."""
        key = make, arguments
        part: Part = (
            self._parts[key]
            if key in self._parts
            else self._parts.setdefault(key, make(*arguments))
        )
        return part


def _usual_format(lang: str) -> str:
    return "jeuxdemots" if lang == "fr" else "wordnet"


def _network(catalogue: Catalogue) -> Network:
    return Network(Lexicon(catalogue.graph, catalogue.state, ""))  # links have no language
