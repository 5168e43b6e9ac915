import numpy as np
import pytest

from lexigraph.errors import InputError, UnavailableError
from lexigraph.services.documents.model import space, training
from lexigraph.services.documents.model.files import load, save
from lexigraph.services.documents.model.model import Options
from lexigraph.services.documents.model.representation import represent
from lexigraph.services.documents.model.topic_map import map_places
from lexigraph.settings import Settings
from tests.services.documents.model.corpus import TEXTS, WORDS, model, text, trained

CACHE = Settings.from_environment().cache


def represented(texts, method="lexical", of=None):
    of = of or model()
    return represent(of.segmenter.analyse(texts), of, CACHE, method)


def subject_of(topic):
    [subject] = [s for s, words in WORDS.items() if {t.name for t in topic.terms} <= set(words)]
    return subject


def test_topics_are_the_subjects():
    topics = model().topics
    assert sorted(map(subject_of, topics)) == sorted(WORDS)
    assert sum(topic.share for topic in topics) == pytest.approx(1)
    for topic in topics:
        assert [term.lang for term in topic.terms] == ["zh"] * 8
        assert sum(term.weight for term in topic.terms) == pytest.approx(1)
        assert 0 <= min(topic.x, topic.y) <= max(topic.x, topic.y) <= 1


def test_a_new_document_is_nearest_its_topic_and_a_mixed_one_has_both():
    number = {subject_of(topic): topic.number for topic in model().topics}
    found = represented([text("sport", 99), text("money", 98) + text("health", 97), "whales"])
    assert found.distances[0].argmin() == number["sport"]
    assert found.shares[1, [number["money"], number["health"]]] == pytest.approx(0.5, abs=0.02)
    assert not found.shares[2].any()


def test_the_papers_equations():
    top = space.top_words(np.array([[6.0], [1.0], [2.0]]), 2)
    assert (top.rows.tolist(), top.weights.tolist()) == ([[0, 2]], [[0.75, 0.25]])
    topics = top.vectors(np.array([[4.0, 0], [9, 9], [0, 16]]))
    assert topics.tolist() == [[3, 4]]
    assert space.distances(np.zeros((1, 2)), topics).tolist() == [[5]]


def test_the_map_keeps_near_topics_near():
    places = map_places(np.array([[0, 0, 0], [5, 5, 5], [0, 0, 1], [5, 5, 6.0]]))
    apart = space.distances(places, places) + np.eye(4) * 9
    assert apart.argmin(axis=1).tolist() == [2, 3, 0, 1]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_map_parts_equal_topics(count):
    places = map_places(np.ones((count, 5)))
    assert (space.distances(places, places) + np.eye(count)).min() > 0.5


def test_neither_order_nor_copies_change_the_model():
    again = trained([*reversed(TEXTS), TEXTS[0], ""])
    assert again.topics == model().topics
    assert np.array_equal(again.words, model().words)


def test_a_large_collection_is_sampled(monkeypatch):
    monkeypatch.setattr(training, "_MOST_DOCUMENTS", 50)
    monkeypatch.setattr(training, "_MOST_TERMS", 1000)
    corpus = trained(TEXTS).corpus()
    assert len(corpus) == 50
    assert 700 < sum(map(len, corpus)) <= 1000


@pytest.mark.parametrize("texts", [[], [""], TEXTS[:5], TEXTS[:1] * 50], ids=len)
def test_a_collection_too_small_for_topics_still_works(texts, tmp_path):
    small = save(trained(texts), tmp_path / "model")
    assert small.topics == ()
    words = represented(TEXTS[:2], of=small).words
    assert words[[0]].multiply(words[[1]]).sum() > 0.5
    with pytest.raises(InputError, match="too small for topics"):
        represented(TEXTS[:1], "paper", small)


def test_more_topics_than_the_documents_can_make():
    topics = trained(TEXTS, Options(topics=500, top_words=200)).topics
    assert 4 <= len(topics) <= 40


@pytest.mark.parametrize("options", [{"topics": 1}, {"topics": 501}, {"top_words": 0}])
def test_senseless_options_are_refused(options):
    with pytest.raises(InputError):
        Options(**options)


@pytest.mark.parametrize("method", ["best", "lexical", "paper", "doc2vec"])
def test_a_row_depends_neither_on_its_batch_nor_on_saving(method, tmp_path):
    texts = [text("sport", 90), text("sport", 91), text("travel", 92), ""]
    together = represented(texts, method)
    alone = represented(texts[1:2], method, save(model(), tmp_path / "model"))
    assert np.array_equal(together.dense[1], alone.dense[0])
    assert np.array_equal(together.shares[1], alone.shares[0])
    assert (together.words[[1]] != alone.words).nnz == 0
    words = together.words[:, np.unique(together.words.indices)].toarray()
    scores = words @ words[0] + together.dense @ together.dense[0]
    assert scores[0] == pytest.approx(1, abs=1e-5)
    assert scores[1] > scores[2]
    assert scores[3] == 0


def test_doc2vec_is_trained_once_when_first_needed(tmp_path, caplog):
    caplog.set_level("INFO", "lexigraph")
    folder = tmp_path / "model"
    saved = save(model(), folder)
    assert not caplog.messages
    assert np.array_equal(saved.paper.words, load(folder).paper.words)
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("name", ["model.json", "words.npy"])
def test_a_damaged_model_gets_one_line(name, tmp_path):
    save(model(), tmp_path / "model")
    (tmp_path / "model" / name).write_bytes(b"")
    with pytest.raises(UnavailableError, match="build the collection again"):
        load(tmp_path / "model")
