import json
import os
import re
from random import Random

import pytest

from lexigraph.errors import InputError, LimitError, NotFoundError
from lexigraph.services.parsing.programs import Tree, read_program
from tests.services.parsing.domains.interpreter import Interpreter
from tests.support import FIXTURES, cypher

GEOBASE = FIXTURES / "geobase.pl"
CONSTANTS = {
    "stateid": [("sutton",), ("norland",), ("isle",), ("wessex",), ("nowhere",)],
    "cityid": [("ashby", None), ("ashby", "su"), ("fenn", None), ("o'hara", None)],
    "riverid": [("sutton",), ("lode",)],
    "placeid": [("grey",), ("sutton river",), ("mere",), ("horn",), ("dune",)],
    "countryid": [("usa",)],
    "elevation_2": [(0,), (640,)],
}


@pytest.fixture(scope="module")
def geography(lexigraph):
    lexigraph.import_source("geobase", GEOBASE)
    yield lambda program: lexigraph.domains.execute("geography", program)
    lexigraph.sources.remove("geobase")


@pytest.mark.parametrize(
    ("program", "answer"),
    [
        ("answer(capital(loc_2(stateid('wessex'))))", ["city:fenn,we"]),
        ("city(loc_2(stateid('wessex')))", ["city:o'hara,we"]),
        ("population_1(cityid('ashby', _))", [90000, 160000]),
        ("loc_1(cityid('o\\'hara', 'we'))", ["country:usa", "state:wessex"]),
        ("major(city(loc_2(stateid('sutton'))))", ["city:ashby,su", "city:dover,su"]),
        ("largest_one(population_1(state(all)))", ["state:sutton", "state:wessex"]),
        ("sum(population_1(state(all)))", [6400000]),
        ("count(population_1(state(all)))", [4]),
        ("count(river(loc_2(stateid('isle'))))", [0]),
        ("smallest(population_1(state(all)))", [100000]),
        ("density_1(stateid('wessex'))", [33.112583]),
        ("most(river(traverse_2(state(all))))", ["river:sutton"]),
        ("fewest(state(loc_1(river(all))))", ["state:isle"]),
        ("fewest(state(next_to_2(exclude(state(all), stateid('isle')))))", ["state:easton"]),
        ("mountain(loc_2(stateid('norland')))", ["place:horn", "place:mount grey"]),
        ("elevation_1(lowest(place(loc_2(stateid('norland')))))", [200]),
        ("state(loc_1(elevation_2(0)))", ["state:isle", "state:wessex"]),
    ],
)
def test_answers(geography, program, answer):
    assert geography(program).answer == answer


def random_program(grammar, random, wanted, depth):
    """Well typed, with a result among the `wanted` types."""
    fitting = [p for p in grammar.predicates if p.result in wanted and p.name != "answer"]
    leaves = [p for p in fitting if not p.arguments or "all" in p.arguments[0]]
    calls = [p for p in fitting if p.arguments]
    predicate = random.choice((calls if depth > 0 else leaves) or fitting)
    if predicate.constant:
        return Tree(predicate.name, values=random.choice(CONSTANTS[predicate.name]))
    if depth <= 0 and predicate in leaves:
        return Tree(predicate.name, (Tree("all"),) * len(predicate.arguments))
    types = (slot - {"all"} for slot in predicate.arguments)
    return Tree(predicate.name, (*(random_program(grammar, random, t, depth - 1) for t in types),))


def test_generated_programs_agree_with_an_interpreter(geography, lexigraph):
    grammar, random = lexigraph.domains.get("geography").grammar, Random(0)
    interpreter = Interpreter(GEOBASE)
    everything = {predicate.result for predicate in grammar.predicates} - {"all"}
    left, used = int(os.environ.get("GENERATED_PROGRAMS", 80)), set()
    while left:
        tree = random_program(grammar, random, everything, random.randint(1, 4))
        expected = interpreter.answer(tree)
        if any(expected) or random.random() < 0.05:  # most random programs hold of nothing
            run = geography(str(tree))
            assert set(run.answer) == expected, str(tree)
            shown = cypher(lexigraph, run.cypher, **run.parameters)[0][0]
            assert {x if isinstance(x, str) else round(x, 6) for x in shown} == expected, str(tree)
            used |= {node.predicate for node in tree.walk()}
            left -= 1
    assert len(used) >= 40


def test_values_stay_data(geography, lexigraph):
    name = "x'}) DETACH DELETE y // $1"
    run = geography(str(Tree("stateid", values=(name,))))
    assert (run.answer, list(run.parameters.values())) == ([], [name])
    assert "DELETE" not in run.cypher
    assert cypher(lexigraph, run.cypher, p1="isle") == [(["state:isle"],)]


def test_the_deepest_program_runs(geography):
    assert geography("state(" * 99 + "stateid('isle')" + ")" * 99).answer == ["state:isle"]
    with pytest.raises(LimitError, match="100 levels"):
        geography("state(" * 100 + "stateid('isle')" + ")" * 100)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("population_1(count(state(all)))", "argument 1 of population_1 must be of type"),
        ("largest_one(state(all))", "must be of type measure"),
        ("exclude(state(all))", "exclude takes 2 arguments, not 1"),
        ("rivers(all)", "did you mean river"),
        ("stateid(texas)", "put a text in quotes"),
        ("stateid('a', 'b')", "not 2 values"),
        ("elevation_2('high')", "takes a number"),
        ("answer(all)", "must be of type"),
        ("all", "can only be the argument of a class"),
    ],
)
def test_an_ill_typed_program_is_refused(geography, program, message):
    with pytest.raises(InputError, match=message):
        geography(program)


def test_names_come_from_the_graph_and_the_file(geography, lexigraph):
    (lookup,) = lexigraph.domains.get("geography").lookups(["any question"])
    found = lookup(["sutton", "ashby sutton", "america", "mount horn", "sutton river"])
    assert {key: [*map(str, trees)] for key, trees in found.items()} == {
        "sutton": ["stateid('sutton')", "riverid('sutton')"],
        "ashby sutton": ["cityid('ashby', 'su')"],
        "america": ["countryid('usa')"],
        "mount horn": ["placeid('horn')"],
    }


def test_without_its_facts_the_domain_says_what_to_import(empty):
    with pytest.raises(NotFoundError, match="import geobase"):
        empty.domains.execute("geography", "count(state(all))")


def test_gold_programs_give_the_agreed_answers(empty, shared_data):
    """One in seven here, and the exceptions that the guide lists; the benchmark runs them all."""
    guide = (FIXTURES.parents[1] / "docs" / "asking.md").read_text(encoding="utf-8")
    listed = {
        int(id) for ids in re.findall(r"(?m)^\| ([\d, ]+) \|", guide) for id in ids.split(",")
    }
    assert len(listed) == 16
    folder = shared_data / "parsing" / "geoquery"
    empty.import_source("geobase", folder / "geobase.json")
    rows = [json.loads(line) for file in folder.glob("iid_*") for line in file.open()]
    trees = {row["id"]: read_program(row["program"]) for row in rows}
    domain = empty.domains.get("geography")
    for tree in trees.values():
        domain.check(tree)
    unlisted = {id for (id,) in cypher(empty, "MATCH (x:Capital&!City) RETURN x.id")}
    for row in map(json.loads, (folder / "answers.jsonl").open()):
        if row["agree"] and (row["id"] % 7 == 0 or row["id"] in listed):
            answer, agreed = set(domain.run(trees[row["id"]]).answer), set(row["prolog"])
            assert agreed <= answer <= agreed | unlisted
            assert (answer != agreed) == (row["id"] in listed)
