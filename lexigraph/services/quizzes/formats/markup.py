"""From the HTML of a stem or an option to the text that a student reads, and back."""

import html
import re
from html.parser import HTMLParser

from lexigraph.services.quizzes.options import PICTURE
from lexigraph.words import one_line

_BLOCKS = {"p", "div", "br", "li", "tr", "td", "th", "pre", "hr", "h1", "h2", "h3", "h4", "h5"}
_MEDIA = {"img", "svg", "video", "audio", "object", "iframe", "matimage"}
_UNSEEN = {"script", "style", "annotation", "feedbackinline", "feedbackblock", "rubricblock"}
_OPENINGS = {"sup": "^", "math": r"\(", "msqrt": "√"}
# MathML that differs in layout alone must not read as the same text.
_LAYOUTS = {"mfrac", "msup", "msub", "msubsup", "mroot"}
_PASTED = re.compile(
    r"</(?:p|div|span|b|i|u|em|strong|su[bp]|a|li)>|<br ?/?>|<img [^<>]*src=", re.I
)
_WRAPPED = re.compile(r"\s*<(?:p|div|span)\b[^<>]*>\s*[^<\s]|\s*<img [^<>]*src=", re.I)
_STRAY_BRACKET = re.compile(r"<(?!!|[^<>]*+>)")
_ONE_RUN = re.compile(r"((?:\s*+<[^<>]*>)*+\s*+)[^<>]+?((?:<[^<>]*>\s*+)*+)")
_PARAGRAPH = re.compile(r"(\s*<(p|div)\b[^<>]*>).*(</\2>\s*)", re.S)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|`)(?=[^\s*])([^*`]{1,500}?)(?<=\S)\1(?![\w*])")
_MARKDOWN_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.rpartition(":")[2]
        self._unseen += tag in _UNSEEN
        if formula := dict(attrs).get("data-equation-content"):  # Canvas shows LaTeX as an image
            self.handle_data(rf"\({formula}\)")
        elif tag in _MEDIA:
            self.handle_data(f" {PICTURE} ")
        elif tag in _LAYOUTS:
            self.handle_data(f" {tag[1:]} ")
        else:
            self.handle_data(" " if tag in _BLOCKS else _OPENINGS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        self.handle_data(" " if tag in _BLOCKS else r"\)" if tag == "math" else "")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))


def from_html(markup: str) -> str:
    if "<" not in markup:
        return one_line(html.unescape(markup))
    reader = _Reader()
    try:
        reader.feed(_STRAY_BRACKET.sub("&lt;", markup))  # the parser rescans all after each
        reader.close()
    except AssertionError:  # how the parser refuses a section such as `<![x`
        return one_line(markup)
    return one_line("".join(reader.parts))


def from_moodle(text: str, text_format: str) -> str:
    """Moodle shows every format but plain text as HTML."""
    if text_format.startswith("plain"):
        return one_line(text)
    if text_format == "markdown":
        text = _EMPHASIS.sub(r"\2", _MARKDOWN_IMAGE.sub(PICTURE, text))
    return from_html(text)


def to_moodle(old: str, new: str, text_format: str) -> str:
    return new if text_format.startswith("plain") else to_html(old, new)


def plain_stem(text: str) -> str:
    """In a format of plain text, HTML is read as such only where it was plainly pasted in."""
    return from_html(text) if _PASTED.search(text) else one_line(text)


def plain_option(text: str) -> str:
    """Stricter than for a stem: in a quiz about HTML, `<b>x</b>` and `<i>x</i>` differ."""
    return from_html(text) if _WRAPPED.match(text) else one_line(text)


def to_html(old: str, new: str) -> str:
    """`new` in the tags that stood around `old`, so that it looks like its neighbours."""
    text = html.escape(new, quote=False)
    for pattern in (_ONE_RUN, _PARAGRAPH):
        if (found := pattern.fullmatch(old)) and not from_html(found[1] + found.groups()[-1]):
            return found[1] + text + found.groups()[-1]
    return text
