import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import Lexigraph
from lexigraph.errors import ConflictError, InputError, NotFoundError
from lexigraph.services.parsing.domains.definition import read_definition
from tests.support import cypher

PETS = """
all = "(x:Pet)"

[predicates]
pets = { where = "true" }
pet = { find = "(y:Pet {name: $1}) // '$2' is no value", names = "MATCH (p:Pet) RETURN p.name" }
sociable = { where = "COLLECT { MATCH (x)-[:LIKES]->(y) RETURN count(y) }[0] > 1" }
friends = { follow = "(x)-[:LIKES]->(y)" }
further = { follow = "(x)-[:LIKES]->(step)-[members:LIKES]->(y)" }
best_friend = { follow = "MATCH (x)-[:LIKES]->(y) WITH y ORDER BY y.age DESC LIMIT 1" }
aged = { follow = "(y:Pet {age: x})", takes = "number" }
age = { value = "x.age" }
born = { value = "date('2020-01-02')", gives = "text" }
ratio = { value = "x.age / 0.0" }
mean = { operator = "average" }
either = { operator = "union" }
among = { test = "x IN others" }
"""


@pytest.fixture
def add(empty, tmp_path):
    def add(text):
        (tmp_path / "pets.toml").write_text(text, encoding="utf-8")
        return empty.domains.add(tmp_path / "pets.toml")

    cypher(
        empty,
        "CREATE (a:Pet {name: 'a', age: 1})-[:LIKES]->(b:Pet {name: 'b', age: 2})-[:LIKES]->(a),"
        " (a)-[:LIKES]->(:Pet {name: 'c', age: 6})",
    )
    return add


def test_each_form(add, empty):
    add(PETS)
    expected = {
        "sociable(pets(all))": ["a"],
        "best_friend(pets(all))": ["a", "c"],
        "further(pet('b'))": ["b", "c"],
        "mean(age(friends(pet('a'))))": [4],
        "mean(age(pet('z')))": [],
        "either(aged(2, 6), aged(age(pet('a'))))": ["a", "b", "c"],
        "among(pet('c'), friends(pet('b')))": [False],
        "born(pets(all))": ["2020-01-02"],
    }
    assert {
        program: empty.domains.execute("pets", program).answer for program in expected
    } == expected
    assert float("inf") not in empty.domains.execute("pets", "ratio(pet('a'))").answer


def test_another_process_sees_a_new_file_and_a_removal(add, empty):
    add(PETS)
    with Lexigraph(empty.settings.home) as other:
        assert other.domains.execute("pets", "age(pet('b'))").answer == [2]
        add(PETS.replace('"x.age" }', '"7 * x.age" }'))
        assert other.domains.execute("pets", "age(pet('b'))").answer == [14]
        empty.domains.remove("pets")
        with pytest.raises(NotFoundError):
            other.domains.execute("pets", "age(pet('b'))")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('follow = "MATCH (x)--(y) SET y.age = 0"', ""),
        ('follow = "MATCH (y) } DETACH DELETE y CALL (x) { MATCH (y)"', ""),
        ('find = "(y)"\nnames = "CREATE (p:Pet) RETURN p.name"', "may only read"),
        ('find = "(y)"\nnames = "SHOW SETTINGS"', ""),
        ("find = \"LOAD CSV FROM 'file:///pets.csv' AS y\"", "LOAD CSV is not allowed"),
        ('find = "CALL dbms.listConfig() YIELD name AS y"', "is not allowed"),
        ('follow = "(x)-[:LIKES]->(friend)"', "`y` not defined"),
        ('folow = "(x)--(y)"', "try follow"),
        ('where = "true"\nvalue = "1"', "exactly one of"),
        ('operator = "median"', "is not an operator"),
        ('where = "true"\ntakes = "cat"', "not among the `types`"),
        ('where = "{{loop}}"', "has no loop"),
        ("where = 3", "must be a text"),
    ],
)
def test_a_bad_predicate_is_named_with_its_line(add, empty, entry, message):
    with pytest.raises(InputError, match=f"pets.toml, line 2: predicate bad: .*{message}"):
        add(f"\n[predicates.bad]\n{entry}\n")
    assert cypher(empty, "MATCH (p:Pet) RETURN sum(p.age), count(p)") == [(9, 3)]
    assert "pets" not in empty.domains.names()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PETS.replace("(x:Pet)", "(pet:Pet)"), "pets.toml: `all`: .*`x` not defined"),
        (f'answer = "y.name"{PETS}', "pets.toml: `answer`: .*`y` not defined"),
        (PETS + "".join(f'p{n} = {{ where = "true" }}\n' for n in range(500)), "500 predicates"),
        (f'{PETS}big = {{ where = "{"{{a}}" * 4000}" }}\n[shared]\na = "{"a" * 900_000}"', "over"),
    ],
    ids=["all", "answer", "many predicates", "long pieces"],
)
def test_a_bad_file_is_refused(add, text, message):
    with pytest.raises(InputError, match=message):
        add(text)


def test_a_stored_file_that_was_edited_still_cannot_write(add, empty):
    add(PETS)
    edited = PETS.replace("MATCH (p:Pet) RETURN", "MATCH (p:Pet) SET p.age = 0 RETURN")
    cypher(empty, "MATCH (d:Domain) SET d.text = $text", text=edited)
    with pytest.raises(InputError, match="read"):
        empty.domains.get("pets").lookups(["a question"])
    assert cypher(empty, "MATCH (p:Pet) RETURN sum(p.age)") == [(9,)]


def test_built_in_names_are_kept(empty, tmp_path):
    (tmp_path / "geography.toml").write_text(PETS)
    with pytest.raises(ConflictError, match="built in"):
        empty.domains.add(tmp_path / "geography.toml")


@given(st.integers(0, len(PETS)), st.text('[]{}="\n,.a1', max_size=3), st.integers(0, 12))
def test_any_damage_gives_a_definition_or_one_line(place, inserted, cut):
    try:
        result = read_definition(PETS[:place] + inserted + PETS[place + cut :], "f").predicates
    except InputError as error:
        result = "\n" not in str(error)
    assert result
