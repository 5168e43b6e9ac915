"""Whole and partial copies, by the runs of five words or Chinese characters that texts share.

A sample of each text's runs meets a bounded number of other texts, so the time is linear. Each
candidate is then checked on all its runs.
"""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

import numpy as np
import regex
from scipy import sparse

from lexigraph import progress
from lexigraph.services.documents.index.ragged import Ragged, heaviest
from lexigraph.services.documents.index.segment import Rows
from lexigraph.services.text.matrices import Dense, Sparse
from lexigraph.services.text.runs import run_hashes

NEAR = 0.7  # of each text's wording, found in the other
LEAST_OVERLAP = 0.4  # of one text's wording, for a partial copy
_RUN = 5
_LEAST_PASSAGE = 20  # words or characters: less is a stock phrase
_STOCK_TEXTS = 20  # a run in more groups than this is a header, a disclaimer or a formula
_NEARLY_ALL = 0.85  # of a text: it is a copy even of a passage that many others quote
_ONE_IN, _SHORT = 8, 100  # runs are sampled, except in short texts
_TEXTS_A_RUN, _CANDIDATES, _BLOCK = 32, 16, 2000
_TABLE_BITS = 20
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_PIECE = regex.compile(rf"([{_UNSPACED}]+)|([[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+)", regex.V1)

Overlaps = dict[tuple[int, int], tuple[float, float]]  # for an earlier and a later text


class Match(NamedTuple):
    number: int
    kind: Literal["identical", "near", "partial"]
    overlap: float


def wording(folded: str) -> Dense:
    """A 16-bit code for each word or Chinese character. Spacing and punctuation do not count."""
    codes = "".join([characters or _code(word) for characters, word in _PIECE.findall(folded)])
    return np.frombuffer(codes.encode("utf-16-le", "surrogatepass"), np.uint16)


def find_copies(rows: Rows, least_overlap: float = LEAST_OVERLAP) -> dict[int, list[Match]]:
    """By the number of each group's first document. Largest group first."""
    alike: dict[bytes, list[int]] = {}
    for place in np.lexsort([rows.days, rows.days == 0]).tolist():  # the earliest leads
        alike.setdefault(rows.wording[place].tobytes(), []).append(place)
    texts = [rows.wording[places[0]] for places in alike.values()]
    numbers = [rows.numbers[places].tolist() for places in alike.values()]
    with progress.step("Looking for copies"):
        holders = _holders(texts)
        candidates = _candidates(texts, holders, least_overlap)
        overlaps = {
            (a, b): overlap(texts[a], texts[b])
            for a, b in _sifted(texts, candidates, least_overlap)
        }
        leaders, kept = _leaders(texts, overlaps)
        parts = _partial_copies(texts, holders, overlaps, leaders, least_overlap)
    groups: dict[int, dict[int, Match]] = {}

    def enter(leader: int, matches: Iterator[Match]) -> None:
        for match in matches:
            groups.setdefault(numbers[leader][0], {}).setdefault(match.number, match)

    for text, leader in enumerate(leaders):
        if text == leader:
            enter(leader, (Match(number, "identical", 1.0) for number in numbers[text][1:]))
        else:
            enter(leader, (Match(number, "near", kept[text]) for number in numbers[text]))
    for share, part, whole in parts:
        enter(leaders[whole], (Match(number, "partial", share) for number in numbers[part]))
    ranked = sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    return {first: sorted(copies.values(), key=_closeness) for first, copies in ranked}


def overlap(a: Dense, b: Dense) -> tuple[float, float]:
    """The share of each text that lies in a run which the other has too."""
    if min(len(a), len(b)) < _RUN:
        return 0.0, 0.0
    ours, theirs = run_hashes(a, _RUN), run_hashes(b, _RUN)
    return _covered(ours, theirs), _covered(theirs, ours)


@lru_cache(maxsize=200_000)
def _code(word: str) -> str:
    return chr(zlib.crc32(word.encode()) & 0xFFFF)


def _closeness(match: Match) -> tuple[str, float, int]:
    return match.kind, -match.overlap, match.number


def _covered(ours: Dense, theirs: Dense) -> float:
    order, theirs = np.argsort(ours), np.sort(theirs)  # a search is far quicker for sorted keys
    ours, is_shared = ours[order], np.empty(len(ours))
    is_shared[order] = theirs.take(theirs.searchsorted(ours), mode="clip") == ours
    return round(float((np.convolve(is_shared, np.ones(_RUN)) > 0).mean()), 3)


