import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.model.names import name_index, name_key
from lexigraph.services.parsing.model.reading import Reader
from lexigraph.services.parsing.names import Name
from lexigraph.services.parsing.programs import read_program
from lexigraph.services.parsing.training.lessons import fit_reader
from lexigraph.words import lookup_key


def names(constants):
    return name_index(Name(phrase, read_program(each)) for phrase, each in constants.items())


def fitted(examples, lookup=None):
    rows = [Example(question, read_program(program)) for question, program in examples]
    return fit_reader(rows, lookup, list)[0]


def read(reader, question, lookup=None):
    return [(word.text, *map(str, word.constants)) for word in reader.read([question], lookup)[0]]


def test_the_longest_name_is_one_word_as_typed():
    lookup = names({"york": "city('y')", "new york": "city('ny')", "o'hare": 'port("o\'hare")'})
    assert read(Reader(), "From NEW  York, to O’Hare?", lookup) == [
        ("From",),
        ("NEW  York", "city('ny')"),
        ("to",),
        ("O’Hare", r"port('o\'hare')"),
    ]


def test_training_tells_which_long_names_to_distrust():
    lookup = names(
        {"red": "river('red')", "red river": "place('r')", "snake": "river('snake')"}
        | {"snake river": "place('s')", "how long": "song('h')"}
    )
    reader = fitted([("how long is the red river", "len(river('red'))")], lookup)
    assert read(reader, "how long snake river", lookup) == [
        ("how",),
        ("long",),
        ("snake", "river('snake')"),
        ("river",),
    ]


def test_spelled_constants_and_numbers_need_no_names():
    reader = fitted([("films of Fritz Lang after 1930", "after(by(person('Fritz Lang')), 1930)")])
    assert read(reader, "fritz lang 1,250.5 -3 x2") == [
        ("fritz lang", "person('Fritz Lang')"),
        ("1,250.5", "1250.5"),
        ("-3", "-3"),
        ("x2",),
    ]


@pytest.mark.parametrize(
    ("spaced", "name"), [("告诉 我 得克萨斯 的 城市", "得克萨斯"), ("เมือง ใน รัฐ เท็กซัส", "เท็กซัส")]
)
def test_chinese_and_thai_read_the_same_without_spaces(spaced, name):
    lookup = names({name: "state('texas')"})
    reader = fitted([(spaced, "city(state('texas'))")] * 6, lookup)
    words = read(reader, spaced.replace(" ", ""), lookup)
    assert words == read(reader, spaced, lookup)
    assert [word[0] for word in words] == spaced.split()


def test_unknown_letters_stay_together():
    assert read(Reader(("的", "城市")), "纳尼亚的城市") == [("纳尼亚",), ("的",), ("城市",)]


@given(st.text("aÉœ1 -'.", min_size=1).filter(lambda text: any(map(str.isalnum, text))))
def test_a_name_has_the_key_of_the_graphs_terms(phrase):
    assert name_key(phrase) == lookup_key(phrase)


@given(st.text(st.sampled_from("ab 1.,-的城市เมือง?") | st.characters(), max_size=40))
def test_every_word_is_a_piece_of_the_question_in_order(question):
    reader, rest = Reader(("城市", "เมือง"), numbered=("n",)), question
    for word in reader.read([question], names({"a b": "k('x')"}))[0]:
        _, found, rest = rest.partition(word.text)
        assert found
