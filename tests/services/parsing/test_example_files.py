import pytest

from lexigraph.errors import InputError
from lexigraph.services.parsing.examples import Example, read_examples
from lexigraph.services.parsing.names import read_names
from lexigraph.services.parsing.programs import read_program

EXAMPLES = [
    Example("rivers of texas", read_program("river(loc(stateid('texas')))")),
    Example("people in Texas's Austin", read_program("people(cityid('austin', 'tx'))")),
    Example("at sea level", read_program("elevation(0)")),
]


@pytest.fixture
def file(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('{"id": 1, "question": "où  est-ce ?", "program": "f(a, \'b\')"}\n', "a.jsonl"),
        ("Question,Program\noù est-ce ?,\"f(a, 'b')\"\n", "a.csv"),
        ("Mes exemples\n\nprogramme;phrase\nf(a, 'b');où est-ce ?\n\n", "a.csv"),
        ("question,program\noù est-ce ?,f(a, 'b')\n", "a.csv"),
    ],
)
def test_examples_as_people_save_them(file, text, name):
    rows = read_examples(file(text, name)).rows
    assert [(row.question, str(row.tree)) for row in rows] == [("où est-ce ?", "f(a, 'b')")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,program\na,f(x)\nb,f(x\n", "table.csv, line 3: character 2 of the program"),
        ("question,program\n,f(x)\n", "line 2: the question is empty"),
        (f"question,program\n{'a ' * 101},f(x)\n", "line 2: the question is past the limit of 100"),
        ("question,reply,note\na,b,c\n", "no column is named program"),
        ("who is it?\tf(a)\nwhat?\tf(b)\n", "no column is named question"),
        ("question,program\n", "no example"),
    ],
)
def test_a_bad_example_is_named_with_its_line(file, text, message):
    with pytest.raises(InputError, match=message):
        read_examples(file(text))


def names_in(path):
    constants = [node for example in EXAMPLES for node in example.tree.walk() if node.values]
    return {
        (name.phrase, str(name.constant)) for name in read_names(path, constants, EXAMPLES, None)
    }


def test_kinds_are_told_by_their_values_and_pairs_by_the_examples(file):
    rows = "Texas,Land,texas\nOhio,Land,ohio\nAustin,Town,austin\nTexas,Code,tx\nthe sea,Num,0\n"
    assert names_in(file(f"phrase,kind,constant\n{rows}")) == {
        ("Texas", "stateid('texas')"),
        ("Ohio", "stateid('ohio')"),
        ("Austin", "cityid('austin', _)"),
        ("Austin Texas", "cityid('austin', 'tx')"),
        ("Texas s Austin", "cityid('austin', 'tx')"),
        ("the sea", "elevation(0)"),
    }


def test_a_kind_can_be_a_predicate_and_a_constant_can_be_whole(file):
    path = file("phrase,kind,constant\nl'Utah,stateid,utah\nthe capital,,river('red')\n")
    assert names_in(path) == {("l'Utah", "stateid('utah')"), ("the capital", "river('red')")}


def test_a_name_without_its_kind_is_refused(file):
    with pytest.raises(InputError, match="line 2: give the row a kind"):
        names_in(file("phrase,constant\nUtah,utah\n"))
