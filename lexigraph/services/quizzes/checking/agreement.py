"""Options that the words around the gap rule out, whatever they mean.

A rule applies only if the answer obeys it: otherwise the stem was misread, or is meant loosely.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import regex

from lexigraph.services.quizzes.checking.results import Problem, Severity
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.quizzes.linking.genders import Genders
from lexigraph.services.quizzes.linking.linker import Linking
from lexigraph.services.quizzes.linking.tagging import Token
from lexigraph.services.quizzes.sounds import starts_with_vowel
from lexigraph.words import fold

_GAP = regex.compile(r"_{2,}|(?<!\w)_(?!\w)|\.{3,}|…")
_LAST_WORD = regex.compile(r"(?:^|\s)(\p{L}+)(?:'|\s*:|\s+what\s*\?)?\s*$")
_EITHER = regex.compile(r"\b(?:an? ?(?:/|or) ?an?|une? ?(?:/|ou) ?une?|l[ea] ?/ ?l[ea])\W*$")
_UNSURE_SOUND = regex.compile(r"\P{L}|\p{L}\b|\p{L}\p{Lu}|[hH](?:erb|istor|otel)|[^\p{ASCII}]")
_UNSURE_ELISION = regex.compile(r"[hy]|onz|ou[ai]|\P{L}")
_PLURAL_BEFORE = {
    "en": "these those many several two three four both",
    "fr": "les des ces aux deux trois plusieurs leurs ses",
}
_SINGULAR_BEFORE = {"en": "a an each every", "fr": "un une le la l cet cette au du chaque"}
_PLURAL_AFTER = {"en": "are were have", "fr": "sont ont étaient"}
_SINGULAR_AFTER = {"en": "is was has", "fr": "est était"}
_ARTICLES = {"en": "a an the", "fr": "un une le la l les des"}
_FEMININE, _MASCULINE = ("une", "la", "cette"), ("un", "le", "cet", "au", "du")
_MODALS = ("can", "could", "will", "would", "should", "must", "may", "might")


class _Rule(NamedTuple):
    trait: Callable[[Option], object]  # None where it cannot be told
    wanted: object
    severity: Severity
    message: str


def find(subject: Subject, linking: Linking, may_guess: bool = False) -> Findings:
    """A guessed gender is reason enough to withhold a suggestion, but not to blame an author."""
    options = [option for option in subject.options if option.form.kind == "words"]
    answers = [option for option in options if option.right]
    rules = list(_rules(subject, linking, may_guess)) if answers else []
    for trait, wanted, severity, message in rules:
        if all(trait(answer) == wanted for answer in answers):
            for option in options:
                if trait(option) not in (None, wanted):
                    yield option, Problem("grammar", severity, message)


def _rules(subject: Subject, linking: Linking, may_guess: bool) -> Iterator[_Rule]:
    lang, (before, after) = subject.lang, _around_the_gap(subject.stem)

    def among(word: str, lists: dict[str, str]) -> bool:
        return word in lists.get(lang, "").split()

    def has_article(option: Option) -> bool:
        return option.name != option.text.strip(" .") and not option.linked.is_name

    follows = f"It cannot follow “{before}”"
    if among(before, _ARTICLES):
        yield _Rule(has_article, False, "warning", f"{follows}: it has an article of its own.")
    if lang == "en" and before in ("a", "an"):
        sound = "a consonant" if before == "an" else "a vowel"
        yield _Rule(
            _has_vowel_sound, before == "an", "serious", f"{follows}: it starts with {sound}."
        )
    if lang == "fr":
        yield from _french_rules(before, linking, may_guess)
    if lang == "en" and before in _MODALS:
        message = f"{follows}: its verb is inflected."
        yield _Rule(lambda option: _is_bare_verb(_words(option, linking)), True, "warning", message)
    yield from _number_rules(before, after, lang)


def _french_rules(before: str, linking: Linking, may_guess: bool) -> Iterator[_Rule]:
    def is_feminine(option: Option) -> bool | None:
        words = _words(option, linking)
        if not words or words[0].tag != "n":
            return None
        guess = linking.part(Genders).is_feminine
        return guess(option.text) if may_guess else words[0].usage.is_feminine

    if before in ("l", "d", "qu", "le", "la", "de"):
        is_elided = before in ("l", "d", "qu")
        shown = f"{before}’" if is_elided else before
        yield _Rule(_elides, is_elided, "serious", f"Its first letter cannot follow “{shown}”.")
    if before in _FEMININE + _MASCULINE:
        gender = "masculine" if before in _FEMININE else "feminine"
        message = f"It cannot follow “{before}”: it is {gender}."
        yield _Rule(is_feminine, before in _FEMININE, "serious", message)


def _number_rules(before: str, after: str, lang: str) -> Iterator[_Rule]:
    for wanted, other, befores, afters in (
        ("plural", "singular", _PLURAL_BEFORE, _PLURAL_AFTER),
        ("singular", "plural", _SINGULAR_BEFORE, _SINGULAR_AFTER),
    ):
        # A verb tells only if the gap is its whole subject.
        is_subject = before in ("", *_ARTICLES.get(lang, "").split())
        cues = [before] * (before in befores.get(lang, "").split())
        cues += [after] * (is_subject and after in afters.get(lang, "").split())
        for cue in cues[:1]:
            message = f"It is {other}, and “{cue}” calls for a {wanted}."
            yield _Rule(lambda option: option.linked.number, wanted, "warning", message)


def _around_the_gap(stem: str) -> tuple[str, str]:
    """The words on either side. A stem with no gap runs on into its options."""
    parts = _GAP.split(fold(stem).replace("’", "'"))
    if len(parts) > 2:
        return "", ""
    start, end = parts[0][-80:], "".join(parts[1:])
    before, after = _LAST_WORD.search(start), regex.match(r"\s*(\p{L}+)", end)
    is_letter = regex.search(r"\w A\W*$", _GAP.split(stem)[0][-80:])  # "vitamin A"
    if is_letter or _EITHER.search(start):
        return "?", ""
    return before[1] if before else "?" * bool(start.strip()), after[1] if after else ""


def _words(option: Option, linking: Linking) -> list[Token]:
    return linking.tokens([option.text])[option.text]


def _has_vowel_sound(option: Option) -> bool | None:
    return None if _UNSURE_SOUND.match(option.text) else starts_with_vowel(option.text, "en")


def _elides(option: Option) -> bool | None:
    return (
        None if _UNSURE_ELISION.match(fold(option.text)) else starts_with_vowel(option.text, "fr")
    )


def _is_bare_verb(words: list[Token]) -> bool | None:
    if not words or words[0].usage.shares.get("v", 0) < 0.5:
        return None
    return words[0].key == words[0].usage.lemma or not words[0].key.endswith(("s", "ed", "ing"))
