import re

import pytest

from lexigraph.errors import InputError
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.report import layout
from lexigraph.services.debates.report.privacy import Anonymiser
from lexigraph.services.debates.report.reasons import reason
from lexigraph.services.debates.report.wording import wording
from lexigraph.services.text.results import Explanation, Path, SharedTerm

SCRIPT = "<script>document.title='run'</script><img src=x.png>"
DEBATE = f"""id,author,email,moderated,text
s-2041,Zoé Marchand,zoe@example.org,1,Il faut reconnaître le vote blanc
s-2042,Yanis Belkacem,yb@example.org,1,Comme Zoe et Kévin je veux que le vote blanc compte
s-2043,Yanis Belkacem,yb@example.org,1,Des arbres dans les rues {SCRIPT}
s-2044,Zoé Marchand,zoe@example.org,1,Des arbres partout écrivez à zoe@example.org {"o" * 300}
s-2045,Kévin,k@example.org,-1,Une insulte
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "classe.csv").write_text(DEBATE, encoding="utf-8")
    return tmp_path / "classe.csv"


@pytest.fixture
def report(lexigraph, source):
    path = source.with_suffix(".html")
    lexigraph.debates.analyse(source, "classe", method="lexical", report=path)
    return path


def test_the_report_is_in_the_debates_language_and_names_nobody(lexigraph, report):
    html = report.read_text(encoding="utf-8")
    assert '<html lang="fr">' in html
    assert "En commun\xa0: «\u202fvote blanc\u202f»" in html
    assert not re.search(
        "zo[ée]|kévin|marchand|yanis|belkacem|example|s-204|insulte", html, re.IGNORECASE
    )
    named = lexigraph.debates.report("classe", with_names=True)
    assert "Zoé Marchand" in named
    assert not re.search("yb@example|insulte", named)


def test_a_live_debates_report_has_its_question_and_passages(lexigraph, debates, name):
    lexigraph.moderation.configure(name, question="Ban phones?")
    silent = lexigraph.participation.admit(lexigraph.moderation.key(name), "a secret of her own")
    lexigraph.participation.join(silent, "Amara")
    passage = {"selection": "Phones distract", "reformulation": "Amara cannot focus"}
    debates.post(name, Contribution("So ban them", **passage))
    html = debates.report(name)
    for part in ("Ban phones?", "Phones distract", "[…] cannot focus", "So ban them"):
        assert f">{part}<" in html


def test_in_a_browser_texts_stay_text_and_fit_a_phone(page, report):
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(report.read_text(encoding="utf-8"))
    assert SCRIPT in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("circle").count() == 4


def test_a_large_debate_shows_its_most_typical_contributions(lexigraph, monkeypatch):
    monkeypatch.setattr(layout, "MOST_SHOWN", 30)
    lexigraph.debates.put("large", "en", "lexical")
    lexigraph.debates.add(
        "large", [f"{('More buses', 'Plant trees')[n % 2]} {n}" for n in range(120)]
    )
    html = lexigraph.debates.report("large", themes=2)
    left_out = sum(map(int, re.findall(r"(\d+) more in this theme", html)))
    assert html.count("<article") == 120 - left_out <= 32
    assert html.count("<details>") == html.count("</details>") > 0
    assert set(re.findall('href="#(.*?)"', html)) <= set(re.findall('id="(.*?)"', html))


def test_the_report_replaces_no_data_file(lexigraph, source, tmp_path):
    (tmp_path / "same.html").hardlink_to(source)
    (tmp_path / "other.csv").write_text("precious")
    for target in ("classe.csv", "same.html", "other.csv", "missing/r.html", "."):
        with pytest.raises(InputError, match="give the report"):
            lexigraph.debates.analyse(source, report=tmp_path / target)
    assert source.read_text(encoding="utf-8") == DEBATE


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("I agree with Amara, and with amara's point", "I agree with […], and with […]'s point"),
        (
            "Brown bread, brown rice and brown sugar, says Mr Brown and his brown dog",
            "Brown bread, brown rice and brown sugar, says Mr […] and his brown dog",
        ),
        ("Ines, INÈS and Li lie", "[…], […] and […] lie"),
        ("我同意王小明的看法，请找小明13812345678", "我同意[…]的看法，请找[…][…]"),
        ("Ask @sam_2 or a.b+c@mail.example.org.", "Ask […] or […]."),
        ("06 12 34 56 78, +33 6 12 34 56 78, (270) 555-0199", "[…], […], […]"),
        (
            "Will it cost 1 000 000 000 by 2019-01-17? It will.",
            "Will it cost 1 000 000 000 by 2019-01-17? It will.",
        ),
    ],
)
def test_what_is_masked(text, masked):
    anonymiser = Anonymiser([text], ["Will", "Amara Brown", "Inès Li", "王小明"], "en")
    assert anonymiser.text(text) == masked


def test_a_reason_gives_only_paths_that_counted():
    shared = (SharedTerm("animal", 0.2, "cat", "network"),)
    counted = Path(("animal", "cat"), ("IS_A",), (False,))
    idle = Path(("milk", "drink"), ("IS_A",), (True,))
    explanation = Explanation(0.2, {"network": 0.2}, shared, (counted,), (idle,))
    assert reason(explanation, ["", ""], wording("en"), str) == "“cat” is a kind of “animal”."
    assert wording("fr").keys() == wording("de").keys()


def test_a_reason_puts_the_meaning_first_when_it_outweighs_the_words():
    shared = (SharedTerm("school", 0.1, "school", "same"),)
    explanation = Explanation(0.5, {"terms": 0.1, "encoder": 0.4}, shared)
    why = reason(explanation, ["", ""], wording("en"), str)
    assert why == "Close in meaning. In common: “school”."
