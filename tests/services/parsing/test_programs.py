import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.services.parsing.programs import Notation, Tree, read_program

predicates = st.from_regex(r"[a-zé語][a-z_0-9]{0,5}", fullmatch=True)
values = st.none() | st.text() | st.integers(-(2**62), 2**62) | st.floats(-1e300, 1e300)
trees = st.recursive(
    st.builds(Tree, predicates, values=st.lists(values, max_size=3).map(tuple)),
    lambda smaller: st.builds(
        Tree, predicates, st.lists(smaller, min_size=1, max_size=3).map(tuple)
    ),
    max_leaves=8,
)


@given(trees, st.builds(Notation, st.booleans(), st.sampled_from("'\"")))
def test_what_is_written_is_read_back(tree, notation):
    assert read_program(notation.write(tree)) == tree


@settings(max_examples=500)
@given(st.text("ab_1.e-(),'\"\\ ‘’\n", max_size=20))
def test_any_text_is_a_program_or_one_line(text):
    try:
        tree = read_program(text)
    except InputError as error:
        is_sound = "\n" not in str(error)
    else:
        is_sound = read_program(str(tree)) == tree
    assert is_sound


@pytest.mark.parametrize(
    "programs",
    [
        ["answer ( loc_1 ( cityid ( 'san jose', _ ) ) )", "f ( g ( all ) , h ( 0 ) )"],
        ["i_and ( i_walk ( ) , i_look ( i_left ) )"],
        ['above(age(person("O\'Neill", "x")), 30.5)'],
    ],
)
def test_programs_come_back_in_the_notation_of_their_file(programs):
    notation = Notation.of(programs)
    assert [notation.write(read_program(program)) for program in programs] == programs


@pytest.mark.parametrize("written", ["'o''hara'", r"'o\'hara'", '"o\'hara"', "“o'hara”"])
def test_quotes(written):
    assert read_program(f"city({written})").values == ("o'hara",)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (" ", "the program is empty"),
        ("a(b(c)", "character 2 of the program: this bracket is never closed"),
        ("a(b))", "character 5 of the program: this bracket closes nothing"),
        ("a('b)", "character 3 of the program: this quote is never closed"),
        ("a(new york)", "expected a comma or a closing bracket, found 'york'"),
        ("a(b,)", "expected a predicate or a value, found '\\)'"),
        ("a(1e999)", "this number is too large"),
        ("a(" * 5000, "100 levels of nesting"),
        ("a" * 20_001, "20,000 characters"),
    ],
)
def test_a_fault_is_placed(program, message):
    with pytest.raises(InputError, match=message):
        read_program(program)
