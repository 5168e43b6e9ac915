"""From what a user types to a node of the graph, and from ids to what a reader is shown."""

import logging
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexigraph import limits
from lexigraph.errors import InputError, NotFoundError
from lexigraph.queries.graph import Graph
from lexigraph.records import is_term, local_name
from lexigraph.services.exploration.names import concept_ids
from lexigraph.services.exploration.results import Node
from lexigraph.words import language_code, lookup_key

_RAREST = 1e-8
log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    lang: str
    name: str
    strength: int | None  # None for a term that no source has, such as a debate's
    lemmas: list[str]


class Nodes:
    """The nodes of one version of the graph."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.state = graph.state()
        self.imports = self.state.imports

    def find(self, names: Sequence[str], lang: str | None, *, lemmas: bool = True) -> list[str]:
        """The id of each name's term or concept. Case and punctuation may differ.

        With `lemmas`, a form that has no meaning of its own, such as `geese`, gives its lemma.
        """
        lang = self._language(names, lang)
        return [self._id(name.strip(), lang, lemmas) for name in names]

    def find_some(self, names: Sequence[str], lang: str | None) -> list[str]:
        """The ids of those names that the graph has. There must be one."""
        lang = self._language(names, lang)
        ids, faults = [], []
        for name in names:
            try:
                ids.append(self._id(name.strip(), lang, lemmas=True))
            except NotFoundError as fault:
                faults.append(fault)
        if not ids:
            raise faults[0] if faults else InputError("give at least one term")
        for each in faults:
            log.warning("%s", each)
        return list(dict.fromkeys(ids))

    def describe(self, ids: Iterable[str]) -> dict[str, Node]:
        nodes = {id: Node(id, local_name(id), "Term" if is_term(id) else "Concept") for id in ids}
        if concepts := [id for id in nodes if not is_term(id)]:
            for id, name, gloss, kind in self._graph.read("exploration/concepts", ids=concepts):
                nodes[id] = Node(id, name or local_name(id), kind or "Concept", gloss)
        return nodes

    def _language(self, names: Sequence[str], lang: str | None) -> str | None:
        for name in names:
            limits.NAME.check(len(name), "a term")
            if not name.strip():
                raise InputError("a term is empty")
        return language_code(lang) if lang else self._likeliest_language(names)

    def _id(self, name: str, lang: str | None, lemmas: bool) -> str:
        term = self._term(name, lang)
        if term is None or term.name != name:
            code, _, rest = name.partition(":")  # a term's id, as in `en:cat`
            if rest and any(each.name == rest for each in self._candidates(rest, code)):
                return name
            ids = concept_ids(name) + ([] if term else [f"dbr/{name}"])
            if concepts := self._graph.read("exploration/concepts", ids=ids):
                return str(concepts[0]["id"])
        if lang and (term is None or (lemmas and not term.strength)):
            lemma = term.lemmas[0] if term and term.lemmas else _dictionary_lemma(name, lang)
            term = (self._term(lemma, lang) if lemma else None) or term
        if term is None:
            where = f" in {lang}" if lang else ""
            raise NotFoundError(
                f"the graph has no term {name[:60]!r}{where}; "
                "`lexigraph sources list` shows what is imported"
            )
        return f"{term.lang}:{term.name}"

    def _term(self, name: str, lang: str | None) -> _Candidate | None:
        def preference(term: _Candidate) -> tuple[bool, bool, int, str]:
            return term.strength is not None, term.name == name, term.strength or 0, term.name

        return max(self._candidates(name, lang), key=preference, default=None)

    def _candidates(self, name: str, lang: str | None) -> list[_Candidate]:
        rows = self._graph.read(
            "exploration/find", key=lookup_key(name), lang=lang, imports=self.imports
        )
        return list(map(_Candidate._make, rows))

    def _likeliest_language(self, names: Sequence[str]) -> str | None:
        """The language that has the most of these names or, in a tie, uses them most."""
        known = [
            {term.lang for term in self._candidates(name, None) if term.strength is not None}
            for name in names
        ]
        counts = {lang: sum(lang in each for each in known) for lang in set().union(*known)}
        best = sorted(lang for lang, count in counts.items() if count == max(counts.values()))
        best = best or sorted(self.state.languages)
        if len(best) < 2:
            return best[0] if best else None
        return max(best, key=lambda lang: _likelihood(names, lang))


def _likelihood(names: Sequence[str], lang: str) -> float:
    from lexigraph.services.text.languages import frequencies

    words = [word for name in names for word in lookup_key(name).split()]
    return sum(math.log(frequencies(lang).get(word, _RAREST)) for word in words)


def _dictionary_lemma(name: str, lang: str) -> str | None:
    from lexigraph.services.text.languages import dictionary_lemma  # slow to import, seldom needed

    return dictionary_lemma(lookup_key(name), lang)
