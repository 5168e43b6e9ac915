"""Options that stand out before they are read: by their kind, form or length."""

from collections.abc import Callable, Sequence
from statistics import fmean

from lexigraph.services.quizzes.checking.results import Problem, Severity
from lexigraph.services.quizzes.checking.subject import Findings, Option, Subject
from lexigraph.services.text.languages import grammar
from lexigraph.words import lookup_key

_KINDS = {
    "words": ("made of words", "words"),
    "number": ("a number", "numbers"),
    "date": ("a date", "dates"),
    "formula": ("a formula", "formulas"),
}
_CHUNKS = {"NP": "a noun", "VP": "a verb", "ADJP": "an adjective", "ADVP": "an adverb"}
_LETTERS = {"NP": "n", "VP": "v", "ADJP": "a", "ADVP": "r"}
_LONGER, _MUCH_LONGER, _MARGIN = 1.8, 2.5, 15  # times as long; characters
_FAR = 100  # times as large
_ECHOED = 5  # letters


def find(subject: Subject) -> Findings:
    for option in subject.options:
        if option.form.kind == "empty":
            yield option, Problem("empty", "serious", "It has no text.")
    for option, rest in subject.each_with_the_rest():
        odd = _kind(option, rest) or _quantity(option, rest) or _form(option, rest)
        for problem in filter(None, (odd, _length(option, rest), _echo(subject, option, rest))):
            yield option, problem


def _stands_out(option: Option, rest: Sequence[Option], trait: Callable[[Option], object]) -> bool:
    theirs = set(map(trait, rest))
    return len(theirs) == 1 and trait(option) not in theirs


def _kind(option: Option, rest: Sequence[Option]) -> Problem | None:
    """A year is a number too, and a formula can be either."""
    kinds = {each.form.kind for each in (option, *rest)}
    if not kinds <= {"words", "number", "date"}:
        return None
    if not _stands_out(option, rest, lambda each: each.form.kind == "words"):
        return None
    own, theirs = _KINDS[option.form.kind][0], _KINDS[rest[0].form.kind][1]
    return Problem("type", "warning", f"It is {own} among {theirs}, so it stands out.")


def _quantity(option: Option, rest: Sequence[Option]) -> Problem | None:
    if any(each.form.kind != "number" for each in (option, *rest)):
        return None
    if _stands_out(option, rest, lambda each: each.form.unit.removesuffix("s")):
        theirs = f"are in “{rest[0].form.unit}”" if rest[0].form.unit else "have no unit"
        return Problem("form", "note", f"Its unit differs: the others {theirs}.")
    value, values = option.form.value or 0, [each.form.value or 0 for each in rest]
    low, high = min(values), max(values)
    if value > 0 and low > 0 and high < 10 * low and not low / _FAR < value < high * _FAR:
        return Problem("form", "note", f"It is over {_FAR} times as large or small as the others.")
    return None


def _form(option: Option, rest: Sequence[Option]) -> Problem | None:
    if len(rest) < 3 or any(each.form.kind != "words" for each in (option, *rest)):
        return None
    severity: Severity = "warning" if option.right else "note"
    if _stands_out(option, rest, lambda each: each.linked.is_name) and _is_plain(option, rest):
        own, theirs = (
            ("a name", "common words") if option.linked.is_name else ("a common word", "names")
        )
        return Problem(
            "form", "note" if option.right else "warning", f"It is {own} among {theirs}."
        )
    if _stands_out(option, rest, lambda each: each.text[0].isupper()):
        how = "starts" if option.text[0].isupper() else "does not start"
        return Problem("form", severity, f"It alone {how} with a capital.")
    if _stands_out(option, rest, lambda each: each.text.endswith(".")):
        how = "ends" if option.text.endswith(".") else "does not end"
        return Problem("form", severity, f"It alone {how} with a full stop.")
    if _stands_out(option, rest, lambda each: "(" in each.text) and "(" in option.text:
        return Problem("form", severity, "It alone has brackets.")
    return _part_of_speech(option, rest)


def _is_plain(option: Option, rest: Sequence[Option]) -> bool:
    """Whether the common side is spelt in lower case, and so is surely no title."""
    return all(each.linked.is_name or each.text[0].islower() for each in (option, *rest))


def _part_of_speech(option: Option, rest: Sequence[Option]) -> Problem | None:
    own, theirs = option.linked.chunk or "", rest[0].linked.chunk or ""
    if own not in _CHUNKS or theirs not in _CHUNKS or not option.linked.is_whole:
        return None
    can_be_so = any(meaning.pos in (_LETTERS[theirs], None) for meaning in option.meanings)
    if can_be_so or not _stands_out(option, rest, lambda each: each.linked.chunk):
        return None
    return Problem("form", "note", f"It is {_CHUNKS[own]}, and each other is {_CHUNKS[theirs]}.")


def _length(option: Option, rest: Sequence[Option]) -> Problem | None:
    """Authors take more care over the answer, and students know to pick the longest option."""
    length, lengths = len(option.text), [len(each.text) for each in rest]
    ratio = _LONGER if option.right else _MUCH_LONGER
    figures = f"{length} characters, against {fmean(lengths):.0f} on average for the others"
    if length >= max(ratio * max(lengths), max(lengths) + _MARGIN):
        return Problem("length", "warning", f"It is much the longest option: {figures}.")
    if min(lengths) >= max(_MUCH_LONGER * length, length + _MARGIN):
        return Problem("length", "note", f"It is much the shortest option: {figures}.")
    return None


def _echo(subject: Subject, option: Option, rest: Sequence[Option]) -> Problem | None:
    if not option.right:
        return None
    stem = set(lookup_key(subject.stem).split()) - grammar(subject.lang).stop_words
    own, *theirs = (
        [word for word in lookup_key(each.text).split() if word in stem and len(word) >= _ECHOED]
        for each in (option, *rest)
    )
    if own and not any(theirs):
        return Problem("echo", "note", f"It alone repeats “{own[0]}” from the stem.")
    return None
