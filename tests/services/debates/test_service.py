from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

from lexigraph import limits
from lexigraph.errors import (
    AccessError,
    ConflictError,
    InputError,
    LimitError,
    NotFoundError,
    UnavailableError,
)
from lexigraph.services.debates import loading
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.results import Changes, Debate
from lexigraph.services.text.encoder import SentenceEncoder
from tests.support import cypher

TEXTS = {
    "bus1": "The buses are always late in the morning",
    "bus2": "We need more buses in the morning",
    "tree1": "Plant trees in the park",
    "tree2": "The park lacks trees and shade",
}


@pytest.fixture
def filled(debates, name):
    debates.add(name, [Contribution(text, id) for id, text in TEXTS.items()])
    return name


@pytest.fixture
def write(tmp_path):
    def write(texts, file="debate.csv"):
        path = tmp_path / file
        path.parent.mkdir(exist_ok=True)
        path.write_text("id,text\n" + "".join(f"{id},{text}\n" for id, text in texts.items()))
        return path

    return write


def stored(debates, name):
    return {c.id: c.text for c in debates.contributions(name, 10_000).contributions}


def ids(neighbours):
    return [neighbour.id for neighbour in neighbours]


def term_count(lexigraph, word):
    return cypher(lexigraph, "MATCH (t:Term {key: $word}) RETURN count(t)", word=word)[0][0]


def test_a_post_gives_its_neighbours_and_another_worker_reads_it(debates, worker, filled):
    sent = Contribution(
        " Trees\r\nfor the park\0",
        "a/b",
        "Ana",
        "2025-03-01T09:00:00",
        "tree1",
        "for",
        metadata={"class": [3]},
    )
    posted = debates.post(filled, sent)
    assert set(ids(posted.similar)[:2]) == {"tree1", "tree2"}
    assert "a/b" not in ids(posted.similar)
    assert worker.contribution(filled, "a/b") == sent


def test_a_contribution_points_to_the_terms_of_its_vector(lexigraph, filled):
    found = cypher(
        lexigraph,
        """MATCH (:Debate {name: $name})<-[:IN_DEBATE]-(c {id: 'tree1'})
           MATCH (c)-[has:HAS_TERM]->(t:Term {lang: 'en'})
           RETURN t.name, has.weight""",
        name=filled,
    )
    vector = lexigraph.texts.vector(TEXTS["tree1"], "en", "lexical")
    assert dict(found) == pytest.approx({term.term: term.weight for term in vector.terms})


def test_a_retried_post_is_stored_once(debates, worker, filled):
    first = debates.post(filled, Contribution("More buses", "x"))
    before = debates.contribution(filled, "x")
    assert ids(worker.post(filled, Contribution("More buses", "x")).similar) == ids(first.similar)
    assert debates.contribution(filled, "x") == before
    assert debates.get(filled).size == 5


