"""What authors have offered together before: an index of some banks' options and stems."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import NamedTuple

from lexigraph.services.quizzes.linking.choice import stems
from lexigraph.services.quizzes.questions import Question
from lexigraph.words import lookup_key

_MOST_QUESTIONS = 200  # that are read for one option, or for one word of a stem
_SIMILAR_STEMS, _SECOND_HAND = 6, 6
_ARTICLES = ("the ", "a ", "an ")


class Recalled(NamedTuple):
    """The weight of each option, by its `family_key`, from each kind of precedent."""

    beside: Counter[str]  # questions that have the answer among their options
    against: Counter[str]  # those of which it is the answer
    alike: Counter[str]  # the same, weighted by how alike their stems are
    second_hand: Counter[str]  # beside the options that are beside the answer
    neighbours: Counter[str]  # beside words near the answer
    subject: Counter[str]  # in questions with a similar stem

    @classmethod
    def empty(cls) -> "Recalled":
        return cls(*(Counter() for _ in cls._fields))


def family_key(option: str) -> str:
    """The same for `The cells.` and `cell`."""
    key = lookup_key(option)
    if key.startswith(_ARTICLES):
        key = key.partition(" ")[2]
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s").removesuffix("e")


class Precedents:
    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = [Question(q.stem, q.answer, q.distractors) for q in questions]
        self.spellings: dict[str, str] = {}
        self._keys: list[list[str]] = []
        self._stems = [stems(question.stem) for question in self.questions]
        self._with_option: dict[str, list[int]] = defaultdict(list)
        self._with_word: dict[str, list[int]] = defaultdict(list)
        self._places: dict[tuple[str, frozenset[str]], set[int]] = defaultdict(set)
        for place, question in enumerate(self.questions):
            self._places[_identity(question)].add(place)
            keys = {family_key(text): text for text in question.options}
            self._keys.append(list(keys))
            for key, text in keys.items():
                self._with_option[key].append(place)
                self.spellings[key] = min(self.spellings.get(key, text), text, key=_plainest)
            for word in self._stems[place]:
                self._with_word[word].append(place)

    def has(self, question: Question) -> bool:
        return bool(self._own(question))

    def options_near(self, question: Question, most: int) -> list[str]:
        """The options of the other questions, those with a similar stem first."""
        own = self._own(question)
        places = chain(self._similar(stems(question.stem), own, most), range(len(self.questions)))
        others = (self.questions[place] for place in islice(places, most) if place not in own)
        return list(dict.fromkeys(text for each in others for text in each.options))[:most]

    def count(self, key: str, question: Question) -> int:
        """How many other questions have the option."""
        own = sum(key in self._keys[place] for place in self._own(question))
        return len(self._with_option.get(key, ())) - own

    def recall(self, question: Question, near: Mapping[str, float], into: Recalled) -> None:
        """`near` weighs words close to the answer. A question is no precedent for itself."""
        answer, words = family_key(question.answer), stems(question.stem)
        own = self._own(question)
        for place in self._having(answer, own):
            likeness = self._likeness(words, place)
            for key in self._keys[place]:
                into.beside[key] += 1
                into.against[key] += self._keys[place][0] == answer
                _add(into.alike, key, likeness**2)
        closest = [(key, n) for key, n in into.beside.most_common(_SECOND_HAND) if key != answer]
        total = max(1, sum(n for _, n in closest))
        self._spread({key: n / total for key, n in closest}, own, into.second_hand)
        self._spread({family_key(w): x for w, x in near.items()}, own, into.neighbours)
        for place in self._similar(words, own, _SIMILAR_STEMS):
            for key in self._keys[place]:
                _add(into.subject, key, self._likeness(words, place) ** 2)

    def _own(self, question: Question) -> set[int]:
        return self._places.get(_identity(question), set())

    def _having(self, key: str, own: set[int]) -> list[int]:
        return [n for n in self._with_option.get(key, [])[:_MOST_QUESTIONS] if n not in own]

    def _spread(self, weights: Mapping[str, float], own: set[int], into: Counter[str]) -> None:
        for start, weight in weights.items():
            places = self._having(start, own)[: _MOST_QUESTIONS // 4]
            for place in places:
                for key in self._keys[place]:
                    _add(into, key, weight * (key != start) / (len(places) + 1))

    def _similar(self, words: set[str], own: set[int], most: int) -> list[int]:
        votes: dict[int, float] = defaultdict(float)
        for word in sorted(words):
            if len(places := self._with_word.get(word, [])) <= 2 * _MOST_QUESTIONS:
                weight = self._weight(word)
                for place in places:
                    votes[place] += weight
        return heapq.nlargest(most, votes.keys() - own, key=lambda n: (votes[n], -n))

    def _likeness(self, words: set[str], place: int) -> float:
        others = self._stems[place]
        shared = math.fsum(map(self._weight, words & others))
        return shared and shared / math.fsum(map(self._weight, words | others))

    def _weight(self, word: str) -> float:
        return math.log(1 + len(self.questions) / (1 + len(self._with_word.get(word, ()))))


def _identity(question: Question) -> tuple[str, frozenset[str]]:
    return question.stem, frozenset(map(str.lower, (question.answer, *question.distractors)))


def _add(weights: Counter[str], key: str, weight: float) -> None:
    weights[key] += weight  # type: ignore[assignment]  # a Counter can hold any number


def _plainest(text: str) -> tuple[int, bool, str]:
    return len(text.split()), not text.islower(), text
