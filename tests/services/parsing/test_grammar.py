import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.services.parsing.grammar import Grammar, induce_grammar
from lexigraph.services.parsing.grammar_file import read_grammar
from lexigraph.services.parsing.programs import Tree, read_program

WRITTEN = """\
# Films
root answer
person(_) -> person
film(_) -> film
_ -> number
directed(person) -> film : directed by, réalisé
both(film, film) -> film
both(person, person) -> person
after(film, number) -> film
count(film | person) -> number : how many
"""

trees = st.recursive(
    st.sampled_from([Tree("a"), Tree("b"), Tree("c", values=("x",))]),
    lambda inner: st.builds(
        Tree, st.sampled_from("afg"), st.lists(inner, min_size=1, max_size=2).map(tuple)
    ),
    max_leaves=5,
)


@pytest.fixture
def written(tmp_path):
    def read(content):
        path = tmp_path / "films.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_grammar(path)

    return read


def test_a_written_grammar_has_types_overloads_and_cues(written):
    grammar = written(WRITTEN)
    grammar.check(
        read_program("answer(count(after(both(film('M'), directed(person('L'))), 1930)))")
    )
    assert grammar.root == "answer"
    assert grammar.by_signature["directed", 1, False][0].cues == ("directed by", "réalisé")
    assert Grammar.from_json(json.loads(json.dumps(grammar.to_json()))) == grammar


@pytest.mark.parametrize(
    "content",
    [
        WRITTEN.replace("\n", "\r\n\r\n"),
        WRITTEN.replace(" -> ", "\t→"),
        WRITTEN.replace("(", " ( ").replace("> film", "> Film"),
        WRITTEN.encode("utf-16"),
        codecs.BOM_UTF8 + WRITTEN.encode(),
    ],
)
def test_a_grammar_is_read_however_it_was_typed(written, content):
    assert written(content) == written(WRITTEN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a -> x\nf(x -> x", "line 2: expected"),
        ("a -> x\n\nf(y) -> x", "line 3: no predicate has the type 'y'"),
        ("# nothing", "no predicate in it"),
    ],
)
def test_a_faulty_grammar_is_refused_with_its_line(written, content, message):
    with pytest.raises(InputError, match=message):
        written(content)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("directed(film('M'))", "argument 1 of directed must be of type person, and film"),
        ("both(film('M'), person('L'))", "argument 2 of both must be of type film"),
        ("directed(both(film('M'), film('N')))", "is of type film"),
        ("both(film('M'))", "both takes 2 arguments, not 1 argument"),
        ("film(person('L'))", "film takes a value"),
        ("direted(person('L'))", "did you mean directed"),
        ("answer(answer(film('M')))", "only wrap a whole program"),
    ],
)
def test_an_ill_typed_program_is_refused(written, program, message):
    with pytest.raises(InputError, match=message):
        written(WRITTEN).check(read_program(program))


@given(st.lists(trees, min_size=1, max_size=5))
def test_an_induced_grammar_accepts_its_programs(programs):
    grammar = induce_grammar(programs)
    for program in programs:
        grammar.check(program)


def test_induced_types_generalise_within_a_kind_only():
    seen = ["say(go(left, fast))", "say(go(right, slow))", "say(look(left))"]
    grammar = induce_grammar(map(read_program, seen))
    assert grammar.root == "say"
    grammar.check(read_program("say(look(right))"))
    with pytest.raises(InputError, match="argument 1 of look"):
        grammar.check(read_program("say(look(fast))"))
