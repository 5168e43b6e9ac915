import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexigraph import Lexigraph
from lexigraph.errors import ConflictError, InputError, NotFoundError
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.demo import sample
from tests.support import cypher

with sample("en").open(encoding="utf-8") as file:
    SAMPLE = [Contribution(row["text"], row["id"]) for row in csv.DictReader(file)]


@pytest.fixture
def moderation(lexigraph):
    return lexigraph.moderation


@pytest.fixture
def name(debates, name):
    debates.add(name, SAMPLE[:40])
    return name


def members(themes):
    return {theme.id: set(theme.members) for theme in themes}


def test_themes_do_not_depend_on_how_texts_came_or_what_was_asked(debates, worker, name):
    debates.put("one by one", "en", "lexical")
    for number, contribution in enumerate(SAMPLE[:40]):
        debates.post("one by one", contribution)
        if number % 7 == 0:
            debates.themes("one by one")
    assert debates.themes("one by one") == worker.themes("one by one") == worker.themes(name)
    debates.remove("one by one")


def test_ids_last_as_texts_arrive(debates, name):
    before = members(debates.themes(name))
    debates.add(name, SAMPLE[40:])
    after = members(debates.themes(name))
    best = max(
        ((a, b) for a in before for b in after), key=lambda p: len(before[p[0]] & after[p[1]])
    )
    assert best[0] == best[1]
    assert sum(len(before[id] & after.get(id, set())) for id in before) > 20


def test_corrections_change_nothing_else_stay_and_are_undone(debates, moderation, worker, name):
    steps = [debates.themes(name)]
    a, b, c, *_ = steps[0]
    expected = members(steps[0])
    steps.append(moderation.rename(name, a.id, "  <b>Mine</b> "))
    assert members(steps[-1]) == expected
    steps.append(moderation.merge(name, [b.id, c.id]))
    expected[b.id] |= expected.pop(c.id)
    assert members(steps[-1]) == expected
    steps.append(moderation.move(name, a.members[-1], b.id))
    expected[a.id].remove(a.members[-1])
    expected[b.id].add(a.members[-1])
    assert members(steps[-1]) == expected
    split = members(moderation.split(name, a.id, label="Half"))
    [new] = split.keys() - expected.keys()
    assert split[new] | split[a.id] == expected[a.id]
    kinds = [correction.kind for correction in moderation.corrections(name)]
    assert kinds == ["split", "move", "merge", "rename"]

    debates.add(name, SAMPLE[40:])
    later = worker.themes(name)
    assert later == debates.themes(name)
    assert {t.id: t.label for t in later if t.named} == {a.id: "<b>Mine</b>", new: "Half"}
    assert all(split[id] <= members(later)[id] for id in (a.id, b.id, new))
    assert sorted(id for t in later for id in t.members) == sorted(c.id for c in SAMPLE)
    assert sum(len(members(later)[id] - split[id]) for id in (a.id, b.id, new)) > 0

    for contribution in SAMPLE[40:]:
        debates.remove_contribution(name, contribution.id)
    with pytest.raises(ConflictError):
        moderation.undo(name, moderation.corrections(name)[1].number)
    for step in reversed(steps):
        assert moderation.undo(name) == step == worker.themes(name)
    with pytest.raises(NotFoundError):
        moderation.undo(name)


def test_two_corrections_at_once_both_stay(lexigraph, debates, moderation, name):
    a, b, *_ = debates.themes(name)
    with Lexigraph(lexigraph.settings.home) as other, ThreadPoolExecutor(1) as pool:
        first = pool.submit(other.moderation.rename, name, a.id, "A")
        moderation.rename(name, b.id, "B")
        first.result()
    assert [theme.label for theme in debates.themes(name)[:2]] == ["A", "B"]


def test_impossible_corrections_are_refused(debates, moderation, name):
    a, b, *_ = debates.themes(name)
    for wrong in (
        lambda: moderation.rename(name, "nothing", "x"),
        lambda: moderation.rename(name, a.id, "x" * 201),
        lambda: moderation.merge(name, [a.id, a.id]),
        lambda: moderation.split(name, a.id, a.members),
        lambda: moderation.split(name, a.id, b.members[:1]),
        lambda: moderation.move(name, a.members[0], a.id),
        lambda: moderation.move(name, "nobody", a.id),
    ):
        with pytest.raises(InputError):
            wrong()
    assert moderation.corrections(name) == []


