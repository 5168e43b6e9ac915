"""What kind of thing an option is, from its spelling alone, in English and French.

Only words are looked up in the graph: 12 is no kind of 24, and "all of the above" is no outlier.
"""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex

from lexigraph.words import fold

Kind = Literal[
    "words",
    "number",  # with its unit, a range or a bound: 12, 3.5 km, 10-20%, at least three hours
    "date",  # 1789, 14 July 1789, the 1960s, 19th century
    "formula",  # x^2 + 1, H2O, \( \int f \), code
    "all",  # all of the above
    "none",  # none of these, we don't know
    "combination",  # A and B, I and III only
    "truth",  # true, false, yes, no
    "picture",
    "empty",
]
PICTURE = "[picture]"  # stands for an image, a sound or a video in an option's text
ABOUT_OTHERS: frozenset[Kind] = frozenset({"all", "none", "combination"})


@dataclass(frozen=True)
class Form:
    kind: Kind
    value: float | None = None  # of a lone number or year; None for a range or a bound
    unit: str = ""  # what stands beside the number, in lower case

    @property
    def stands_alone(self) -> bool:
        """Whether it is a text to compare with the others, unlike "all of the above"."""
        return self.kind not in (*ABOUT_OTHERS, "empty", "picture")


def _pattern(text: str) -> "regex.Pattern[str]":
    return regex.compile(text, regex.VERBOSE)


_THE_OTHERS = r"""
    (?:of\ )?(?:the\ |these\ |those\ )?
    (?:above|below|these|those|them|this|following|preceding|previous|listed|given|mentioned|other
       |others|answers?|options?|choices?|statements?|three|four|two)
    (?:\ (?:above|below|listed|mentioned|given|answers?|options?|choices?|statements?))*
    (?:\ (?:is|are)\ \w+|\ appl(?:y|ies))?"""
_LES_AUTRES = r"""
    (?:de\ |des\ |d')?(?:ces\ |les\ )?(?:autres\ )?(?:deux|trois|réponses?|propositions?|choix
       |affirmations?|options?|ce\ qui\ précède|celles-ci|ceux-ci|entre\ e(?:ux|lles))
    (?:\ (?:ci-dess(?:us|ous)|précédente?s?|proposée?s?))?(?:\ (?:sont|n'est|ne\ convient).*)?"""
_ALL = _pattern(rf"""
    (?:all|both|any|either|each)(?:\ {_THE_OTHERS}|\ (?:is|are)\ (?:correct|true|right))?
    | (?:toutes|tous|tout)(?:\ {_LES_AUTRES})? | les\ (?:deux|trois)""")
_NONE = _pattern(rf"""
    (?:none|neither)(?:\ {_THE_OTHERS}|\ (?:is|are)\ (?:correct|true|right))?
    | (?:i|we)\ (?:don'?t|do\ not)\ know | not\ (?:mentioned|given|stated|known|sure)(?:\ in\ .*)?
    | (?:it\ )?can\ ?not\ be\ determined | not\ enough\ information | no\ correct\ answer
    | aucune?(?:\ {_LES_AUTRES})? | ni\ l'une?\ ni\ l'autre | (?:je|on)\ ne\ sai[st]\ pas""")
_LABEL = r"\(?(?:[a-e]|i{1,3}|iv|v|[1-5])\)?"
_COMBINATION = _pattern(rf"""
    (?:(?:both|only|neither|either|ni|seulement|answers|options|(?:les\ )?réponses)\ )*{_LABEL}
    (?:,\ ?{_LABEL})*,?\ ?(?:and|or|nor|et|ou|ni|&)\ ?{_LABEL}
    (?:\ (?:only|both|above|seulement|uniquement|(?:are|sont)\ \w+))?
    | (?:only\ )?(?:i{{1,3}}|iv)(?:,\ ?(?:i{{1,3}}|iv))+ | {_LABEL}\ only | only\ \(?[a-e]\)?""")
TRUTHS = (("true", "false"), ("yes", "no"), ("vrai", "faux"), ("oui", "non"))

_MONTH = r"""(?:january|february|march|april|may|june|july|august|september|october|november
    |december|janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre
    |(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)"""
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_ERA = r"(?:b\.?c\.?e?|a\.?d|c\.?e|a[vp]r?\.?\ j\.?-?c)\.?"
_WHEN = r"(?:(?:in|on|at|the|en|le|les|au|à|vers|around|early|late|mid|dans|années)[\ -])*"
_YEAR = _pattern(rf"{_WHEN}(1\d{{3}}|20\d\d)")
_DATE = _pattern(rf"""{_WHEN}(?:
    {_DAY}\ (?:of\ )?{_MONTH}(?:,?\ \d{{3,4}})? | {_MONTH}\ (?:the\ )?{_DAY}(?:,?\ ?\d{{3,4}})?
    | {_MONTH},?\ (?:of\ )?\d{{4}} | \d{{4}}-\d\d-\d\d | \d\d?[/.]\d\d?[/.]\d{{2,4}}
    | \d{{1,3}}0'?s | \d+\ ?{_ERA} | {_ERA}\ ?\d+ | (?:1\d|20)\d\d\ ?(?:-|–|to|à)\ ?\d{{2,4}}
    | \w+\ (?:century|siècle)(?:\ {_ERA})? | \d\d?(?::\d\d)?\ ?[ap]\.?\ ?m\.?)""")

