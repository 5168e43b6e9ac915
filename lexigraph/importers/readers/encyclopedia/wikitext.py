"""The prose and the links of an article's markup."""

import html
import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Heading, HTMLEntity, Tag, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from lexigraph.importers.readers.encyclopedia.entities import spaced

# Every wiki answers to the English names, and to those of its sister projects.
_PREFIXES = (
    "file image media category template help special user talk wikipedia wp project portal "
    "w wikt wiktionary commons meta m s wikisource q wikiquote b wikibooks n wikinews v "
    "wikiversity voy wikivoyage species wikispecies d wikidata mw doi simple "
    "fichier catégorie modèle portail aide"
)
_OTHER_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*")
_LINK = re.compile(
    r"\[\[([^\[\]{}<>|\n]{1,255})(?:\|([^\[\]\n]{0,255}))?\]\]([^\W\d_A-Z\u2e80-\uffff]*)"
)
_REDIRECT = re.compile(r"\s*#REDIRECT\w*\s*:?\s*\[\[([^\[\]|]+)", re.I)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_REFERENCE = re.compile(r"<ref\b[^<>]*(?<!/)>[^<]*</ref>")
_PLAIN_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_STYLE = re.compile(r"'{2,}|__[A-Z]+__")
_EMPTIED_BRACKETS = re.compile(r" \([ ;,]*\)|(?<=\()[ ;,]++")  # where templates were
_MOST_UNCLOSED = 500
_NOT_PROSE = frozenset({"ref", "references", "table", "gallery", "math", "timeline", "imagemap"})


def is_broken(markup: str) -> bool:
    """The parser's time grows with the square of the brackets that are left open."""
    return any(markup.count(a) - markup.count(b) > _MOST_UNCLOSED for a, b in ("{}", "[]", "<>"))


class Wikitext:
    def __init__(self) -> None:
        self._prefixes = set(_PREFIXES.split())

    def add_namespace(self, name: str) -> None:
        self._prefixes.add(name.lower())

    def title(self, target: str) -> str:
        """The article that a link names, or nothing if it leads elsewhere."""
        title = spaced(html.unescape(target).partition("#")[0]).removeprefix(":").lstrip()
        prefix, colon, _ = title.partition(":")
        if colon and (
            prefix.strip().lower() in self._prefixes or _OTHER_LANGUAGE.fullmatch(prefix)
        ):
            return ""
        initial = title[:1].upper()
        return initial + title[1:] if len(initial) == 1 else title

    def redirect(self, markup: str) -> str:
        found = _REDIRECT.match(markup)
        return found[1] if found else ""

    def links(self, markup: str) -> Iterator[tuple[str, str]]:
        """Each linked title, with the words of the link unless they hold markup."""
        for target, shown, ending in _LINK.findall(_COMMENT.sub("", markup)):
            if title := self.title(target):
                anchor = spaced(html.unescape(_STYLE.sub("", shown or target) + ending))
                is_name = not {*anchor} & {*"{}<>|#"} and any(map(str.isalpha, anchor))
                yield title, anchor if is_name else ""

    def plain(self, markup: str) -> str:
        """A paragraph a line."""
        # References and flat templates are half of an article: the parser is spared them.
        markup = _PLAIN_TEMPLATE.sub("", _REFERENCE.sub("", _COMMENT.sub("", markup)))
        text = "".join(self._prose(mwparserfromhell.parse(markup, skip_style_tags=True)))
        text = _EMPTIED_BRACKETS.sub("", _STYLE.sub("", text))
        return "\n".join(filter(None, map(spaced, text.split("\n"))))

    def _prose(self, code: Wikicode) -> Iterator[str]:
        for node in code.nodes:
            if isinstance(node, Text):
                yield node.value
            elif isinstance(node, Wikilink) and self.title(str(node.title)):
                yield from self._prose(node.text or node.title)
            elif isinstance(node, Heading | ExternalLink) and node.title:
                yield from self._prose(node.title)
            elif isinstance(node, HTMLEntity):
                yield html.unescape(str(node))
            elif isinstance(node, Tag) and str(node.tag).lower() not in _NOT_PROSE:
                yield from self._prose(node.contents) if node.contents else " "
