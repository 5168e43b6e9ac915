"""Draws training examples from a language's phrasings, and from the relation table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from lexigraph.services.parsing.domains.lexicon.predicates import other_relations, read_file
from lexigraph.services.parsing.examples import Example
from lexigraph.services.parsing.programs import Tree, read_program
from lexigraph.services.text.languages import dictionary_lemma, frequencies, grammar
from lexigraph.words import WORD, fold

LANGUAGES = ("en", "fr")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"(?:\b(un|le) +)?\{(\w+)(?:\.(\d))?\}")
_FEMININE = {"un": "une", "le": "la"}
_SPELLING = {
    "en": [(r"\ba (?=[aeiou])", "an ")],
    "fr": [
        (r"\b(d|l|qu|n)[ea] (?=[aeiouyéèêœ]|h[eiô])", r"\1'"),
        (r"\bde le ", "du "),
        (r"\bà le ", "au "),
        (r"\bde les ", "des "),
        (r"\bà les ", "aux "),
        (r"\bde des ", "de "),
    ],
}
_SHAPES = {"quality": "adjective", "action": "verb", "task": "verb"}
_COUNTABLE = ("class", "thing", "part", "place", "food", "aside")
_TIMES_A_RELATION = 7
_CONTRACTED, _INTERRUPTED, _REWORDED = 0.25, 0.12, 0.2
_ANY_WORD, _RAREST = 0.35, 2e-6  # the share of terms drawn from the whole language, down to there
_ADORNED = 0.1  # the share of questions with an opener, and with a closer


class Term(NamedTuple):
    forms: tuple[str, ...]  # the first is its name
    is_feminine: bool


class Phrasebook:
    def __init__(self, lang: str) -> None:
        self.lang, self._book = lang, read_file(lang)
        self.adverbs = frozenset(self._book["adverbs"].split())
        self.properties = frozenset(meaning.partition("(")[0] for meaning in self._book["clauses"])
        self.samples: list[str] = self._book["samples"]
        self.negations = frozenset(self._book["negations"].split())
        self.hedges = frozenset(self._book["hedges"].split())
        self.possessives = frozenset(self._book["possessives"].split())
        self.demands = {
            word: frozenset(predicates)
            for words, predicates in self._book["demands"].items()
            for word in words.split()
        }

    def examples(self, seed: int, share: float = 1) -> list[Example]:
        random = Random(f"{self.lang} {seed}")
        drawn = [
            self._example(program, phrasings[turn % len(phrasings)], random)
            for program, phrasings, times in self._patterns()
            for turn in range(times)
            if random.random() < share
        ]
        return list(dict.fromkeys(drawn))

    @cached_property
    def terms(self) -> Mapping[str, Sequence[Term]]:
        lists = self._book["terms"]
        return {
            kind: [term for part in listed for term in _terms(lists[part])]
            if isinstance(listed, list)
            else _terms(listed)
            for kind, listed in lists.items()
        }

    @cached_property
    def frame_words(self) -> frozenset[str]:
        """The words that questions are made of, terms apart."""
        book = self._book
        parts = [*book["clauses"].values(), *book["modifiers"].values()]
        parts += [book["phrases"].values(), [book["asides"]], book["openers"], book["closers"]]
        parts += [[reworded for _, reworded in book["rewordings"]]]
        parts += [phrasings for _, phrasings, _ in self._patterns()]
        text = re.sub(
            r"\{.*?\}|<\w+>|\\\d\w?", " ", " ".join(phrasing for part in parts for phrasing in part)
        )
        return frozenset(WORD.findall(fold(text)))

    @cached_property
    def fillers(self) -> frozenset[str]:
        return frozenset(self._book["fillers"].split())

    @cached_property
    def _any_words(self) -> list[Term]:
        """So that a term is known by its place in the question, and not by what it means."""
        others = [phrasebook(lang) for lang in LANGUAGES]
        taken = {
            form
            for book in others
            for kind in book.terms.values()
            for t in kind
            for form in t.forms
        }
        taken.update(*(grammar(lang).stop_words for lang in LANGUAGES))
        foreign = [frequencies(lang) for lang in LANGUAGES if lang != self.lang]
        words = [
            word
            for word, share in frequencies(self.lang).items()
            if word.isalpha() and len(word) > 3 and word not in taken and share > _RAREST
            if all(share > 10 * other.get(word, 0) for other in foreign)
        ]
        lemmas = (word for word in sorted(words) if dictionary_lemma(word, self.lang) == word)
        return [Term((word,), False) for word in lemmas if word not in self.frame_words]

    @cached_property
    def shaped_words(self) -> Mapping[str, Sequence[Term]]:
        """By part of speech, which alone tells "are bats blind?" from "are bats birds?"."""
        in_use = frequencies(self.lang)
        shaped: dict[str, list[Term]] = {shape: [] for shape in self._book["shapes"]}
        for (word,), _ in self._any_words:
            for shape, (pattern, *templates) in self._book["shapes"].items():
                if match := re.fullmatch(pattern, word):
                    forms = (word, *map(match.expand, templates))
                    # Most English nouns are rare verbs too.
                    if all(in_use.get(form, 0) > in_use[word] / 30 for form in forms):
                        shaped[shape].append(Term(forms, False))
                        break
        return shaped

    def _term(self, kind: str, random: Random) -> Term:
        if kind != "aside" and random.random() >= _ANY_WORD:
            return random.choice(self.terms[kind])
        shape = "noun" if kind in _COUNTABLE else _SHAPES.get(kind)
        return random.choice(self.shaped_words[shape] if shape else self._any_words)

    def _patterns(self) -> Iterator[tuple[str, Sequence[str], int]]:
        for program, entry in self._book["questions"].items():
            yield program, entry["phrasings"], entry["times"]
        for predicate, (kind, is_forward) in other_relations().items():
            sides = ["forward"] if is_forward else ["backward"]
            sides += ["backward"] * (kind.inverse == kind.name)
            for rule in self._book["relations"]:
                if match := re.fullmatch(rule["phrase"], kind.phrases[self.lang]):
                    phrasings = [match.expand(each) for side in sides for each in rule[side]]
                    yield f"{predicate}($1)", phrasings, _TIMES_A_RELATION
                    break

    def _example(self, program: str, phrasing: str, random: Random) -> Example:
        phrasing = self._chosen(phrasing, random)
        for pattern, reworded in self._book["rewordings"]:
            if random.random() < _REWORDED:
                phrasing = self._chosen(re.sub(pattern, reworded, phrasing, count=1), random)
        question, program = self._filled(phrasing, program, random, random.random() < _INTERRUPTED)
        if random.random() < _ADORNED:
            opener, _ = self._filled(random.choice(self._book["openers"]), "", random)
            question = f"{opener} {question}"
        if random.random() < _ADORNED:
            question = f"{question} {self._chosen(random.choice(self._book['closers']), random)}"
        question = " ".join(question.split())
        if random.random() < _CONTRACTED:
            question = question.replace("what is ", "what's ")
        for pattern, spelled in _SPELLING[self.lang]:
            question = re.sub(pattern, spelled, question)
        return Example(question, read_program(program))

    def _chosen(self, phrasing: str, random: Random) -> str:
        """One of its wordings, with the slots still empty."""
        phrasing = re.sub(r"<(\w+)>", lambda name: self._book["phrases"][name[1]], phrasing)
        while _CHOICE.search(phrasing):
            phrasing = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), phrasing)
        return " ".join(phrasing.split())

    def _filled(
        self, phrasing: str, program: str, random: Random, has_aside: bool = False
    ) -> tuple[str, str]:
        """A question and its program, with a term or a clause in each slot."""
        phrasing = self._chosen(phrasing, random)
        if has_aside and (gaps := [gap.start() for gap in re.finditer(r" (?!\{)", phrasing)]):
            gap, aside = random.choice(gaps), random.choice(self._book["asides"].split())
            phrasing = f"{phrasing[:gap]} {aside}{phrasing[gap:]}"
        arguments: list[str] = []

        def fill(slot: re.Match[str]) -> str:
            article, kind, form = slot[1], slot[2], int(slot[3] or 1) - 1
            if kind in ("clause", "modifier"):
                meaning, wordings = random.choice(list(self._book[f"{kind}s"].items()))
                text, meaning = self._filled(
                    random.choice(wordings).split("/")[form], meaning, random
                )
                arguments.append(meaning)
                return text
            term = self._term(kind, random)
            if kind != "aside":
                arguments.append(str(Tree("term", values=(term.forms[0], self.lang))))
            article = _FEMININE[article] if article and term.is_feminine else article
            return f"{article or ''} {term.forms[min(form, len(term.forms) - 1)]}".lstrip()

        question = _SLOT.sub(fill, phrasing)
        return question, re.sub(r"\$(\d)", lambda place: arguments[int(place[1]) - 1], program)


@cache
def phrasebook(lang: str) -> Phrasebook:
    return Phrasebook(lang)


def _terms(listed: str) -> list[Term]:
    return [
        Term(tuple(entry.lstrip("+").replace("_", " ").split("/")), entry.startswith("+"))
        for entry in listed.split()
    ]
