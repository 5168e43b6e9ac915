"""QTI 2.1 items. Versions 2.0 and 2.2 write choices the same way."""

import re

from lexigraph.services.quizzes.formats import markup, xml_tree
from lexigraph.services.quizzes.formats.items import CHOICE, Choice, Item, Parsed, malformed
from lexigraph.services.quizzes.formats.source import Source, Span, trimmed
from lexigraph.services.quizzes.formats.xml_tree import Element
from lexigraph.words import one_line


def read(source: Source) -> Parsed[Span]:
    return Parsed("QTI 2.1", xml_tree.read_items(source, "assessmentItem", _item), source.rewrite)


def _item(source: Source, item: Element) -> Item[Span]:
    line, title = source.line_at(item.start), one_line(item.get("title"))
    body = item.child("itemBody")
    written = body.markup(source)
    kinds = re.findall(r"<(?:\w+:)?(\w+)Interaction\b", written)
    if kinds != ["choice"] or not (interactions := body.all("choiceInteraction")):
        kind = re.sub("(?=[A-Z])", " ", kinds[0]).lower() if kinds else "description"
        kind = "several parts" if len(kinds) > 1 else kind
        return Item(line, kind, markup.from_html(written), title=title)
    interaction, options = interactions[0], interactions[0].all("simpleChoice")
    if len(options) < 2:
        return malformed(line, "it has fewer than two options", markup.from_html(written))
    content = body.content(source)
    before = source.text[content.start : options[0].start]
    stem = markup.from_html(f"{before} {source.text[interaction.end : content.end]}")
    credits = _credits(item, interaction.get("responseIdentifier"))
    choices = tuple(
        _choice(source, each, credits.get(each.get("identifier"), 0)) for each in options
    )
    return Item(line, CHOICE, stem, choices, title, interaction.get("maxChoices", "1") == "1")


def _credits(item: Element, response: str) -> dict[str, float]:
    credits: dict[str, float] = {}
    for declared in item.all("responseDeclaration"):
        if declared.get("identifier") == response:
            points = {
                entry.get("mapKey"): xml_tree.number(entry.get("mappedValue")) or 0.0
                for entry in declared.all("mapEntry")
            }
            best = max([*points.values(), 0]) or 1
            credits = {key: gain / best for key, gain in points.items()}
            credits |= {v.text.strip(): 1.0 for v in declared.child("correctResponse").all("value")}
    return credits


def _choice(source: Source, option: Element, credit: float) -> Choice[Span]:
    content, notes = option.content(source), [c for c in option.children if "feedback" in c.name]
    start, end = content.start, content.end
    if old := option.markup(source):
        start, end = trimmed(source.text, start, notes[0].start if notes else end)

    def spell(new: str) -> str:
        around = source.text[start:end] if old and "<![" not in old else ""
        return content.spell(xml_tree.encodable(markup.to_html(around, new), source))

    feedback = " ".join(markup.from_html(note.markup(source)) for note in notes)
    return Choice(markup.from_html(old), credit, Span(start, end, spell), feedback)
