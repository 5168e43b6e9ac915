import re
from dataclasses import replace

import pytest

from lexigraph import Lexigraph
from lexigraph.services.parsing.domains.lexicon.predicates import definition
from lexigraph.services.parsing.learning import read_material
from lexigraph.services.parsing.programs import read_program
from tests.support import cypher

# The same facts, read as JeuxDeMots in French and as the user's own network in English
FACTS = """bird IS_A animal, duck IS_A bird, penguin IS_A bird, hen IS_A bird, trout IS_A animal,
bird HAS_PART beak, bird AGENT_OF fly, penguin AGENT_OF fly -50, duck LOCATED_IN water,
water LOCATION_OF penguin, trout LOCATED_IN water, hen LOCATED_IN water -20"""
RELATION_IDS = {"IS_A": 6, "HAS_PART": 9, "LOCATED_IN": 15, "AGENT_OF": 24, "LOCATION_OF": 28}
DEFINITIONS = {
    "animal": (None, "a living organism"),
    "bird": ("animal", "an animal with feathers"),
    "wader": ("bird", "a bird of shallow water"),
    "heron": ("wader", 'a grey wader that feeds on small fish; "a heron in the desert"'),
    "sandgrouse": ("bird", "a bird that does not live near water"),
    "bucket": (None, "a vessel used in water"),
}


def expanded(program, lang):
    return re.sub(r"<(.*?)>", rf"term('\1', '{lang}')", program)


def answer(store, program, lang):
    return store.domains.execute("lexicon", expanded(program, lang)).answer


@pytest.fixture
def networks(empty, tmp_path):
    facts = [(*fact.split(), "50")[:4] for fact in FACTS.split(",")]
    names = sorted({name for start, _, end, _ in facts for name in (start, end)})
    lines = [f'eid={n}|n="{name}"|t=1|w=50' for n, name in enumerate(names, 1)]
    lines += [
        f"rid={n}|n1={names.index(a) + 1}|n2={names.index(b) + 1}|t={RELATION_IDS[kind]}|w={weight}"
        for n, (a, kind, b, weight) in enumerate(facts, 1)
    ]
    (tmp_path / "dump.txt").write_text("\n".join([*lines, "//EOF\n"]))
    empty.import_source("jeuxdemots", tmp_path / "dump.txt")
    rows = ["source,relation,target,weight", *map(",".join, facts)]
    (tmp_path / "own.csv").write_text("\n".join(rows))
    empty.import_source("relations", tmp_path / "own.csv", lang="en")
    return empty


def test_kinds_inherit_unless_it_is_denied(networks):
    expected = {
        "intersection(kinds_of(<bird>), intersection(having(<beak>), living_in(<water>)))": {
            "duck",
            "penguin",
        },
        "kinds_of(<animal>)": {"bird", "duck", "penguin", "hen", "trout"},
        "able_to(<fly>)": {"bird", "duck", "hen"},
        "unable_to(<fly>)": {"penguin"},
        "parts_of(<duck>)": {"beak"},
        "actions_of(<penguin>)": set(),
        "whether(<hen>, having(<beak>))": {True},
    }
    for lang in ("en", "fr"):
        assert {program: set(answer(networks, program, lang)) for program in expected} == expected


def test_a_wordnet_s_definitions_are_read(empty):
    cypher(
        empty,
        "UNWIND $rows AS row CREATE (:Term {name: row[0], lang: 'en'})-[:HAS_SENSE {weight: 50}]->"
        "(:Synset {name: row[0] + '.n.01', gloss: row[2], parent: row[1], pos: 'n', lang: 'en'})"
        " WITH count(*) AS done UNWIND ['water', 'fish', 'desert'] AS name"
        " CREATE (:Term {name: name, lang: 'en'})"
        " WITH count(*) AS done MATCH (a:Synset), (b:Synset {name: a.parent + '.n.01'})"
        " CREATE (a)-[:IS_A {weight: 50}]->(b)",
        rows=[[name, *entry] for name, entry in DEFINITIONS.items()],
    )
    assert set(answer(empty, "living_in(<water>)", "en")) == {"wader", "heron"}
    assert answer(empty, "living_in(<desert>)", "en") == []
    assert answer(empty, "eating(<fish>)", "en") == ["heron"]


