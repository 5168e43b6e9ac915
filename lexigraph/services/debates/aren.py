"""The three services that an AREN server calls: reformulations, themes and tags."""

import logging
import re

import numpy as np

from lexigraph.errors import NotFoundError
from lexigraph.services.debates.insights.drift import DRIFTS_BELOW, OFF_TOPIC_BELOW
from lexigraph.services.debates.insights.parts import name_safe, part_name
from lexigraph.services.debates.insights.service import Insights
from lexigraph.services.text.service import Texts
from lexigraph.words import lookup_key

_AREN_OFF_TOPIC, _AREN_FAITHFUL, _AREN_IDENTICAL = 0.05, 0.25, 0.99  # where its verdict changes
_COMMENT_ID = re.compile(r"[0-9]{1,18}")  # AREN reads each as a Long, and fails on any other
_TAGS_LENGTH = 1023  # AREN's column for a comment's tags
_TAG_SYNTAX = re.compile(r"[*|\s]+")

log = logging.getLogger(__name__)


class Aren:
    def __init__(self, texts: Texts, insights: Insights) -> None:
        self._texts, self._insights = texts, insights

    def scalar(self, selection: str, reformulation: str) -> float:
        """Their similarity, on a scale that puts our thresholds where AREN has its own."""
        [score] = self._texts.similarity([(selection, reformulation)])
        if lookup_key(selection) == lookup_key(reformulation):
            return 1.0
        ours = 0, OFF_TOPIC_BELOW["best"], DRIFTS_BELOW["best"], 1
        theirs = 0, _AREN_OFF_TOPIC, _AREN_FAITHFUL, _AREN_IDENTICAL
        return round(float(np.interp(score, ours, theirs)), 6)

    def theme(self, platform: str, debate: str, text: str) -> dict[str, float]:
        """The scores of the comments that speak of a theme, by id."""
        name = debate_name(platform, debate)
        try:
            found = self._insights.covering(name, [text])[0] if text.strip() else ()
        except NotFoundError:  # AREN cannot show an error, but can show that nothing was found
            log.warning("AREN searched the debate %r, which is not stored", name)
            return {}
        return {near.id: near.score for near in found if _COMMENT_ID.fullmatch(near.id)}

    def tags(self, text: str, number: int, proposed: str = "") -> str:
        """`term|weight*term|weight`, heaviest first. A `proposed` tag is added, or `-` removed."""
        terms = self._texts.vector(text).terms
        weights = {_tag(term.term): term.weight for term in terms}
        added = {}
        for written in proposed.split("*"):
            name = written.partition("|")[0].strip()
            weights.pop(_tag(name), None)
            if not name.startswith("-"):
                added[_tag(name)] = 1.0
        chosen = [*added.items(), *list(weights.items())[:number]]
        tags: list[str] = []
        room = _TAGS_LENGTH
        for tag in (f"{name}|{max(weight, 0.01):.2f}" for name, weight in chosen if name):
            if (room := room - len(tag) - 1) < 0:
                break
            tags.append(tag)
        return "*".join(tags)


def debate_name(platform: str, debate: str) -> str:
    """`aren:12`, or `aren-lycee:12` for a server whose `platform` is set."""
    return part_name("-".join(filter(None, ["aren", name_safe(platform)])), debate)


def _tag(name: str) -> str:
    return _TAG_SYNTAX.sub(" ", name).strip(" -")