def test_concurrent_posts_lose_nothing(debates, worker, name):
    other = f"{name}-other"
    debates.put(other, "en", "lexical")

    def post(number):
        sent = Contribution(f"Idea {number // 2} on zorbl{number // 4} buses", str(number // 2))
        for debate in (name, other)[:: 1 if number % 3 else -1]:
            (debates, worker)[number % 2].post(debate, sent)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(post, range(120)))
    assert set(stored(debates, name)) == set(stored(worker, other)) == set(map(str, range(60)))
    assert len(debates.similar(name, "0", 100)) == 59
    assert debates.similar(name, "0", 100) == worker.similar(name, "0", 100)


def test_workers_agree_after_every_kind_of_change(debates, worker, filled, write):
    changes = [
        lambda: debates.post(filled, "Buses in the park"),
        lambda: debates.post(filled, Contribution("Trees along the road", "bus2")),
        lambda: debates.post(filled, Contribution("Rude", "tree2", hidden=True)),
        lambda: debates.remove_contribution(filled, "tree1"),
        lambda: debates.analyse(write({"f": "Late buses again"}), filled),
        lambda: debates.put(filled, method="paper"),
    ]
    for change in changes:
        worker.themes(filled)
        change()
        similar = worker.similar(filled, "bus1", 100)
        assert similar == debates.similar(filled, "bus1", 100)
        assert {"bus1", *ids(similar)} == set(stored(debates, filled))
        assert worker.themes(filled) == debates.themes(filled)


def test_a_worker_follows_a_debate_that_was_made_again(debates, worker, filled):
    worker.themes(filled)
    debates.remove(filled)
    debates.put(filled, "fr", "lexical")
    assert worker.post(filled, "Des arbres").similar == ()
    debates.remove(filled)
    with pytest.raises(NotFoundError):
        worker.post(filled, "Des arbres")


def test_a_post_made_with_settings_that_have_changed_is_mended(lexigraph, debates, worker, filled):
    worker.themes(filled)
    debates.put(filled, "fr")
    worker.post(filled, "Des arbres dans le parc")
    query = "MATCH (:Debate {name: $name})<--(:Contribution)-->(t:Term) RETURN DISTINCT t.lang"
    assert cypher(lexigraph, query, name=filled) == [("fr",)]


def test_put_keeps_contributions_and_the_settings_left_out(debates, filled):
    assert debates.put(filled) == Debate(filled, "en", "lexical", 4)
    assert debates.put(filled, "FR") in debates.list()
    assert stored(debates, filled) == TEXTS


def test_a_first_ok_does_not_settle_the_language(debates):
    assert debates.put("undecided", method="lexical").lang is None
    assert (debates.themes("undecided"), debates.search("undecided", "bus")) == ([], ())
    debates.post("undecided", "ok the end")
    debates.post("undecided", "Il faut planter des arbres dans toutes les rues de la ville")
    assert debates.get("undecided").lang == "fr"


def test_a_refused_batch_stores_nothing(debates, name):
    with pytest.raises(InputError, match="contribution 2: the text is empty"):
        debates.add(name, ["Fine", " "])
    with pytest.raises(InputError, match="contribution 2: an earlier one has the id 'a'"):
        debates.add(name, [Contribution("One", "a"), Contribution("Another", "a")])
    assert debates.get(name).size == 0


def test_a_full_debate_takes_retries_but_nothing_new(debates, worker, filled, monkeypatch):
    monkeypatch.setattr(limits, "DEBATE", limits.Limit(5, "contributions"))
    worker.post(filled, Contribution("The last", "last"))
    with pytest.raises(LimitError, match="limit of 5 contributions"):
        debates.post(filled, "One too many")
    assert debates.add(filled, [Contribution("The last", "last")]) == Changes(unchanged=1, total=5)


def test_a_file_analysed_again_updates_its_debate_and_keeps_what_was_posted(
    lexigraph, debates, name, write
):
    debates.analyse(write(TEXTS | {"gone": "A quuxle word"}), name)
    debates.post(name, Contribution("Posted live", "live"))
    edited = TEXTS | {"bus2": "Trams instead", "new": "Benches"}
    analysis = debates.analyse(write(edited), name)
    assert analysis.changes == Changes(added=1, updated=1, unchanged=3, removed=1, total=6)
    assert list(stored(debates, name).items()) == [*edited.items(), ("live", "Posted live")]
    assert term_count(lexigraph, "quuxle") == 0
    query = """MATCH (:Debate {name: $name})<-[:THEME_OF]-(t:Theme)<-[in:IN_THEME]-(c)
               WITH t, c ORDER BY t.rank, in.rank RETURN t.label, collect(c.id)"""
    assert cypher(lexigraph, query, name=name) == [
        (t.label, list(t.members)) for t in analysis.themes
    ]


def test_a_row_without_an_id_does_not_replace_a_post(debates, name, tmp_path):
    debates.post(name, Contribution("Posted", "1"))
    (tmp_path / "lines.txt").write_text("First line\n")
    for _ in range(2):
        debates.analyse(tmp_path / "lines.txt", name)
        assert stored(debates, name) == {"1~2": "First line", "1": "Posted"}


def test_only_new_texts_are_encoded(debates, worker, name, write, monkeypatch):
    first = debates.analyse(write(TEXTS), name, method="best")
    encoded, start = [], SentenceEncoder.start
    monkeypatch.setattr(
        SentenceEncoder, "start", lambda self, texts: encoded.extend(texts) or start(self, texts)
    )
    assert worker.analyse(write(TEXTS), name).similar == first.similar
    worker.analyse(write({"new": "Benches"} | TEXTS), name)
    assert encoded == ["Benches"]


def test_a_posts_encoding_is_stored_with_the_next_post(debates, worker, name, monkeypatch):
    debates.put(name, "en", "best")
    ids = [debates.post(name, text).id for text in ("More buses", "Plant trees", "Late buses")]
    encoded, start = [], SentenceEncoder.start
    monkeypatch.setattr(
        SentenceEncoder, "start", lambda self, texts: encoded.extend(texts) or start(self, texts)
    )
    assert worker.similar(name, ids[0]) == debates.similar(name, ids[0])
    assert encoded == ["Late buses"]


def test_an_update_that_fails_half_way_loses_nothing(debates, name, write, monkeypatch):
    debates.analyse(write(TEXTS), name)
    later = write({"a": "Benches", "b": "Lamps", "c": "Fountains"})
    calls, save = count(), debates._store.save

    def save_once(*arguments, **options):
        if next(calls):
            raise UnavailableError("away")
        return save(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(loading, "BATCH", 2)
        patch.setattr(debates._store, "save", save_once)
        with pytest.raises(UnavailableError):
            debates.analyse(later, name)
    assert stored(debates, name).items() >= TEXTS.items()
    assert list(debates.analyse(later, name).contributions) == ["a", "b", "c"]


def test_another_file_of_the_same_name_replaces_nothing(debates, write):
    def analyse(texts, folder):
        return debates.analyse(write(texts, f"{folder}/comments.csv"), method="lexical").debate.name

    assert analyse(TEXTS, "town") == "comments"
    assert analyse({"bus1": "Longer breaks"}, "school") == "comments-2"
    assert analyse(TEXTS | {"more": "Benches"}, "moved") == "comments"
    assert analyse({"bus1": "All rewritten"}, "school") == "comments-2"


def test_rejected_contributions_match_nothing(debates, name, tmp_path):
    path = tmp_path / "comments.csv"
    rows = "comment-id,moderated,comment-body\n0,1,More buses\n1,{},More buses please\n2,0,Trees\n"
    path.write_text(rows.format(1))
    assert debates.analyse(path, name).similar["0"][0].id == "1"
    path.write_text(rows.format(-1))
    analysis = debates.analyse(path, name)
    assert (list(analysis.contributions), analysis.hidden) == (["0", "2"], 1)
    assert sorted(id for theme in analysis.themes for id in theme.members) == ["0", "2"]
    assert "1" not in ids(debates.post(name, "More buses please").similar)
    assert "1" not in ids(debates.search(name, "More buses please"))
    assert debates.contributions(name, hidden=True).total == debates.contributions(name).total + 1
    with pytest.raises(NotFoundError):
        debates.similar(name, "1")


def test_removing_a_debate_leaves_the_network_and_other_debates_whole(lexigraph, debates, filled):
    census = "MATCH (n) RETURN count(n), COUNT { ()-->() }"
    before = cypher(lexigraph, census)
    debates.put("brief", "en", "lexical")
    debates.add("brief", ["A cat and a dog in the park", "A frobnic cat"])
    debates.themes("brief")
    assert term_count(lexigraph, "frobnic") == 1
    debates.remove("brief")
    assert cypher(lexigraph, census) == before


def test_another_applications_debate_and_term_are_left_alone(lexigraph, debates, name):
    theirs = "MATCH (n {theirs: true}) RETURN properties(n) ORDER BY n.name"
    cypher(
        lexigraph,
        """CREATE (:Debate {theirs: true, name: 'theirs', uid: 'u', key: 'k'}),
                  (:Term {theirs: true, name: 'zibble', lang: 'en'})""",
    )
    before = cypher(lexigraph, theirs)
    moderation = lexigraph.moderation
    close = partial(moderation.configure, closed=True)
    for use in (debates.get, debates.contributions, debates.remove, moderation.key, close):
        with pytest.raises(NotFoundError):
            use("theirs")
    with pytest.raises(ConflictError, match="another application"):
        debates.put("theirs")
    with pytest.raises(AccessError):
        lexigraph.participation.admit("k")
    assert "theirs" not in [debate.name for debate in debates.list()]
    debates.remove_contribution(name, debates.post(name, "A zibble").id)
    assert cypher(lexigraph, theirs) == before
    cypher(lexigraph, "MATCH (n {theirs: true}) DELETE n")


def test_posting_goes_on_while_debates_with_the_same_words_are_removed(debates, worker, name):
    def churn():
        for number in range(15):
            worker.put("churn", "en", "lexical")
            worker.post("churn", f"blorp{number} blorp{number + 1}")
            worker.remove("churn")

    with ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        for number in range(30):
            debates.post(name, f"blorp{number // 2}")
        churning.result()
    assert debates.get(name).size == 30


@pytest.mark.parametrize(
    "texts", [["Alone"], ["Same", "Same"], ["🙂", "🙂🙂", "zzqx"], ["x" * 20_000, "ﷺ" * 900]]
)
def test_odd_debates_have_themes_and_a_report(debates, name, texts):
    debates.add(name, texts)
    assert sum(len(theme.members) for theme in debates.themes(name, 5)) == len(texts)
    assert debates.report(name).count("<article") == len(texts)


def test_an_explanation_has_the_score_of_the_ranking(debates, filled):
    closest = debates.similar(filled, "bus1")[0]
    explanation = debates.explain(filled, "bus1", closest.id)
    assert explanation.score == pytest.approx(closest.score, abs=1e-5)
    assert "morning" in [shared.term for shared in explanation.shared]
