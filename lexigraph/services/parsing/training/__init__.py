"""From questions and their programs to a saved parser. Fitting needs the extra `parser`."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lexigraph import limits, progress
from lexigraph.errors import InputError
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar import Grammar, induce_grammar
from lexigraph.services.parsing.model import saving
from lexigraph.services.parsing.model.features import Describer
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.names import Lookup
from lexigraph.services.parsing.model.network import Shape
from lexigraph.services.parsing.model.parser import Parser, features_of, word_encoder
from lexigraph.services.parsing.model.reading import Reader
from lexigraph.services.parsing.programs import Tree
from lexigraph.services.parsing.training.course import Course, anchors
from lexigraph.services.parsing.training.extra import require_extra
from lexigraph.services.parsing.training.lessons import Lesson, fit_reader, label_examples
from lexigraph.services.text.languages import frequencies
from lexigraph.services.text.tokens import split_words

METHODS = ("best", "paper")
_MEMBERS = 3
_MOST_COPIES = 3
_SCORED_AT_ONCE = 100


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
    check_options(method, projective, seed, epochs)
    grammar = grammar or induce_grammar(example.tree for example in examples)
    _check_programs(examples, grammar)
    reader, texts = fit_reader(examples, names, partial(_segment, cache))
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
    limits.PARSER_LABELS.check(
        len(labels), "the parser, whose constants each take a label unless --names gives them,"
    )
    english, plain = _is_english(reader, lessons), method == "paper"
    describe = partial(features_of, Describer(reader, labels), word_encoder(cache, english))
    course = Course(labels, reader.vocabulary, lessons, describe)
    shape = Shape(1 if plain else _MEMBERS, max(map(_copies, lessons)), plain)
    network, device = course.fit(shape, seed, epochs)
    trained = saving.Trained(reader, network, english, projective, course.meanings)
    aligned = zip(usable, lessons, anchors(network, lessons, course.features), strict=True)
    for number, lesson, found in aligned:
        trees[number] = _anchored(trees[number], lesson, found, labels)
    dev_exact = _exact_match(Parser(trained, cache), dev, names)
    saving.write(trained, folder)
    return Report(
        len(lessons),
        [(example.line, cause) for example, cause in zip(examples, causes, strict=True) if cause],
        dev_exact,
        time.perf_counter() - started,
        device,
        grammar,
        trees,
        [tuple(word.text for word in words) for words in sentences],
    )


def check_options(method: str, projective: bool, seed: int, epochs: int | None) -> None:
    """What can be refused before any file is read."""
    if method not in METHODS:
        raise InputError(f"a parser's method is {' or '.join(METHODS)}, not {method[:40]!r}")
    if projective and method != "paper":
        raise InputError("only the method `paper` has the projective option")
    if seed < 0 or (epochs is not None and epochs < 1):
        raise InputError("the seed must be 0 or more, and the epochs 1 or more")
    require_extra()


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
    if len(lesson.nodes) >= limits.PROGRAM_DEPTH.most:
        return f"the program has {limits.PROGRAM_DEPTH.most} nodes or more"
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


def _segment(cache: Path, run: str) -> list[str]:
    """Chinese has a segmenter. For Thai and the like, the encoder's pieces are close to words."""
    words = [word.key for word in split_words(run)]
    return words if len(words) > 1 else word_encoder(cache, english=False).split(run)


def _exact_match(parser: Parser, dev: Sequence[Example], names: Lookup | None) -> float | None:
    right = 0
    with progress.step("Scoring", len(dev)) as advance:
        for start in range(0, len(dev), _SCORED_AT_ONCE):
            some = dev[start : start + _SCORED_AT_ONCE]
            parses = parser.parse([example.question for example in some], names)
            right += sum(p.tree == example.tree for p, example in zip(parses, some, strict=True))
            advance(len(some))
    return right / len(dev) if dev else None
