"""A trained parser with its domain: from questions to programs and answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.queries.compiler import Statement
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.parser import Parse, Parser
from lexigraph.services.parsing.names import merged
from lexigraph.services.parsing.programs import Notation, Tree
from lexigraph.services.parsing.results import Node, Reply

_BATCH = 200
_WORDS_SHOWN = 5


@dataclass(frozen=True)
class Reading:
    question: str
    parse: Parse
    doubt: str | None  # why it is not understood


@dataclass(frozen=True)
class Asker:
    parser: Parser
    notation: Notation
    names: Lookup | None
    domain: Domain | None = None

    def read(self, questions: Sequence[str]) -> list[Reading]:
        lookups = self.domain.lookups(questions) if self.domain else [None] * len(questions)
        groups: dict[Lookup | None, list[int]] = defaultdict(list)
        for place, lookup in enumerate(lookups):
            groups[lookup].append(place)
        readings: dict[int, Reading] = {}
        with progress.step("Parsing", len(questions)) as advance:
            for lookup, places in groups.items():
                for start in range(0, len(places), _BATCH):
                    batch = places[start : start + _BATCH]
                    asked = [questions[place] for place in batch]
                    parses = self.parser.parse(asked, merged(self.names, lookup))
                    readings |= zip(batch, map(self._reading, asked, parses), strict=True)
                    advance(len(batch))
        return [readings[place] for place in range(len(questions))]

    def reply(self, reading: Reading) -> Reply:
        parse, program = reading.parse, self.program(reading)
        tree = Node.of(parse.tree) if parse.tree else None
        reply = Reply(reading.question, False, self.confidence(reading), [*parse.words], tree)
        if reading.doubt or not parse.tree:
            return replace(reply, message=f"not understood: {reading.doubt}", guess=program)
        reply = replace(reply, understood=True, program=program)
        if not self.domain:
            return replace(reply, message="this parser has no domain, so its programs are not run")
        run = self.domain.run(parse.tree)
        return replace(
            reply,
            message=self.domain.remark(parse.tree, run.answer),
            cypher=run.cypher,
            parameters=run.parameters,
            answer=run.answer,
            truncated=run.truncated,
        )

    def program(self, reading: Reading) -> str | None:
        return self.notation.write(tree) if (tree := reading.parse.tree) else None

    def confidence(self, reading: Reading) -> float:
        """A parse that its domain refuses is not right, however sure the parser was."""
        is_refused = reading.doubt and reading.parse.understood
        return 0.0 if is_refused else round(reading.parse.confidence, 4)

    def statement(self, tree: Tree | None) -> Statement | None:
        return self.domain.statement(tree) if self.domain and tree and self._runs(tree) else None

    def answer(self, tree: Tree | None) -> list[Any] | None:
        return self.domain.run(tree).answer if self.domain and tree and self._runs(tree) else None

    def _reading(self, question: str, parse: Parse) -> Reading:
        return Reading(question, parse, self._doubt(parse))

    def _doubt(self, parse: Parse) -> str | None:
        if not parse.tree:
            return "no program fits the question"
        if fault := self._fault(parse.tree):
            return f"{fault}; if the domain has changed, train the parser again"
        if self.domain and (
            objection := self.domain.objection(parse.tree, parse.words, parse.confidence)
        ):
            return objection
        if parse.understood:
            return None
        if parse.unknown:
            return f"this parser does not know {', '.join(map(repr, parse.unknown[:_WORDS_SHOWN]))}"
        return "it is too unlike the questions that this parser has learnt"

    def _runs(self, tree: Tree) -> bool:
        return not self._fault(tree)

    def _fault(self, tree: Tree) -> str | None:
        try:
            if self.domain:
                self.domain.check(tree)
        except InputError as error:
            return str(error)
        return None
