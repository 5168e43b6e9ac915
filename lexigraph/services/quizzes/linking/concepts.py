"""From options to their possible meanings, in every taxonomy of a language."""

from collections.abc import Iterable, Mapping
from functools import partial

import regex

from lexigraph.caching import BatchCache
from lexigraph.records import local_name
from lexigraph.services.quizzes.linking.results import Found, Meaning
from lexigraph.services.quizzes.linking.word_classes import closed_classes
from lexigraph.services.relatedness.catalogue import Catalogue, Source
from lexigraph.services.relatedness.knowledge import Knowledge
from lexigraph.services.relatedness.taxonomy import Taxonomy
from lexigraph.services.relatedness.vocabulary import Entry, Node
from lexigraph.words import lookup_key

_CACHED_MEANINGS = 400_000
_MOST_SENSES, _MOST_ENTITIES = 12, 6
_LONGEST = 200  # characters; a longer option is a passage, and names no concept
_EDGES = regex.compile(r"""^[\s"“«'‘]+|[\s"”»'’.,;:!?]+$""")
_FIRST_WORD = regex.compile(r"(\p{L}+)(?:\s+|['’]\s*)(?=\S)")


def bare(text: str) -> str:
    """Without the quotation marks and the full stop around it."""
    return _EDGES.sub("", text[: _LONGEST * 2])


def split_article(text: str, lang: str) -> tuple[str, str]:
    """`The Nile` gives `The ` and `Nile`."""
    first = _FIRST_WORD.match(text)
    if first and first[1].lower() in closed_classes(lang).articles:
        return first[0], text[first.end() :]
    return "", text


class Concepts:
    """For one language and one version of the graph."""

    def __init__(self, knowledge: Knowledge, lang: str) -> None:
        self.lang, self.vocabulary = lang, knowledge.vocabulary(lang)
        catalogue = knowledge.catalogue
        self.lexical = [Taxonomy(catalogue, each) for each in _lexical_sources(catalogue, lang)]
        self.types = next((Taxonomy(catalogue, s) for s in catalogue.of_format("dbpedia")), None)
        editions = {
            code for s in catalogue.of_format("dbpedia", "wikipedia") for code in s.languages
        }
        # Most names are spelt alike everywhere, so the English edition serves other languages.
        codes = [code for code in dict.fromkeys((lang, "en")) if code in editions]
        self._editions = [knowledge.vocabulary(code) for code in codes]
        self.find = BatchCache(self._find, _CACHED_MEANINGS, lambda each: len(each.meanings)).get
        self.glosses = BatchCache(catalogue.glosses, _CACHED_MEANINGS).get

    @property
    def size(self) -> int:
        return sum(len(each.hierarchy.concepts) for each in (*self.lexical, self.types) if each)

    def _find(self, texts: list[str]) -> dict[str, Found]:
        names = {text: name for text in texts if 0 < len(name := bare(text)) <= _LONGEST}
        forms = {form for name in names.values() for form in self._forms(name)}
        words = self.vocabulary.resolve(forms, self._senses) if self.lexical else {}
        entities = self._entities(forms)
        found = dict.fromkeys(texts, Found())
        for text, name in names.items():
            own = self._forms(name)
            listed = [words[form] for form in own if form in words]
            term, senses = listed[0] if listed else Found()
            if _length(term) < min(map(_length, own)):
                senses = tuple(sense._replace(is_whole=False) for sense in senses)
            named = next((entities[form] for form in own if form in entities), ())
            found[text] = Found(term or (name if named else ""), senses + named)
        return found

    def _forms(self, name: str) -> list[str]:
        """`The Hague` is looked for whole first, but `le chat` is not the film `Le Chat`."""
        rest = split_article(name, self.lang)[1]
        return list(dict.fromkeys((rest, name) if rest[0].islower() else (name, rest)))

    def _senses(self, entries: Mapping[str, Entry]) -> dict[str, Found]:
        found: dict[str, Found] = {}
        for taxonomy in self.lexical:
            for word, concepts in taxonomy.senses(entries, None).items():
                is_stray = all(each.pos is None and not each.parents for each in concepts)
                if is_stray and word.endswith(("s", "x")):  # JeuxDeMots lists plurals too
                    continue
                entry = entries[word]
                nodes = {node.handle: node for node in entry.senses + entry.terms}
                meanings = _meanings(
                    [nodes[each.handle] for each in concepts[:_MOST_SENSES]],
                    taxonomy.source.format,
                    taxonomy,
                )
                strongest = max(entry.terms, key=lambda term: term.weight, default=None)
                term = local_name(strongest.id) if strongest else word
                found[word] = Found(term, found.get(word, Found()).meanings + meanings)
        return found

    def _entities(self, forms: Iterable[str]) -> dict[str, tuple[Meaning, ...]]:
        """Only for a whole option: the head of `Vanilla Sky` is not that film's kind."""
        entries: dict[str, Entry] = {}
        for edition in self._editions:
            is_own = edition.lang == self.lang
            wanted = [f for f in forms if f not in entries and (is_own or f[0].isupper())]
            resolved = edition.resolve(wanted, _encyclopedic)
            entries |= {form: entry for form, entry in resolved.items() if entry.senses}
        if self.types:
            self.types.senses(entries, None)
        meanings = partial(_meanings, source="dbpedia", taxonomy=self.types)
        return {form: meanings(list(entry.senses)) for form, entry in entries.items()}


def _encyclopedic(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """Every reading is taken, with no senses if it is a head, so that the search stops there."""
    found = {}
    for form, entry in entries.items():
        is_whole = any(_length(local_name(term.id)) >= _length(form) for term in entry.terms)
        senses = [s for s in entry.senses if is_whole and s.id.startswith(("dbr", "dbo/"))]
        found[form] = Entry((), tuple(senses[:_MOST_ENTITIES]))
    return found


def _meanings(nodes: list[Node], source: str, taxonomy: Taxonomy | None) -> tuple[Meaning, ...]:
    # A term's weight is its strength, which is on another scale than its senses' weights.
    heaviest = max((node.weight for node in nodes if node.kind != "Term"), default=1)
    weights = [max(1, heaviest if node.kind == "Term" else node.weight) for node in nodes]
    meanings = []
    for node, weight in zip(nodes, weights, strict=True):
        concept = taxonomy.hierarchy.concepts.get(node.handle) if taxonomy else None
        is_placed = concept and (concept.parents or node.kind != "Entity")
        share = weight / sum(weights)
        meanings.append(
            Meaning(
                node.id,
                node.kind,
                source,
                node.pos,
                share,
                True,
                node.handle,
                concept if is_placed else None,
            )
        )
    return tuple(sorted(meanings, key=lambda meaning: -meaning.share))


def _lexical_sources(catalogue: Catalogue, lang: str) -> list[Source]:
    """The language's usual taxonomy, a wordnet that lends it synsets, and the user's thesauri."""
    usual = catalogue.taxonomy_source(None, lang)
    lent = [catalogue.taxonomy_source(s.name, lang) for s in catalogue.of_format("omw", lang=lang)]
    sources = [usual, *lent, *catalogue.of_format("rdf", lang=lang)]
    return [each for each in dict.fromkeys(sources) if each and each.format != "dbpedia"]


def _length(text: str) -> int:
    return len(lookup_key(text).split())
