"""Grammars, training programs and parsed trees, as nodes and ordered edges."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from lexigraph import progress
from lexigraph.queries.graph import Graph
from lexigraph.services.parsing.grammar import Grammar, Predicate, Signature, signature
from lexigraph.services.parsing.programs import Tree

Origin = Literal["training", "parsed"]
_BATCH = 500
_LONGEST_SUBTREE = 1_500  # characters; Neo4j indexes keys of up to about 8 kB


class StoredProgram(NamedTuple):
    question: str
    tree: Tree
    words: Sequence[str]
    confidence: float | None = None
    understood: bool | None = None


def save_grammar(graph: Graph, parser: str, grammar: Grammar, facts: Mapping[str, Any]) -> None:
    predicates = [*map(_predicate, grammar.by_signature.values())]
    facts = {**facts, "root": grammar.root}
    graph.write("parsing/save_grammar", parser=parser, facts=facts, predicates=predicates)


def save_programs(
    graph: Graph, parser: str, origin: Origin, programs: Sequence[StoredProgram]
) -> None:
    def save(batch: Sequence[StoredProgram]) -> None:
        rows = [_row(parser, origin, program) for program in batch]
        graph.write_repeatable("parsing/save_programs", parser=parser, programs=rows)

    distinct = list({(each.question, each.tree): each for each in programs}.values())
    with progress.step("Storing the trees", len(distinct)) as advance:
        for start in range(0, len(distinct), _BATCH):
            save(batch := distinct[start : start + _BATCH])
            advance(len(batch))


def remove_programs(graph: Graph, parser: str, *origins: Origin) -> None:
    graph.write_in_batches("parsing/remove_programs", parser=parser, origins=origins)


def _predicate(overloads: Sequence[Predicate]) -> dict[str, Any]:
    first = overloads[0]
    slots = zip(*(each.arguments for each in overloads), strict=True)
    return {
        "signature": _written(first.signature),
        "name": first.name,
        "valency": len(first.arguments),
        "arguments": [_either(chain(*slot)) for slot in slots],
        "result": _either(each.result for each in overloads),
        "overloads": [f"({', '.join(map(_either, p.arguments))}) -> {p.result}" for p in overloads],
        "constant": first.constant,
        "cues": list(dict.fromkeys(cue for each in overloads for cue in each.cues)),
    }


def _either(types: Iterable[str]) -> str:
    return " | ".join(sorted(set(types)))


def _row(parser: str, origin: Origin, program: StoredProgram) -> dict[str, Any]:
    nodes: list[dict[str, Any]] = []
    arguments: list[tuple[int, int, int]] = []

    def add(tree: Tree) -> int:
        place = len(nodes)
        nodes.append(_node(tree, program.words))
        for position, child in enumerate(tree.children, 1):
            arguments.append((place, add(child), position))
        return place

    add(program.tree)
    text = str(program.tree)
    properties = {
        "origin": origin,
        "question": program.question,
        "text": text,
        "confidence": program.confidence,
        "understood": program.understood,
    }
    key = _digest(json.dumps([parser, origin, program.question, text]))
    tree = {"words": list(program.words), "nodes": nodes, "arguments": arguments}
    return {"key": key, "properties": properties, **tree}


def _node(tree: Tree, words: Sequence[str]) -> dict[str, Any]:
    subtree = str(tree)
    return {
        "predicate": tree.predicate,
        "signature": _written(signature(tree)),
        "values": ["_" if value is None else str(value) for value in tree.values] or None,
        "anchor": tree.anchor,
        "word": None if tree.anchor is None else words[tree.anchor],
        "subtree": subtree if len(subtree) <= _LONGEST_SUBTREE else _digest(subtree),
    }


def _written(form: Signature) -> str:
    name, valency, is_constant = form
    return f"{name}(_)" if is_constant else f"{name}/{valency}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
