"""How rare a term is: in the collection, and in the language where the collection cannot tell."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.cleaning import HAN
from lexigraph.services.text.languages import frequencies

_USUAL_LENGTH = 500  # words in a document
_RAREST = 3e-7  # the frequency given to a word that the general lists lack
_GENERAL_DOCUMENTS = 1000  # the general frequencies count as this many documents


@dataclass(frozen=True)
class Rarity:
    """Counts are by language: `the` is not rare in English for being rare in a Chinese corpus."""

    documents: Mapping[str, int] = field(default_factory=dict)
    holding: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def of(self, term: str, lang: str) -> float:
        """The term's inverse document frequency, for a text in `lang`."""
        expected = -math.expm1(-_USUAL_LENGTH * max(general_frequency(term, lang), _RAREST))
        seen = self.holding.get(lang, {}).get(term, 0)
        documents = self.documents.get(lang, 0) + _GENERAL_DOCUMENTS
        return 1 + math.log(documents / (seen + expected * _GENERAL_DOCUMENTS))


def count_terms(documents: Sequence[Analysed]) -> Rarity:
    holding: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        holding[document.lang].update(set(document.terms))
    return Rarity(
        dict(sorted(Counter(document.lang for document in documents).items())),
        {
            lang: dict(sorted(entry for entry in counts.items() if entry[1] > 1))
            for lang, counts in sorted(holding.items())
        },
    )


def general_frequency(term: str, lang: str) -> float:
    if HAN.match(term):
        return frequencies("ja" if lang == "ja" else "zh").get(term, 0)
    if term[0].isdigit():  # the lists hold numbers by their shape; short ones are everywhere
        return 10.0 ** (-2 - len(term) / 2) if len(term) < 10 else 0
    return frequencies("en" if lang == "zh" else lang).get(term, 0)
