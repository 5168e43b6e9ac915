"""From questions and their programs to a saved parser. Fitting needs the extra `parser`."""

import logging
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from lexigraph import limits, progress
from lexigraph.errors import InputError, UnavailableError
from lexigraph.services.parsing.decoding.graph import Floats
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar import Grammar, induce_grammar
from lexigraph.services.parsing.model import saving
from lexigraph.services.parsing.model.confidence import unit
from lexigraph.services.parsing.model.features import Describer, Features
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.network import Shape
from lexigraph.services.parsing.model.parser import Parser, features_of, word_encoder
from lexigraph.services.parsing.model.reading import Reader
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.training.course import anchors, fit
from lexigraph.services.parsing.training.lessons import Lesson, fit_reader, label_examples
from lexigraph.services.text.languages import frequencies

METHODS = ("best", "paper")
_MEMBERS = 3
_COPIES = 1
_MOST_COPIES = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    examples: int  # those that were used
    skipped: list[tuple[int, str]]  # the line and the cause of each other one
    dev_exact: float | None
    seconds: float
    device: str
    grammar: Grammar
    trees: list[Tree]  # for every example, its program, anchored unless it was skipped
    words: list[tuple[str, ...]]  # what those anchors point to


def train(
    examples: Sequence[Example],
    folder: Path,
    cache: Path,
    *,
    dev: Sequence[Example] = (),
    names: Lookup | None = None,
    grammar: Grammar | None = None,
    method: str = "best",
    projective: bool = False,
    seed: int = 0,
    epochs: int | None = None,
) -> Report:
    """The same seed gives the same parser on one machine. `dev` is scored, and nothing more."""
    started = time.perf_counter()
    _check_options(method, projective, seed, epochs)
    require_extra()
    grammar = grammar or induce_grammar(example.tree for example in examples)
    _check_programs(examples, grammar)
    reader, texts = fit_reader(examples, names)
    sentences = [reader.words(text) for text in texts]
    trees = [example.tree for example in examples]
    causes = [_unusable(lesson) for lesson in label_examples(trees, sentences, grammar)[1]]
    usable = [number for number, cause in enumerate(causes) if not cause]
    if not usable:
        cause = f"; line {examples[0].line}: {causes[0]}" if examples else ""
        raise InputError(f"there is no example to learn from{cause}")
    labels, lessons = label_examples(
        [trees[n] for n in usable], [sentences[n] for n in usable], grammar
    )
    english, plain = _is_english(reader, lessons), method == "paper"
    describe = partial(features_of, Describer(reader, labels), word_encoder(cache, english))
    features = []
    with progress.step("Encoding", len(lessons)) as advance:
        for lesson in lessons:
            features.append(describe(lesson.words))
            advance(1)
    shape = Shape(1 if plain else _MEMBERS, max(_COPIES, *map(_copies, lessons)), plain)
    size = len(reader.vocabulary)
    network, device = fit(shape, labels, size, lessons, features, describe, seed, epochs)
    trained = saving.Trained(reader, network, english, projective, _meanings(reader, features))
    for number, lesson, found in zip(
        usable, lessons, anchors(network, lessons, features), strict=True
    ):
        trees[number] = _anchored(trees[number], lesson, found, labels)
    parses = Parser(trained, cache).parse([example.question for example in dev], names)
    right = [parse.tree == example.tree for parse, example in zip(parses, dev, strict=True)]
    saving.write(trained, folder)
    return Report(
        len(lessons),
        [(example.line, cause) for example, cause in zip(examples, causes, strict=True) if cause],
        sum(right) / len(right) if right else None,
        time.perf_counter() - started,
        device,
        grammar,
        trees,
        [tuple(word.text for word in words) for words in sentences],
    )


def require_extra() -> None:
    if not find_spec("torch"):
        raise UnavailableError(
            "training a parser needs PyTorch: run `pip install 'lexigraph[parser]'`"
        )


def _check_options(method: str, projective: bool, seed: int, epochs: int | None) -> None:
    if method not in METHODS:
        raise InputError(f"a parser's method is {' or '.join(METHODS)}, not {method[:40]!r}")
    if projective and method != "paper":
        raise InputError("only the method `paper` has the projective option")
    if seed < 0 or (epochs is not None and epochs < 1):
        raise InputError("the seed must be 0 or more, and the epochs 1 or more")


def _check_programs(examples: Sequence[Example], grammar: Grammar) -> None:
    for example in examples:
        try:
            grammar.check(example.tree)
        except InputError as error:
            raise InputError(f"line {example.line}: {error}") from None


def _copies(lesson: Lesson) -> int:
    """How many nodes a word must be able to anchor."""
    naming = [node.words for node in lesson.nodes if node.words]
    crowded = max((naming.count(words) / len(words) for words in naming), default=1)
    return math.ceil(max(crowded, len(lesson.nodes) / len(lesson.words)))


def _unusable(lesson: Lesson) -> str | None:
    if not lesson.words:
        return "the question has no word"
    if len(lesson.words) > limits.QUESTION_WORDS.most:
        return f"the question is past the limit of {limits.QUESTION_WORDS.most} words"
    if _copies(lesson) > _MOST_COPIES:
        return (
            f"the program has {len(lesson.nodes)} nodes and the question {len(lesson.words)} "
            f"word(s), each of which can stand for {_MOST_COPIES} at most"
        )
    return None


def _anchored(tree: Tree, lesson: Lesson, found: list[int], labels: Labels) -> Tree:
    rest = zip(lesson.nodes, found, strict=True)

    def marked(node: Tree) -> Tree:
        described, anchor = next(rest)
        if labels.labels[described.label].whole:
            return replace(node, anchor=anchor)
        return replace(node, anchor=anchor, children=tuple(map(marked, node.children)))

    return replace(tree, children=(marked(tree.children[0]),)) if labels.wrapper else marked(tree)


def _is_english(reader: Reader, lessons: Sequence[Lesson]) -> bool:
    """Whether nearly all the words outside names are common in English."""
    common = frequencies("en")
    words = [w.key for lesson in lessons for w in lesson.words if w.key in reader.numbers]
    return sum(word.isdigit() or common.get(word, 0) > 2e-6 for word in words) >= 0.93 * len(words)


def _meanings(reader: Reader, features: Sequence[Features]) -> Floats:
    sums = np.zeros((len(reader.vocabulary) + 1, features[0].states.shape[1]), np.float32)
    for sentence in features:
        np.add.at(sums, sentence.words, sentence.states)
    return unit(sums[1:])
