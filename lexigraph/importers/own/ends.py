"""The node that a user means by a name at one end of a relation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lexigraph.queries.graph import Graph, GraphState
from lexigraph.records import Concept, Term
from lexigraph.services.exploration.names import concept_ids, is_concept_name, split_term_id
from lexigraph.services.text.lexicon import Lexicon
from lexigraph.words import fold, lookup_key

Written = tuple[str, str]  # a language and a name
_MAIN_LANGUAGES = ("en", "fr", "zh")
_SPELT_TWO_WAYS = re.compile("['’]|oe|ae")


def nodes_named(written: Iterable[Written], graph: Graph | None) -> dict[Written, Term | Concept]:
    """A term, new or not; or a concept that the graph has, so that its links can be corrected."""
    state = graph.state() if graph else None
    languages = {*_MAIN_LANGUAGES, *(state.languages if state else ())}
    terms = {
        each: Term(*(split_term_id(each[1], languages) or each)) for each in dict.fromkeys(written)
    }
    if graph is None or state is None:
        return dict(terms)
    meant: dict[str, Term | Concept] = dict(_respelt(terms.values(), graph, state))
    meant.update(_concepts(terms.values(), graph, state))
    return {each: meant.get(term.id, term) for each, term in terms.items()}


def _respelt(terms: Iterable[Term], graph: Graph, state: GraphState) -> Iterator[tuple[str, Term]]:
    """Spreadsheets capitalise, and curl apostrophes: `Voiture` is the network's `voiture`.

    Unless the network has both.
    """
    unusual = defaultdict(list)
    for lang, name, _ in terms:
        if fold(name) != name or _SPELT_TWO_WAYS.search(name):
            unusual[lang].append(name)
    for lang, names in unusual.items():
        unknown = graph.read("own/unknown_terms", names=names, lang=lang)[0]["names"]
        known = Lexicon(graph, state, lang).look_up(map(lookup_key, unknown))
        for name in unknown:
            if (term := known.get(lookup_key(name))) and _plain(term.name) == _plain(name):
                yield Term(lang, name).id, Term(lang, term.name)


def _plain(name: str) -> str:
    return fold(name).replace("’", "'")


def _concepts(
    terms: Iterable[Term], graph: Graph, state: GraphState
) -> Iterator[tuple[str, Concept]]:
    rows = [{"term": t.id, "ids": concept_ids(t.name)} for t in terms if is_concept_name(t.name)]
    if rows:
        for written, id, label in graph.read("own/concepts", rows=rows, imports=state.imports):
            yield written, Concept(id, label)
