"""Every source's candidates for one question, worded like its answer."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexigraph.services.quizzes.distractor_results import Origin
from lexigraph.services.quizzes.linking import chunks
from lexigraph.services.quizzes.linking.concepts import bare, split_article
from lexigraph.services.quizzes.linking.genders import Genders
from lexigraph.services.quizzes.linking.results import LinkedOption
from lexigraph.services.quizzes.linking.tagging import NAME, Token
from lexigraph.services.quizzes.linking.word_classes import NOUN
from lexigraph.services.quizzes.options import is_words
from lexigraph.services.quizzes.questions import Question
from lexigraph.services.quizzes.ranking.pool import Means
from lexigraph.services.quizzes.ranking.views import rarity
from lexigraph.services.quizzes.suggesting import inflection
from lexigraph.services.quizzes.suggesting.neighbours import Neighbours
from lexigraph.services.quizzes.suggesting.precedents import Precedents, Recalled, family_key
from lexigraph.services.quizzes.suggesting.relatives import Relative, Relatives
from lexigraph.services.text.languages import is_infinitive
from lexigraph.words import lookup_key

_FROM_GRAPH, _FROM_ENCODER, _FROM_DOCUMENT, _FROM_BANK = 40, 40, 30, 10
_FROM_LISTINGS = 16
_VARIED_WORDS, _VARIATIONS = 2, 6
_LONGEST_VARIED = 12  # words
_REASONS = {
    "opposite": "the opposite of {answer}",
    "sibling": "like {answer}, it comes under “{via}”",
    "linked": "like {answer}, it comes under “{via}”, and the graph links the two",
    "part": "like {answer}, it belongs to “{via}”",
    "value": "like {answer}, it is a way to describe “{via}”",
    "kind": "another kind of “{via}”",
}
_DISTANT = "like {answer}, it comes under “{via}”, a step or two away"


@dataclass
class Candidate:
    text: str
    origin: Origin  # the first source that gave it, and that source's reason
    reason: str
    evidence: dict[str, float] = field(default_factory=dict)


class Sources(NamedTuple):
    means: Means
    neighbours: Neighbours | None
    precedents: Sequence[Precedents]


class _Slot(NamedTuple):
    """Where a candidate goes in the answer, and the word whose form it takes."""

    before: str
    after: str
    model: Token | None


class Gathering:
    """The sources are asked in the order of their reasons' worth to an author.

    If `is_blind`, as in training and evaluation, the question's own distractors are not seen.
    """

    def __init__(self, question: Question, sources: Sources, is_blind: bool) -> None:
        self.question, self.sources = question, sources
        question = replace(question, distractors=()) if is_blind else question
        self._linking = linking = sources.means.profiles.linking
        self._relatives, self._lang = linking.part(Relatives), linking.lang
        self._options = options = [question.answer, *filter(is_words, question.options[1:])]
        self.answer = linking.link([(options, f"{question.stem} {question.document[:1000]}")])[0][0]
        self._tokens = linking.tokens([question.answer])[question.answer]
        self._is_feminine = linking.part(Genders).is_feminine
        self._found: dict[str, Candidate] = {}
        self._taken = {family_key(text) for text in question.options}
        self.recalled = Recalled.empty()

    def candidates(self) -> list[Candidate]:
        near = self._nearest(bare(self.question.answer), self._slot.model, _FROM_ENCODER)
        for precedents in self.sources.precedents:
            precedents.recall(self.question, dict(list(near.items())[:10]), self.recalled)
        self._from_graph()
        self._from_listings()
        self._from_document()
        self._from_bank()
        if len(self._tokens) <= 4:
            reason = f"close in meaning to {bare(self.question.answer)}"
            for rank, (_, text) in enumerate(self._worded(near, self._slot)):
                self._add(text, "encoder", reason, encoder=1 / math.log2(rank + 2))
        self._by_variation()
        return list(self._found.values())

    @cached_property
    def _takes_article(self) -> bool:
        """French says `la Seine` and `le Rhône`, but the article of `Le Caire` is its own."""
        if not self.answer.is_name:
            return True
        own, *others = (split_article(text, self._lang)[0] for text in self._options)
        return self._lang == "fr" and bool(own) and (own.islower() or any(others))

    @cached_property
    def _slot(self) -> _Slot:
        text, core = self.question.answer, bare(self.question.answer)
        article = split_article(core, self._lang)[0] if self._takes_article else ""
        if self.answer.is_name and article.lower() == "les ":  # few names are plurals
            article = f"{article[:2]} "
        model = chunks.head(self._tokens, self.answer.chunk, self._lang)
        return _Slot(article, "." * (text.endswith(".") and "." not in core), model)

    def _add(self, text: str, origin: Origin, reason: str, **evidence: float) -> None:
        key = family_key(text)
        if key and key not in self._taken:
            known = self._found.setdefault(key, Candidate(text, origin, reason)).evidence
            known |= {name: max(value, known.get(name, 0)) for name, value in evidence.items()}

    def _from_graph(self) -> None:
        answer = bare(self.question.answer)
        is_phrase = self.answer.chunk in ("S", "PP", "VP") and not self.answer.is_whole
        relatives = [] if is_phrase else self._relatives_of(self.answer)
        best = list(dict.fromkeys(each.word for each in relatives))
        if (model := self._slot.model) and model.tag == "v" and self._lang == "fr":
            best = [word for word in best if is_infinitive(word, self._lang)]
        worded = dict(self._worded(best[:_FROM_GRAPH], self._slot, is_lemma=True))
        for each in relatives:
            if each.word in worded:
                reason = _REASONS.get(each.tie, _DISTANT)
                evidence = {each.tie: 1, "graph": each.weight, "chosen": each.is_chosen}
                reason = reason.format(answer=answer, via=each.via)
                self._add(worded[each.word], "graph", reason, **evidence)

    def _from_listings(self) -> None:
        model = self._slot.model
        if model and len(self._tokens) <= 1 + bool(self._slot.before):
            reason = f"listed together with {bare(self.question.answer)} in articles or definitions"
            for _, text in self._worded(self._listed_with(model, _FROM_LISTINGS), self._slot):
                self._add(text, "graph", reason)

    def _listed_with(self, token: Token, count: int) -> list[str]:
        return self._fitting(self.sources.means.listings.partners(token.key).counts, token)[:count]

    def _fitting(self, words: Collection[str], model: Token | None) -> list[str]:
        """Those that can have one of its parts of speech, and that give no offence."""
        parts = {pos for pos, share in model.usage.shares.items() if share > 0.1} if model else ()
        usages = self._linking.classes.usages(words)
        fitting = (w for w in words if not parts or not usages[w].shares.keys().isdisjoint(parts))
        return [word for word in fitting if not self._offends(word)]

    def _offends(self, word: str) -> bool:
        """It is not asked of the author's own words: `Tom` in a story is no slur."""
        key = lookup_key(word)
        return not self._relatives.offensive.isdisjoint((key, key.removesuffix("s")))

    def _relatives_of(self, option: LinkedOption) -> list[Relative]:
        sources = self.sources.means.sources
        relatives = self._relatives.of(option, self.question.stem) if "taxonomy" in sources else []
        relatives = [each for each in relatives if not self._offends(each.word)]
        return [each for each in relatives if not each.is_entity or "types" in sources]

    def _from_document(self) -> None:
        """Chunks of the answer's type, or names; those near its mentions first."""
        if not (document := self.question.document):
            return
        spans, answer = self._linking.spans([document])[document], self.answer
        wanted = bare(answer.text).lower()
        mentions = [
            -math.inf,
            *sorted(s.start for s in spans if wanted in s.text.lower()),
            math.inf,
        ]
        weights: dict[str, float] = defaultdict(float)
        for span in spans:
            if span.is_name == answer.is_name and span.chunk == answer.chunk:
                place = bisect(mentions, span.start)
                distance = min(span.start - mentions[place - 1], mentions[place] - span.start)
                weights[span.text] += 0.1 + 1 / (1 + distance / 200)
        best = sorted(weights, key=lambda text: -weights[text])[:_FROM_DOCUMENT]
        kind = "a name" if answer.is_name else "a phrase of the same type"
        for original, text in self._worded(best, self._slot):
            self._add(
                text, "document", f"{kind} in the document", document=weights[original] ** 0.5
            )

    def _from_bank(self) -> None:
        reasons = {
            "alike": f"offered beside {bare(self.question.answer)} in another question",
            "beside": f"offered beside {bare(self.question.answer)} in another question",
            "neighbours": "offered beside a similar option in another question",
            "second_hand": "offered beside a similar option in another question",
            "subject": "an option of a question on the same subject",
        }
        for name, reason in reasons.items():
            weights: Counter[str] = getattr(self.recalled, name)
            keys = [key for key, weight in weights.most_common(_FROM_BANK) if weight]
            texts = [self._spelling(key) for key in keys]
            for _, text in self._worded(filter(is_words, texts), self._slot):
                self._add(text, "bank", reason)

    def _spelling(self, key: str) -> str:
        return next(
            each.spellings[key] for each in self.sources.precedents if key in each.spellings
        )

    def _by_variation(self) -> None:
        """The answer with one word replaced: "trace fossils" for "index fossils"."""
        text, stem = self.question.answer, self.question.stem.lower()
        content = [token for token in self._tokens if token.tag in ("n", "v", "a", NAME)]
        is_one = len(content) == 1 and self.answer.chunk not in ("PP", "S")
        if is_one or self.answer.is_name or len(self._tokens) > _LONGEST_VARIED:
            return
        content.sort(key=lambda token: (token.key in stem, -rarity(token.key, self._lang)))
        for token in content[:_VARIED_WORDS]:
            word = text[token.start : token.end]
            linked = self._linking.link([([word], f"{self.question.stem} {text}")])[0][0]
            related = [r.word for r in self._relatives_of(linked) if r.pos in (None, token.tag)]
            slot = _Slot(text[: token.start], text[token.end :], token)
            for words in (
                list(dict.fromkeys(related))[:_VARIATIONS],
                self._listed_with(token, _VARIATIONS),
                self._nearest(word, token, _VARIATIONS),
            ):
                for rank, (new, varied) in enumerate(self._worded(words, slot)):
                    if self._keeps_gender(new, token) and family_key(new) != family_key(word):
                        reason = f"the answer, with “{new}” for “{word}”"
                        evidence = {"variation": 1 / (1 + rank), "asked": token.key in stem}
                        self._add(varied, "variation", reason, **evidence)

    def _keeps_gender(self, word: str, token: Token) -> bool:
        """Adjectives elsewhere in a French phrase would not agree."""
        if self._lang != "fr" or token.tag != NOUN or all(t.tag != "a" for t in self._tokens):
            return True
        return self._is_feminine(word) == self._is_feminine(token.key)

    def _nearest(self, text: str, model: Token | None, count: int) -> Mapping[str, float]:
        means, neighbours = self.sources.means, self.sources.neighbours
        if not (neighbours and means.encodings):
            return {}
        answer, stem = means.encodings.rows([text, self.question.stem[:2000]])
        stem = stem if self.question.stem.strip() else np.zeros_like(stem)
        near = neighbours.nearest(answer, stem, means.projection, 2 * count)
        return {word: near[word] for word in self._fitting(near, model)[:count]}

    def _worded(
        self, texts: Iterable[str], slot: _Slot, is_lemma: bool = False
    ) -> list[tuple[str, str]]:
        """Each text, and what it becomes in the slot."""
        lang = self._lang
        cores = {text: bare(text) for text in texts}
        if self._takes_article:
            cores = {text: split_article(core, lang)[1] for text, core in cores.items()}
        heads = {
            t: words[-(lang == "en")] for t, c in cores.items() if (words := c.lower().split())
        }
        usages = self._linking.classes.usages(heads.values())
        worded = []
        for text, head in heads.items():
            core, usage, model = cores[text], usages[head], slot.model
            if core == head and usage.can_be_name and not usage.is_common:
                core = core.capitalize()
            elif model and model.tag != NAME and not self.answer.is_name:
                if core.lower() == head and usage.is_common and not is_lemma:
                    is_plural = inflection.is_plural(head, usage.lemma, lang) and model.tag == NOUN
                    core = usage.lemma if is_plural or model.tag == "v" else head
                if inflection.can_inflect(usage, model.tag) and core[-1:].islower():
                    core = inflection.inflected(core, model.key, model.usage.lemma, model.tag, lang)
            whole = inflection.after(slot.before, core, self._is_feminine, lang) + slot.after
            worded.append((text, inflection.capitalised_like(whole, self.question.answer)))
        return worded
