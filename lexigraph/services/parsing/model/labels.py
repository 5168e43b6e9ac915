"""What a word can be labelled with, and the way between trees and sequences of labels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE, Floats, Integers
from lexigraph.services.parsing.grammar import Grammar, Predicate
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.programs import Tree


class Label(NamedTuple):
    predicate: Predicate  # the first of its overloads
    whole: Tree | None = None  # a subtree that one word stands for, such as `city(all)`
    seen: bool = True  # whether a training example has its predicate

    @property
    def valency(self) -> int:
        return 0 if self.whole else len(self.predicate.arguments)

    @property
    def is_name(self) -> bool:
        """Its values come from the word."""
        return self.predicate.constant and not self.whole


class Typing(NamedTuple):
    """The labels as the decoders need them: one for each overload, and so of one type."""

    labels: Integers  # the one that each comes from
    valencies: Integers
    pairs: Floats  # 0 or IMPOSSIBLE, by slot, head and argument
    tops: Floats


@dataclass(frozen=True)
class Labels:
    grammar: Grammar
    labels: tuple[Label, ...]
    wrapper: str | None  # it starts every program, so it needs no word

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def valencies(self) -> Integers:
        return np.array([label.valency for label in self])

    @cached_property
    def width(self) -> int:
        return max(1, int(self.valencies.max()))

    @cached_property
    def typing(self) -> Typing:
        readings = [(n, p) for n, label in enumerate(self) for p in self._overloads(label)]

        def takes(head: Predicate, slot: int) -> list[bool]:
            return [slot < len(head.arguments) and head.accepts(slot, p) for _, p in readings]

        pairs = [[takes(head, slot) for _, head in readings] for slot in range(self.width)]
        tops = [True] * len(readings)
        if self.wrapper:
            wrappers = self.grammar.by_signature[self.wrapper, 1, False]
            tops = np.any([takes(head, 0) for head in wrappers], axis=0).tolist()
        labels = np.array([number for number, _ in readings])
        masks = (np.where(mask, 0, IMPOSSIBLE).astype(np.float32) for mask in (pairs, tops))
        return Typing(labels, self.valencies[labels], *masks)

    def cues(self, label: Label) -> list[str]:
        overloads = self.grammar.by_signature[label.predicate.signature]
        return sorted({cue for predicate in overloads for cue in predicate.cues})

    def _overloads(self, label: Label) -> list[Predicate]:
        if label.whole:
            return list({p.result: p for p in self.grammar.readings(label.whole)}.values())
        merged: dict[object, Predicate] = {}
        for each in self.grammar.by_signature[label.predicate.signature]:
            same = merged.setdefault(key := (each.result, each.arguments[1:]), each)
            if each.arguments:  # those that differ only in their first argument make one
                first = same.arguments[0] | each.arguments[0]
                merged[key] = replace(same, arguments=(first, *each.arguments[1:]))
        return list(merged.values())

    def tree(self, nodes: Iterable[tuple[int, int]], words: Sequence[Word]) -> Tree:
        """From the word and the label of each node, parents first."""
        rest = iter(nodes)

        def build() -> Tree:
            anchor, number = next(rest)
            label = self.labels[number]
            if label.whole:
                return replace(label.whole, anchor=anchor)
            name = label.predicate.name
            if label.is_name:
                constant = next(c for c in words[anchor].constants if c.predicate == name)
                return replace(constant, anchor=anchor)
            return Tree(name, tuple(build() for _ in range(label.valency)), anchor=anchor)

        return Tree(self.wrapper, (build(),)) if self.wrapper else build()
