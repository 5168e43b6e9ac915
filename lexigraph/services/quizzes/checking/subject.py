"""A question as the rules see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from lexigraph.services.quizzes.checking.results import Problem
from lexigraph.services.quizzes.linking.concepts import bare, split_article
from lexigraph.services.quizzes.linking.results import LinkedOption, Meaning
from lexigraph.services.quizzes.options import Form, form_of

_QUOTED = 60  # characters
_QUALIFIED = 0.4  # "Paris (band)" is an unlikely reading of Paris, even if it is the only one
_SIGNS = regex.compile(r"[+#<>⁺⁻]|\(\)|(?<=\w)[-−]$|^\.\w")  # which look-ups leave out


@dataclass(frozen=True, eq=False)
class Option:
    linked: LinkedOption
    right: bool
    lang: str

    @property
    def text(self) -> str:
        return self.linked.text

    @cached_property
    def form(self) -> Form:
        return form_of(self.text)

    @cached_property
    def name(self) -> str:
        """Without its article and its punctuation."""
        return split_article(bare(self.text), self.lang)[1]

    @property
    def quoted(self) -> str:
        return f"“{self.text[:_QUOTED]}{'…' * (len(self.text) > _QUOTED)}”"

    @property
    def mention(self) -> str:
        return f"the answer {self.quoted}" if self.right else self.quoted

    @property
    def stands_alone(self) -> bool:
        return self.form.stands_alone

    @cached_property
    def meanings(self) -> dict[Meaning, float]:
        """How likely each is: 1 for the most usual of its source.

        The linker's choice is left out, as it favours meanings that are close to the other options.
        """
        found = self.linked.meanings if self.form.kind in ("words", "formula") else ()
        if _SIGNS.search(self.name):  # C++ is not C, nor Na+ sodium
            found = tuple(each for each in found if self.name in each.id.replace("_", " "))
        usual: dict[tuple[str, str | None], float] = {}
        for each in found:
            usual.setdefault((each.source, each.pos), each.share)
        best = {source: max(s for (o, _), s in usual.items() if o == source) for source, _ in usual}
        likelihoods = {}
        for each in found:
            # A word that is mostly a verb is still a plausible noun among nouns.
            likelihood = each.share / (usual[each.source, each.pos] * best[each.source]) ** 0.5
            if each.kind == "Entity" and (each.id.endswith(")") or not self.linked.is_name):
                likelihood *= _QUALIFIED
            likelihoods[each] = likelihood
        return likelihoods


Finding = tuple[Option, Problem]
Findings = Iterator[Finding]


@dataclass(frozen=True)
class Subject:
    stem: str
    options: Sequence[Option]  # the right ones first
    lang: str

    @cached_property
    def comparable(self) -> list[Option]:
        return [option for option in self.options if option.stands_alone]

    def pairs(self) -> Iterator[tuple[Option, Option]]:
        """Each distractor with each option before it."""
        for place, option in enumerate(self.options):
            if not option.right:
                yield from ((option, other) for other in self.options[:place])

    def each_with_the_rest(self) -> Iterator[tuple[Option, list[Option]]]:
        """Nothing if there are fewer than three: of two options, neither is the odd one."""
        for option in self.comparable if len(self.comparable) > 2 else ():
            yield option, [other for other in self.comparable if other is not option]
