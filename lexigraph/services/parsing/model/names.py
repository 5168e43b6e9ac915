"""Entity names, and the units of text in which they are looked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import regex

from lexigraph.services.parsing.programs import Tree
from lexigraph.words import fold

Lookup = Callable[[Sequence[str]], Mapping[str, Sequence[Tree]]]
"""From some keys (see `name_key`) to the constants that they name, the likeliest first."""

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_ATOM = regex.compile(
    rf"(?V1)(?P<letter>[{_UNSPACED}&&\p{{L}}]\p{{M}}*)"
    rf"|(?:(?![{_UNSPACED}&&\p{{L}}])[\p{{L}}\p{{N}}]\p{{M}}*)+"
)


class Named(Protocol):
    @property
    def phrase(self) -> str: ...
    @property
    def constant(self) -> Tree: ...


class Atom(NamedTuple):
    """A word, or one letter of a script that is written without spaces."""

    key: str
    start: int
    end: int
    letter: bool


def split_atoms(text: str) -> list[Atom]:
    return [Atom(fold(m[0]), *m.span(), bool(m.lastgroup)) for m in _ATOM.finditer(text)]


def gap(before: Atom, after: Atom) -> str:
    return "" if before.letter and after.letter else " "


def joined(atoms: Sequence[Atom]) -> str:
    return "".join(gap(atoms[n - 1], a) + a.key if n else a.key for n, a in enumerate(atoms))


def name_key(phrase: str) -> str:
    """`lookup_key`, less the spaces inside Chinese or Thai, which people type or not."""
    return joined(split_atoms(phrase))


def name_index(names: Iterable[Named]) -> Lookup:
    index: dict[str, list[Tree]] = defaultdict(list)
    for name in names:
        index[name_key(name.phrase)].append(name.constant)
    return lambda keys: {key: index[key] for key in keys if key in index}
