import csv
import io
import json
import re

import pytest

from lexigraph.errors import InputError
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.insights.drift import drifts

SURVEY = """id;question;author;class;title;body;theme
1;Transport;Ana;A;Buses;Buses are late every day;bus
2;Transport;Bob;B;;Buses are late every day!;bus
3;Parks;Ana;a;Trees;Plant trees in the park;trees|park
4;Parks;Cy;B;;;
2;Parks;Bob;B;Shade;The park needs trees;trees
5;Transport;Cy;B;Cycle lanes;;bike
"""
TEXTS = ["title", "body"]


def table(content, separator=";"):
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(lines, delimiter=separator))


@pytest.fixture
def survey(tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY, encoding="utf-8")
    return tmp_path / "survey.csv"


@pytest.mark.parametrize(
    "options", [{}, {"group_by": "Question"}, {"separately": True}], ids=["one", "groups", "each"]
)
def test_the_export_gives_every_row_back(lexigraph, survey, options):
    name = lexigraph.insights.analyse(survey, "survey", TEXTS, "en", "lexical", **options).name
    rows = table(lexigraph.insights.export(name).content)
    assert [row[:7] for row in rows] == table(SURVEY.encode())
    assert [any(row[7:]) for row in rows[1:]] == [True, True, True, False, True, True]
    assert rows[0].count("theme") == 1
    with pytest.raises(InputError, match="own file"):
        lexigraph.insights.save_export(name, survey)
    lexigraph.insights.remove(name)
    assert not [d for d in lexigraph.debates.list() if d.name.startswith("survey")]


def test_a_real_export_comes_back(lexigraph, shared_data):
    path = shared_data / "debates" / "exports" / "decidim_proposals.csv"
    lexigraph.debates.analyse(path, "proposals", method="lexical")
    rows = table(lexigraph.insights.export("proposals").content)
    lexigraph.debates.remove("proposals")
    for given, back in zip(table(path.read_bytes()), rows, strict=True):
        assert all(b in (a, f"'{a}") for a, b in zip(given, back[:-4], strict=True))


def test_groups_follow_their_file_and_share_a_report(lexigraph, survey):
    report = survey.with_suffix(".html")
    options = {"group_by": "question", "by": "class", "report": report}
    whole = lexigraph.insights.analyse(survey, "town", TEXTS, "en", "lexical", **options)
    transport, parks = whole.as_json()["groups"]
    assert (transport["name"], transport["authors"]) == ("town:Transport", 3)
    assert [c["id"] for c in parks["contributions"]] == ["3", "2"]
    assert transport["crossings"][0]["values"] == ("B", "A")
    page = report.read_text(encoding="utf-8")
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(anchors)

    survey.write_text("".join(SURVEY.splitlines(keepends=True)[:3]), encoding="utf-8")
    lexigraph.insights.analyse(survey, "town", TEXTS, group_by="question")
    assert "town:Parks" not in [debate.name for debate in lexigraph.debates.list()]
    lexigraph.insights.remove("town")


def test_evaluate_scores_each_debate_and_stores_nothing(lexigraph, command, survey):
    before = lexigraph.debates.list()
    options = ["--column", "body", "--group-by", "question", "--method", "lexical", "--json"]
    found = json.loads(command(lexigraph, "debate", "evaluate", survey, *options).stdout)
    assert [(d["debate"], d["texts"]) for d in found["debates"]] == [("Transport", 2), ("Parks", 2)]
    assert (found["methods"]["lexical"]["p5"], found["methods"]["lexical"]["map"]) == (0.2, 1)
    assert lexigraph.debates.list() == before


def test_drift(lexigraph):
    selection = "The city should plant more trees"
    assert not drifts(lexigraph.texts, selection, "Plant more trees", "en", "lexical").drifts
    assert drifts(lexigraph.texts, selection, "Buses are late", "en", "lexical").drifts


def test_the_routes(lexigraph, client):
    lexigraph.debates.put('é"x', "en", "lexical")
    root = '/v1/debates/é"x'
    assert client.get(f"{root}/overview").json()["themes"] == []
    for format in ("csv", "xlsx", "html"):
        assert client.get(f"{root}/export?format={format}").status_code == 200
    texts = ["Buses are late", "buses are late!", "=Plant trees", "Buses are late"]
    posted = [Contribution(t, str(n), "@ana", hidden=n == 3) for n, t in enumerate(texts)]
    lexigraph.debates.add('é"x', posted)

    assert client.get(f"{root}/duplicates").json() == {"groups": [{"members": ["0", "1"]}]}
    covered = client.post(f"{root}/coverage", json={"themes": ["bus", "taxes"]}).json()["coverage"]
    assert [sorted(each["members"]) for each in covered] == [["0", "1"], []]
    figures = client.get(f"{root}/overview?by=author&secondary=true").json()
    assert (figures["size"], figures["authors"]) == (3, 1)
    assert sum(counts[0] for counts in figures["crossings"][0]["counts"]) == 3
    assert client.get(f"{root}/overview?by=age").status_code == 422
    rows = table(client.get(f"{root}/export").content, ",")
    assert rows[3][:3] == ["2", "'=Plant trees", "'@ana"]
    assert rows[4][-5:] == ["", "", "", "", "yes"]
    client.delete(root)
    assert client.get(f"{root}/export").status_code == 404
