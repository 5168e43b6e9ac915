"""Scores the methods on a labelled debate, in memory: nothing is stored."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from lexigraph import progress
from lexigraph.errors import InputError
from lexigraph.services.debates.columns import column_named, find_column
from lexigraph.services.debates.insights.measures import adjusted_rand_index, ranking_quality
from lexigraph.services.debates.insights.overview import value_key, value_name
from lexigraph.services.debates.model.index import DebateIndex
from lexigraph.services.debates.reader import DebateFile, read_debate
from lexigraph.services.text.results import METHODS, Method, method_named
from lexigraph.services.text.service import Texts
from lexigraph.words import language_code

_LABELS = ("theme", "themes", "label", "labels", "topic", "topics", "category", "catégorie", "主题")
_DEBATES = ("debate", "débat")
_MOST_RANKED = 1000  # texts of a debate that are each ranked against all the others
_LANGUAGE_SAMPLE = 500

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scores:
    p5: float
    map: float
    ari: float  # given the number of main themes
    ari_auto: float  # with the number that the method finds


@dataclass(frozen=True)
class DebateScores:
    debate: str
    lang: str
    texts: int
    themes: int
    methods: dict[Method, Scores]


@dataclass(frozen=True)
class Evaluation:
    methods: dict[Method, Scores]  # the mean of the debates
    debates: tuple[DebateScores, ...]


class Labelled(NamedTuple):
    name: str
    texts: list[str]
    labels: list[list[str]]  # each text's main theme first


def evaluate(
    texts: Texts, debates: Sequence[Labelled], lang: str | None, methods: Sequence[str]
) -> Evaluation:
    chosen = list(dict.fromkeys(map(method_named, methods))) or METHODS
    lang = language_code(lang) if lang else None
    found = []
    with progress.step("Scoring", len(chosen) * sum(len(d.texts) for d in debates)) as advance:
        for debate in debates:
            sample = debate.texts[:: len(debate.texts) // _LANGUAGE_SAMPLE + 1]
            code, scores = lang or texts.detect_language(sample), {}
            for method in chosen:
                scores[method] = _score(texts, debate, code, method)
                advance(len(debate.texts))
            themes = len({label for own in debate.labels for label in own})
            found.append(DebateScores(debate.name, code, len(debate.texts), themes, scores))
    means = {method: _mean([debate.methods[method] for debate in found]) for method in chosen}
    return Evaluation(means, tuple(found))


def read_labelled(
    path: Path | str,
    columns: Sequence[str] = (),
    labels: str | None = None,
    group_by: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Labelled]:
    """The debates of a file that have two texts on one theme, without their unlabelled texts."""
    label_names, group_names = [labels] if labels else _LABELS, [group_by] if group_by else _DEBATES
    file = read_debate(path, columns, encoding, sheet, group_by=group_names, besides=label_names)
    names = file.layout.columns
    column = column_named(names, labels, file.path) if labels else find_column(names, *_LABELS)
    if column is None:
        raise InputError(f"{file.path}: no column `theme`; name that of the labels with --labels")
    group = column_named(names, group_by, file.path) if group_by else find_column(names, *_DEBATES)
    debates = _by_debate(file, column, group)
    usable = [debate for debate in debates if _has_related_texts(debate)]
    if not usable:
        raise InputError(f"{file.path}: no two texts of a debate share a theme in {column!r}")
    if len(usable) < len(debates):
        log.warning(
            "debates left out, as no two texts share a theme: %d", len(debates) - len(usable)
        )
    return usable


def _by_debate(file: DebateFile, column: str, group: str | None) -> list[Labelled]:
    debates: dict[str, Labelled] = {}
    unlabelled = 0
    for _, contribution in file.rows:
        cells = file.layout.cells(contribution)
        own, name = _labels(cells.get(column)), value_name(cells.get(group) if group else None)
        unlabelled += not own
        if own and not contribution.hidden:
            debate = debates.setdefault(value_key(name), Labelled(name, [], []))
            debate.texts.append(contribution.text)
            debate.labels.append(own)
    if unlabelled and debates:
        log.warning("%s: texts with no theme, and so left out: %d", file.path, unlabelled)
    return list(debates.values())


def _labels(cell: Any) -> list[str]:
    written = cell if isinstance(cell, list) else value_name(cell).split("|")
    return list(dict.fromkeys(filter(None, map(value_key, written))))


def _has_related_texts(debate: Labelled) -> bool:
    return max(Counter(label for own in debate.labels for label in own).values()) > 1


def _score(texts: Texts, debate: Labelled, lang: str, method: Method) -> Scores:
    size = len(debate.texts)
    index = DebateIndex(texts, lang, method)
    index.put([str(place) for place in range(size)], texts.features(debate.texts, lang, method))
    counts = Counter(label for own in debate.labels for label in own)
    asked = [n for n, own in enumerate(debate.labels) if any(counts[k] > 1 for k in own)]
    rankings = (
        (place, [int(near.id) for near in index.similar(str(place), size)])
        for place in asked[:: -(-len(asked) // _MOST_RANKED)]
    )
    quality = ranking_quality([set(own) for own in debate.labels], rankings)
    main = [own[0] for own in debate.labels]

    def agreement(count: int | None) -> float:
        groups = {id: n for n, members in enumerate(index.groups(count)) for id in members}
        return adjusted_rand_index(main, [groups[str(place)] for place in range(size)])

    return Scores(*quality, agreement(len(set(main))), agreement(None))


def _mean(scores: Sequence[Scores]) -> Scores:
    return Scores(*map(fmean, zip(*map(astuple, scores), strict=True)))
