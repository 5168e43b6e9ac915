import shutil
from dataclasses import replace
from random import Random

import pytest

from lexigraph import Lexigraph
from lexigraph.errors import InputError, NotFoundError, UnavailableError
from lexigraph.services.documents.index.filters import Filter
from lexigraph.services.documents.records import Document
from lexigraph.services.documents.service import Training
from lexigraph.services.documents.store import Store
from tests.services.documents.articles import ARTICLES, TRAINING, article
from tests.services.documents.model.corpus import text
from tests.support import FIXTURES, cypher

LABELS = "MATCH (n) WHERE NOT n:LexigraphStore RETURN labels(n)[0], count(*)"
EDGES = "MATCH (a:Document)-[e:NEAR]->(b) RETURN a.id, b.id ORDER BY a.id, e.score DESC, b.number"


@pytest.fixture
def news(empty):
    empty.collections.build("news", ARTICLES, TRAINING)
    return empty.collections


def ids(cards):
    return [card.id for card in cards]


def files(store):
    return sorted(store.settings.home.glob("models/collections/*/**/*"))


def test_the_graph_holds_documents_topics_and_neighbours(empty, news):
    counts = dict(cypher(empty, LABELS))
    assert (counts["Collection"], counts["Document"], counts["Topic"]) == (1, 48, 4)
    assert cypher(empty, "MATCH (:Topic)-[:HAS_TERM]->(t:Term {lang: 'zh'}) RETURN count(t)") == [
        (32,)
    ]
    edges = cypher(empty, EDGES)
    assert len(edges) == 5 * 48
    assert all(a.split("/")[0] == b.split("/")[0] for a, b in edges)
    found = news.document("news", "sport/1")
    assert (found.text, found.fields) == (ARTICLES[1].text, ARTICLES[1].fields)
    assert len(found.topic_distances) == 4
    assert found.nearest == news.like("news", "sport/1", limit=5)
    for topic in news.topics("news"):
        members = news.documents("news", Filter(topic=topic.number)).documents
        assert len({card.fields["section"] for card in members}) == 1
        assert topic.documents == len(members) == 12


def test_search_and_its_filters(news):
    assert ids(news.search("news", ARTICLES[20].text, limit=1)) == [ARTICLES[20].id]
    assert news.search("news", "醫院 醫生") == news.search("news", "医院 医生") != []
    assert news.search("news", "火山") == []

    def found(*conditions, **more):
        hits = news.search("news", "足球 比赛 利率 基金", Filter(*conditions, **more), 99)
        return sorted(ids(hits))

    assert found({"Section": "SPORT", "page": [1, "2"]}) == ["sport/1", "sport/2"]
    assert found({"tags": "tag 1", "section": "money"}, "2023") == [
        f"money/{n}" for n in (11, 3, 7)
    ]
    assert found(since="2020-03-09", until="2020") == ["money/8", "sport/8"]
    for wrong in (Filter({"sektion": "sport"}), Filter(since="soon"), Filter(topic=4)):
        with pytest.raises(InputError):
            news.search("news", "足球", wrong)


def test_best_finds_a_translation_and_offers_the_words_alone(empty, news):
    asked = "news", "足球 教练"
    lexical = news.search(*asked)
    news.rebuild("news", Training("best"))
    assert news.search("news", "doctors and vaccines")[0].fields["section"] == "health"
    again = news.search(*asked, method="lexical")
    assert [hit.score for hit in again] == pytest.approx([hit.score for hit in lexical], abs=1e-4)
    with pytest.raises(InputError, match="build it with that method"):
        news.search(*asked, method="paper")


def test_a_collection_can_be_indexed_as_the_paper_does(empty):
    empty.collections.build("news", ARTICLES, replace(TRAINING, method="paper"))
    empty.collections.add("news", [article("sport", 20)])
    assert empty.collections.search("news", ARTICLES[3].text)[0].score == pytest.approx(1, abs=1e-4)
    assert len(empty.collections.document("news", "sport/20").nearest) == 5


def test_a_dictionary_also_applies_to_later_documents(empty):
    training = replace(TRAINING, dictionary=["足球银行"], stop_words=["教练"])
    empty.collections.build("news", ARTICLES, training)
    empty.collections.rebuild("news")
    empty.collections.add("news", [Document("足球银行开业", "new")])
    assert ids(empty.collections.search("news", "足球銀行"))[0] == "new"
    [explained] = empty.collections.explain("news", [("足球银行", "足球銀行")], "lexical")
    assert [shared.term for shared in explained.terms] == ["足球银行"]
    assert empty.collections.search("news", "教练") == []


def test_adding_and_removing_are_seen_by_another_process(empty, news):
    with Lexigraph(empty.settings.home) as other:
        assert other.collections.duplicates("news") == []
        for number in range(20, 26):
            news.add("news", [article("sport", number)])
        news.add("news", [replace(ARTICLES[0], id="copy")])
        assert [group.members for group in other.collections.duplicates("news")] == [
            ["sport/0", "copy"]
        ]
        assert ids(news.document("news", "sport/0").nearest)[0] == "copy"
        assert news.remove("news", ["sport/0", "sport/21"]).collection.documents == 53
        assert ids(other.collections.search("news", ARTICLES[0].text))[0] == "copy"
        assert other.collections.duplicates("news") == []
    assert len(cypher(empty, EDGES)) == 5 * 53
    assert len(Store(empty.graph).state("news").segments) <= 4
    with pytest.raises(NotFoundError):
        news.remove("news", ["sport/1", "sport/0"])
    assert news.get("news").documents == 53


