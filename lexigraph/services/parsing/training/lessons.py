"""What the examples teach before any weight is fitted: words, names and labels."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar import Grammar, signature, wrapper
from lexigraph.services.parsing.model.labels import Label, Labels
from lexigraph.services.parsing.model.names import Atom, Lookup, joined, name_key
from lexigraph.services.parsing.model.reading import Match, Reader, Text, Word, numbers_in
from lexigraph.services.parsing.programs import Tree

Segmenter = Callable[[str], list[str]]  # for a script without spaces

EVERYTHING = (Tree("all"),)  # no word says it, so `city(all)` is one label


class Node(NamedTuple):
    label: int
    parent: int  # its place among the nodes; -1 for the top
    slot: int
    words: tuple[int, ...] | None = None  # for a name, those that can anchor it


class Lesson(NamedTuple):
    words: list[Word]
    nodes: list[Node]  # parents first


def fit_reader(
    examples: Sequence[Example], names: Lookup | None, segment: Segmenter
) -> tuple[Reader, list[Text]]:
    questions = [example.question for example in examples]
    texts = Reader().match(questions, names)
    reader = _own_names(examples, texts)
    if reader.spelled or reader.numbered:
        texts = reader.match(questions, names)
    used = [_used_matches(e.tree, text) for e, text in zip(examples, texts, strict=True)]
    vocabulary = _vocabulary(texts, used, segment)
    reader = replace(reader, vocabulary=(*sorted(vocabulary),), everyday=_everyday(texts, used))
    votes: Counter[str] = Counter()
    for text, matches in zip(texts, used, strict=True):
        for match in text.matches:
            inside = any(m.start <= match.start and match.end <= m.end for m in matches)
            if match.end - match.start > 1 and (match in matches or not inside):
                shape = reader.shape(text.atoms[match.start : match.end], match.constants)
                votes[shape] += 2 if match in matches else -1
    return replace(reader, trusted={shape: vote > 0 for shape, vote in votes.items()}), texts


def _own_names(examples: Sequence[Example], texts: Sequence[Text]) -> Reader:
    """Constants that no look-up knows, but that their question spells out."""
    spelled: dict[str, dict[Tree, None]] = defaultdict(dict)
    numbered: set[str] = set()
    for example, text in zip(examples, texts, strict=True):
        known = {constant for match in text.matches for constant in match.constants}
        numbers = [(number,) for _, _, number in numbers_in(text.question, text.atoms)]
        for node in (node for node in example.tree.walk() if node.values and node not in known):
            key = name_key(" ".join(str(value) for value in node.values if value is not None))
            if node.values in numbers:
                numbered.add(node.predicate)
            elif key and key in joined(text.atoms):
                spelled[key][node] = None
    names = {key: tuple(constants) for key, constants in spelled.items()}
    return Reader(spelled=names, numbered=tuple(sorted(numbered)))


def _used_matches(tree: Tree, text: Text) -> list[Match]:
    """For each constant of a program, its longest names in the question."""
    used = []
    for node in tree.walk():
        naming = [match for match in text.matches if node.values and node in match.constants]
        longest = max((match.end - match.start for match in naming), default=0)
        used += [match for match in naming if match.end - match.start == longest]
    return used


def _everyday(texts: Sequence[Text], used: Sequence[list[Match]]) -> tuple[str, ...]:
    """The kinds of constant whose names, where they occur, are mostly not meant as such."""
    votes: Counter[str] = Counter()
    for text, matches in zip(texts, used, strict=True):
        for match in text.matches:
            is_meant = any(m.start < match.end and match.start < m.end for m in matches)
            for kind in {constant.predicate for constant in match.constants}:
                votes[kind] += -1 if is_meant else 1
    return tuple(sorted(+votes))


def _vocabulary(texts: Sequence[Text], used: Sequence[list[Match]], segment: Segmenter) -> set[str]:
    runs = [run for pair in zip(texts, used, strict=True) for run in _runs_outside_names(*pair)]
    unspaced = [run for run in runs if run[0].letter]
    words = {joined(run) for run in runs if not run[0].letter}
    distinct = {joined(run) for run in unspaced}
    if len(distinct) < len(unspaced) / 5:  # they recur, so the writer put spaces between words
        return words | distinct
    return words | {name_key(piece) for run in distinct for piece in segment(run)} - {""}


def _runs_outside_names(text: Text, used: list[Match]) -> Iterator[list[Atom]]:
    named = {place for match in used for place in range(match.start, match.end)}
    run: list[Atom] = []
    for atom in (atom for place, atom in enumerate(text.atoms) if place not in named):
        if run and not (atom.letter and run[-1].letter and run[-1].end == atom.start):
            yield run
            run = []
        run.append(atom)
    if run:
        yield run


def label_examples(
    trees: Sequence[Tree], sentences: Sequence[list[Word]], grammar: Grammar
) -> tuple[Labels, list[Lesson]]:
    top = wrapper(trees)
    if top and any(tree.children == EVERYTHING for tree in trees):
        top = None
    numbers: dict[Label, int] = {}

    def flatten(node: Tree, lesson: Lesson, parent: int, slot: int) -> Lesson:
        naming = tuple(n for n, word in enumerate(lesson.words) if node in word.constants)
        is_whole = node.children == EVERYTHING or (node.values and not naming)
        label = Label(grammar.overloads(node)[0], node if is_whole else None)
        place = len(lesson.nodes)
        number = numbers.setdefault(label, len(numbers))
        lesson.nodes.append(Node(number, parent, slot, naming if label.is_name else None))
        for child_slot, child in enumerate(node.children[: label.valency]):
            flatten(child, lesson, place, child_slot)
        return lesson

    lessons = [
        flatten(tree.children[0] if top else tree, Lesson(words, []), -1, 0)
        for tree, words in zip(trees, sentences, strict=True)
    ]
    met = {label.predicate.name for label in numbers}
    unseen = [
        label._replace(seen=not label.is_name and label.predicate.name in met)
        for label in _possible_labels(grammar)
        if label not in numbers and label.predicate.name not in (top, grammar.root)
    ]
    return Labels(grammar, (*numbers, *unseen), top), lessons


def _possible_labels(grammar: Grammar) -> Iterator[Label]:
    everything = grammar.by_signature.get(signature(EVERYTHING[0]), [])
    for (name, valency, _), overloads in grammar.by_signature.items():
        if overloads is not everything:
            yield Label(overloads[0])
        if valency == 1 and any(a.result in p.arguments[0] for p in overloads for a in everything):
            yield Label(overloads[0], Tree(name, EVERYTHING))
