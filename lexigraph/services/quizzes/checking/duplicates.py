"""Options that are written alike, or are the same quantity."""

import math
from os.path import commonprefix

import regex

from lexigraph.services.quizzes.checking.results import Problem, Severity
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.quizzes.options import PICTURE
from lexigraph.services.text.languages import dictionary_lemma
from lexigraph.words import fold, one_line

_SYMBOL = 2  # letters; up to here case tells things apart: CO and Co, Aa and AA
_ROOT, _SUFFIX = 5, 3  # letters, at least and at most
_CODE = regex.compile(r"0\d")  # 0010 is a string of digits, and not ten
_MEGA_OR_MOLAR = regex.compile(r"(?<!\p{L})(?:M\p{L}?|\p{L}M)$")  # 5 mM is not 5 mm
_SCALES: dict[str, dict[str, float]] = {
    "length": {
        "mm millimeter millimetre millimètre": 1e-3,
        "cm centimeter centimetre centimètre": 1e-2,
        "m meter metre mètre": 1,
        "km kilometer kilometre kilomètre": 1e3,
    },
    "mass": {"mg milligram milligramme": 1e-3, "g gram gramme": 1, "kg kilogram kilogramme": 1e3},
    "volume": {"ml milliliter millilitre": 1e-3, "cl centilitre": 1e-2, "l liter litre": 1},
    "time": {"s sec second seconde": 1, "min minute": 60, "h hr hour heure": 3600}
    | {"day jour": 86_400, "week semaine": 604_800},
    "age": {"month mois": 1, "year an année": 12},
    "share": {"% percent": 1},
}
_UNITS = {
    name + plural: (dimension, size)
    for dimension, sizes in _SCALES.items()
    for names, size in sizes.items()
    for name in names.split()
    for plural in ("", "s" * (len(name) > 2 or name == "an"))
}


def find(subject: Subject) -> Findings:
    # Where most options are forms of one phrase, telling those apart is what the question asks.
    spellings = {_lemmas(option) for option in subject.comparable}
    tests_spelling = 2 * len(spellings) <= len(subject.comparable) > 2
    for option, other in subject.pairs():
        if found := _likeness(option, other, tests_spelling):
            severity, how = found
            yield option, Problem("duplicate", severity, f"{how} {other.mention}.", other.text)


def _likeness(a: Option, b: Option, tests_spelling: bool) -> tuple[Severity, str] | None:
    if not a.text or PICTURE in a.text:
        return None
    if one_line(a.text) == one_line(b.text):
        return "serious", "It repeats"
    if a.form.kind == b.form.kind == "all":
        return "warning", "It says the same as"
    if _is_same_quantity(a, b):
        return "serious", "It has the same value as"
    if tests_spelling or not a.form.kind == b.form.kind in ("words", "truth"):
        return None
    if _plain(a.text) == _plain(b.text):
        is_symbol = len(a.text) <= _SYMBOL or regex.search(r"\p{Ll}\p{Lu}", a.text + " " + b.text)
        is_recased = fold(a.text) == fold(b.text)
        return None if is_symbol and is_recased else ("serious", "It repeats")
    if are_forms_of_one_word(a, b):
        return "warning", "It is only another form of"
    return None


def are_forms_of_one_word(a: Option, b: Option) -> bool:
    return _lemmas(a).replace(" ", "") == _lemmas(b).replace(" ", "")


def is_derived(a: Option, b: Option) -> bool:
    """As `mitochondrial` is from `mitochondrion`. `sulphite` and `sulphate` are two things."""
    words = fold(a.name), fold(b.name)
    root = len(commonprefix(words))  # noqa: RUF071
    is_one_root = root >= max(_ROOT, min(map(len, words)) - _SUFFIX) and " " not in "".join(words)
    is_unlisted = bool(b.meanings) and not a.meanings  # so its part of speech is a guess
    return is_one_root and (is_unlisted or a.linked.pos != b.linked.pos)


def _plain(text: str) -> str:
    return " ".join(fold(text).replace("’", "'").rstrip(" .").split())


def _lemmas(option: Option) -> str:
    words = regex.findall(r"[^\s,.;:!?-]+(?:-$)?", fold(option.name))
    return " ".join(dictionary_lemma(word, option.lang) or word for word in words)


def _is_same_quantity(a: Option, b: Option) -> bool:
    if a.form.value is None or b.form.value is None or any(_CODE.match(o.text) for o in (a, b)):
        return False
    if fold(a.text) == fold(b.text) and a.form.unit not in _UNITS:  # 5 kb is not 5 kB
        return False
    (unit, size), (other_unit, other_size) = _unit(a), _unit(b)
    amounts = a.form.value * size, b.form.value * other_size
    return unit == other_unit and math.isclose(*amounts, rel_tol=1e-15)


def _unit(option: Option) -> tuple[str, float]:
    """Its dimension and its size."""
    if symbol := _MEGA_OR_MOLAR.search(option.text):
        return symbol[0], 1
    return _UNITS.get(option.form.unit, (option.form.unit, 1))
