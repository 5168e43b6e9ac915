import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, TooFastError
from lexigraph.services.debates.live.batching import Batcher
from lexigraph.services.debates.live.corrections import Recorded, arrange
from lexigraph.services.debates.live.identity import identify
from lexigraph.services.debates.live.pacing import Pace

RANK = {letter: place for place, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
partitions = st.dictionaries(st.sampled_from(list(RANK)), st.integers(0, 4)).map(
    lambda of: [[m for m in of if of[m] == group] for group in sorted(set(of.values()))]
)


def test_a_group_inherits_the_id_of_the_one_that_it_shares_most_with():
    found = identify(["adxy", "bce", "z"], {"one": "abc", "two": "d"}, RANK)
    assert (found["one"], found["two"], len(found)) == ("bce", "adxy", 3)


@given(partitions, partitions)
def test_ids_are_distinct_and_hold_while_nothing_changes(before, after):
    ids = identify(after, identify(before, {}, RANK), RANK)
    assert list(ids.values()) == after
    assert identify(after, ids, RANK) == ids


@given(partitions, partitions, st.sets(st.integers(0, 4)))
def test_kept_members_stay_and_everyone_is_in_one_theme(groups, before, touched):
    recorded = [Recorded(str(n), members, n in touched) for n, members in enumerate(before)]
    kept, left = arrange(groups, recorded, lambda members: {})
    shown = sorted(member for group in groups for member in group)
    assert sorted(member for theme in [*kept.values(), *left] for member in theme) == shown
    for theme in recorded:
        if theme.kept:
            assert set(theme.members) & set(shown) <= set(kept.get(theme.id, ()))


def test_newcomers_follow_a_kept_theme_but_a_new_subject_stays_free():
    recorded = [Recorded("bus", "abcdef", kept=True), Recorded("tree", "ghijkl")]
    kept, left = arrange(["abcdem", "ghijkl", "fstuvwxyz"], recorded, lambda members: {})
    assert sorted(kept["bus"]) == list("abcdefm")
    assert left == [list("ghijkl"), list("stuvwxyz")]


def test_a_split_group_is_shared_out_by_closeness():
    recorded = [Recorded("one", "abc", kept=True), Recorded("two", "de", kept=True)]
    kept, _ = arrange(["abcdexy"], recorded, lambda some: {"x" if "a" in some else "y": 1})
    assert kept == {"one": list("abcx"), "two": list("dey")}


def test_a_flood_waits_as_long_as_it_is_told_and_slows_nobody_else():
    now = [0]
    pace = Pace(burst=3, seconds_each=5, clock=lambda: now[0])
    for _ in range(3):
        pace.spend("flood")
    for _ in range(10):
        with pytest.raises(TooFastError) as refusal:
            pace.spend("flood")
    pace.spend("other")
    now[0] += refusal.value.seconds
    pace.spend("flood")
    assert now == [5]


def test_those_who_wait_are_served_together_and_a_fault_is_one_callers():
    batches, started, release = [], threading.Event(), threading.Event()

    def double(numbers):
        batches.append(len(numbers))
        started.set()
        release.wait()
        if 3 in numbers:
            raise InputError("three")
        return [2 * number for number in numbers]

    batcher = Batcher(double)
    with ThreadPoolExecutor(5) as pool:
        results = [pool.submit(batcher.run, 0)]
        started.wait()
        results += [pool.submit(batcher.run, number) for number in range(1, 5)]
        while len(batcher._waiting) < 4:
            batcher.give_way(0.01)
        release.set()
    assert batches[:2] == [1, 4]
    assert isinstance(results.pop(3).exception(), InputError)
    assert [result.result() for result in results] == [0, 2, 4, 8]