def test_senses_and_synonyms(lexigraph):
    assert "automobile" in answer(lexigraph, "synonyms_of(<car>)", "en")
    assert answer(lexigraph, "classes_of(<dog>)", "en")[:2] == ["carnivore", "animal"]
    assert len(answer(lexigraph, "definition(senses_of(<bank>))", "en")) == 2
    assert "automobile" in answer(lexigraph, "synonyms_of(<voiture>)", "fr")


def test_words_are_found_as_terms_in_the_language_of_their_question(lexigraph):
    questions = ["what do geese eat?", "quels sont les chats ?", 'the opposite of "the"']
    english, french, quoting = lexigraph.domains.get("lexicon").lookups(questions)
    found = english(["geese", "ice creams", "the", "geese eat", "blorf"]) | french(["chats"])
    assert {key: trees[0].values for key, trees in found.items()} == {
        "geese": ("goose", "en"),
        "ice creams": ("ice cream", "en"),
        "blorf": ("blorf", "en"),
        "chats": ("chat", "fr"),
    }
    assert "the" in quoting(["the"])
    asked = ["what is the opposite of down?", "break a car down into its parts"]
    final, inner = lexigraph.domains.get("lexicon").lookups(asked)
    assert "down" in final(["down"])
    assert not inner(["down"])


@pytest.mark.parametrize(
    ("question", "term", "objection"),
    [
        ("synonyms of car", "car", None),
        ("synonyms of blorf", "blorf", "the network has no term 'blorf'"),
        ("synonyms of car not", "car", "no part of its program stands for 'not'"),
        ("synonyms of car tomorrow", "car", "no part of its program stands for 'tomorrow'"),
        ("synonyms of car i have no idea", "car", None),
        ("synonyms of car and why", "car", "no part of its program stands for 'why'"),
        ("best synonyms car", "car", "no part of its program stands for 'best'"),
    ],
)
def test_a_parse_must_account_for_its_words(lexigraph, question, term, objection):
    tree = read_program(expanded(f"synonyms_of(<{term}>)", "en"))
    tree = replace(tree, anchor=0, children=(replace(tree.children[0], anchor=2),))
    assert lexigraph.domains.get("lexicon").objection(tree, question.split(), 1) == objection


def test_where_one_s_own_thing_is_cannot_be_asked(lexigraph):
    def objection(predicate, question):
        tree = read_program(expanded(f"{predicate}(<dog>)", "en"))
        tree = replace(tree, anchor=0, children=(replace(tree.children[0], anchor=3),))
        return lexigraph.domains.get("lexicon").objection(tree, question.split(), 1)

    assert objection("places_of", "where is my dog") == "no part of its program stands for 'my'"
    assert objection("food_of", "what does my dog eat") is None


def test_a_feminine_adjective_is_read_as_its_masculine(empty, tmp_path):
    rows = ["source,relation,target", "piquant,SYNONYM,piquante", "rapid,SYNONYM,rapide"]
    (tmp_path / "own.csv").write_text("\n".join(rows))
    empty.import_source("relations", tmp_path / "own.csv", lang="fr")
    questions = ["quelles épices sont piquantes ?", "quelles voitures sont rapides ?"]
    spicy, fast = empty.domains.get("lexicon").lookups(questions)
    assert spicy(["piquantes"])["piquantes"][0].values == ("piquant", "fr")
    assert fast(["rapides"])["rapides"][0].values == ("rapide", "fr")


def test_the_examples_are_well_typed_and_use_every_predicate(tmp_path):
    lexicon = Lexigraph(tmp_path).domains.get("lexicon")
    own = tmp_path / "own.csv"  # it nests as no built-in example does
    own.write_text("question;program\nparts of car parts;parts_of(parts_of(term('car', 'en')))")
    material = read_material(lexicon, own, None, None, None, None)
    used = {"en": set(), "fr": set()}
    for example in material.examples.rows:
        lexicon.check(example.tree)
        material.grammar.check(example.tree)
        assert not re.search(r"[\[\]{}|<>]", example.question)
        nodes = list(example.tree.walk())
        used[nodes[-1].values[1]] |= {node.predicate for node in nodes}
    assert used["en"] == used["fr"] == set(definition("wordnet").predicates)
    assert material.grammar != lexicon.grammar
    assert "what does ephemeral mean?" in material.samples
