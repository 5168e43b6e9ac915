"""Small parsers, trained for real on a made-up library."""

import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest

from lexigraph.errors import InputError, LimitError, NotFoundError, UnavailableError
from lexigraph.services.parsing import training
from lexigraph.services.parsing.decoding.graph import IMPOSSIBLE
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.grammar_file import read_grammar
from lexigraph.services.parsing.model import saving
from lexigraph.services.parsing.model.features import stacked
from lexigraph.services.parsing.model.names import name_index
from lexigraph.services.parsing.model.network import Network, Parts
from lexigraph.services.parsing.model.parser import load
from lexigraph.services.parsing.names import Name
from lexigraph.services.parsing.programs import Tree, read_program
from lexigraph.services.parsing.training.alignment import (
    Programs,
    likely_alignments,
    relaxed_alignment,
)
from lexigraph.services.parsing.training.lessons import Lesson, Node
from lexigraph.settings import Settings

torch = pytest.importorskip("torch", reason="training needs the extra `parser`")

GRAMMAR = """
root answer
all -> all
person(_) -> person
title(_) -> book
books(all | book) -> book
by(person) -> book
author(book) -> person
friends(person) -> person
oldest(book) -> book
count(book | person) -> number
except(book, book) -> book : not
"""
PEOPLE = ["Ada", "Bo Chen", "Cyrus", "Dina", "Émile"]
TITLES = ["Blue Tide", "Kestrel", "Winter Road", "Salt"]
PATTERNS = {
    "list the books by {p}": "books(by(person('{p}')))",
    "how many books are by {p}?": "count(books(by(person('{p}'))))",
    "who are the friends of {p}?": "friends(person('{p}'))",
    "how many friends has {p}?": "count(friends(person('{p}')))",
    "who is the author of {t}?": "author(title('{t}'))",
    "what is the oldest book by {p}?": "oldest(books(by(person('{p}'))))",
    "who is the author of the oldest book?": "author(oldest(books(all)))",
    "list the books by the author of {t}": "books(by(author(title('{t}'))))",
    "how many books are there?": "count(books(all))",
}
CACHE = Settings.from_environment().cache


def example(question, program, line=0):
    return Example(question, read_program(f"answer({program})"), line)


def index(people=PEOPLE):
    kinds = [("person", people), ("title", TITLES)]
    return name_index(Name(n, Tree(kind, values=(n,))) for kind, some in kinds for n in some)


EXAMPLES = [
    example(question.format(p=person, t=title), program.format(p=person, t=title))
    for question, program in PATTERNS.items()
    for person, title in zip(PEOPLE, TITLES, strict=False)
]


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "library.txt"
    path.write_text(GRAMMAR)
    return read_grammar(path)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, grammar):
    folder = tmp_path_factory.mktemp("parser")
    rows = [
        *EXAMPLES,
        *(example(f"{name}'s", f"books(by(person('{name}')))") for name in PEOPLE[:4]),
        example("all", "count(friends(author(oldest(books(all)))))", line=77),
    ]
    report = training.train(
        rows, folder, CACHE, dev=EXAMPLES[:5], names=index(), grammar=grammar, epochs=70
    )
    return folder, report


@pytest.fixture(scope="module")
def parser(trained):
    return load(trained[0], CACHE)


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("List the books by ÉMILE", "books(by(person('Émile')))"),
        ("how many friends has zoe zhang", "count(friends(person('Zoe Zhang')))"),
        ("who are the friends of the author of Salt?", "friends(author(title('Salt')))"),
        ("list the books not by Ada", "except(books(all), by(person('Ada')))"),
        ("Émile's", "books(by(person('Émile')))"),
    ],
    ids=["new name", "name added later", "new nesting", "new predicate", "more nodes than words"],
)
def test_a_parser_goes_beyond_its_examples(parser, question, program):
    [parse] = parser.parse([question], index([*PEOPLE, "Zoe Zhang"]))
    assert str(parse.tree) == f"answer({program})"


def test_nodes_are_anchored_on_their_words(parser, trained):
    [parse] = parser.parse(["Who are the friends of Bo Chen?"], index())
    anchored = {n.predicate: parse.words[n.anchor] for n in parse.tree.children[0].walk()}
    assert anchored == {"friends": "friends", "person": "Bo Chen"}
    assert parse.understood
    assert parse.confidence > 0.9
    report = trained[1]
    assert report.words[1][[*report.trees[1].walk()][-1].anchor] == "Bo Chen"


def test_the_report_names_what_could_not_be_learnt(trained):
    report = trained[1]
    [(line, cause)] = report.skipped
    assert line == 77
    assert "5 nodes" in cause
    assert (report.examples, report.dev_exact) == (len(EXAMPLES) + 4, 1.0)


@pytest.mark.parametrize(
    ("question", "unknown"),
    [
        ("list the books by Gandalf", "Gandalf"),
        ("how many books are by Gandalf?", "Gandalf"),
        ("what is the weather today?", "weather"),
        ("how many cats has Ada?", "cats"),
        ("what is the second oldest book by Ada?", "second"),
        ("what is the newest book by Ada?", "newest"),
    ],
)
def test_an_unknown_entity_or_topic_is_not_understood(parser, question, unknown):
    [parse] = parser.parse([question], index())
    assert not parse.understood
    assert unknown in parse.unknown