def _partial_copies(
    texts: list[Dense], holders: Sparse, overlaps: Overlaps, leaders: list[int], least: float
) -> list[tuple[float, int, int]]:
    """The share that is copied, the copy, and its source. The copy is the more shared of two."""
    is_leader = np.equal(leaders, np.arange(len(leaders)))
    is_stock, held = holders @ is_leader > _STOCK_TEXTS, holders.T.tocsr()
    runs = Ragged(held.indices, held.indptr)
    pairs = (max((first, a, b), (second, b, a)) for (a, b), (first, second) in overlaps.items())
    found = []
    traced: dict[int, set[int]] = {}  # so that a passage is given one source
    for share, part, whole in sorted(pairs, key=lambda pair: (-pair[0], *pair[1:])):
        is_passage = share >= least and share * len(texts[part]) >= _LEAST_PASSAGE
        if is_passage and leaders[part] != leaders[whole]:
            shared = np.intersect1d(runs[part], runs[whole], assume_unique=True).tolist()
            known = traced.setdefault(part, set())
            is_new = 2 * len(known.intersection(shared)) < len(shared)
            if is_new and (share >= _NEARLY_ALL or is_stock[shared].mean() < 0.5):
                found.append((share, part, whole))
                known.update(shared)
    return found


def _leaders(texts: list[Dense], overlaps: Overlaps) -> tuple[list[int], dict[int, float]]:
    """Each text's group, and its overlap with that group's first. No chain can form."""
    leaders, kept = list(range(len(texts))), {}
    for (earlier, later), shares in overlaps.items():
        if min(shares) >= NEAR and later not in kept:
            first = leaders[earlier]
            direct = overlaps.get((first, later)) or overlap(texts[first], texts[later])
            if min(direct) >= NEAR:
                leaders[later], kept[later] = first, direct[1]
    return leaders, kept


def _candidates(texts: list[Dense], holders: Sparse, least_overlap: float) -> list[tuple[int, int]]:
    """Pairs of an earlier and a later text, in the order of the later."""
    held = holders.T.tocsr()
    earliest = holders.copy()
    ranks = np.arange(holders.nnz) - np.repeat(holders.indptr[:-1], np.diff(holders.indptr))
    earliest.data[ranks >= _TEXTS_A_RUN] = 0
    earliest.eliminate_zeros()
    lengths = np.array([len(text) for text in texts])
    found: set[tuple[int, int]] = set()
    for start in range(0, len(texts), _BLOCK):
        votes = held[start : start + _BLOCK] @ earliest
        ours = start + np.repeat(np.arange(votes.shape[0]), np.diff(votes.indptr))
        sizes = lengths[ours], lengths[votes.indices]
        sampled = np.minimum(*sizes) / np.where(np.maximum(*sizes) < _SHORT, 1, _ONE_IN)
        votes.data /= sampled
        votes.data[(votes.data < least_overlap / 4) | (ours == votes.indices)] = 0
        votes.eliminate_zeros()
        ours, theirs = heaviest(votes, _CANDIDATES).nonzero()
        pairs = np.minimum(ours + start, theirs), np.maximum(ours + start, theirs)
        found.update(zip(*(side.tolist() for side in pairs), strict=True))
    return sorted(found, key=lambda pair: pair[::-1])


def _sifted(
    texts: list[Dense], candidates: list[tuple[int, int]], least_overlap: float
) -> Iterator[tuple[int, int]]:
    """Those that share enough runs, by a table of bits, which is far quicker than `overlap`.

    Fewer runs reach the least overlap only as scattered scraps, of under eight words on average.
    """
    is_held, least = np.zeros(2**_TABLE_BITS, np.bool_), min(least_overlap, NEAR) / 2

    def slots(text: int) -> Dense:
        return (run_hashes(texts[text], _RUN) >> np.uint64(64 - _TABLE_BITS)).view(np.int64)

    for later, pairs in groupby(candidates, itemgetter(1)):
        is_held[ours := slots(later)] = True
        for earlier, _ in pairs:
            theirs = slots(earlier)
            if np.count_nonzero(is_held[theirs]) >= least * min(len(ours), len(theirs)):
                yield earlier, later
        is_held[ours] = False


def _holders(texts: list[Dense]) -> Sparse:
    """For each sampled run that several texts have, those texts in their order."""
    runs = Ragged.of([_sample(text) for text in texts], np.uint64)
    order = np.argsort(runs.values, kind="stable")
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(runs.ends))[order]
    starts = np.flatnonzero(np.diff(runs.values[order])) + 1
    ends = np.r_[0, starts, len(owners)]
    matrix = sparse.csr_array(
        (np.ones(len(owners), np.float32), owners, ends), (len(ends) - 1, len(texts))
    )
    return matrix[np.flatnonzero(np.diff(ends) > 1)]


def _sample(text: Dense) -> Dense:
    runs = run_hashes(text, _RUN)
    return np.unique(runs if len(text) < _SHORT else runs[runs < 2**64 // _ONE_IN])
