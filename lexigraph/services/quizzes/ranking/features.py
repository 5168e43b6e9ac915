"""The features of the shortlisted candidates. A measure that may be missing comes with a flag."""

import math
from collections.abc import Sequence

import numpy as np

from lexigraph.services.quizzes.ranking.pool import PAIRWISE, SOURCES, VIEWS, Asked, Means
from lexigraph.services.quizzes.ranking.profiles import Lineage, Profile, Shares
from lexigraph.services.quizzes.ranking.views import Floats
from lexigraph.services.relatedness.results import LinkAttributes
from lexigraph.words import lookup_key

_FRIENDS = 5
_NOBODY = -1.0  # the similarity to a rival that a small pool lacks
_KINSHIP = 9


def pair_features(asked: Asked, shortlist: Sequence[int]) -> Floats:
    """What each candidate has to do with the answer, the stem and the document."""
    pool = asked.pool
    answer, candidates = pool.profiles[asked.answer], [pool.profiles[n] for n in shortlist]
    first = asked.first_features
    traits = np.array([each.traits for each in candidates])
    question = [
        *answer.traits,
        *first[asked.answer, PAIRWISE:],
        math.log1p(asked.in_document.size),
        math.log1p(asked.in_stem.size),
        *(bool(view.size) for view in pool.views[-2:]),
        *(name in pool.means.sources for name in sorted(SOURCES)),
    ]
    return np.hstack(
        [
            first[shortlist],
            np.tile(question, (len(candidates), 1)),
            traits[:, :4],
            np.abs(traits - answer.traits),
            [_wording(asked, answer, each) for each in candidates],
            _graph(answer, candidates, pool.means),
            listed(answer.words, [each.words for each in candidates], pool.means),
            _wikipedia(answer, candidates, pool.means),
        ],
        dtype=np.float32,
    )


def company_features(
    asked: Asked, shortlist: Sequence[int], weights: Floats, scores: Floats
) -> Floats:
    """How each candidate stands among the others, given the first stage's weights and scores.

    One that is closer to other options than to the answer belongs with those; one that is close
    to the answer's best candidates belongs here.
    """
    pairs = asked.pool.compare(shortlist)
    joint = np.tensordot(weights[:PAIRWISE], pairs, 1) / np.abs(weights[:PAIRWISE]).sum()
    pairs = np.concatenate([pairs[: len(VIEWS)], joint[None]])
    own = pairs[:, :, asked.answer].copy()
    belief = np.exp(scores[shortlist] - scores[shortlist].max()) + 1e-6
    others = belief * (1 - np.eye(len(shortlist), dtype=np.float32))
    others /= np.maximum(others.sum(axis=1, keepdims=True), 1e-9)
    support = (pairs[:, :, shortlist] * others).sum(axis=2)
    pairs[:, np.arange(len(shortlist)), shortlist] = pairs[:, :, asked.answer] = _NOBODY
    pairs = np.pad(pairs, ((0, 0), (0, 0), (0, _FRIENDS)), constant_values=_NOBODY)
    rivals = np.sort(pairs, axis=2)[:, :, -3:].clip(0)
    by_view = [
        rivals[:, :, -1] - own,
        rivals.mean(axis=2) - own,
        np.log1p((pairs > own[:, :, None] + 1e-4).sum(axis=2)),
        own - own.max(axis=1, keepdims=True),
        support,
    ]
    friends = np.argpartition(-pairs[-1], _FRIENDS, axis=1)[:, :_FRIENDS]
    nearest_first = np.argsort(-np.take_along_axis(pairs[-1], friends, axis=1), axis=1)
    friends = np.take_along_axis(friends, nearest_first, axis=1)
    best = scores[shortlist]
    standing = [
        best,
        best - best[0],
        best - best[: 2 * _FRIENDS][-1],
        np.log1p(np.arange(len(best))),
        np.full(len(best), math.log(len(scores))),
    ]
    return np.hstack(
        [
            np.concatenate(by_view).T,
            np.transpose(standing),
            np.take_along_axis(pairs[-1], friends, axis=1).clip(0),
            np.pad(scores, (0, _FRIENDS))[friends],
            np.pad(asked.near_stem, (0, _FRIENDS))[friends],
        ],
        dtype=np.float32,
    )


