"""Words that articles and glosses list together, as in "mitosis and meiosis", are of one kind."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from lexigraph import progress
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.text.languages import dictionary_lemma, grammar

_KIND = "listed together"
_LAST_ITEM = {
    "en": re.compile(r" (?:and|or|nor|versus|than) (?:the |an? )?([^\W\d_]+)"),
    "fr": re.compile(r" (?:et|ou|ni) (?:l[ea] |les |l['’]|une? |des |du )?([^\W\d_]+)"),
}
# The statement that lists a format's texts, how many are read at once, and how many in all.
_TEXTS = {"wikipedia": ("articles", 200, 20_000), "wordnet": ("defined", 5_000, 500_000)}
_MOST_PARTNERS = 24
_REACH = 120  # characters before a conjunction, in which the list's other items are looked for


class Partners(NamedTuple):
    counts: Mapping[str, int]  # of the commonest ones
    total: int


class Listings:
    """Those of some formats. Counted when first needed, and kept in the graph with each import."""

    def __init__(self, linking: Linking, formats: tuple[str, ...]) -> None:
        catalogue, self._lang = linking.knowledge.catalogue, linking.lang
        sources = catalogue.of_format(*formats, lang=self._lang) if self._lang in _LAST_ITEM else []
        self._tables = [linking.part(_table, source) for source in sources]
        self.partners = lru_cache(maxsize=20_000)(self._partners)

    def strength(self, a: str, b: str) -> tuple[float, float, float, float]:
        """How often two words are listed together; that beside chance; shared partners; a flag."""
        ours, theirs = self.partners(a), self.partners(b)
        if not (ours.total and theirs.total):
            return 0, 0, 0, 0
        count = max(
            ours.counts.get(_key(b, self._lang), 0), theirs.counts.get(_key(a, self._lang), 0)
        )
        cosine = count / math.sqrt((ours.total + 2) * (theirs.total + 2))
        shared = len(ours.counts.keys() & theirs.counts.keys())
        return math.log1p(count), math.sqrt(cosine), math.log1p(shared), 1

    def _partners(self, word: str) -> Partners:
        counts: Counter[str] = Counter()
        total = 0
        for table in self._tables:
            own, *fields = table.get(_key(word, self._lang), "0").split()
            total += int(own)
            counts.update(dict(zip(fields[::2], map(int, fields[1::2]), strict=True)))
        return Partners(dict(counts.most_common(_MOST_PARTNERS)), total)


def lists_in(text: str, lang: str) -> Iterator[list[str]]:
    """The words on each side of a conjunction, and those that commas add before them."""
    stop_words = grammar(lang).stop_words
    for match in _LAST_ITEM[lang].finditer(text):
        items = text[max(0, match.start() - _REACH) : match.start()].rstrip(",").split(", ")
        words = [match[1]]
        for item in reversed(items):
            parts = item.rsplit(None, 2)
            words += parts[-1:]
            if len(parts) > 2:  # the list begins here
                break
        kept = (word for word in words if word.isalpha() and len(word) > 1)
        yield list(dict.fromkeys(_key(word, lang) for word in kept if word not in stop_words))


@lru_cache(maxsize=100_000)
def _key(word: str, lang: str) -> str:
    """A plural counts for its singular. Other forms stay apart: `heated` goes with `cooled`."""
    lemma = dictionary_lemma(word, lang) if word.endswith(("s", "x")) else None
    return lemma if lemma and lemma.isalpha() else word


def _table(linking: Linking, source: Source) -> Mapping[str, str]:
    catalogue, lang = linking.knowledge.catalogue, linking.lang
    table: Mapping[str, str] = catalogue.derived(
        _KIND, lang, source, partial(_count, catalogue, source, lang)
    )
    return table


def _count(catalogue: Catalogue, source: Source, lang: str) -> dict[str, str]:
    """For each word: its total, then its commonest partners, each with its count."""
    statement, at_once, most = _TEXTS[source.format]
    found = catalogue.read(statement, import_id=source.import_id, lang=lang)[0]["handles"]
    handles = found[:: 1 + len(found) // most]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with progress.step(f"Finding the lists in {source.name}, once", len(handles)) as advance:
        for start in range(0, len(handles), at_once):
            some = handles[start : start + at_once]
            for text in catalogue.read("texts", handles=some, import_id=source.import_id)[0][0]:
                for words in lists_in(text.lower(), lang):
                    for a, b in combinations(words, 2):
                        counts[a][b] += 1
                        counts[b][a] += 1
            advance(len(some))
    totals = {word: partners.total() for word, partners in counts.items()}
    return {word: _line(partners, totals) for word, partners in counts.items()}


def _line(partners: Counter[str], totals: Mapping[str, int]) -> str:
    best = sorted(partners, key=lambda word: (-partners[word] / (totals[word] + 5) ** 0.25, word))
    return " ".join([str(partners.total()), *(f"{w} {partners[w]}" for w in best[:_MOST_PARTNERS])])
