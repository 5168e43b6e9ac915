"""The records for an article, whichever file names it."""

import re
from collections.abc import Iterator

from lexigraph.importers.readers.labels import ALIAS, HIDDEN, MAIN, label
from lexigraph.records import Concept, Record

_QUALIFIED = re.compile(r"(.+?) \([^()]+\)")
_MOST_REMEMBERED = 2_000_000
_MOST_REDIRECTIONS = 5


class Edition:
    """The articles of one language, by title: `New York City`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.redirects: dict[str, str] = {}
        self._namespace = "dbr/" if lang == "en" else f"dbr-{lang}/"
        self._declared: set[str] = set()  # only saves repeating records

    def id(self, title: str) -> str:
        return self._namespace + title.replace(" ", "_")

    def target(self, title: str) -> str:
        """The article to which a title leads. In a loop of redirects, the title itself."""
        found = title
        for _ in range(_MOST_REDIRECTIONS):
            if found not in self.redirects:
                return found
            found = self.redirects[found]
        return title

    def declare(self, title: str, line: int) -> tuple[Record, ...]:
        """The entity, found by its title, and less readily by `Mercury` for `Mercury (planet)`."""
        if title in self._declared:
            return ()
        if len(self._declared) == _MOST_REMEMBERED:
            self._declared.clear()
        self._declared.add(title)
        entity = Concept(self.id(title), "Entity", title, self.lang)
        records = entity, *label(self.lang, title, entity.id, MAIN, line)
        if title.endswith(")") and (qualified := _QUALIFIED.fullmatch(title)):
            return *records, *label(self.lang, qualified[1], entity.id, HIDDEN, line)
        return records

    def alias(self, name: str, title: str, line: int) -> Iterator[Record]:
        target = self.target(title)
        yield from self.declare(target, line)
        yield from label(self.lang, name, self.id(target), ALIAS, line)


def spaced(name: str) -> str:
    """A title from its form in an address: `New_York_City`."""
    return " ".join(name.replace("_", " ").split())