def test_a_hidden_text_matches_nothing_and_comes_back_to_its_theme(
    debates, moderation, worker, name
):
    a, b, *_ = debates.themes(name)
    id = a.members[0]
    text = debates.contribution(name, id).text
    moderation.move(name, id, b.id)
    worker.themes(name)
    assert debates.amend(name, id, hidden=True).hidden
    moderation.rename(name, b.id, "B")
    for service in (debates, worker):
        assert id not in [near.id for near in service.search(name, text, 100)]
        assert id not in [member for theme in service.themes(name) for member in theme.members]
    assert id not in [point.id for point in moderation.map(name)]
    debates.amend(name, id, hidden=False)
    assert id in members(worker.themes(name))[b.id]
    assert worker.search(name, text)[0].id == id


def test_the_file_does_not_undo_what_was_hidden_or_edited(debates, name, tmp_path):
    path = tmp_path / "file.csv"
    path.write_text("id,text\nx,Rude words\ny,A typpo here\nz,Old words\n")
    debates.analyse(path, name)
    debates.amend(name, "x", hidden=True)
    debates.amend(name, "y", text="A typo")
    debates.amend(name, "y", text="A typo here")
    debates.amend(name, "z", text="Her words")
    path.write_text(path.read_text().replace("Old", "New"))
    shown = debates.analyse(path, name).contributions
    assert ("x" in shown, shown["y"].text, shown["z"].text) == (False, "A typo here", "New words")
    debates.amend(name, "z", text="Her new words")
    assert debates.analyse(path, name).contributions["z"].text == "Her new words"


def test_what_she_did_follows_its_text_when_rows_without_ids_move(debates, tmp_path):
    def analyse(*lines):
        (tmp_path / "lines.txt").write_text("\n".join(lines))
        found = debates.analyse(tmp_path / "lines.txt", "lines", lang="en", method="lexical")
        return [(id, contribution.text) for id, contribution in found.contributions.items()]

    analyse("Late buses", "Rude words")
    assert analyse("Trees", "Late buses", "Rude words", "A typpo", "Trees")[1] == (
        "2",
        "Late buses",
    )
    debates.amend("lines", "3", hidden=True)
    debates.amend("lines", "4", text="A typo")
    for _ in range(2):
        shown = analyse("Rude words", "A typpo", "Benches", "Trees", "Trees")
        assert shown == [("4", "A typo"), ("3~2", "Benches"), ("1", "Trees"), ("5", "Trees")]
    debates.remove("lines")


def test_a_stopped_word_brings_nothing_together(lexigraph, debates, moderation, worker, name):
    def shared():
        return {shared.term for shared in worker.explain(name, "x", "y").shared}

    debates.add(name, [Contribution("My phone broke", "x"), Contribution("Phones ring", "y")])
    assert "phone" in shared()
    assert moderation.configure(name, stop_words=["Phones", " phones", ""]).stop_words == ["Phones"]
    worker.post(name, "Another phone call")
    assert "phone" not in shared()
    query = "MATCH (:Debate {name: $name})<--(:Contribution)-->(t:Term {name: 'phone'}) RETURN t"
    assert cypher(lexigraph, query, name=name) == []
    assert worker.themes(name) == debates.themes(name)
    moderation.configure(name, stop_words=[])
    assert "phone" in shared()


def test_a_closed_debate_takes_nothing_new_but_can_be_moderated(debates, moderation, worker, name):
    worker.post(name, Contribution("Just in time", "last"))
    moderation.configure(name, closed=True)
    with pytest.raises(ConflictError, match="closed"):
        worker.post(name, "Too late")
    assert worker.post(name, Contribution("Just in time", "last")).id == "last"
    assert debates.amend(name, "last", text="Edited").text == "Edited"
    moderation.configure(name, closed=False)
    worker.post(name, "Open again")


def test_posts_do_not_wait_for_slow_work(debates, name):
    with debates.study(name) as study, ThreadPoolExecutor(1) as pool:
        posted = pool.submit(debates.post, name, "Phones in class").result(timeout=60)
        assert posted.id not in study.features
    assert debates.similar(name, posted.id)