def test_any_words_give_a_well_typed_tree(parser, grammar):
    words = [word for row in EXAMPLES for word in row.question.split()] + ["not", "zork", "城"]
    random = np.random.default_rng(0)
    questions = [" ".join(random.choice(words, size)) for size in (*range(1, 25), 90)]
    for parse in parser.parse(questions, index()):
        grammar.check(parse.tree)
        assert 0 <= parse.confidence <= 1
    assert parser.parse(["?!"])[0].tree is None
    with pytest.raises(LimitError):
        parser.parse(["a-" * 101])


def test_numpy_and_pytorch_give_the_same_scores_whatever_the_batch(parser, trained):
    network = saving.read(trained[0]).network
    short, long = map(
        parser.features, parser.reader.read(["friends of Ada", "list the books by Ada"], index())
    )
    weights = {name: torch.tensor(weight) for name, weight in network.weights.items()}
    batched = Network(network.shape, network.labels, weights, torch, torch.as_tensor).parts(
        *stacked([short, long])
    )
    alone = network.parts(*stacked([short]))
    size = alone.roots.shape[-1]
    np.testing.assert_allclose(batched.nodes[:, :1, :size], alone.nodes, rtol=1e-4, atol=1e-3)
    np.testing.assert_allclose(
        batched.arcs[:, :1, :, :size, :size], alone.arcs, rtol=1e-4, atol=1e-3
    )


@pytest.mark.parametrize("projective", [False, True])
def test_the_papers_method_learns_without_anchors(tmp_path, projective):
    rows = EXAMPLES[8:20]
    options = {"method": "paper", "projective": projective, "epochs": 60}
    assert training.train(rows, tmp_path, CACHE, dev=rows, **options).dev_exact == 1
    assert load(tmp_path, CACHE).method == "paper"


def test_a_seed_fixes_the_parser(tmp_path):
    files = []
    for seed in (1, 1, 2):
        training.train(EXAMPLES[:12], tmp_path, CACHE, seed=seed, epochs=4)
        files.append((tmp_path / saving.FILE).read_bytes())
    assert files[0] == files[1] != files[2]


def test_both_alignments_against_enumeration():
    parents, length, optimal = [-1, 0, 1, 0], 5, 0
    labels = np.zeros((1, 4), int)
    for seed in range(20):
        gains = np.random.default_rng(seed).normal(0, 2, (4, 1, length)).astype(np.float32)
        gains = gains + np.random.default_rng(seed).normal(size=(4, length, length)).astype(
            np.float32
        )
        gains[:, range(length), range(length)] = IMPOSSIBLE
        gains[0] = gains[0].max(axis=0)

        def score(at, gains=gains):
            return sum(gains[node, at[parent], at[node]] for node, parent in enumerate(parents))

        best = max(permutations(range(length), 4), key=score)
        programs = Programs(labels, np.array([parents]), labels, np.zeros((1, 4, length)))
        [positions], [totals] = likely_alignments(programs, gains[None], 120)
        assert tuple(positions[totals.argmax()]) == best
        relaxed = relaxed_alignment(gains, parents)
        assert len(set(relaxed)) == 4
        optimal += tuple(relaxed) == best
    assert optimal >= 12


def test_a_program_that_finds_no_alignment_earns_no_reward():
    from lexigraph.services.parsing.training.losses import ranking_loss

    lesson = Lesson(["two", "words"], [Node(0, -1, 0, (0,)), Node(0, 0, 0, (0,))])
    shapes = (1, 1, 2, 1), (1, 1, 1, 2, 2), (1, 1, 2), (1, 1, 2, 1, 1), (1, 1)
    parts = Parts(*(torch.zeros(shape, requires_grad=True) for shape in shapes))
    ranking_loss(parts, [lesson], 1, labels=None, rivals=False).backward()
    assert all(part.grad.min() >= 0 for part in (parts.nodes, parts.arcs, parts.roots))


def test_faults_are_named(tmp_path, grammar):
    with pytest.raises(InputError, match="line 9: argument 1 of by"):
        training.train(
            [example("by Salt", "by(title('Salt'))", 9)], tmp_path, CACHE, grammar=grammar
        )
    with pytest.raises(InputError, match="line 3: the question has no word"):
        training.train([example("?", "books(all)", 3)], tmp_path, CACHE)
    with pytest.raises(LimitError, match="--names"):
        training.train(
            [example("which one", f"item('id{n}')") for n in range(501)], tmp_path, CACHE
        )
    with pytest.raises(NotFoundError):
        load(tmp_path, CACHE)
    (tmp_path / saving.FILE).write_bytes(b"half a file")
    with pytest.raises(UnavailableError, match="train it again"):
        load(tmp_path, CACHE)


def test_parsing_never_imports_pytorch(trained):
    script = """
import sys, pathlib, lexigraph.services.parsing.service, lexigraph.services.parsing.training
from lexigraph.services.parsing.model.parser import load
print(load(*map(pathlib.Path, sys.argv[1:])).parse(["how many books are there"])[0].tree)
assert "torch" not in sys.modules
"""
    printed = subprocess.check_output([sys.executable, "-c", script, trained[0], CACHE], text=True)
    assert printed.strip() == "answer(count(books(all)))"
