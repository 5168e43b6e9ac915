"""From a question to its words. A name is one word, however it is spelled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import regex

from lexigraph.services.parsing.model.names import Atom, Lookup, gap, joined, split_atoms
from lexigraph.services.parsing.programs import Tree, read_number

_NUMBER = regex.compile(r"(?:(?<!\S)-)?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?")
_LONGEST_NAME = 40  # in letters of a script without spaces, where a word counts for five
_STRAY_LETTER = 1.5  # costs more than a known word does, so that those are found


class Word(NamedTuple):
    text: str  # as typed
    key: str
    constants: tuple[Tree, ...] = ()  # what it can name


class Match(NamedTuple):
    """A name that spans `atoms[start:end]`."""

    start: int
    end: int
    constants: tuple[Tree, ...]


class Text(NamedTuple):
    question: str
    atoms: list[Atom]
    matches: list[Match]


@dataclass(frozen=True)
class Reader:
    """What training found out about the words of a domain."""

    vocabulary: tuple[str, ...] = ()  # the words seen outside names
    trusted: Mapping[str, bool] = field(default_factory=dict)  # by `shape`
    spelled: Mapping[str, Sequence[Tree]] = field(default_factory=dict)  # names in no look-up
    numbered: tuple[str, ...] = ()  # the constants that take any number
    everyday: tuple[str, ...] = ()  # the constants that ordinary words name too, as in a dictionary

    def read(self, questions: Sequence[str], names: Lookup | None) -> list[list[Word]]:
        return [self.words(text) for text in self.match(questions, names)]

    def match(self, questions: Sequence[str], names: Lookup | None) -> list[Text]:
        """Every name in the questions, overlapping or not, with one call of the look-up."""
        split = [split_atoms(question) for question in questions]
        keys = {key: None for atoms in split for _, _, key in _phrases(atoms)}
        known = names(list(keys)) if names and keys else {}
        texts = []
        for question, atoms in zip(questions, split, strict=True):
            matches = [
                Match(start, end, (*known.get(key, ()), *self.spelled.get(key, ())))
                for start, end, key in _phrases(atoms)
                if known.get(key) or key in self.spelled
            ]
            texts.append(Text(question, atoms, [*matches, *self._numbers(question, atoms)]))
        return texts

    def words(self, text: Text) -> list[Word]:
        named: dict[tuple[int, int], tuple[Tree, ...]] = {}
        for start, end, constants in text.matches:
            if self._trusts(text.atoms[start:end], constants):
                named[start, end] = named.get((start, end), ()) + constants
        return [
            Word(
                _as_typed(text, start, end),
                joined(text.atoms[start:end]),
                named.get((start, end), ()),
            )
            for start, end in self._cut(text.atoms, named)
        ]

    def shape(self, atoms: Sequence[Atom], constants: Sequence[Tree]) -> str:
        """What a name has in common with others: `* river: place`."""
        words = (a.key if a.letter or a.key in self.numbers else "*" for a in atoms)
        return f"{' '.join(words)}: {' '.join(sorted({c.predicate for c in constants}))}"

    @cached_property
    def numbers(self) -> dict[str, int]:
        """0 is for every other word."""
        return {word: number for number, word in enumerate(self.vocabulary, 1)}

    def _trusts(self, atoms: Sequence[Atom], constants: Sequence[Tree]) -> bool:
        """A name of one word costs nothing, since that word can still mean something else."""
        if len(atoms) == 1:
            return True
        ordinary = all(not atom.letter and atom.key in self.numbers for atom in atoms)
        return self.trusted.get(self.shape(atoms, constants), not ordinary)

    def _numbers(self, question: str, atoms: list[Atom]) -> Iterator[Match]:
        for start, end, number in numbers_in(question, atoms) if self.numbered else ():
            yield Match(start, end, tuple(Tree(kind, values=(number,)) for kind in self.numbered))

    def _cut(
        self, atoms: list[Atom], named: Mapping[tuple[int, int], object]
    ) -> list[tuple[int, int]]:
        """The fewest words. Letters that make no known word stay together."""
        costs = {(n, n + 1): _STRAY_LETTER if a.letter else 1 for n, a in enumerate(atoms)}
        if any(atom.letter for atom in atoms):
            costs |= {(start, end): 1 for start, end, key in _phrases(atoms) if key in self.numbers}
        costs |= dict.fromkeys(named, 0.99)
        best: dict[int, tuple[float, int]] = {0: (0, 0)}
        for (start, end), cost in sorted(costs.items()):
            way = (best[start][0] + cost, start)
            best[end] = min(best.get(end, way), way)
        spans: list[tuple[int, int]] = []
        end, was_stray = len(atoms), False
        while end:
            start = best[end][1]
            stray = costs[start, end] == _STRAY_LETTER
            spans.append((start, spans.pop()[1] if stray and was_stray else end))
            end, was_stray = start, stray
        return spans[::-1]


def _as_typed(text: Text, start: int, end: int) -> str:
    first = text.atoms[start].start
    signed = first and text.question[first - 1] == "-" and _NUMBER.match(text.question, first - 1)
    return text.question[first - bool(signed) : text.atoms[end - 1].end]


def numbers_in(question: str, atoms: Sequence[Atom]) -> Iterator[tuple[int, int, int | float]]:
    starts = {atom.start: n for n, atom in enumerate(atoms)}
    ends = {atom.end: n + 1 for n, atom in enumerate(atoms)}
    for match in _NUMBER.finditer(question):
        start = starts.get(match.start() + match[0].startswith("-"))
        number = read_number(match[0].replace(",", ""))
        if start is not None and match.end() in ends and number is not None:
            yield start, ends[match.end()], number


def _phrases(atoms: Sequence[Atom]) -> Iterator[tuple[int, int, str]]:
    for start in range(len(atoms)):
        key, length = "", 0
        for last in range(start, len(atoms)):
            length += 1 if atoms[last].letter else 5
            if length > _LONGEST_NAME:
                break
            key += (gap(atoms[last - 1], atoms[last]) if key else "") + atoms[last].key
            yield start, last + 1, key
