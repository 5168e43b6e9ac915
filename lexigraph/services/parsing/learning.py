"""From a user's files to a parser in use."""

import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexigraph.errors import InputError
from lexigraph.queries.graph import Graph
from lexigraph.services.parsing import store, training
from lexigraph.services.parsing.domains.base import Domain
from lexigraph.services.parsing.examples import Example, Examples, check_programs, read_examples
from lexigraph.services.parsing.grammar import Grammar
from lexigraph.services.parsing.grammar_file import read_grammar
from lexigraph.services.parsing.model.names import Lookup, name_index
from lexigraph.services.parsing.names import Name, merged, read_names
from lexigraph.services.parsing.programs import Notation
from lexigraph.services.parsing.results import Skipped, Training
from lexigraph.services.parsing.shelf import Shelf, write_wording

_SAMPLES = 6


@dataclass(frozen=True)
class Material:
    """What a parser learns from."""

    examples: Examples
    dev: Sequence[Example]
    grammar: Grammar | None
    names: Sequence[Name]  # the user's, which stay with the parser
    lookup: Lookup | None
    epochs: int | None
    samples: Sequence[str]  # questions to suggest


def read_material(
    domain: Domain | None,
    train: Path | str | None,
    dev: Path | str | None,
    names: Path | str | None,
    grammar: Path | str | None,
    encoding: str | None,
) -> Material:
    own = [read_examples(path, encoding) for path in (train, dev) if path]
    written = read_grammar(grammar, encoding) if grammar else None
    checks: list[Callable[..., None]] = [each.check for each in (written, domain) if each]
    for file in own:
        for check in checks:
            check_programs(file, check)
    examples = own[0] if train else Examples("the built-in examples", [], Notation())
    built_in = domain.examples(examples.rows) if domain else None
    if not train and not built_in:
        raise InputError("give a file of questions and programs with --train")
    dev_rows, epochs, samples = own[-1].rows if dev else [], None, _samples(examples.rows)
    if built_in:
        dev_rows, epochs, samples = dev_rows or built_in.dev, built_in.epochs, built_in.samples
        examples = replace(examples, rows=[*examples.rows, *built_in.train])
        written = written or built_in.grammar
    listed: list[Name] = []
    if names:
        constants = [node for row in examples.rows for node in row.tree.walk() if node.values]
        constants += domain.constants() if domain else []
        listed = read_names(names, constants, examples.rows, encoding)
    known = domain.training_lookup([*examples.rows, *dev_rows]) if domain else None
    lookup = merged(name_index(listed) if listed else None, known)
    grammar_in_use = written or (domain.grammar if domain else None)
    return Material(examples, dev_rows, grammar_in_use, listed, lookup, epochs, samples)


def _samples(rows: Sequence[Example]) -> list[str]:
    return [row.question for row in rows[:: max(1, len(rows) // _SAMPLES)][:_SAMPLES]]


def learn(
    graph: Graph, name: str, domain: str | None, material: Material, options: dict[str, Any]
) -> Training:
    """The parser of that name stays in use until the new one is whole."""
    started, stamp = time.perf_counter(), secrets.token_hex(8)
    shelf, rows = Shelf(graph.settings, name), material.examples.rows
    graph.connect()
    with shelf.lock:
        folder = shelf.folder(stamp)
        folder.mkdir(parents=True)
        try:
            report = training.train(
                rows,
                folder,
                graph.settings.cache,
                dev=material.dev,
                names=material.lookup,
                grammar=material.grammar,
                **options,
            )
            write_wording(folder, material.examples.notation, material.names)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        facts = {
            "stamp": stamp,
            "domain": domain,
            "method": options["method"],
            "examples": report.examples,
            "dev_exact": report.dev_exact,
            "samples": material.samples,
        }
        store.save_grammar(graph, name, report.grammar, facts)
        shelf.keep_only(stamp)
        store.remove_programs(graph, name, "training")
        questions = [row.question for row in rows]
        programs = [*map(store.StoredProgram, questions, report.trees, report.words)]
        store.save_programs(graph, name, "training", programs)
    return Training(
        parser=name,
        domain=domain,
        method=options["method"],
        examples=report.examples,
        skipped=[Skipped(*entry) for entry in report.skipped],
        dev_exact=report.dev_exact,
        seconds=round(time.perf_counter() - started, 1),
        device=report.device,
    )
