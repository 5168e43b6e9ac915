"""The tutorial of docs/asking.md, from its commands to the page."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexigraph import Lexigraph
from lexigraph.errors import ConflictError, InputError, NotFoundError, UnavailableError
from lexigraph.services.parsing.training.extra import requirement
from tests.support import cypher

DOCS = Path(__file__).parents[3] / "docs"
TUTORIAL = DOCS / "tutorial"
TREES = re.search(r"(?s)## Trees.*?\n## ", (DOCS / "cookbook.md").read_text("utf-8"))[0]
RECIPES = re.findall(r"(?s)```cypher\n(.*?)```", TREES)
GREETINGS = """question,program
greet bob,greet("bob")
say hello to ann,greet("ann")
call bob,call("bob")
ring ann,call("ann")
hi,a(b(c(d(e(f)))))
"""


@pytest.fixture(scope="module")
def printed(lexigraph, command):
    """What each command of the tutorial printed."""
    pytest.importorskip("torch", reason="training needs the extra `parser`")
    guide = (DOCS / "asking.md").read_text(encoding="utf-8")
    section = guide[guide.index("## Tutorial") :].split("\n## ")[0]
    outputs = []
    for line in re.findall(r"(?m)^    lexigraph (.*)", section):
        graph = (TUTORIAL / "graph.cypher").read_text(encoding="utf-8")
        arguments = [word.replace("$(cat graph.cypher)", graph) for word in shlex.split(line)]
        done = command(lexigraph, *arguments, cwd=TUTORIAL)
        assert done.returncode == 0, done.stderr
        outputs.append(done.stdout)
    yield outputs
    lexigraph.parsers.remove("company")
    lexigraph.domains.remove("company")
    cypher(lexigraph, "MATCH (x:Person|Project|Office) DETACH DELETE x")


@pytest.fixture
def ask(printed, client):
    return lambda question: client.post("/v1/parsers/company/ask", json={"question": question})


def test_the_tutorial_leads_to_answers(printed):
    *_, trained, scores, answered = printed
    assert "Trained company on 50 examples" in trained
    assert float(re.search(r"Denotation accuracy +([\d.]+)", scores)[1]) >= 0.8
    assert re.search(r"Answer +Chen Wei\n +Eva Lund", answered)


def test_a_reply_has_the_program_its_cypher_and_the_answer(ask, client):
    reply = ask("Who reports to Dara O'Neill?").json()
    assert reply["program"] == r"reports_of(person('Dara O\'Neill'))"
    assert reply["answer"] == ["Chen Wei", "Eva Lund"]
    assert 0.5 < reply["confidence"] <= 1
    assert reply["words"][reply["tree"]["children"][0]["anchor"]] == "Dara O'Neill"
    assert "Neill" not in reply["cypher"]
    again = {"query": reply["cypher"], "parameters": reply["parameters"]}
    assert sorted(client.post("/v1/cypher", json=again).json()["rows"][0][0]) == reply["answer"]
    run = client.post("/v1/domains/company/execute", json={"program": reply["program"]}).json()
    assert (run["cypher"], run["answer"]) == (reply["cypher"], reply["answer"])


@pytest.mark.parametrize(
    "question",
    ["Who works on Zanzibar?", "What is the weather like today?", "Who joined before 2020?", "?!"],
)
def test_an_unknown_entity_or_another_topic_is_not_understood(ask, question):
    reply = ask(question).json()
    assert (reply["understood"], reply["program"], reply["answer"]) == (False, None, None)
    assert reply["message"].startswith("not understood: ")


def test_the_command_fails_when_it_does_not_understand(printed, command, lexigraph):
    done = command(lexigraph, "ask", "company", "Who works on Zanzibar?", "--json")
    assert (done.returncode, json.loads(done.stdout)["answer"]) == (1, None)
    assert done.stderr.splitlines()[-1].startswith("error: not understood")


def test_an_entity_added_after_training_is_found(ask, lexigraph):
    lexigraph.explorer.cypher(
        "MATCH (o:Office {name: 'Oslo'}) CREATE (:Person {name: 'Gus Pike'})-[:BASED_IN]->(o)",
        write=True,
    )
    assert ask("Where is Gus Pike based?").json()["answer"] == ["Oslo"]


def test_a_list_of_questions(printed, client):
    body = {"questions": ["How many projects are there?", ""], "answers": True}
    reply = client.post("/v1/parsers/company/parse", json=body).json()
    assert reply["programs"] == ["count(projects(all))", None]
    assert (reply["answers"], reply["understood"]) == ([[4], None], [True, False])


@pytest.mark.parametrize(
    ("route", "body", "status", "detail"),
    [
        ("parsers/nobody/ask", {"question": "a"}, 404, "no parser is named"),
        ("parsers/lexicon/ask", {"question": "a"}, 404, "lexigraph parser train lexicon"),
        ("parsers/company/ask", {"question": " "}, 422, "the question is empty"),
        ("parsers/company/parse", {"questions": ["a", "a " * 101]}, 422, "question 2: .*100 words"),
        ("parsers/company/parse", {"questions": ["a", "a-" * 101]}, 422, "100 words"),
        ("domains/nothing/execute", {"program": "a"}, 404, "no domain is named"),
        ("domains/company/execute", {"program": "count(people(all)"}, 422, "never closed"),
        ("domains/company/execute", {"program": "budget(people(all))"}, 422, "of type person"),
    ],
)
def test_bad_requests(printed, client, route, body, status, detail):
    reply = client.post(f"/v1/{route}", json=body)
    assert reply.status_code == status
    assert re.search(detail, reply.json()["detail"])


def test_trees_are_stored_once_with_ordered_edges_and_anchors(ask, lexigraph):
    question = "Who works on Comet and is based in Dublin?"
    assert ask(question).json() == ask(question).json()
    assert cypher(
        lexigraph,
        "MATCH (:Program {question: $question})-[:ROOT]->()-[edge:ARGUMENT]->(node),"
        " (predicate)<-[:APPLIES]-(node)-[:ARGUMENT]->(leaf)"
        " RETURN edge.position, predicate.name, leaf.word ORDER BY edge.position",
        question=question,
    ) == [(1, "team_of", "Comet"), (2, "based_in", "Dublin")]
    assert cypher(
        lexigraph,
        "MATCH (:Program {origin: 'training'})-[:ROOT]->(root)"
        " RETURN count(root), count(root.anchor)",
    ) == [(50, 50)]


def test_a_stored_predicate_has_all_its_types(printed, lexigraph):
    query = "MATCH (p:Predicate {name: 'both'}) RETURN p.result, p.overloads"
    [(result, overloads)] = cypher(lexigraph, query)
    assert result == "office | person | project | thing"
    assert "(person, person | thing) -> person" in overloads


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_the_cookbook_s_recipes_find_something(ask, lexigraph, recipe):
    ask("Who works on Atlas?")
    ask("Who works on Zanzibar?")
    assert cypher(lexigraph, recipe)


def test_an_ill_typed_example_is_named_and_the_parser_stays(ask, lexigraph, tmp_path):
    (tmp_path / "bad.csv").write_text("question,program\na,people(all)\nb,budget(people(all))\n")
    changed = tmp_path / "company.toml"
    changed.write_text((TUTORIAL / changed.name).read_text("utf-8").replace("x.budget", "0"))
    with pytest.raises(InputError, match=r"bad\.csv, line 3: argument 1 of budget"):
        lexigraph.parsers.train("company", tmp_path / "bad.csv", domain=changed)
    with pytest.raises(ConflictError, match="uses this domain"):
        lexigraph.domains.remove("company")
    assert ask("What is the budget of Atlas?").json()["answer"] == [120000]


def test_a_parser_without_a_domain_is_trained_replaced_and_removed(printed, lexigraph, tmp_path):
    file, name = tmp_path / "greetings.csv", "..é x"
    file.write_text(GREETINGS)
    done = lexigraph.parsers.train(name, file, epochs=40)
    assert [skipped.line for skipped in done.skipped] == [6]
    with Lexigraph(lexigraph.settings.home) as other:
        assert other.parsers.parse(name, ["call ann"]).programs == ['call("ann")']
        file.write_text(GREETINGS.replace("call(", "phone("))
        lexigraph.parsers.train(name, file, epochs=40)
        assert other.parsers.parse(name, ["call ann"]).programs == ['phone("ann")']
        assert other.parsers.evaluate(name, file).denotation is None
        lexigraph.parsers.remove(name)
        with pytest.raises(NotFoundError):
            other.parsers.ask(name, "call ann")
    assert (
        cypher(
            lexigraph, "MATCH (x:AstNode|Predicate) WHERE x.signature STARTS WITH 'phone' RETURN x"
        )
        == []
    )
    assert len(list((lexigraph.settings.home / "models" / "parsers").iterdir())) == 1


def test_training_without_the_extra_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UnavailableError, match=r"-m pip install .*\[parser\]"):
        Lexigraph(tmp_path).parsers.train("lexicon")


def test_the_extra_is_installed_from_where_lexigraph_came(tmp_path):
    (clone := tmp_path / "my clone").mkdir()
    editable = {"url": clone.as_uri(), "dir_info": {"editable": True}}
    assert requirement(editable) == ["--editable", f"{clone}[parser]"]
    assert requirement({"url": "https://example.org/l.git", "vcs_info": {"vcs": "git"}}) == [
        "lexigraph[parser] @ git+https://example.org/l.git"
    ]
    assert requirement({"url": (clone / "gone.whl").as_uri()}) == requirement({})


def test_a_wrong_option_is_refused_before_anything_is_fetched(tmp_path):
    with pytest.raises(InputError, match="best or paper"):
        Lexigraph(tmp_path).parsers.train("lexicon", method="lexical")
    assert not Lexigraph(tmp_path).status().running


def test_the_page_draws_the_tree_over_its_words(printed, page, site, lexigraph):
    page.goto(f"{site}/ask#token={lexigraph.settings.api_token()}")
    page.get_by_role("button", name="Who works on Atlas?").click()
    expect(page.locator("#answer li")).to_have_text(["Bruno Costa", "Chen Wei", "Farid Haddad"])
    expect(page.locator("#cypher")).to_contain_text("WORKS_ON")
    expect(page.locator(".tree .node")).to_have_text(["team_of", "project(Atlas)"])
    node = page.locator(".tree .constant rect").bounding_box()
    word = page.locator(".tree .word", has_text="Atlas").bounding_box()
    assert node["x"] < word["x"] + word["width"] / 2 < node["x"] + node["width"]
    assert node["y"] < word["y"]
    page.get_by_label("Question").fill("Who works on <img src=x onerror=alert(1)>?")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Not understood")
    assert page.locator("#result img").count() == 0