def test_a_taken_id_is_replaced_only_when_asked(news):
    batch = [ARTICLES[0], replace(ARTICLES[1], text="火山爆发"), Document("的了", "stop words")]
    changes = news.add("news", batch)
    assert (changes.added, changes.replaced, len(changes.skipped)) == (0, 0, 3)
    assert news.add("news", batch, replace=True).replaced == 1
    assert ids(news.search("news", "火山")) == ["sport/1"]
    assert news.get("news").documents == 48


def test_a_collection_can_be_emptied_and_filled_again(news):
    news.remove("news", ids(ARTICLES))
    assert news.search("news", "足球") == news.duplicates("news") == []
    assert "0 documents" in news.report("news", "en")
    news.add("news", ARTICLES[:2])
    assert len(news.search("news", ARTICLES[0].text)) == 2


@pytest.mark.parametrize("step", ["save", "link", "publish"])
def test_a_failed_build_leaves_the_earlier_collection_whole(empty, news, monkeypatch, step):
    def everything():
        return cypher(empty, LABELS), files(empty), news.search("news", "足球")

    def fail(*arguments, **options):
        raise OSError("No space left on device")

    before = everything()
    monkeypatch.setattr(Store, step, fail)
    with pytest.raises(OSError, match="No space"):
        news.build("news", ARTICLES[:30], TRAINING)
    with pytest.raises(InputError, match="no document to read"):
        news.build("news", [Document(" ")])
    assert everything() == before


def test_building_again_and_deleting_leave_nothing_behind(empty, news):
    cypher(
        empty,
        "MATCH (ours:Collection) CREATE (theirs:Document {id: 'theirs'})-[:IN_COLLECTION]->(ours), "
        "(theirs)-[:IN_COLLECTION]->(:Collection {name: 'news'})",
    )
    few = [Document("Rates rise"), Document("Les taux montent")]
    assert "too few documents" in news.build("news", few, Training("lexical")).warnings[0].cause
    assert dict(cypher(empty, LABELS)) == {"Collection": 2, "Document": 3}
    assert news.topics("news") == []
    assert "too small for topics" in news.report("news", "en")
    news.delete("news")
    assert dict(cypher(empty, LABELS)) == {"Collection": 1, "Document": 1}
    assert files(empty) == news.all() == []


def test_topics_keep_their_terms_through_imports(empty, tmp_path):
    subjects = (
        "chat chien animal cheval souris oiseau vache mouton lapin renard poule chèvre",
        "voiture route moteur pneu camion essence volant frein garage péage virage phare",
    )
    drawn = (Random(n).choices(subjects[n % 2].split(), k=20) for n in range(40))
    documents = [Document(" et le ".join(words)) for words in drawn]
    empty.collections.build("mots", documents, Training("lexical", 2))
    terms = (
        "MATCH (t:Topic)-[:HAS_TERM]->(w:Term) RETURN t.number, w.name ORDER BY t.number, w.name"
    )
    before = cypher(empty, terms)
    for _ in range(2):
        empty.import_source("jeuxdemots", FIXTURES / "jeuxdemots.txt", source="jdm")
    assert cypher(empty, "MATCH (:Topic)-->(w:Term {name: 'chat'})-[:IS_A]->() RETURN w.name")
    empty.sources.remove("jdm")
    assert cypher(empty, terms) == before


def test_lost_files_are_made_again_from_the_graph(empty, news):
    before = news.search("news", "足球")
    shutil.rmtree(empty.settings.home / "models" / "collections")
    with Lexigraph(empty.settings.home) as other:
        with pytest.raises(UnavailableError, match="collection rebuild"):
            other.collections.search("news", "足球")
        other.collections.rebuild("news")
        assert other.collections.search("news", "足球") == before


def test_a_rebuild_takes_edits_and_loses_no_document(empty, news):
    edit = "MATCH (d:Document {id: 'sport/1'}) SET d.text = '火山', d.date = date('2030-01-02')"
    cypher(empty, edit)
    with pytest.raises(InputError, match=r"would lose 'sport/1' \(only stop words"):
        news.rebuild("news", Training(stop_words=["火山"]))
    changes = news.rebuild("news", Training(topics=100))
    assert changes.warnings[0].cause.endswith("topics, not 100")
    assert ids(news.search("news", "火山", Filter(since="2030"))) == ["sport/1"]


def test_a_reader_follows_a_build_that_ends_meanwhile(news, monkeypatch):
    def build_first(*arguments):
        monkeypatch.undo()
        news.rebuild("news")
        return Store.surroundings(*arguments)

    monkeypatch.setattr(Store, "surroundings", build_first)
    assert news.document("news", "sport/1").text == ARTICLES[1].text


def test_calibration_is_kept_in_the_graph_until_the_next_build(empty, news):
    pairs = [(text("sport", n), text("sport", n + 50 * (n % 2))) for n in range(30)]
    similar = [a == b for a, b in pairs]
    assert news.calibrate("news", pairs, similar, "lexical").after.f == 1
    with Lexigraph(empty.settings.home) as other:
        assert list(other.collections.compare("news", pairs, "lexical").similar) == similar
    assert "calibrate" in news.rebuild("news").warnings[0].cause
    assert all(news.compare("news", pairs, "lexical").similar)


@pytest.mark.parametrize("name", ["", "..", "a/b", "a\nb", "x" * 1001])
def test_bad_names(empty, name):
    with pytest.raises(InputError, match="name"):
        empty.collections.build(name, ARTICLES)
