"""Parsers: train one, then ask it questions."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from lexigraph import limits
from lexigraph.errors import InputError, LexigraphError, NotFoundError, UnavailableError
from lexigraph.queries.graph import Graph
from lexigraph.services.parsing import store
from lexigraph.services.parsing.asking import Asker, Reading
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.domains.service import Domains, checked_name
from lexigraph.services.parsing.evaluation import score
from lexigraph.services.parsing.examples import check_programs, checked_question, read_examples
from lexigraph.services.parsing.model.names import name_index
from lexigraph.services.parsing.model.parser import load
from lexigraph.services.parsing.results import Evaluation, ParserInfo, Programs, Reply, Training
from lexigraph.services.parsing.shelf import Shelf, read_wording

_KEPT = 16  # parsers in memory


class Parsers:
    def __init__(self, graph: Graph, domains: Domains, get_network: Callable[[], object]) -> None:
        self._graph, self._domains, self._get_network = graph, domains, get_network
        self._loaded: dict[str, Asker] = {}  # by stamp
        self._loading = threading.Lock()

    def train(
        self,
        name: str,
        train: Path | str | None = None,
        *,
        dev: Path | str | None = None,
        domain: Path | str | None = None,
        names: Path | str | None = None,
        grammar: Path | str | None = None,
        method: str = "best",
        projective: bool = False,
        seed: int = 0,
        epochs: int | None = None,
        encoding: str | None = None,
    ) -> Training:
        """Train a parser, replacing any of that name.

        `domain` is a name, or a domain file, which is then added. By default it is the domain that
        has the parser's name, if there is one. `lexicon` brings its own examples.
        """
        from lexigraph.services.parsing.learning import learn, read_material
        from lexigraph.services.parsing.training import check_options

        checked_name(name, "parser")
        check_options(method, projective, seed, epochs)
        file = domain if domain and self._is_file(domain) else None
        chosen = self._domains.read(file, encoding=encoding) if file else self._domain(name, domain)
        material = read_material(chosen, train, dev, names, grammar, encoding)
        if file:  # only now, so that a faulty example leaves the earlier domain to its parsers
            self._domains.add(file, encoding=encoding)
        if chosen and chosen.name == "lexicon" and not self._graph.state().languages:
            self._get_network()
        epochs = material.epochs if epochs is None else epochs
        options = {"method": method, "projective": projective, "seed": seed, "epochs": epochs}
        return learn(self._graph, name, chosen.name if chosen else None, material, options)

    def ask(self, name: str, question: str) -> Reply:
        """Parse a question and, if it is understood, run its program."""
        question = checked_question(question)
        asker = self._asker(name)
        return asker.reply(self._read(name, asker, [question])[0])

    def parse(self, name: str, questions: Sequence[str], *, answers: bool = False) -> Programs:
        limits.QUESTIONS.check(len(questions), "the list of questions")
        checked = [_checked_at(place, question) for place, question in enumerate(questions, 1)]
        asker = self._asker(name)
        readings = self._read(name, asker, checked)
        trees = [reading.parse.tree for reading in readings]
        statements = [asker.statement(tree) for tree in trees]
        understood = [not reading.doubt for reading in readings]
        runnable = (
            tree if is_sure else None for tree, is_sure in zip(trees, understood, strict=True)
        )
        return Programs(
            programs=[*map(asker.program, readings)],
            confidences=[*map(asker.confidence, readings)],
            understood=understood,
            cypher=[statement.text if statement else None for statement in statements],
            parameters=[statement.parameters if statement else {} for statement in statements],
            answers=[*map(asker.answer, runnable)] if answers else None,
        )

    def evaluate(self, name: str, path: Path | str, encoding: str | None = None) -> Evaluation:
        examples = read_examples(path, encoding)
        asker = self._asker(name)
        if asker.domain:
            check_programs(examples, asker.domain.check)
        questions = [example.question for example in examples.rows]
        return score(asker, examples.rows, self._read(name, asker, questions))

    def list(self) -> list[ParserInfo]:
        return [ParserInfo(**row) for row in self._graph.read("parsing/parsers")]

    def remove(self, name: str) -> None:
        """Delete a parser, its grammar and its stored trees."""
        self._record(name)
        shelf = Shelf(self._graph.settings, name)
        with shelf.lock:
            store.remove_programs(self._graph, name, "training", "parsed")
            self._graph.write("parsing/remove_grammar", parser=name)
            shelf.keep_only(None)

    def _is_file(self, domain: Path | str) -> bool:
        is_path = bool(Path(domain).suffix) or Path(domain).is_file()
        return is_path and str(domain) not in self._domains.names()

    def _domain(self, parser: str, given: Path | str | None) -> Domain | None:
        if given or parser in self._domains.names():
            return self._domains.get(str(given or parser))
        return None

    def _read(self, name: str, asker: Asker, questions: Sequence[str]) -> Sequence[Reading]:
        readings = asker.read(questions)
        programs = [
            store.StoredProgram(
                each.question, tree, each.parse.words, asker.confidence(each), not each.doubt
            )
            for each in readings
            if (tree := each.parse.tree)
        ]
        store.save_programs(self._graph, name, "parsed", programs)
        return readings

    def _record(self, name: str) -> tuple[str, str | None]:
        if found := self._graph.read("parsing/parser", parser=name):
            return found[0]["stamp"], found[0]["domain"]
        remedy = "`lexigraph parser train lexicon` makes it" if name == "lexicon" else None
        raise NotFoundError(
            f"no parser is named {name[:60]!r}; {remedy or 'see `lexigraph parser list`'}"
        )

    def _asker(self, name: str) -> Asker:
        stamp, domain = self._record(name)
        try:
            with self._loading:
                asker = self._loaded.pop(stamp, None) or self._load(name, stamp)
                self._loaded = dict([*self._loaded.items(), (stamp, asker)][-_KEPT:])
        except (OSError, LexigraphError):
            if self._record(name)[0] == stamp:
                raise
            return self._asker(name)  # another process has just trained it again
        return replace(asker, domain=self._domains.get(domain)) if domain else asker

    def _load(self, name: str, stamp: str) -> Asker:
        settings = self._graph.settings
        folder = Shelf(settings, name).folder(stamp)
        try:
            notation, names = read_wording(folder)
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"this home lacks the weights of the parser {name!r}; train it again"
            ) from error
        return Asker(load(folder, settings.cache), notation, name_index(names) if names else None)


def _checked_at(place: int, question: str) -> str:
    """In a list, an empty question only gets no program."""
    try:
        return checked_question(question) if question.strip() else ""
    except InputError as error:
        raise type(error)(f"question {place}: {error}") from None
