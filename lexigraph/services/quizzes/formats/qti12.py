"""QTI 1.2, as Canvas exports it. An option is right if choosing it raises the score."""

from lexigraph.services.quizzes.formats import markup, xml_tree
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, Parsed, malformed
from lexigraph.services.quizzes.formats.source import Source, Span
from lexigraph.services.quizzes.formats.xml_tree import Element
from lexigraph.services.quizzes.options import PICTURE
from lexigraph.words import one_line

_RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")
_CHOICE_TYPES = ("", "multiple choice", "multiple answers")


def read(source: Source) -> Parsed[Span]:
    return Parsed("QTI 1.2", xml_tree.read_items(source, "item", _item), source.rewrite)


def _item(source: Source, item: Element) -> Item[Span]:
    line, title = source.line_at(item.start), one_line(item.get("title"))
    presentation = item.child("presentation")
    stem = _plain(presentation, outside="response_label")
    responses, kind = presentation.all(*_RESPONSES), _canvas_type(item)
    cardinality = responses[0].get("rcardinality", "Single") if responses else ""
    is_choice = [each.name for each in responses] == ["response_lid"] and cardinality != "Ordered"
    if kind not in _CHOICE_TYPES or not (is_choice or kind):
        return Item(line, kind.replace("true false", "true or false") or "other", stem, title=title)
    labels = presentation.all("response_label")
    if len(labels) < 2:
        return malformed(line, "it has fewer than two options", stem)
    credits = _credits(item)
    feedback = {each.get("ident"): _plain(each) for each in item.all("itemfeedback")}
    choices = tuple(
        Choice(
            _plain(label),
            credits.get(label.get("ident"), 0.0),
            _span(source, label),
            feedback.get(f"{label.get('ident')}_fb", ""),
        )
        for label in labels
    )
    return Item(line, CHOICE, stem, choices, title, is_single=cardinality != "Multiple")


def _canvas_type(item: Element) -> str:
    for field in item.all("qtimetadatafield"):
        if field.child("fieldlabel").text.strip() == "question_type":
            name = field.child("fieldentry").text.strip().lower()
            return name.removesuffix("_question").replace("_", " ")
    return ""


def _credits(item: Element) -> dict[str, float]:
    points: dict[str, float] = {}
    for condition in item.all("respcondition"):
        change = condition.child("setvar")
        gain = xml_tree.number(change.text) or 0.0
        for chosen in condition.all("varequal", outside="not") if gain else ():
            points[chosen.text.strip()] = -gain if change.get("action") == "Subtract" else gain
    best = max([*points.values(), 0]) or 1
    return {ident: gain / best for ident, gain in points.items()}


def _plain(holder: Element, outside: str = "") -> str:
    parts = holder.all("mattext", "matemtext", "matimage", outside=outside)
    return one_line(" ".join(map(_part, parts)))


def _part(element: Element) -> str:
    if element.name == "matimage":
        return PICTURE
    return markup.from_html(element.text) if _is_html(element) else element.text


def _is_html(text: Element) -> bool:
    return "html" in text.get("texttype")


def _span(source: Source, label: Element) -> Span:
    texts = label.all("mattext")
    if not texts:
        return Span(label.start, label.start, lambda _: "")  # the check after writing refuses it
    text = texts[0]
    return text.data_span(
        source, lambda new: markup.to_html(text.text, new) if _is_html(text) else new
    )
