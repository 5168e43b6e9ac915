"""A word put in another's place: its number or tense, its article and its capital."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from os.path import commonprefix

from wordfreq import word_frequency

from lexigraph.services.quizzes.linking.word_classes import ADJECTIVE, NOUN, VERB, Usage
from lexigraph.services.quizzes.sounds import starts_with_vowel
from lexigraph.services.text.languages import dictionary_lemma, frequencies

# An ending of the lemma and what replaces it. The first rule that fits is the regular one.
_PLURALS = {
    "en": (
        r"(?<=[^aeiou])y>ies sis>ses (?<=[sxz])>es (?<=[cs]h)>es >s "
        r"us>i um>a on>a (?<=a)>e man>men fe?>ves (?<=o)>es [ie]x>ices"
    ),
    "fr": r"(?<=[sxz])> (?<=au)>x (?<=eu)>x al>aux >s (?<=ou)>x ail>aux",
}
_OTHER_FORMS = {
    "en": r"e?>ing e?>ed y>ied (.)>\1\1ing (.)>\1\1ed e?>er e?>est y>ier y>iest",
    "fr": r">e >es (.)>\1\1e (.)>\1\1es [xr]>se [xr]>ses f>ve f>ves er>ère er>é er>e er>ent er>ait",
}
_COUNTABLE = 0.015  # the least frequency of a plural, beside its singular's
_FRENCH_PARTICIPLE = re.compile(r"[éui](e?s?)$")
_FRENCH_PARTICIPLES = r"er>é (?<=[vf])rir>ert enir>enu ir>i ettre>is prendre>pris (?<=d)re>u ire>it"
_ENGLISH_ENDINGS = ("ing", "est", "er", "s")
# Masculine, feminine, and before a vowel.
_FRENCH_ARTICLES = (
    ("du ", "de la ", "de l'"),
    ("au ", "à la ", "à l'"),
    ("le ", "la ", "l'"),
    ("un ", "une ", None),
    ("ce ", "cette ", None),
    ("de ", "de ", "d'"),
)


def inflected(lemma: str, model: str, model_lemma: str, pos: str | None, lang: str) -> str:
    """A word or a compound in the form that `model` has: `goose` after `cats` gives `geese`."""
    if model == model_lemma or lang not in _PLURALS or not lemma:
        return lemma
    words = lemma.split(" ")
    place = -1 if lang == "en" and pos != VERB else 0
    if pos in (VERB, ADJECTIVE):
        words[place] = _like(words[place], model, lang)
    elif is_plural(model, model_lemma, lang):
        place = words.index("of") - 1 if "of" in words[1:] else place
        words[place] = plural(words[place], lang)
        if lang == "fr" and len(words) == 2:  # a noun and its adjective
            words[1] = plural(words[1], lang)
    return " ".join(words)


def is_plural(form: str, lemma: str, lang: str) -> bool:
    if lang == "en":
        return form != lemma and not form.endswith(("ing", "ed", "er", "est"))
    return form != lemma and form.endswith(("s", "x"))


def after(before: str, word: str, is_feminine: Callable[[str], bool], lang: str) -> str:
    """The two joined, with the article that ends `before` made to agree with the word."""
    if lang not in ("en", "fr") or not before:
        return before + word
    has_vowel = starts_with_vowel(word, lang)
    if lang == "en":
        return re.sub(r"\b([Aa])n? $", r"\1n " if has_vowel else r"\1 ", before) + word
    plain = f" {before.lower().replace('’', chr(39))}"
    for forms in _FRENCH_ARTICLES:
        for form in filter(None, forms):
            if plain.endswith(f" {form}"):
                right = (has_vowel and forms[2]) or forms[is_feminine(word)] or ""
                right = right.replace("'", "’") if "’" in before else right
                is_capital = before[-len(form)].isupper()
                return before[: -len(form)] + (right.capitalize() if is_capital else right) + word
    return before + word


def capitalised_like(text: str, model: str) -> str:
    if model[:1].isupper():
        later = [word for word in model.split()[1:] if len(word) > 3]
        if later and all(word[0].isupper() for word in later) and text.islower():
            return " ".join(w.capitalize() if len(w) > 3 else w for w in text.capitalize().split())
        return text[:1].upper() + text[1:]
    return text


def can_inflect(usage: Usage, pos: str | None) -> bool:
    return usage.shares.get(pos or NOUN, 0) > 0


@lru_cache(maxsize=50_000)
def plural(word: str, lang: str) -> str:
    """Of an English or French noun."""
    key = word.lower()
    if lang == "en" and (dictionary_lemma(key, lang) or key) != key and key.endswith(("s", "a")):
        return word  # a plural already
    ruled = _by_rules(key, _PLURALS[lang])
    listed = [f for f in _forms(key, lang) if f in ruled or _is_irregular_plural(f, key, lang)]
    shares = frequencies(lang)
    form = max(listed, key=lambda each: shares.get(each, 0), default=ruled[0])
    if word_frequency(form, lang) < _COUNTABLE * shares.get(key, 0):
        return word  # a mass noun: "sewage" among plurals is better than "sewages"
    return word[:1] + form[1:] if form[:1] == key[:1] else form


def _is_irregular_plural(form: str, lemma: str, lang: str) -> bool:
    """As `mice` and `children` are."""
    endings = ("ice", "eese", "eet", "eeth", "ren", "oxen") if lang == "en" else ("yeux", "cieux")
    return form.endswith(endings) and form != lemma


@lru_cache(maxsize=50_000)
def _like(lemma: str, model: str, lang: str) -> str:
    forms, shares = _forms(lemma, lang), frequencies(lang)
    if lang == "fr" and (participle := _FRENCH_PARTICIPLE.search(model)):
        ruled = (form + participle[1] for form in _by_rules(lemma, _FRENCH_PARTICIPLES))
        if found := next((form for form in ruled if dictionary_lemma(form, lang)), None):
            return found
    if lang == "en":
        forms = [form for form in forms if _english_ending(form) == _english_ending(model)]
    return max(
        forms,
        key=lambda form: (len(commonprefix([form[::-1], model[::-1]])), shares.get(form, 0)),  # noqa: RUF071
        default=lemma,
    )


def _english_ending(form: str) -> str:
    return next((ending for ending in _ENGLISH_ENDINGS if form.endswith(ending)), "past")


def _forms(lemma: str, lang: str) -> list[str]:
    """The other forms that the dictionary gives this lemma."""
    ruled = _by_rules(lemma, f"{_PLURALS[lang]} {_OTHER_FORMS[lang]}")
    attested = [form for form in ruled if dictionary_lemma(form, lang) == lemma]
    return sorted({*attested, *_common_forms(lang).get(lemma, ())} - {lemma})


def _by_rules(lemma: str, rules: str) -> list[str]:
    changes = (rule.rsplit(">", 1) for rule in rules.split())
    results = (re.subn(f"{ending}$", new, lemma, count=1) for ending, new in changes)
    return [form for form, count in results if count]


@cache
def _common_forms(lang: str) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for word in frequencies(lang):
        if word.isalpha() and (lemma := dictionary_lemma(word, lang)) and lemma != word:
            forms[lemma].append(word)
    return forms
