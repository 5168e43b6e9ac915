"""What every domain gives: a grammar, the names of its entities, and a meaning to programs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from lexigraph import limits
from lexigraph.queries.compiler import Statement
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar import Grammar
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.results import Execution


class BuiltInExamples(NamedTuple):
    train: list[Example]
    dev: list[Example]
    grammar: Grammar  # they and the user's fit it, and it may be stricter than the domain's
    epochs: int
    samples: list[str]  # questions to suggest, since drawn ones need not make sense


class Domain(ABC):
    name: str
    grammar: Grammar

    def check(self, tree: Tree) -> None:
        """Raise an InputError unless the program is well typed."""
        limits.PROGRAM_NODES.check(sum(1 for _ in tree.walk()), "the program")
        self.grammar.check(tree)

    @abstractmethod
    def run(self, tree: Tree) -> Execution: ...

    def statement(self, tree: Tree) -> Statement | None:
        return None

    def denotation(self, answer: Sequence[Any]) -> Hashable:
        """Equal for two answers that mean the same."""
        return frozenset(map(repr, answer))

    def lookups(self, questions: Sequence[str]) -> Sequence[Lookup | None]:
        """Where the names in each question are found."""
        return [None] * len(questions)

    def training_lookup(self, examples: Sequence[Example]) -> Lookup | None:
        return self.lookups([""])[0]

    def examples(self, own: Sequence[Example] = ()) -> BuiltInExamples | None:
        """Those that it brings, to be learnt beside the user's `own`."""
        return None

    def constants(self) -> list[Tree]:
        """Its entities, if they are few enough to list."""
        return []

    def remark(self, tree: Tree, answer: Sequence[Any]) -> str | None:
        """What the asker should know of this answer."""
        return None

    def objection(self, tree: Tree, words: Sequence[str], confidence: float) -> str | None:
        """Why a well-typed parse of these words should not be answered."""
        return None