ONES = {  # from 0
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze "
    "seize",
}
TENS = {  # from 10
    "en": "ten twenty thirty forty fifty sixty seventy eighty ninety",
    "fr": "dix vingt trente quarante cinquante soixante",
}
_SPELT = {word: n for words in ONES.values() for n, word in enumerate(words.split())} | {
    word: 10 * n for words in TENS.values() for n, word in enumerate(words.split(), 1)
}
_WORD = "|".join(_SPELT)
_FIGURE = r"[-+]?(?:\d{1,3}(?:[,\ ]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?(?:/\d+)?|\.\d+)"
_AMOUNT = rf"(?:{_FIGURE}|(?:{_WORD})(?:[\ -](?:{_WORD}))?\b)"
_NUMBER = _pattern(rf"""
    (?P<bound>(?:about|around|nearly|almost|approximately|over|under|only|up\ to|for|between|from
       |(?:more|less|fewer)\ than|at\ (?:least|most)|environ|(?:plus|moins|près)\ de|entre
       |au\ (?:moins|plus))\ |[<>≤≥~≈]\ ?)?
    (?P<currency>[$€£¥]\ ?)?(?P<amount>{_AMOUNT})
    (?P<range>%?\ ?(?:-|–|:|to|and|or|à|et|ou)\ ?[$€£¥]?(?:{_AMOUNT}|more|less|plus|moins))?
    (?P<power>\ ?[x×*]\ ?10\^?\ ?[-+]?\d+|e[-+]?\d+)?
    \ ?(?P<unit>[%°$€£¥\p{{L}}][\p{{L}}°/^.\d-]*(?:\ [\p{{L}}/]+){{0,2}})?""")
_FORMULA = regex.compile(
    r"\\[(\[a-z]|\$\$|[=^√∫∑_{}]|[\w)] ?[+*×÷<>≤≥] ?[\w(]|\w\(.*\)|^[^\p{L}]+$|^\d*[a-z] ?[-/] ?\w$"
)
_MOLECULE = regex.compile(r"(?=.*\d)\d*(?:\(?[A-Z][a-z]?\d*\)?\d*)+[+-]?")
_LONGEST_FORM = 80  # characters; anything longer is words, or a formula


@lru_cache(maxsize=100_000)
def form_of(option: str) -> Form:
    """The kind of an option and, for a number, its value and unit."""
    written = " ".join(unicodedata.normalize("NFKC", option).split())
    text = fold(written).replace("’", "'").replace("−", "-").replace("⁄", "/").rstrip(" .!;")
    if not written:
        return Form("empty")
    if not text.replace(PICTURE, "").strip() and PICTURE in text:
        return Form("picture")
    if len(text) <= _LONGEST_FORM and (form := _fixed_phrase(text) or _quantity(text, written)):
        return form
    words = regex.findall(r"(?<![\\\p{L}])\p{L}{3,}", text)
    is_formula = _FORMULA.search(text[:1000]) and sum(map(len, words)) < 0.7 * len(text)
    return Form(
        "formula" if is_formula or _MOLECULE.fullmatch(written[:_LONGEST_FORM]) else "words"
    )


def is_words(option: str) -> bool:
    return form_of(option).kind == "words"


def _fixed_phrase(text: str) -> Form | None:
    if any(text in pair for pair in TRUTHS):
        return Form("truth")
    if _ALL.fullmatch(text):
        return Form("all")
    if _NONE.fullmatch(text):
        return Form("none")
    return Form("combination") if _COMBINATION.fullmatch(text) else None


def _quantity(text: str, written: str) -> Form | None:
    if year := _YEAR.fullmatch(text):
        return Form("date", float(year[1]))
    if _DATE.fullmatch(text):
        return Form("date")
    number = _NUMBER.fullmatch(text)
    if number is None:
        return None
    unit = (number["currency"] or "").strip() + (number["unit"] or "")
    is_spelt = number["amount"][0].isalpha()
    # "Un chat" and "Twelve Monkeys" are no quantities.
    if is_spelt and unit and (number["amount"] == "un" or written.split()[-1].istitle()):
        return None
    is_lone = not (number["bound"] or number["range"] or number["power"])
    return Form("number", _value(number["amount"]) if is_lone else None, unit)


def _value(amount: str) -> float | None:
    """None for `1,500`, which is a thousand times more in English than in French."""
    if amount[0].isalpha():
        parts = [_SPELT[word] for word in regex.split("[ -]", amount)]
        return float(sum(parts)) if len(parts) == 1 or parts[0] >= 10 > parts[1] else None
    if regex.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", amount):
        return None
    figures = amount.replace(" ", "")
    is_decimal_comma = figures.count(",") == 1 and "." not in figures
    above, _, below = figures.replace(",", "." if is_decimal_comma else "").partition("/")
    return float(above) / float(below or 1) if float(below or 1) else None
