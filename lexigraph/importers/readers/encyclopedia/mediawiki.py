"""MediaWiki's XML dumps and exports.

Keeps the last revision of each article: its plain text, its first paragraph as a gloss, and its
links to articles, those in templates included. Redirects and the words of links are names of their
target. Drops other namespaces, templates' text, tables, references and images.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lexigraph.files import InputFile
from lexigraph.importers.options import ReadOptions
from lexigraph.importers.readers.encyclopedia.entities import Edition, spaced
from lexigraph.importers.readers.encyclopedia.wikitext import Wikitext, is_broken
from lexigraph.importers.readers.labels import MAIN, label, language
from lexigraph.importers.readers.safe_xml import XmlFile
from lexigraph.records import Attachment, Concept, Record, Rejected, Relation

_MOST_ANCHORS_COUNTED = 2_000_000
_LONGEST_GLOSS = 1000
_FIELDS = frozenset({"title", "ns", "text", "namespace"})


@dataclass
class _Page:
    line: int
    title: str = ""
    ns: str = ""
    text: str = ""
    redirect: str = ""


class _Export:
    def __init__(self, file: InputFile, options: ReadOptions) -> None:
        self.lang = options.lang or ""
        self.wikitext = Wikitext()
        self._document = XmlFile(file, options.encoding)
        self._page = _Page(0)
        self._finished: list[_Page] = []
        self._pieces: list[str] = []

    def pages(self) -> Iterator[_Page]:
        """The articles and their redirects."""
        parser = self._document.parser
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._pieces.append
        for _ in self._document.chunks():
            yield from self._finished
            self._finished.clear()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._pieces.clear()
        if tag == "page":
            self._page = _Page(self._document.parser.CurrentLineNumber)
        elif tag == "redirect":
            self._page.redirect = attributes.get("title", "")
        elif tag == "mediawiki":
            self.lang = self.lang or language(attributes.get("xml:lang")) or "en"

    def _end(self, tag: str) -> None:
        page = self._page
        if tag == "namespace":
            self.wikitext.add_namespace("".join(self._pieces))
        elif tag in _FIELDS:
            setattr(page, tag, "".join(self._pieces))
        elif tag == "page" and (page.ns.strip() == "0" if page.ns else self._is_article(page)):
            page.title = spaced(page.title)
            page.redirect = page.redirect or self.wikitext.redirect(page.text)
            self._finished.append(page)

    def _is_article(self, page: _Page) -> bool:  # before 2012, pages did not give their namespace
        return bool(self.wikitext.title(page.title))


class Wikis:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._editions: dict[str, Edition] = {}
        self._anchors: Counter[tuple[str, str, str]] = Counter()

    def learn_redirects(self, file: InputFile) -> None:
        """A pass of its own, since a link can come before the redirect that it goes through."""
        export = _Export(file, self._options)
        for page in export.pages():
            if page.redirect:  # one that leaves the articles leads to ""
                self._edition(export).redirects[page.title] = export.wikitext.title(page.redirect)

    def records(self, file: InputFile) -> Iterator[Record]:
        export = _Export(file, self._options)
        for page in export.pages():
            edition = self._edition(export)
            if not page.title:
                yield Rejected(page.line, "a page without a title")
            elif is_broken(page.text):
                yield Rejected(page.line, f"{page.title[:60]} leaves hundreds of brackets open")
            elif not page.redirect:
                yield from self._article(page, edition, export.wikitext)
            elif edition.target(page.title) == page.title:
                yield Rejected(page.line, f"the redirect {page.title[:60]} leads to no article")
            elif edition.target(page.title):
                yield from edition.alias(page.title, page.title, page.line)
            if len(self._anchors) > _MOST_ANCHORS_COUNTED:
                yield from self._counted_anchors()
        yield from self._counted_anchors()

    def _article(self, page: _Page, edition: Edition, wikitext: Wikitext) -> Iterator[Record]:
        start, text = edition.id(page.title), wikitext.plain(page.text)
        yield from edition.declare(page.title, page.line)
        yield Concept(start, "Entity", gloss=text.partition("\n")[0][:_LONGEST_GLOSS] or None)
        yield Attachment("article", start, text)
        for title, anchor in wikitext.links(page.text):
            target = edition.target(title)
            if target and target != page.title:
                yield from edition.declare(target, page.line)
                yield Relation(start, "LINKS_TO", edition.id(target), line=page.line)
                if anchor and anchor != target:
                    self._anchors[edition.lang, anchor, edition.id(target)] += 1

    def _counted_anchors(self) -> Iterator[Record]:
        """The more often words link to an article, the more they weigh, but less than a title."""
        for (lang, anchor, target), count in self._anchors.items():
            yield from label(lang, anchor, target, min(MAIN - 1, round(10 * math.sqrt(count))), 0)
        self._anchors.clear()

    def _edition(self, export: _Export) -> Edition:
        lang = export.lang or "en"
        if lang not in self._editions:
            self._editions[lang] = Edition(lang)
        return self._editions[lang]
