"""Near duplicates: texts with nearly the same wording. MinHash finds candidates in linear time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.text.matrices import Dense
from lexigraph.services.text.runs import run_hashes
from lexigraph.services.text.spelling import unaccented
from lexigraph.words import WORD

LEAST_OVERLAP = 0.65  # of the runs of four characters that either text has
_BANDS, _BAND = 30, 4  # a pair at the least overlap shares a band 997 times in 1,000
_LEAST_ESTIMATE = LEAST_OVERLAP - 0.2
_FACTORS = np.random.default_rng(0).integers(2**32, size=(_BANDS * _BAND, 1), dtype=np.uint32) | 1
_NEGATION = regex.compile(r"\b(?:not?|never|cannot|dont|\w+n t|pas|non|jamais|aucune?)\b|[不没]")
_NUMBER = regex.compile(r"\d+")


@dataclass(frozen=True)
class Duplicates:
    members: tuple[str, ...]  # in the debate's order; each is near the first


def find_duplicates(contributions: Iterable[Contribution]) -> list[Duplicates]:
    """Largest group first. Texts that differ by a negation or a number are never grouped."""
    copies: dict[str, list[tuple[int, str]]] = {}
    for place, contribution in enumerate(contributions):
        copies.setdefault(_wording(contribution.text), []).append((place, contribution.id))
    groups: dict[int, list[tuple[int, str]]] = {}
    for leader, members in zip(_leaders(list(copies)), copies.values(), strict=True):
        groups.setdefault(leader, []).extend(members)
    found = [tuple(id for _, id in sorted(group)) for group in groups.values() if len(group) > 1]
    return [Duplicates(members) for members in sorted(found, key=len, reverse=True)]


def are_duplicates(a: str, b: str) -> bool:
    return _are_near(_wording(a), _wording(b))


def _wording(text: str) -> str:
    return " ".join(WORD.findall(unaccented(text))) or text.strip()


def _leaders(wordings: Sequence[str]) -> list[int]:
    """For each text, the earlier one that leads its group, or itself. No chain can form."""
    signatures = np.empty((len(wordings), len(_FACTORS)), np.uint32)
    for row, wording in zip(signatures, wordings, strict=True):
        row[:] = (_FACTORS * _runs(wording)).min(axis=1)
    leaders = list(range(len(wordings)))
    for text, earlier in _candidates(signatures).items():
        tried = sorted({leaders[other] for other in earlier})
        leaders[text] = next((k for k in tried if _are_near(wordings[k], wordings[text])), text)
    return leaders


def _candidates(signatures: Dense) -> dict[int, set[int]]:
    """In each band, a text meets only the first and the previous text of its bucket."""
    found: dict[int, set[int]] = {}
    for band in np.hsplit(signatures, _BANDS) if len(signatures) else ():
        order = np.lexsort(band.T)
        opens = np.r_[True, (band[order[1:]] != band[order[:-1]]).any(axis=1)]
        later = np.flatnonzero(~opens)
        for earlier in (np.flatnonzero(opens)[opens.cumsum() - 1][later], later - 1):
            pairs = np.column_stack([order[later], order[earlier]])
            estimates = (signatures[pairs[:, 0]] == signatures[pairs[:, 1]]).mean(axis=1)
            for text, other in pairs[estimates >= _LEAST_ESTIMATE].tolist():
                found.setdefault(text, set()).add(other)
    return dict(sorted(found.items()))


def _are_near(a: str, b: str) -> bool:
    if _claims(a) != _claims(b):
        return False
    ours, theirs = np.unique(_runs(a)), np.unique(_runs(b))
    shared = len(np.intersect1d(ours, theirs, assume_unique=True))
    return shared >= LEAST_OVERLAP * (len(ours) + len(theirs) - shared)


@lru_cache(maxsize=256)
def _claims(wording: str) -> tuple[int, frozenset[str]]:
    """The few characters that can make two texts say different things."""
    return len(_NEGATION.findall(wording)), frozenset(_NUMBER.findall(wording))


def _runs(wording: str) -> Dense:
    """A 32-bit hash of each run of four characters."""
    codes = np.frombuffer(f" {wording} ".ljust(4).encode("utf-32-le"), np.uint32)
    return (run_hashes(codes, 4) >> np.uint64(32)).astype(np.uint32)