def listed(answer: Sequence[str], candidates: Sequence[Sequence[str]], means: Means) -> Floats:
    """How much each is listed with the answer, on the last word in which the two differ."""
    strength, rows = means.listings.strength, []
    for words in candidates:
        ours = next((word for word in reversed(words) if word not in answer), "")
        theirs = next((word for word in reversed(answer) if word not in words), "")
        rows.append(strength(theirs, ours))
    return np.array(rows, np.float32)


def _wording(asked: Asked, answer: Profile, candidate: Profile) -> list[float]:
    ours, theirs = candidate.words, answer.words
    shared = sum(weight for word, weight in candidate.stems.items() if word in answer.stems)
    here, there = asked.in_document.place(candidate), asked.in_document.place(answer)
    new = [word for word in candidate.stems if word not in answer.stems]
    return [
        candidate.key == answer.key,
        shared / candidate.weight,
        shared / answer.weight,
        ours[:1] == theirs[:1],
        ours[-1:] == theirs[-1:],
        len(ours) == len(theirs),
        sum(a == b for a, b in zip(ours, theirs, strict=False)) / max(len(ours), len(theirs), 1),
        not new,
        _shared_start(candidate.key, answer.key),
        _shared_start(candidate.key[::-1], answer.key[::-1]),
        asked.in_stem.place(candidate) >= 0,
        here >= 0,
        there >= 0,
        1 / math.log(3 + abs(here - there) / 6) if min(here, there) >= 0 else 0,
    ]


def _shared_start(a: str, b: str) -> float:
    differing = (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return math.log1p(next(differing, min(len(a), len(b))))


def _graph(answer: Profile, candidates: Sequence[Profile], means: Means) -> Floats:
    blank = [0.0] * _KINSHIP
    has_senses, has_types = "taxonomy" in means.sources, "types" in means.sources
    term = answer.found.term
    opposites = means.profiles.antonyms([term]).get(term, set()) if has_senses else set()
    usage = np.array([each.usage for each in candidates])
    kinship = [
        [
            bool(opposites) and lookup_key(each.found.term) in opposites,
            *(_kinship(answer.senses, each.senses) if has_senses else blank),
            *(_kinship(answer.types, each.types) if has_types else blank),
        ]
        for each in candidates
    ]
    both = np.hstack([usage[:, :3], usage * answer.usage, np.abs(usage - answer.usage)])
    return np.hstack([kinship, both * has_senses], dtype=np.float32)


def _kinship(a: Lineage, b: Lineage) -> list[float]:
    """Synonyms, siblings, cousins, one above the other, and their deepest common ancestor."""
    if not (a.own and b.own):
        return [bool(a.own), bool(b.own)] + [0.0] * (_KINSHIP - 2)
    common = a.ancestors.keys() & b.ancestors.keys()
    depths = [(top.min_depth, a.ancestors[top] * b.ancestors[top]) for top in common]
    return [
        1,
        1,
        _meeting(a.own, b.own),
        _meeting(a.parents, b.parents),
        _meeting(a.grandparents, b.grandparents),
        _meeting(a.own, b.ancestors),
        _meeting(a.ancestors, b.own),
        max((depth for depth, _ in depths), default=0),
        max((depth * math.sqrt(share) for depth, share in depths), default=0),
    ]


def _meeting(a: Shares, b: Shares) -> float:
    common = a.keys() & b.keys()
    return float(max(a[each] * b[each] for each in common) ** 0.25) if common else 0.0


def _wikipedia(answer: Profile, candidates: Sequence[Profile], means: Means) -> Floats:
    """ESA and the link attributes, each after its flags."""
    rows = np.zeros((len(candidates), 7 + len(LinkAttributes._fields)), np.float32)
    if "wikipedia" not in means.sources:
        return rows
    profiles = means.profiles
    articles = profiles.articles(each.text for each in (answer, *candidates))
    pages = profiles.pages([answer, *candidates])
    for row, each in zip(rows, candidates, strict=True):
        row[:4] = answer.text in articles, each.text in articles, answer in pages, each in pages
        if row[0] and row[1]:
            row[4] = math.sqrt(
                profiles.esa.compare(articles[answer.text], articles[each.text]) or 0
            )
        if row[2] and row[3]:
            row[5:7] = 1, pages[answer].number == pages[each].number
            row[7:] = np.sqrt(
                profiles.linking.knowledge.pages.attributes(pages[answer], pages[each])
            )
    return rows
