"""Examples whose anchors are known, and the cutting and pasting of their phrases."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexigraph.services.parsing.decoding.graph import POSSIBLE
from lexigraph.services.parsing.model.labels import Labels
from lexigraph.services.parsing.model.reading import Word
from lexigraph.services.parsing.training.lessons import Lesson, Node


class Aligned(NamedTuple):
    words: Sequence[Word]
    labels: Sequence[int]  # parents first
    anchors: Sequence[int]

    def lesson(self, labels: Labels) -> Lesson:
        """Only its names stay anchored."""
        nodes, waiting = [], [(-1, 0)]
        for place, (number, anchor) in enumerate(zip(self.labels, self.anchors, strict=True)):
            label = labels.labels[number]
            nodes.append(Node(number, *waiting.pop(), (anchor,) if label.is_name else None))
            waiting += [(place, slot) for slot in reversed(range(label.valency))]
        return Lesson(list(self.words), nodes)


class Phrase(NamedTuple):
    """A subtree whose words stand together, with none of another node among them."""

    within: Aligned
    nodes: range
    words: range
    parent: int  # among the nodes; -1 for the top
    slot: int

    @property
    def label(self) -> int:
        return self.within.labels[self.nodes.start]

    @property
    def has_lead(self) -> bool:
        """Whether the word before it is empty, as an article is."""
        return self.words.start > 1 and self.words.start - 1 not in self.within.anchors

    def alone(self, with_lead: bool = False) -> Aligned:
        words, labels, anchors = self.within
        first = self.words.start - (with_lead and self.has_lead)
        return Aligned(
            words[first : self.words.stop],
            [labels[node] for node in self.nodes],
            [anchors[node] - first for node in self.nodes],
        )

    def replaced(self, by: Aligned) -> Aligned:
        words, labels, anchors = self.within
        start, stop = self.nodes.start, self.nodes.stop
        shift = len(by.words) - len(self.words)
        moved = [anchor + shift * (anchor >= self.words.stop) for anchor in anchors]
        return Aligned(
            [*words[: self.words.start], *by.words, *words[self.words.stop :]],
            [*labels[:start], *by.labels, *labels[stop:]],
            [*moved[:start], *(self.words.start + anchor for anchor in by.anchors), *moved[stop:]],
        )


def phrases(lesson: Lesson, anchors: Sequence[int]) -> Iterator[Phrase]:
    aligned = Aligned(lesson.words, [node.label for node in lesson.nodes], anchors)
    ends = list(range(1, len(anchors) + 1))
    for place in range(len(anchors) - 1, 0, -1):
        parent = lesson.nodes[place].parent
        ends[parent] = max(ends[parent], ends[place])
    for start, (node, end) in enumerate(zip(lesson.nodes, ends, strict=True)):
        words = range(min(anchors[start:end]), max(anchors[start:end]) + 1)
        if not any(anchor in words for anchor in (*anchors[:start], *anchors[end:])):
            yield Phrase(aligned, range(start, end), words, node.parent, node.slot)


def is_well_typed(lesson: Lesson, labels: Labels) -> bool:
    typing = labels.typing
    fitting = [typing.labels == node.label for node in lesson.nodes]
    for place, node in reversed(list(enumerate(lesson.nodes))[1:]):
        fitting[node.parent] &= (typing.pairs[node.slot][:, fitting[place]] > POSSIBLE).any(axis=1)
    return bool((typing.tops[fitting[0]] > POSSIBLE).any())
