"""A web page's article, title and date, without its menus, scripts and footers."""

import re
from collections import Counter
from typing import Any

import lxml.etree
import lxml.html

from lexigraph.errors import InputError
from lexigraph.services.documents.dates import iso_date
from lexigraph.services.documents.records import Document

_NOT_TEXT = (
    "script", "style", "template", "noscript", "svg", "iframe", "select", "button",
    "head",
)  # fmt: skip
_FURNITURE = (
    "//nav | //aside | //footer | //header[not(ancestor::article or ancestor::main)] | //*[@hidden]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='complementary']"
)
_BLOCKS = (
    "p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote",
    "pre", "section", "article", "dt", "dd", "figcaption", "hr", "table", "ul",
    "ol",
)  # fmt: skip
_DATES = ("article:published_time", "datepublished", "date", "dc.date", "pubdate", "publishdate")
_BREAK = "\u2029"
_MENUS = ("ul", "ol", "div", "table")
_MENU_SHARE, _MENU_LINKS = 0.8, 3
_BLANKS = re.compile(r"[ \t\r\n\f]+")


def read_page(markup: str) -> Document:
    parser: Any = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        page: Any = lxml.html.document_fromstring(markup.replace("\0", "").encode(), parser)
    except lxml.etree.LxmlError as error:
        raise InputError("no text") from error
    if any(fault.type_name == "ERR_RESOURCE_LIMIT" for fault in parser.error_log):
        raise InputError("its tags are nested too deeply")  # the parser stopped there
    meta = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): content
        for tag in page.iter("meta")
        if (content := tag.get("content"))
    }
    title, heading = page.xpath("string(//head/title)"), page.xpath("normalize-space(//h1)")
    dates = [*(meta[name] for name in _DATES if name in meta), *page.xpath("//time/@datetime")]
    return Document(
        text=_text(_article(page)),
        title=meta.get("og:title")
        or (heading if title.strip().startswith(heading) else "")
        or title
        or heading,
        date=next(filter(None, map(iso_date, dates)), None),
        fields={"author": meta["author"]} if "author" in meta else {},
    )


def _article(page: Any) -> Any:
    lxml.etree.strip_elements(page, *_NOT_TEXT, with_tail=False)
    for element in page.xpath(_FURNITURE):
        element.clear(keep_tail=True)
    letters = _drop_menus(page)
    marked = page.xpath("//article | //main | //*[@role='main' or @itemprop='articleBody']")
    return next((part for part in reversed(marked) if letters[part] > letters[page] / 2), page)


def _drop_menus(page: Any) -> Counter[Any]:
    """Empties the blocks that are mostly links, and gives the letters left in each element."""
    letters: Counter[Any] = Counter()
    linked: Counter[Any] = Counter()
    links: Counter[Any] = Counter()
    for node in reversed(list(page.iter())):  # children before their parent
        letters[node] += _length(node.text)
        if node.tag == "a":
            linked[node], links[node] = letters[node], 1
        is_links = links[node] >= _MENU_LINKS and linked[node] > _MENU_SHARE * letters[node]
        if is_links and node.tag in _MENUS:
            node.clear(keep_tail=True)
            letters[node] = linked[node] = links[node] = 0
        parent = node.getparent()
        letters[parent] += letters[node] + _length(node.tail)
        linked[parent] += linked[node]
        links[parent] += links[node]
    return letters


def _length(text: str | None) -> int:
    return len("".join((text or "").split()))


def _text(element: Any) -> str:
    pieces = []
    for event, node in lxml.etree.iterwalk(element, ("start", "end")):
        pieces.append(_BREAK if node.tag in _BLOCKS else " " if node.tag in ("td", "th") else "")
        if event == "start" or node is not element:
            pieces.append((node.text if event == "start" else node.tail) or "")
    paragraphs = (part.strip() for part in _BLANKS.sub(" ", "".join(pieces)).split(_BREAK))
    return "\n\n".join(filter(None, paragraphs))
