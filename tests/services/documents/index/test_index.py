import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexigraph.services.documents.index import neighbours
from lexigraph.services.documents.index.copies import find_copies, overlap, wording
from lexigraph.services.documents.index.ragged import Ragged, heaviest
from lexigraph.services.documents.index.search import Index
from lexigraph.services.documents.index.segment import Rows, Segment


def random_rows(count, first=0, seed=0):
    """Stories of eight documents, each with its own words and direction."""
    lots = np.random.default_rng(seed)
    stories = np.arange(count) // 8
    columns = stories[:, None] * 20 + lots.integers(30, size=(count, 12))
    places = np.arange(count).repeat(12), columns.ravel()
    words = sparse.csr_array((lots.random(count * 12, np.float32) / 4, places), (count, 5000))
    dense = lots.normal(size=(count, 8))[stories] + lots.normal(size=(count, 8)) / 2
    nothing, zeros = Ragged.of([np.zeros(1, np.uint64)] * count, np.uint64), np.zeros(count, int)
    parts = words, dense.astype(np.float32) / 10, np.zeros((count, 0)), zeros, zeros
    return Rows(first + np.arange(count), *parts, nothing, nothing)


def chinese(seed, length=300):
    return "".join(
        chr(code) for code in random.Random(seed).choices(range(0x4E00, 0x5A00), k=length)
    )


def groups(texts, days=None):
    rows = SimpleNamespace(
        numbers=np.arange(len(texts)),
        days=np.array(days or [0] * len(texts)),
        wording=Ragged.of([wording(text) for text in texts], np.uint16),
    )
    return {first: {m.number: m.kind for m in found} for first, found in find_copies(rows).items()}


@given(st.lists(st.integers(0, 20), min_size=1, max_size=3), st.sets(st.integers(0, 60)))
def test_search_is_exact_whatever_the_segments(sizes, removed):
    parts = [random_rows(size, sum(sizes[:n]), seed=n) for n, size in enumerate(sizes)]
    index, query = (
        Index([Segment.of(rows) for rows in parts], list(removed)),
        random_rows(1, seed=9),
    )
    rows = index.rows()
    exact = (rows.words @ query.words.T).toarray().ravel() + rows.dense @ query.dense[0]
    found = index.best(index.scores(query.words, query.dense)[0], index.is_present, 5)
    assert [s for _, s in found] == pytest.approx(sorted(exact[exact > 1e-5])[::-1][:5], abs=1e-4)
    assert not removed & {number for number, _ in found}


def test_a_segment_is_read_back(tmp_path):
    segment, query = Segment.of(random_rows(20)), random_rows(2, seed=1)
    segment.save(tmp_path / "one")
    read = Segment.load(tmp_path / "one")
    assert (read.scores(query.words, query.dense) == segment.scores(query.words, query.dense)).all()


@pytest.mark.parametrize(
    "without",
    [{}, {"dense": np.zeros((1000, 0), np.float32)}, {"words": sparse.csr_array((1000, 5000))}],
)
def test_the_linear_search_for_neighbours_finds_nearly_all(monkeypatch, without):
    monkeypatch.setattr(neighbours, "_LEAF", 200)
    segment = Segment.of(replace(random_rows(1000), **without))
    exact = neighbours.exactly_nearest(Index([segment]), range(1000))
    found = neighbours.nearly_nearest(segment)
    shared = [len(dict(exact[n][:5]).keys() & dict(found[n][:5]).keys()) for n in exact]
    assert np.mean(shared) / 5 > 0.95


@given(st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), min_size=1), st.integers(1, 6))
def test_heaviest_keeps_no_more_than_asked(matrix, count):
    kept = heaviest(sparse.csr_array(np.array(matrix)), count).toarray()
    for row, ours in zip(matrix, kept, strict=True):
        assert ours.sum() == sum(sorted(row)[-count:])


def test_identical_near_and_partial_copies():
    text = chinese(0)
    edited = "".join("改" if place % 25 == 0 else letter for place, letter in enumerate(text))
    wrapped = text[:99] + "，\n" + text[99:]
    texts = [text, chinese(1), wrapped, edited, text[:150], text[150:] + chinese(2, 100), text[:12]]
    assert groups(texts) == {0: {2: "identical", 3: "near", 4: "partial", 5: "partial"}}


def test_each_copied_passage_has_one_source():
    a, b = chinese(0), chinese(1)
    found = groups([a, b, a[:150] + chinese(2, 900), a[:150] + b[:150]])
    assert [first for first, copies in found.items() if 3 in copies] == [0, 1]


def test_copies_in_words():
    words = [f"mot{number}" for number in random.Random(0).choices(range(900), k=120)]
    edited = ["autre" if place % 20 == 7 else word for place, word in enumerate(words)]
    assert groups([" ".join(t) for t in (words, edited, sorted(words))]) == {0: {1: "near"}}


def test_the_earliest_leads():
    assert list(groups([chinese(0)] * 3, days=[0, 9, 5])) == [2]


@pytest.mark.parametrize("length", [60, 400])
def test_a_common_footer_makes_no_group(length):
    assert groups([chinese(seed + 1) + chinese(0, length) for seed in range(200)]) == {}


def test_hundreds_of_copies_make_one_group():
    [found] = groups([chinese(0) + chinese(seed + 1, 10) for seed in range(300)]).values()
    assert list(found.values()) == ["near"] * 299


def test_copies_of_copies_make_no_chain():
    long = chinese(0, 1000)
    found = groups([long[start : start + 300] for start in range(0, 700, 60)])
    assert all(abs(number - first) <= 4 for first in found for number in found[first])


@given(st.text("甲乙丙 ab", max_size=40), st.text("甲乙丙 ab", max_size=40))
def test_overlap_is_a_share_in_either_order(a, b):
    shares = overlap(wording(a), wording(b))
    assert shares == overlap(wording(b), wording(a))[::-1]
    assert all(0 <= share <= 1 for share in shares)


@given(st.lists(st.text("甲乙 a", max_size=30), max_size=6))
def test_equal_texts_are_always_together(texts):
    found = [{first, *others} for first, others in groups(texts * 2).items()]
    assert all(any({n, n + len(texts)} <= group for group in found) for n in range(len(texts)))
