"""Moodle XML."""

from lexigraph.services.quizzes.formats import markup, xml_tree
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, Parsed, malformed
from lexigraph.services.quizzes.formats.source import Source, Span
from lexigraph.services.quizzes.formats.xml_tree import Element

_TYPES = {"truefalse": "true or false", "shortanswer": "short answer", "multichoice": CHOICE}


def read(source: Source) -> Parsed[Span]:
    return Parsed("Moodle XML", xml_tree.read_items(source, "question", _item), source.rewrite)


def _item(source: Source, question: Element) -> Item[Span] | None:
    line, kind = source.line_at(question.start), question.get("type")
    if kind == "category":
        return None
    text_format = question.child("questiontext").get("format", "html")
    stem = _plain(source, question.child("questiontext"), text_format)
    title = _plain(source, question.child("name"), "plain_text")
    if not kind:
        return malformed(line, "it has no type", stem)
    if (kind := _TYPES.get(kind, kind)) != CHOICE:
        return Item(line, kind, stem, title=title)
    answers = [each for each in question.children if each.name == "answer"]
    if len(answers) < 2:
        return malformed(line, "it has fewer than two options", stem)
    choices = []
    for answer in answers:
        percent = xml_tree.number(answer.get("fraction", "0"))
        if percent is None or not answer.child("text").name:
            fault = "an answer has no <text>, or its fraction is not a number"
            return malformed(source.line_at(answer.start), fault, stem)
        choices.append(_choice(source, answer, percent / 100, text_format))
    is_single = question.child("single").text.strip() not in ("false", "0")
    return Item(line, CHOICE, stem, tuple(choices), title, is_single)


def _choice(source: Source, answer: Element, credit: float, default_format: str) -> Choice[Span]:
    text, text_format = answer.child("text"), answer.get("format", default_format)
    span = text.data_span(source, lambda new: markup.to_moodle(text.text, new, text_format))
    feedback = _plain(source, answer.child("feedback"), default_format)
    return Choice(_plain(source, answer, default_format), credit, span, feedback)


def _plain(source: Source, holder: Element, default_format: str) -> str:
    text = holder.child("text")
    written = text.markup(source) if text.children else text.text  # HTML typed without CDATA
    return markup.from_moodle(written, holder.get("format", default_format))
