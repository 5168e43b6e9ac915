"""A user's dictionary: entries that stay whole, in a time that does not depend on their number."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import regex

from lexigraph.services.documents.model.cleaning import clean, folded

LETTER = r"[[\p{L}\p{N}]--\p{Han}]"
_EDGE = regex.compile(rf"(?<!{LETTER})|(?!{LETTER})", regex.V1)  # anywhere but inside a word
_CHINESE_WORD = regex.compile(r"\p{Han}{1,60}")
_JIEBA_COLUMNS = regex.compile(r" \d+ [a-z]{1,4}$|(?<=\p{Han}\S*) (?:\d+|[a-z]{1,4})$")
_USER_WORD_COUNT = 100_000  # in jieba's dictionary, that of its commonest words


def word_list(lines: Iterable[str]) -> tuple[str, ...]:
    """A dictionary or a stop list, one entry a line. jieba's frequency and tag are dropped."""
    entries = (_JIEBA_COLUMNS.sub("", clean(line)) for line in lines)
    return tuple(dict.fromkeys(filter(None, entries)))


class Dictionary:
    """Chinese words go to jieba, which weighs them in context. Other entries always match."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = frozenset(folded(clean(entry)) for entry in entries) - {""}
        self._lengths: dict[str, set[int]] = defaultdict(set)  # by first character
        for entry in self.entries:
            if not _CHINESE_WORD.fullmatch(entry):
                self._lengths[entry[0]].add(len(entry))

    @cached_property
    def cut(self) -> Callable[[str], list[str]]:
        import rjieba  # loads its dictionary

        words = sorted(filter(_CHINESE_WORD.fullmatch, self.entries))
        if not words:
            return rjieba.cut
        own = rjieba.Jieba()
        for word in sorted(words, key=len):  # so that a long entry outweighs those within it
            own.add_word(word, max(own.suggest_freq(word), _USER_WORD_COUNT), None)
        return own.cut

    def split(self, line: str) -> Iterator[tuple[str, str]]:
        """Each stretch of a folded line, then the entry that ends it, such as `new york`."""
        done = 0
        for start, character in enumerate(line if self._lengths else ""):
            may_start = start >= done and character in self._lengths and _EDGE.match(line, start)
            if may_start and (entry := self._longest(line, start)):
                yield line[done:start], entry
                done = start + len(entry)
        yield line[done:], ""

    def _longest(self, line: str, start: int) -> str:
        found = (line[start : start + length] for length in self._lengths[line[start]])
        whole = (
            entry
            for entry in found
            if entry in self.entries
            and not _CHINESE_WORD.fullmatch(entry)
            and _EDGE.match(line, start + len(entry))
        )
        return max(whole, key=len, default="")
