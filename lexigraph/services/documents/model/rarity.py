"""How rare a term is: in the collection, and in the language where the collection cannot tell."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from lexigraph.services.documents.model.analysis import Analysed
from lexigraph.services.documents.model.cleaning import HAN
from lexigraph.services.text.languages import frequencies
from lexigraph.services.text.spelling import letter_runs

_USUAL_LENGTH = 500  # words in a document
_RAREST_WORD, _RAREST_RUN = 3e-7, 3e-6  # the frequencies of those that the general lists lack
_GENERAL_DOCUMENTS = 1000  # the general frequencies count as this many documents
_COMMON_WORDS = 10_000  # they tell how frequent a character or a run of letters is


class Rarity:
    """Counts are by language: `the` is not rare in English for being rare in a Chinese corpus."""

    def __init__(
        self, documents: Mapping[str, int], holding: Mapping[str, Mapping[str, int]]
    ) -> None:
        self.documents, self.holding = documents, holding
        self.of = lru_cache(maxsize=100_000)(self._of)

    def _of(self, term: str, lang: str) -> float:
        """The term's inverse document frequency, for a text in `lang`."""
        expected = _share_of_documents(max(_word_frequency(term, lang), _RAREST_WORD))
        seen = self.holding.get(lang, {}).get(term, 0)
        documents = self.documents.get(lang, 0) + _GENERAL_DOCUMENTS
        return 1 + math.log(documents / (seen + expected * _GENERAL_DOCUMENTS))


GENERAL = Rarity({}, {})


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


@lru_cache(maxsize=100_000)
def run_rarity(run: str, lang: str) -> float:
    """The inverse document frequency of a Chinese character or a run of letters, in general."""
    frequency = _run_frequencies(language_of(run, lang)).get(run, 0)
    return 1 - math.log(_share_of_documents(max(frequency, _RAREST_RUN)))


def language_of(term: str, lang: str) -> str:
    """That of a term found in a text in `lang`, where the script tells them apart."""
    if HAN.match(term):
        return "ja" if lang == "ja" else "zh"
    return "en" if lang == "zh" else lang


def _share_of_documents(frequency: float) -> float:
    return -math.expm1(-_USUAL_LENGTH * frequency)


def _word_frequency(term: str, lang: str) -> float:
    if term[0].isdigit():  # the lists do not hold numbers; short ones are everywhere
        return math.pow(10, -2 - len(term) / 2)
    return frequencies(language_of(term, lang)).get(term, 0)


@lru_cache(maxsize=8)
def _run_frequencies(lang: str) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for word, frequency in islice(frequencies(lang).items(), _COMMON_WORDS):
        for run in letter_runs(word):
            totals[run] += frequency
    return totals
