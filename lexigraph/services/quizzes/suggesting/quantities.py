"""Distractors for a number, a date or a formula: the same, with a nearby figure."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lexigraph.services.quizzes.distractor_results import Suggestion
from lexigraph.services.quizzes.options import ONES, TENS, TRUTHS, form_of
from lexigraph.services.quizzes.suggesting.inflection import capitalised_like, plural

_FIGURE = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[, \u202f\xa0])\d{3}(?:(?P=mark)\d{3})*(?!\d)|\d+(?:[.,]\d+)?"
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\b")
_FRENCH_FIRST = re.compile(r"\b(?!1er)(\d+)er\b")
_COUNTED = re.compile(r"(?<=^ )(?!hundred|thousand|\w+illion|dozen|percent)([^\W\d]{4,}|day|an)\b")
_NEVER_ONE = re.compile(r"(?:[^\W\d]|[)^/])\0|\0(?: [^\W\d]+s|e|ème)\b")  # \0 is the number
_CENTURIES = [
    f"{tens}{ones}e"
    for tens in ("", "X", "XX")
    for ones in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
][2:22]
_CENTURY = re.compile(rf"\b(?:{'|'.join(_CENTURIES)})\b")
_STEPS = (1, -1, 2, -2, 3, -3, 5, -5, 4, -4, 10, -10)
_MOST_DIGITS = 20


def variations(answer: str, lang: str) -> list[Suggestion]:
    """The nearest first, on both sides of the answer, so that it is no extreme."""
    kind = form_of(answer).kind
    if kind == "truth":
        texts = _opposite(answer)
    elif kind == "date" and (century := _CENTURY.search(answer)):
        texts = _by_century(answer, century)
    else:
        texts = _by_figure(answer, kind, lang) if _FIGURE.search(answer) else _by_word(answer, lang)
    reason = f"the opposite of {answer}" if kind == "truth" else f"{answer}, with a nearby figure"
    kept = [text for text in dict.fromkeys(texts) if form_of(text).kind == kind or kind != "date"]
    return [
        Suggestion(text, round(0.5 / (1 + place / 4), 6), reason, "variation")
        for place, text in enumerate(kept)
    ]


def _opposite(answer: str) -> Iterator[str]:
    word = answer.rstrip(" .!;")
    for pair in TRUTHS:
        if word.lower() in pair:
            other = pair[1 - pair.index(word.lower())]
            other = other.upper() if word.isupper() else capitalised_like(other, word)
            yield other + answer[len(word) :]


def _by_century(answer: str, century: re.Match[str]) -> Iterator[str]:
    for place in (_CENTURIES.index(century[0]) + step for step in _STEPS):
        if 0 <= place < len(_CENTURIES):
            yield answer[: century.start()] + _CENTURIES[place] + answer[century.end() :]


def _by_figure(answer: str, kind: str, lang: str) -> Iterator[str]:
    moved = _moved(answer, kind)
    if not moved:
        return
    is_decade = bool(re.search(r"0['’]?s\b|années", answer))
    unit = Decimal(10 if is_decade else 1) if kind == "date" else _unit(_value(moved[0]))
    most, last = _ceiling(answer, kind, _value(moved[-1])), moved[-1]
    before, after = answer[: last.start()], answer[last.end() :]
    rest = _plural(after, lang) if last[0] == "1" else after
    for step in _STEPS:
        text, values = before + last[0] + rest, [_value(each) + step * unit for each in moved]
        if 0 < min(values) <= max(values) <= most and (
            values[-1] != 1 or _takes_one(before, after)
        ):
            for figure, value in reversed(list(zip(moved, values, strict=True))):
                text = text[: figure.start()] + _written(value, figure) + text[figure.end() :]
            is_day = kind == "date" and "siècle" not in answer  # 1er mai, but 2 mai
            yield _FRENCH_FIRST.sub(r"\1" if is_day else r"\1e", _ORDINAL.sub(_ordinal, text))


def _moved(answer: str, kind: str) -> list[re.Match[str]]:
    """A date's year, a fraction's denominator, both ends of a range, or else the first figure."""
    figures = [each for each in _FIGURE.finditer(answer) if len(each[0]) <= _MOST_DIGITS]
    figures = [each for each in figures if kind == "date" and len(each[0]) == 4] or figures
    if len(figures) != 2 or kind == "formula" or re.search(r":|10\^", answer):
        return figures[:1]
    if answer[figures[0].end() : figures[1].start()] == "/":
        return figures[1:]
    return figures


def _ceiling(answer: str, kind: str, value: Decimal) -> Decimal:
    """Of a percentage, an hour or a day of the month."""
    if "%" in answer and value <= 100:
        return Decimal(100)
    if kind == "date" and re.search(r"\d ?[ap]\.? ?m", answer, re.I):
        return Decimal(12)
    return max(value, Decimal(28)) if kind == "date" and value <= 31 else Decimal("Infinity")


def _takes_one(before: str, after: str) -> bool:
    """H1O, 3/1 and "1 hours" would give themselves away."""
    return not _NEVER_ONE.search(f"{before}\0{after}")


def _plural(after: str, lang: str) -> str:
    """What follows a one, as it follows a two."""
    return _COUNTED.sub(lambda noun: plural(noun[0], lang), after) if lang in ONES else after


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
    width = len(like[0]) if like[0].isdigit() and like[0][0] == "0" else 0  # 007
    return f"{value:f}".zfill(width).replace(".", "," if "," in like[0] else ".")


def _ordinal(match: re.Match[str]) -> str:
    number = int(match[1][-2:])
    suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return match[1] + suffix


def _by_word(answer: str, lang: str) -> Iterator[str]:
    ones, tens = ONES.get(lang, "").split()[1:], TENS.get(lang, "").split()
    found = [word for word in re.finditer(r"\w+", answer) if word[0].lower() in (*ones, *tens)]
    words = [each[0].lower() for each in found]
    if len(words) == 1:
        series, skipped = ones if words[0] in ones else tens, 0
    elif len(words) == 2 and words[0] in tens and words[1] in ones[:9]:
        series, skipped = tens, 1  # "thirty-one" for "twenty-one", but no "ten-one"
    else:
        return
    before, after = answer[: found[0].start()], answer[found[0].end() :]
    if series is ones and not _takes_one(before, after):
        skipped = 1
    after = _plural(after, lang) if words[0] == ones[0] else after
    for place in (series.index(words[0]) + step for step in _STEPS):
        if skipped <= place < len(series):
            yield before + capitalised_like(series[place], found[0][0]) + after
