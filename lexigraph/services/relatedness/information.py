"""Information content: -log of the share of a corpus, or of the taxonomy, under a concept."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lexigraph.errors import InputError
from lexigraph.services.relatedness.hierarchy import Concept
from lexigraph.services.relatedness.taxonomy import Taxonomy

FROM_GRAPH = "graph"
_UNSEEN = 0.5  # the count of a concept that the corpus never has


class Table(NamedTuple):
    name: str
    import_id: int


class InformationContent(dict[Concept, float]):
    """Worked out for each concept when first asked."""

    def __init__(
        self, counts: Mapping[str, float | str], totals: Mapping[str, float], least: float
    ) -> None:
        self._counts, self._totals, self._least = counts, totals, least

    def __missing__(self, concept: Concept) -> float:
        total = self._totals.get(concept.pos or "") or sum(self._totals.values()) or 1
        count = float(self._counts.get(concept.id, 0)) or self._least
        content = self[concept] = max(0.0, math.log(total / count))
        return content


def choose_table(taxonomy: Taxonomy, name: str | None) -> Table | None:
    """The named table, or the last imported that counts this taxonomy. None is the graph."""
    if name == FROM_GRAPH:
        return None
    catalogue = taxonomy.catalogue
    sources = {source.import_id: source.name for source in catalogue.of_format("wordnet-ic")}
    rows = catalogue.read("tables") if sources else []
    tables = [Table(table, id) for table, id, sample in rows if sample and taxonomy.has(sample)]
    if name is None:
        return next(iter(tables), None)
    for table in tables:
        if name.partition(".dat")[0] in (table.name, sources.get(table.import_id)):
            return table
    choices = ", ".join([*(table.name for table in tables), FROM_GRAPH])
    raise InputError(
        f"{taxonomy.source.name} has no table of information content named {name[:40]!r}; "
        f"choose from {choices}"
    )


def information_content(taxonomy: Taxonomy, table: Table | None) -> InformationContent:
    if table is None:
        return InformationContent(taxonomy.census["counts"], taxonomy.census["totals"], least=1)
    rows = taxonomy.catalogue.read(
        "attachments", kind="information-content", owners=[table.name], import_id=table.import_id
    )
    return parse_table("\n".join(row["text"].strip() for row in rows))


def parse_table(text: str) -> InformationContent:
    """Lines of a concept's id, its count, and `ROOT` if it adds to its part of speech's total."""
    totals: Counter[str] = Counter()
    for before in text.split("\tROOT")[:-1]:
        id, count = before.rpartition("\n")[2].split("\t")
        totals[id.split(".")[-2]] += round(float(count))
    fields = text.replace("\tROOT", "").replace("\n", "\t").split("\t")
    return InformationContent(dict(zip(fields[::2], fields[1::2], strict=False)), totals, _UNSEEN)
