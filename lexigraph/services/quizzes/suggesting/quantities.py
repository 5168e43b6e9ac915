"""Distractors for a number, a date or a formula: the same, with a nearby figure."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.options import form_of
from lexigraph.services.quizzes.suggesting.inflection import capitalised_like

_FIGURE = re.compile(
    r"\d{1,3}(?P<mark>[, \u202f\xa0])\d{3}(?:(?P=mark)\d{3})*(?!\d)|\d+(?:[.,]\d+)?"
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\b")
_SPELT = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty",
    "fr": "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize",
}
_TENS = {
    "en": "ten twenty thirty forty fifty sixty seventy eighty ninety",
    "fr": "dix vingt trente quarante cinquante soixante",
}
_TRUTHS = ("true false", "yes no", "vrai faux", "oui non")
_STEPS = (1, -1, 2, -2, 3, -3, 5, -5, 4, -4, 10, -10)
_MOST_DIGITS = 20


def variations(answer: str, lang: str) -> list[Suggestion]:
    """The nearest first, on both sides of the answer, so that it is no extreme."""
    kind = form_of(answer).kind
    texts = _by_figure(answer, kind) if _FIGURE.search(answer) else _by_word(answer, lang)
    reason = f"the opposite of {answer}" if kind == "truth" else f"{answer}, with a nearby figure"
    kept = [text for text in dict.fromkeys(texts) if form_of(text).kind == kind or kind != "date"]
    return [
        Suggestion(text, round(0.5 / (1 + place / 4), 6), reason, "variation")
        for place, text in enumerate(kept)
    ]


def _by_figure(answer: str, kind: str) -> Iterator[str]:
    figures = [each for each in _FIGURE.finditer(answer) if len(each[0]) <= _MOST_DIGITS]
    years = [each for each in figures if kind == "date" and len(each[0]) == 4]
    is_range = kind != "formula" and len(years or figures) == 2 and ":" not in answer
    moved = (years or figures)[: 1 + (is_range and "/" not in answer and "10^" not in answer)]
    if not moved:
        return
    is_decade = bool(re.search(r"0['’]?s\b|années", answer))
    unit = Decimal(10 if is_decade else 1) if kind == "date" else _unit(_value(moved[0]))
    most = 100 if "%" in answer and _value(moved[-1]) <= 100 else None
    most = 12 if kind == "date" and re.search(r"\d ?[ap]\.? ?m", answer, re.I) else most
    for step in _STEPS:
        text, values = answer, [_value(each) + step * unit for each in moved]
        if min(values) > 0 and (most is None or max(values) <= most):
            for figure, value in reversed(list(zip(moved, values, strict=True))):
                text = text[: figure.start()] + _written(value, figure) + text[figure.end() :]
            yield _ORDINAL.sub(_ordinal, text)


def _value(figure: re.Match[str]) -> Decimal:
    mark = figure["mark"]
    return Decimal(figure[0].replace(mark, "") if mark else figure[0].replace(",", "."))


def _unit(value: Decimal) -> Decimal:
    """About a tenth of it, as round as it is: 50 for 200, 1 for 7, 0.1 for 2.5."""
    last = Decimal(1).scaleb(int(value.as_tuple().exponent))
    size = Decimal(1).scaleb(value.adjusted() - 1)
    if value >= 20 and value % (size * 5) == 0:
        return size * 5
    return max(last, size if value >= 100 or last < 1 else last)


def _written(value: Decimal, like: re.Match[str]) -> str:
    if like["mark"]:
        return f"{value:,f}".replace(",", like["mark"])
    return f"{value:f}".replace(".", "," if "," in like[0] else ".")


def _ordinal(match: re.Match[str]) -> str:
    number = int(match[1][-2:])
    suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return match[1] + suffix


def _by_word(answer: str, lang: str) -> Iterator[str]:
    for series in (_SPELT.get(lang, ""), _TENS.get(lang, ""), *_TRUTHS):
        words = series.split()
        for word in re.finditer(r"\w+", answer):
            if word[0].lower() in words:
                place = words.index(word[0].lower())
                # "One hours" would give itself away, and so would "two hour".
                least = int(series in _SPELT.values() and answer[word.end() :].strip(". ") != "")
                for other in (place + step for step in _STEPS):
                    if least <= other < len(words):
                        new = capitalised_like(words[other], word[0])
                        rest = answer[word.end() :]
                        rest = re.sub(r"(?<=\w)\b", "s", rest, count=1) if place < least else rest
                        yield answer[: word.start()] + new + rest
                return
